"""How a piece of work joins a class and leaves it, and the limits on both."""

from contextlib import suppress
from dataclasses import replace
from itertools import count

from busstur.classroom.classes import SchoolClass
from busstur.classroom.codes import random_letters
from busstur.classroom.set_tasks import tasks_in
from busstur.classroom.tries import pack_tries
from busstur.classroom.work import MAX_PARTS, Work
from busstur.errors import FileError, InputError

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
    """Its answers go too, but for those to a lesson that other work also has."""
    left = replace(school_class, work=tuple(w for w in school_class.work if w.name != name))
    asked = {task.name for work in left.all_work for task in tasks_in(work)}
    handed_in = dict(left.handed_in)
    for pupil in left.handed_in:
        # Damaged answers stay until the teacher deletes them.
        with suppress(FileError):
            kept = {task: tries for task, tries in left.tries_of(pupil).items() if task in asked}
            handed_in[pupil] = pack_tries(kept) if kept else ""
    return replace(left, handed_in={pupil: text for pupil, text in handed_in.items() if text})


def without_answers(school_class: SchoolClass, pupil: int) -> SchoolClass:
    others = {other: text for other, text in school_class.handed_in.items() if other != pupil}
    return replace(school_class, handed_in=others)
