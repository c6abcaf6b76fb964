"""Each lesson's parts and what they ask, for those who set and mark it.

`busstur.hosts.build` writes the files beside this one, from the sources of the notebooks. They are
committed, because their figures take NumPy and seconds to compute.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from busstur.base.i18n import Language
from busstur.school.exercises.marking import Exercise
from busstur.school.syllabus import LESSON_BY_NUMBER

FOLDER = Path(__file__).parent


class Poll(NamedTuple):
    """A prediction, or a claim to judge. `options` has the words for each stored answer."""

    name: str
    question: str
    options: dict[str, str]
    right: str


class PythonTask(NamedTuple):
    """A function to write. `check` is its task in `school.coding.tasks`, or empty for a race."""

    name: str
    function: str
    check: str

    @property
    def closing(self) -> str:
        """The line after the pupil's code, which hands its function to the check or the race."""
        if self.check:
            return f'lesson.check("{self.check}", {self.function})'
        return f"lesson.race({self.function})"


class LessonPart(NamedTuple):
    name: str
    title: str
    asks: Sequence[Exercise | Poll | PythonTask]


_KINDS = {kind.__name__: kind for kind in (Exercise, Poll, PythonTask)}


def outline_path(lesson: int) -> Path:
    return FOLDER / f"{LESSON_BY_NUMBER[lesson].name}.json"


@cache
def outline(lesson: int, language: Language) -> tuple[LessonPart, ...]:
    return tuple(
        LessonPart(name, title, [_KINDS[kind](**fields) for kind, fields in asks])
        for name, title, asks in json.loads(outline_path(lesson).read_bytes())[language]
    )
