"""The tasks that a piece of work gives one pupil, and how an answer to each is marked."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, assert_never

from busstur.base.errors import InputError
from busstur.base.i18n import ENGLISH, Language, Translator
from busstur.numbers import read_key
from busstur.school.codes import rules_of
from busstur.school.exercises.marking import Exercise, Marked, TooRoughError
from busstur.school.exercises.topics import generate
from busstur.school.outlines import Poll, PythonTask, outline
from busstur.school.steady_random import SteadyRandom
from busstur.school.tries import RIGHT, SEEN, WRONG, Try
from busstur.school.work import OwnQuestion, SetDrill, SetLesson, SetTopic, Work
from busstur.training.course_rules import course_rules
from busstur.training.recipes import RECIPES
from busstur.training.skills import Skill
from busstur.training.tasks import Judged, Task, judge, options


@dataclass(frozen=True)
class Generated:
    topic: str
    level: int
    work: str
    place: int

    def exercise(self, t: Translator, class_code: str, pupil: int) -> Exercise:
        return generate(t, self.topic, self.level, f"{class_code} {pupil} {self.work}", self.place)


@dataclass(frozen=True)
class DrillHand:
    skill: Skill
    work: str
    place: int

    def hand(self, class_code: str, pupil: int) -> Task:
        rng = SteadyRandom(f"{self.skill} {class_code} {pupil} {self.work} {self.place}")
        return rng.choice(RECIPES[self.skill])(course_rules(rules_of(class_code)), rng)


Asked = Exercise | Poll | PythonTask | Generated | DrillHand | OwnQuestion


class SetTask(NamedTuple):
    # What its tries are filed under. A lesson's task has the same in any work.
    name: str
    source: SetLesson | SetTopic | SetDrill | OwnQuestion
    asked: Asked


def lesson_task_name(lesson: int, asked: str) -> str:
    return f"{lesson}.{asked}"


def tasks_in(work: Work, language: Language = "en") -> Iterator[SetTask]:
    for lesson in work.lessons:
        for part in outline(lesson.number, language):
            for asked in part.asks if part.name not in lesson.left_out else ():
                yield SetTask(lesson_task_name(lesson.number, asked.name), lesson, asked)
    for topic in work.topics:
        for place in range(topic.exercises):
            name = f"{work.name}.{topic.topic}.{topic.level}.{place}"
            yield SetTask(name, topic, Generated(topic.topic, topic.level, work.name, place))
    for drill in work.drills:
        for place in range(drill.hands):
            name = f"{work.name}.drill.{drill.skill}.{place}"
            yield SetTask(name, drill, DrillHand(drill.skill, work.name, place))
    for place, question in enumerate(work.questions):
        yield SetTask(f"{work.name}.own.{place}", question, question)


def verdict_on(given: Try, asked: Asked, class_code: str, pupil: int, key_in: Language) -> str:
    """Mark a try. `key_in` is the language that the teacher's own answers are written in.

    Code is never run here, so the verdict on it is that of the pupil's browser.
    """
    match asked:
        case Exercise():
            return _exercise_verdict(given, asked)
        case Generated():
            return _exercise_verdict(given, asked.exercise(ENGLISH, class_code, pupil))
        case DrillHand():
            return _drill_verdict(given, asked.hand(class_code, pupil))
        case Poll():
            return SEEN if given.verdict == SEEN else ""
        case PythonTask():
            return RIGHT if given.verdict == RIGHT else WRONG
        case OwnQuestion():
            return _own_verdict(given, asked.answer, key_in)
        case _:
            assert_never(asked)


def verdict_of(marked: Marked | Judged) -> str:
    pitfall = marked.pitfall if isinstance(marked, Marked) else marked.mistake
    return RIGHT if marked.right else pitfall or WRONG


def _exercise_verdict(given: Try, exercise: Exercise) -> str:
    try:
        return verdict_of(exercise.mark(ENGLISH, given.text, given.language))
    except TooRoughError:
        # It is only among the tries if the pupil was told that it is right.
        return RIGHT
    except InputError:
        return WRONG


def _drill_verdict(given: Try, hand: Task) -> str:
    with suppress(InputError):
        if given.text in (options(hand) or [given.text]):
            return verdict_of(judge(hand, given.text, given.language))
    return WRONG


def _own_verdict(given: Try, answer: str, language: Language) -> str:
    """Mark an answer to a teacher's question. Other words than theirs are left for them to read."""
    if answer and given.text.casefold().split() == answer.casefold().split():
        return RIGHT
    with suppress(InputError):
        right = read_key(answer, language).verdict(given.text, given.language)
        return {True: RIGHT, False: WRONG, None: ""}[right]
    return ""
