"""Joins two copies of one class, such as the one in use and one from a backup."""

from collections.abc import Mapping
from dataclasses import replace

from busstur.rules.strategies import Strategy
from busstur.school.answers import joined_answers
from busstur.school.classes import SchoolClass
from busstur.school.own_marks import joined_marks
from busstur.school.scores import GroupScore, TrialCount, numbered_labels

_Scores = Mapping[Strategy, TrialCount]


def merged(ours: SchoolClass, theirs: SchoolClass) -> SchoolClass:
    """Our class with every result of both, and what they share once.

    Where one label stands for two different groups, theirs is numbered: "3 (2)". The settings are
    theirs: two copies differ in those only if ours was lost, and started again.
    """
    scores = {label.casefold(): each for label, each in ours.groups.items()}
    our_seeds = {label.casefold(): seed for seed, label in ours.senders.items()}
    their_seeds = {label: seed for seed, label in theirs.senders.items()}
    rows = {(row.group.casefold(), row.strategy): row for row in ours.rows}
    labels = {label.casefold(): label for label in ours.groups}
    senders = dict(ours.senders)
    # Two of their groups must never become one.
    taken = {ours.senders[seed].casefold() for seed in theirs.senders if seed in ours.senders}

    def fits(label: str, given: _Scores, seed: str | None) -> bool:
        place = label.casefold()
        other_sender = seed is not None and place in our_seeds
        return place not in taken and not other_sender and _agree(scores.get(place, {}), given)

    for label, given in theirs.groups.items():
        seed = their_seeds.get(label)
        if seed is not None and seed in ours.senders:
            place = ours.senders[seed]
        else:
            place = next(each for each in numbered_labels(label) if fits(each, given, seed))
        taken.add(place.casefold())
        place = labels.get(place.casefold(), place)
        for strategy, score in given.items():
            rows.setdefault((place.casefold(), strategy), GroupScore(place, strategy, score))
        if seed is not None:
            senders[seed] = place
    results = replace(theirs, code=ours.code, rows=tuple(rows.values()), senders=senders)
    return _with_work_of(ours, results)


def _with_work_of(ours: SchoolClass, theirs: SchoolClass) -> SchoolClass:
    work = {each.name: each for each in (*ours.work, *theirs.work)}
    handed_in, marks = dict(ours.handed_in), dict(ours.own_marks)
    for pupil, answers in theirs.handed_in.items():
        handed_in[pupil] = joined_answers(handed_in.get(pupil, {}), answers)
    for pupil, given in theirs.own_marks.items():
        marks[pupil] = joined_marks(marks.get(pupil, {}), given)
    return replace(
        theirs,
        name=ours.name or theirs.name,
        pupils=max(ours.pupils, theirs.pupils),
        work=tuple(work.values()),
        handed_in=handed_in,
        own_marks=marks,
    )


def _agree(ours: _Scores, theirs: _Scores) -> bool:
    return all(ours.get(strategy, score) == score for strategy, score in theirs.items())
