"""Marks a function against a task."""

from busstur.base.errors import one_of
from busstur.base.i18n import Translator
from busstur.school.coding.console import silenced
from busstur.school.coding.outcome import Outcome, Verdict
from busstur.school.coding.task import Task
from busstur.school.coding.tasks import TASKS
from busstur.school.coding.trying import NotSolvedError, fault_behind


def check(t: Translator, task: str, function: object) -> Outcome:
    name = one_of(task, TASKS, "task")
    return judged(t, name, TASKS[name], function)


def judged(t: Translator, name: str, task: Task, function: object) -> Outcome:
    """Mark a function against a task: one verdict, and the error if the function raised one."""
    try:
        with silenced():
            return Outcome(checks=(Verdict(name, True, task.judge(t, function)),))
    except NotSolvedError as failure:
        return Outcome(fault_behind(t, failure, function), (Verdict(name, False, failure.say(t)),))
