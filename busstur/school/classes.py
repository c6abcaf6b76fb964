"""A class: what its link fixes, the results that it has pooled, and its set work."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, TypeVar

from busstur.base.errors import FileError, InputError
from busstur.base.i18n import Language, mark
from busstur.base.pupil_codes import PUPILS
from busstur.rules import Rules
from busstur.rules.records import Count, RecordFormat
from busstur.rules.strategies import Strategy
from busstur.school.answers import (
    UNSORTED,
    Answers,
    by_piece,
    pack_piece,
    piece_of,
    unpack_piece,
)
from busstur.school.codes import TRIALS, read_class_code, read_result_code
from busstur.school.experiment import ROUNDS
from busstur.school.own_marks import OwnMark, OwnMarks
from busstur.school.scores import GroupScore, TrialCount, numbered_labels
from busstur.school.tries import Tries, unpack_tries
from busstur.school.work import LessonNumber, Work, lesson_as_work

_Filed = TypeVar("_Filed")

MAX_GROUPS = 300
USUAL_PUPILS = 30
MAX_NAME = 30
ClassName = Annotated[str, lambda name: name == read_name(name)]


@dataclass(frozen=True)
class SchoolClass:
    code: str
    language: Language
    rules: Rules
    lesson: int
    rows: tuple[GroupScore, ...] = ()
    # The label of each group that sent its own result, by the seed of its experiment.
    senders: Mapping[str, str] = field(default_factory=dict)
    # How many slips are printed.
    pupils: int = USUAL_PUPILS
    work: tuple[Work, ...] = ()
    # Each pupil's marked tries, and the teacher's own marks on them, by the pupil's number.
    handed_in: Mapping[int, Answers] = field(default_factory=dict)
    own_marks: Mapping[int, OwnMarks] = field(default_factory=dict)
    # What the teacher calls it, such as "9B".
    name: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.code})" if self.name else self.code

    @property
    def all_work(self) -> tuple[Work, ...]:
        return lesson_as_work(self.lesson), *self.work

    def tries_of(self, pupil: int) -> Tries:
        pieces = map(unpack_piece, self.handed_in.get(pupil, {}).values())
        return {task: tries for piece in pieces for task, tries in piece.items()}

    def with_answers(self, pupil: int, answers: Answers) -> "SchoolClass":
        """The class with all of one pupil's answers replaced. With none, their marks go too."""
        if answers:
            return replace(self, handed_in={**self.handed_in, pupil: answers})
        others = {other: each for other, each in self.handed_in.items() if other != pupil}
        marks = {other: each for other, each in self.own_marks.items() if other != pupil}
        return replace(self, handed_in=others, own_marks=marks)

    def without_strays(self) -> "SchoolClass":
        """The class without answers and marks that are filed under work that it does not have."""
        names = {work.name for work in self.work}

        def kept(filed: Mapping[int, Mapping[str, _Filed]]) -> dict[int, dict[str, _Filed]]:
            left = {
                pupil: {
                    place: each
                    for place, each in own.items()
                    if piece_of(place) in names or not piece_of(place).isalpha()
                }
                for pupil, own in filed.items()
            }
            return {pupil: own for pupil, own in left.items() if own}

        return replace(self, handed_in=kept(self.handed_in), own_marks=kept(self.own_marks))

    @property
    def groups(self) -> dict[str, dict[Strategy, TrialCount]]:
        """Each group's scores, in the order that the groups came in."""
        groups: dict[str, dict[Strategy, TrialCount]] = {}
        for row in self.rows:
            groups.setdefault(row.group, {})[row.strategy] = row.score
        return groups

    def with_rows(self, rows: Iterable[GroupScore]) -> "SchoolClass":
        """Add results. One that is here already counts once, and none is ever overwritten."""
        labels = {label.casefold(): label for label in self.groups}
        given: dict[tuple[str, Strategy], TrialCount] = {}
        for row in rows:
            place = labels.setdefault(row.group.casefold(), row.group), row.strategy
            given[place] = given.get(place, TrialCount()) + row.score
        if len(labels) > MAX_GROUPS:
            raise InputError("A class has room for {n} groups.", n=MAX_GROUPS)
        scores = {(row.group, row.strategy): row.score for row in self.rows}
        for place, score in given.items():
            if scores.setdefault(place, score) != score:
                raise InputError(
                    "Group {label} already has another result. Remove it, or use another label.",
                    label=place[0],
                )
        return replace(
            self, rows=tuple(GroupScore(*place, score) for place, score in scores.items())
        )

    def with_code(self, typed: str, sender: str = "") -> "SchoolClass":
        """Add a result code, which is also the group's label. `sender` is for one sent live."""
        label, *rights = read_result_code(self.code, typed)
        senders = self.senders
        if sender in senders:
            return self
        if sender:
            # Two groups can happen on one code, and both must count.
            label = next(each for each in numbered_labels(label) if each not in senders.values())
            senders = {**senders, sender: label}
        pairs = zip(ROUNDS, rights, strict=True)
        rows = [GroupScore(label, strategy, TrialCount(TRIALS, right)) for strategy, right in pairs]
        return replace(self.with_rows(rows), senders=senders)

    def without(self, label: str) -> "SchoolClass":
        return replace(
            self,
            rows=tuple(row for row in self.rows if row.group != label),
            senders={seed: other for seed, other in self.senders.items() if other != label},
        )

    def only(self, label: str) -> "SchoolClass":
        return replace(
            self.settings(),
            work=(),
            rows=tuple(row for row in self.rows if row.group == label),
            senders={seed: other for seed, other in self.senders.items() if other == label},
        )

    def emptied(self) -> "SchoolClass":
        return replace(self, rows=(), senders={})

    def settings(self) -> "SchoolClass":
        """The class without anything that pupils have handed in."""
        return replace(self.emptied(), handed_in={}, own_marks={})

    def as_text(self) -> str:
        rows = [(r.group, r.strategy, r.score.trials, r.score.right) for r in self.rows]
        settings = self.code, self.language, self.rules, self.lesson
        saved = _SavedClass(
            *settings,
            rows,
            self.senders,
            self.pupils,
            self.work,
            answers=[(n, dict(sorted(each.items()))) for n, each in sorted(self.handed_in.items())],
            marks=[(n, dict(sorted(each.items()))) for n, each in sorted(self.own_marks.items())],
            name=self.name,
        )
        return _RECORD.write(saved)


@dataclass(frozen=True)
class _SavedClass:
    code: Annotated[str, lambda code: code == read_class_code(code)]
    language: Language
    rules: Rules
    lesson: LessonNumber
    # A row has the group, its strategy, its trials and its right calls.
    rows: list[Annotated[tuple[str, Strategy, Count, Count], lambda row: row[3] <= row[2]]]
    senders: Mapping[str, str]
    pupils: Annotated[int, PUPILS] = USUAL_PUPILS
    work: tuple[Work, ...] = ()
    # Only version 2 has this, with all of a pupil's tries in one text.
    handed_in: list[tuple[Annotated[int, PUPILS], str]] = field(default_factory=list)
    answers: list[tuple[Annotated[int, PUPILS], dict[str, str]]] = field(default_factory=list)
    marks: list[tuple[Annotated[int, PUPILS], dict[str, OwnMark]]] = field(default_factory=list)
    name: ClassName = ""


DAMAGED = mark(
    "The saved class results are damaged. Delete the class, and restore your backup if you "
    "have one."
)
_RECORD = RecordFormat(
    _SavedClass,
    version=3,
    max_bytes=100_000_000,
    foreign=DAMAGED,
    damaged=mark(
        "The saved class results are damaged: “{part}” cannot be right. Delete the class, and "
        "restore your backup if you have one."
    ),
)


def read_name(typed: str) -> str:
    # Half an emoji would stop every page from being sent.
    name = " ".join(typed.encode(errors="replace").decode().split())
    if len(name) > MAX_NAME:
        raise InputError("A class’s name has room for {n} characters.", n=MAX_NAME)
    return name


def read_class(text: str) -> SchoolClass:
    saved = _RECORD.read(text)
    rows = tuple(GroupScore(group, how, TrialCount(*score)) for group, how, *score in saved.rows)
    settings = saved.code, saved.language, saved.rules, saved.lesson
    answers = {pupil: _sorted_out(letters) for pupil, letters in saved.handed_in}
    answers |= dict(saved.answers)
    # A piece is part of a name in the store.
    if any("." in piece for each in answers.values() for piece in each):
        raise _RECORD.damage("answers")
    work = saved.pupils, saved.work, {pupil: each for pupil, each in answers.items() if each}
    return SchoolClass(*settings, rows, saved.senders, *work, dict(saved.marks), saved.name)


def _sorted_out(letters: str) -> Answers:
    try:
        tries = unpack_tries(letters)
    except FileError:
        return {UNSORTED: letters}
    return {piece: pack_piece(each) for piece, each in by_piece(tries).items()}
