"""How a piece of work joins a class and leaves it, and the limits on both."""

from dataclasses import replace
from itertools import count

from busstur.base.errors import InputError
from busstur.school.answers import pack_piece, unpack_piece
from busstur.school.classes import SchoolClass
from busstur.school.codes import random_letters
from busstur.school.set_tasks import tasks_in
from busstur.school.work import MAX_PARTS, Work

MAX_TASKS, MAX_PIECES = 200, 60


def free_name(school_class: SchoolClass) -> str:
    taken = {work.name for work in school_class.work}
    return next(name for _ in count() if (name := random_letters()) not in taken)


def check_work(work: Work) -> None:
    kinds = work.lessons, work.topics, work.drills, work.questions
    if not any(kinds):
        raise InputError("Choose something for the pupils to do first.")
    if max(map(len, kinds)) > MAX_PARTS:
        raise InputError(
            "A piece of work has room for {n} topics and {n} questions of your own.", n=MAX_PARTS
        )
    names = [task.name for task in tasks_in(work)]
    if len(set(names)) < len(names):
        raise InputError("That is in the work already. Change its number of tasks instead.")
    if len(names) > MAX_TASKS:
        raise InputError(
            "A piece of work has room for {most} tasks, and this would have {n}.",
            most=MAX_TASKS,
            n=len(names),
        )


def with_work(school_class: SchoolClass, work: Work) -> SchoolClass:
    check_work(work)
    if len(school_class.work) >= MAX_PIECES:
        raise InputError("A class has room for {n} pieces of work. Delete one first.", n=MAX_PIECES)
    return replace(school_class, work=(*school_class.work, work))


def without_work(school_class: SchoolClass, name: str) -> SchoolClass:
    """The class without this work and its answers, save those to a lesson that other work has."""
    left = replace(school_class, work=tuple(w for w in school_class.work if w.name != name))
    asked = {task.name for work in left.all_work for task in tasks_in(work)}
    left = left.without_strays()
    for pupil, answers in left.handed_in.items():
        kept = dict(answers)
        for lesson in filter(str.isdecimal, answers):
            # Damaged answers stay until the teacher deletes them.
            if tries := unpack_piece(answers[lesson]):
                tries = {task: each for task, each in tries.items() if task in asked}
                kept[lesson] = pack_piece(tries) if tries else ""
        left = left.with_answers(pupil, {piece: text for piece, text in kept.items() if text})
    marks = {
        pupil: {task: each for task, each in own.items() if task in asked}
        for pupil, own in left.own_marks.items()
    }
    return replace(left, own_marks={pupil: own for pupil, own in marks.items() if own})
