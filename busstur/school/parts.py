"""A class as it is stored: small parts that are written once, and join in any order.

A change adds parts under new names, and removes only those that it has read and replaces. So two
tabs, or two pupils, that change a class at once never undo each other, and need no lock to work.
"""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from hashlib import sha256
from typing import Annotated

from busstur.base.errors import FileError
from busstur.base.pupil_codes import PUPILS
from busstur.rules.records import Count, RecordFormat
from busstur.rules.strategies import Strategy
from busstur.school.answers import Answers, joined_answers
from busstur.school.classes import DAMAGED, ClassName, SchoolClass, read_class
from busstur.school.merging import merged
from busstur.school.own_marks import OwnMark, OwnMarks, joined_marks
from busstur.school.scores import GroupScore, TrialCount
from busstur.school.work import Work

# Texts by name. A name is the part's topic, such as `answers.7.BCDF`, then its place and a tag.
Parts = Mapping[str, str]
# Parts to add, and with None to remove.
Edits = dict[str, str | None]
Change = Callable[[SchoolClass], SchoolClass]

# How names start. `CLASS` has what the link fixes, or the whole class of an earlier release.
CLASS, WORK, GROUP = "class.", "work.", "group."
SETTINGS, EVERYTHING = (CLASS, "name.", "pupils.", WORK), ("",)


@dataclass(frozen=True)
class _Group:
    label: str
    # A row has a strategy, its trials and its right calls.
    scores: list[Annotated[tuple[Strategy, Count, Count], lambda row: row[2] <= row[1]]]
    senders: list[str]


@dataclass(frozen=True)
class _Name:
    name: ClassName


@dataclass(frozen=True)
class _Marks:
    tasks: dict[str, OwnMark]


_GROUP = RecordFormat(_Group, version=None, foreign=DAMAGED, damaged=DAMAGED)
_NAME = RecordFormat(_Name, version=None, foreign=DAMAGED, damaged=DAMAGED)
_MARKS = RecordFormat(_Marks, version=None, foreign=DAMAGED, damaged=DAMAGED)
_WORK = RecordFormat(Work, version=None, foreign=DAMAGED, damaged=DAMAGED)
# Every answer needs the class's work, which never changes.
_read_work = lru_cache(maxsize=256)(_WORK.read)
_NUMBERS = {str(pupil): pupil for pupil in PUPILS}


def answers_of(pupil: int, piece: str | None = None) -> str:
    """How the names of a pupil's answers start."""
    return f"answers.{pupil}." if piece is None else f"answers.{pupil}.{piece}."


def _topics(whole: SchoolClass) -> dict[str, str]:
    """The text that each topic should have."""
    fixed = SchoolClass(whole.code, whole.language, whole.rules, whole.lesson)
    texts = {CLASS: fixed.as_text(), "name.": _NAME.write(_Name(whole.name))}
    texts["pupils."] = str(whole.pupils)
    texts |= {f"{WORK}{work.name}.": _WORK.write(work) for work in whole.work}
    for label, scores in whole.groups.items():
        rows = [(strategy, score.trials, score.right) for strategy, score in scores.items()]
        senders = [seed for seed, its in whole.senders.items() if its == label]
        digest = sha256(label.encode(errors="backslashreplace")).hexdigest()[:12]
        texts[f"{GROUP}{digest}."] = _GROUP.write(_Group(label, rows, senders))
    for pupil, answers in whole.handed_in.items():
        texts |= {answers_of(pupil, piece): text for piece, text in answers.items()}
    for pupil, marks in whole.own_marks.items():
        texts[f"marks.{pupil}."] = _MARKS.write(_Marks(dict(marks)))
    return texts


def _in_order(parts: Parts) -> list[tuple[int, str, str]]:
    """Each part's place, name and topic, sorted by place."""
    found = []
    for name in parts:
        topic, _, ending = name.rpartition(".")
        place = ending.partition("-")[0]
        found.append((int(place) if place.isdecimal() else 0, name, f"{topic}."))
    return sorted(found)


def edits_for(read: Parts, changed: SchoolClass) -> Edits:
    """What turns the parts that were read into this class. A topic keeps its place in the order."""
    wanted, places = _topics(changed), dict[str, int]()
    edits: Edits = {}
    for place, name, topic in _in_order(read):
        places.setdefault(topic, place)
        if wanted.get(topic) == read[name]:
            del wanted[topic]
        else:
            edits[name] = None
    tag = secrets.token_hex(4)
    for last, (topic, text) in enumerate(wanted.items(), max(places.values(), default=0) + 1):
        edits[f"{topic}{places.get(topic, last)}-{tag}"] = text
    return edits


def class_of(parts: Parts) -> SchoolClass | None:
    """The class that these make, which may be only some of its parts."""
    copies, names, sizes, work = [], [], [], {}
    groups: list[_Group] = []
    answers: dict[int, Answers] = {}
    marks: dict[int, OwnMarks] = {}
    for _, name, topic in _in_order(parts):
        text = parts[name]
        match topic.split(".")[:-1]:
            case ["class"]:
                copies.append(read_class(text))
            case ["name"]:
                names.append(_NAME.read(text).name)
            case ["pupils"] if text in _NUMBERS:
                sizes.append(_NUMBERS[text])
            case ["work", piece]:
                work[piece] = _read_work(text)
            case ["group", _]:
                groups.append(_GROUP.read(text))
            case ["answers", number, piece] if pupil := _NUMBERS.get(number):
                answers[pupil] = joined_answers(answers.get(pupil, {}), {piece: text})
            case ["marks", number] if pupil := _NUMBERS.get(number):
                marks[pupil] = joined_marks(marks.get(pupil, {}), _MARKS.read(text).tasks)
            case _:
                raise FileError(DAMAGED)
    if not copies:
        return None
    whole = reduce(merged, copies)
    parted = replace(
        _with_groups(whole, groups),
        name=max(names, default=""),
        pupils=max(sizes, default=whole.pupils),
        work=tuple(work.values()),
        handed_in=answers,
        own_marks=marks,
    )
    if whole.rows or whole.work or whole.handed_in:
        parted = merged(whole, parted)
    # One tab may have taken in answers to work that another was deleting.
    return parted.without_strays()


def _with_groups(settings: SchoolClass, groups: list[_Group]) -> SchoolClass:
    """The class with these groups. Duplicates from two tabs are merged as a backup's are."""

    def holding(some: list[_Group]) -> SchoolClass:
        rows = tuple(
            GroupScore(group.label, strategy, TrialCount(*score))
            for group in some
            for strategy, *score in group.scores
        )
        senders = {seed: group.label for group in some for seed in group.senders}
        return replace(settings, rows=rows, senders=senders)

    apart: list[_Group] = []
    again: list[_Group] = []
    taken: set[object] = set()
    for group in groups:
        signs = {(group.label.casefold(),), *group.senders}
        (again if signs & taken else apart).append(group)
        taken |= signs
    return reduce(merged, (holding([group]) for group in again), holding(apart))
