"""The tasks that a test got wrong, stored with their cards and rules to be shown again."""

from busstur.coach.hands import cards_code, cards_from
from busstur.rules import LineBus, PyramidBus, PyramidRules
from busstur.training.course import Run
from busstur.training.mistakes import deck_code, odds_from, split_deck, terms_code
from busstur.training.progress import Progress
from busstur.training.tallies import Tallies
from busstur.training.tasks import CallTask, ClaimTask, ClimbTask, LayTask, Task, solutions


def missed_entry(progress: Progress, run: Run, task: Task) -> Tallies:
    """The tallies that store a task which `run` is about to mark wrong."""
    return {"missed": {_place(run, len(run.marks)) + _code(task): (progress.stamp,)}}


def missed_in(progress: Progress, run: Run) -> list[Task]:
    """The tasks that a run missed. Version 1 of the record kept only marks, so it has fewer."""
    codes = {}
    for number, right in enumerate(run.marks):
        start = _place(run, number)
        for key in () if right else progress.rows("missed"):
            if key.startswith(start):
                codes[number] = key.removeprefix(start)
    return [task for code in codes.values() if (task := _task_from(code))]


def _place(run: Run, number: int) -> str:
    return f"{run.stage} {run.seed} {number} "


def _code(task: Task) -> str:
    match task:
        case CallTask(odds):
            deck, terms, cards = (
                odds.rules.deck,
                ["call", *terms_code(odds)],
                [odds.hand, odds.seen],
            )
        case ClimbTask(seen, deck, PyramidBus(stop_from=stop_from)):
            terms, cards = ["climb", stop_from], [seen]
        case ClimbTask(seen, deck):
            terms, cards = ["line"], [seen]
        case LayTask(pyramid, hand, turned, deck):
            terms, cards = ["lay", *map(str, pyramid.row_worths)], [hand, turned]
        case ClaimTask(pyramid, hand, turned, theirs, deck):
            terms, cards = ["bluff", *map(str, pyramid.row_worths)], [hand, turned, theirs]
        case _:
            raise ValueError(f"No test asks a {type(task).__name__}")
    return " ".join([*deck_code(deck), *terms, cards_code(*cards)])


def _task_from(code: str) -> Task | None:
    """The task that a stored code stands for, or None if there can be no such task."""
    task: Task
    try:
        deck, (*terms, letters) = split_deck(code.split(" "))
        match terms, cards_from(letters):
            case ["call", *terms], [hand, seen]:
                task = CallTask(odds_from(deck, terms, hand, seen))
            case ["climb"] | ["climb", "jack"], [seen]:
                task = ClimbTask(seen, deck)
            case ["climb", "ten"], [seen]:
                task = ClimbTask(seen, deck, PyramidBus(stop_from="ten"))
            case ["line"], [seen]:
                task = ClimbTask(seen, deck, LineBus())
            case ["lay", *numbers], [hand, turned]:
                task = LayTask(PyramidRules("lay", _worths(numbers)), hand, turned, deck)
            case ["bluff", *numbers], [hand, turned, theirs]:
                task = ClaimTask(
                    PyramidRules("bluff", _worths(numbers)), hand, turned, theirs, deck
                )
            case _:
                return None
        solutions(task)
    except (ValueError, LookupError, ArithmeticError):
        return None
    return task


def _worths(numbers: list[str]) -> tuple[int, ...]:
    match numbers:
        case [rows, top]:
            # As stored when only the top row's worth could be set. No pyramid has two rows.
            return (*range(1, int(rows[:2])), int(top))
    return tuple(map(int, numbers))
