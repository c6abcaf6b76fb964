"""What a lesson's plan says beyond its outline.

`busstur.hosts.build` writes the files beside this one, from `notebooks/lessons/plans/`.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from busstur.base.i18n import Language
from busstur.school.syllabus import LESSON_BY_NUMBER

PERIOD_MINUTES, START_MINUTES, EXIT_MINUTES = 45, 4, 3


class LessonPlan(NamedTuple):
    goals: Sequence[str]
    beforehand: str
    prepare: str
    # How long each part takes and what the teacher does in it, by the part's name.
    minutes: Mapping[str, int]
    steps: Mapping[str, str]
    # What pupils say, and the reply to it.
    misconceptions: Mapping[str, str]
    # Each task's model answer: the lines that replace the first commented line in its starter.
    model_code: Mapping[str, str]
    exit_question: str
    exit_answer: str
    # The homework's level for each of its topics.
    homework: Mapping[str, int]


def plan_path(lesson: int) -> Path:
    return Path(__file__).parent / f"{LESSON_BY_NUMBER[lesson].name}.json"


@cache
def lesson_plan(lesson: int, language: Language) -> LessonPlan:
    return LessonPlan(**json.loads(plan_path(lesson).read_bytes())[language])
