"""A piece of set work: the teacher's choices, and how they travel in a link."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from busstur.base.i18n import mark
from busstur.rules.records import Count, RecordFormat
from busstur.school.exercises.topics import LEVELS, TOPICS
from busstur.school.long_links import from_parts, in_parts
from busstur.school.packed import packed, unpacked
from busstur.school.syllabus import LESSON_BY_NUMBER
from busstur.training.skills import Skill

MAX_TITLE, MAX_QUESTION, MAX_ANSWER = 60, 300, 100
MAX_QUESTIONS, MAX_PARTS = 10, 40
COUNTS = range(1, 21)
LessonNumber = Annotated[int, frozenset(LESSON_BY_NUMBER)]


class SetLesson(NamedTuple):
    number: LessonNumber
    # The names of the lesson's parts that are left out.
    left_out: tuple[str, ...] = ()


class SetTopic(NamedTuple):
    topic: Annotated[str, frozenset(TOPICS)]
    level: Annotated[int, LEVELS]
    exercises: Annotated[int, COUNTS]


class SetDrill(NamedTuple):
    skill: Skill
    hands: Annotated[int, COUNTS]


class OwnQuestion(NamedTuple):
    text: Annotated[str, lambda text: 0 < len(text) <= MAX_QUESTION]
    answer: Annotated[str, lambda text: len(text) <= MAX_ANSWER]


def _few(parts: tuple[object, ...]) -> bool:
    return len(parts) <= MAX_PARTS


@dataclass(frozen=True)
class Work:
    """A piece of set work. It never changes once it is set, since pupils may have its link."""

    name: Annotated[str, re.compile("[A-Z]{4}").fullmatch]
    title: Annotated[str, lambda text: len(text) <= MAX_TITLE] = ""
    lessons: Annotated[tuple[SetLesson, ...], _few] = ()
    topics: Annotated[tuple[SetTopic, ...], _few] = ()
    drills: Annotated[tuple[SetDrill, ...], _few] = ()
    questions: Annotated[tuple[OwnQuestion, ...], _few] = ()
    # For the lesson on the class's own results: right calls and trials by guessing, then counting.
    totals: Annotated[tuple[Count, ...], lambda totals: len(totals) in (0, 4)] = ()

    def for_pupils(self) -> "Work":
        """The work without the answers to the teacher's own questions."""
        return replace(self, questions=tuple(each._replace(answer="") for each in self.questions))

    def in_link(self) -> str:
        return packed(_IN_LINK.write(self.for_pupils()))

    def in_parts(self, room: int) -> list[str]:
        """The work cut up for several links, for when `in_link` is longer than `room`."""
        return in_parts(_IN_LINK.write(self.for_pupils()), room)


def lesson_as_work(lesson: int) -> Work:
    """The work that every class has from the start. No other has a vowel in its name."""
    return Work("AAAA", lessons=(SetLesson(lesson),))


_CUT_SHORT = mark("This link is cut short or damaged. Ask your teacher for it again.")
_IN_LINK = RecordFormat(Work, version=1, foreign=_CUT_SHORT, damaged=_CUT_SHORT)


def work_in_link(letters: str) -> Work:
    return _IN_LINK.read(unpacked(letters))


def work_in_parts(letters: Sequence[str]) -> Work:
    return _IN_LINK.read(from_parts(letters))
