"""What a teacher's pages call a piece of work, its parts and its tasks."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from busstur.base.i18n import Translator, mark
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.topics import TOPICS
from busstur.school.outlines import Poll, PythonTask
from busstur.school.set_tasks import DrillHand, SetTask
from busstur.school.syllabus import LESSON_BY_NUMBER
from busstur.school.tries import Standing
from busstur.school.work import OwnQuestion, SetDrill, SetLesson, SetTopic, Work
from busstur.ui.kit import drill_names

Part = SetLesson | SetTopic | SetDrill | OwnQuestion

STANDINGS: dict[Standing, str] = {
    "right": mark("Right at once"),
    "helped": mark("Right after help"),
    "answered": mark("Answered, not marked"),
    "wrong": mark("Wrong answer"),
    "not-begun": mark("Not begun"),
}
_KINDS: dict[type, tuple[str, str]] = {
    Poll: (mark("Prediction {n}"), "?"),
    PythonTask: (mark("Python task {n}"), "Py"),
    DrillHand: (mark("Hand {n}"), ""),
    OwnQuestion: (mark("Question {n}"), ""),
}


class TaskName(NamedTuple):
    part: str
    task: str
    # For the head of a narrow column.
    short: str

    @property
    def whole(self) -> str:
        return f"{self.part} · {self.task}"


def lesson_name(t: Translator, number: int) -> str:
    return t("Lesson {n}: {title}", n=number, title=t(LESSON_BY_NUMBER[number].title))


def part_name(t: Translator, part: Part) -> str:
    match part:
        case SetLesson(number):
            return lesson_name(t, number)
        case SetTopic(topic, level):
            return t("{topic}, level {n}", topic=t(TOPICS[topic].title), n=level)
        case SetDrill(skill):
            return t("Drill: {name}", name=drill_names.title(t, skill))
        case OwnQuestion():
            return t("Own questions")


def work_name(t: Translator, work: Work) -> str:
    parts: list[Part] = [*work.lessons, *work.topics, *work.drills, *work.questions[:1]]
    if work.title or not parts:
        return work.title or work.name
    first = part_name(t, parts[0])
    return t("{first} (and {n} more)", first=first, n=len(parts) - 1) if parts[1:] else first


def task_names(t: Translator, tasks: Sequence[SetTask]) -> list[TaskName]:
    """A name for each task. Each kind of task is numbered from 1 within its part."""
    names, so_far = [], Counter[tuple[str, type]]()
    for task in tasks:
        part, kind = part_name(t, task.source), type(task.asked)
        so_far[part, kind] += 1
        words, sign = _KINDS.get(kind, (mark("Exercise {n}"), ""))
        names.append(
            TaskName(part, t(words, n=so_far[part, kind]), sign or str(so_far[part, kind]))
        )
    return names


def common_question(task: SetTask) -> str:
    """The question that all pupils get. Empty if each has a question of their own."""
    match task.asked:
        case Exercise(question=text) | Poll(question=text) | OwnQuestion(text):
            return text
        case PythonTask(function=function):
            return f"{function}()"
    return ""


def pupil_name(t: Translator, number: int) -> str:
    return t("Pupil {n}", n=number)


def task_count(t: Translator, count: int) -> str:
    return t.plural("{n} task", "{n} tasks", count)
