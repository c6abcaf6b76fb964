"""The tasks that a test got wrong, stored with their cards and rules to be shown again."""

from busstur.coach.hands import cards_code, cards_from
from busstur.errors import one_of
from busstur.odds.calls import Odds
from busstur.rules import PyramidRules, house_rules
from busstur.rules.questions import USUAL_QUESTIONS
from busstur.training.course import Run
from busstur.training.mistakes import at_stake
from busstur.training.progress import Progress
from busstur.training.tallies import Tallies
from busstur.training.tasks import CallTask, ClaimTask, ClimbTask, LayTask, Task, solutions


def missed_entry(progress: Progress, run: Run, task: Task) -> Tallies:
    """For the task that `run` is about to mark wrong."""
    return {"missed": {_place(run, len(run.marks)) + _code(task): (progress.stamp,)}}


def missed_in(progress: Progress, run: Run) -> list[Task]:
    """Version 1 of the record kept only the marks, so its runs have fewer here than they missed."""
    codes = {}
    for number, right in enumerate(run.marks):
        start = _place(run, number)
        for key in () if right else progress.table("missed"):
            if key.startswith(start):
                codes[number] = key.removeprefix(start)
    return [task for code in codes.values() if (task := _task_from(code))]


def _place(run: Run, number: int) -> str:
    return f"{run.stage} {run.seed} {number} "


def _code(task: Task) -> str:
    match task:
        case CallTask(odds):
            terms = f"{odds.rules.ace} {odds.rules.questions.ties} {odds.stake}"
            return f"call {odds.question} {terms} {cards_code(odds.hand, odds.seen)}"
        case ClimbTask(seen):
            return f"climb {cards_code(seen)}"
        case LayTask(pyramid, hand, turned):
            return f"lay {pyramid.rows} {pyramid.worths[-1]} {cards_code(hand, turned)}"
        case ClaimTask(pyramid, hand, turned, theirs):
            return f"bluff {pyramid.rows} {pyramid.worths[-1]} {cards_code(hand, turned, theirs)}"
    raise ValueError(f"No test asks a {type(task).__name__}")


def _task_from(code: str) -> Task | None:
    """None if there can be no such task."""
    *terms, letters = code.split(" ")
    task: Task
    try:
        match terms, cards_from(letters):
            case ["call", question, ace, ties, stake], [hand, seen]:
                rules = house_rules(ace=ace, ties=ties)
                rules = at_stake(rules, int(stake), rules.questions.ties)
                task = CallTask(
                    Odds(one_of(question, USUAL_QUESTIONS, "QUESTION"), hand, seen, rules)
                )
            case ["climb"], [seen]:
                task = ClimbTask(seen)
            case ["lay", rows, top], [hand, turned]:
                task = LayTask(
                    PyramidRules("lay", (*range(1, int(rows[:2])), int(top))), hand, turned
                )
            case ["bluff", rows, top], [hand, turned, theirs]:
                task = ClaimTask(
                    PyramidRules("bluff", (*range(1, int(rows[:2])), int(top))),
                    hand,
                    turned,
                    theirs,
                )
            case _:
                return None
        solutions(task)
    except (ValueError, LookupError, ArithmeticError):
        return None
    return task
