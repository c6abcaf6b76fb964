"""What an answer adds to a player's tallies."""

from collections.abc import Iterator
from fractions import Fraction

from busstur.coach.hands import Answer
from busstur.odds.calls import Odds
from busstur.rules.questions import Call
from busstur.training.decisions import Rated, name_for, rated_call
from busstur.training.mistakes import diagnose, position_key
from busstur.training.progress import UNIT, Dealing, Progress, cell_of
from busstur.training.scoring import brier
from busstur.training.skills import is_trivial
from busstur.training.tallies import Tallies, combine
from busstur.training.tasks import (
    CallTask,
    ChanceTask,
    GiftTask,
    Judged,
    call_named,
    judge_call,
    skill_shown,
)


def answer_entry(progress: Progress, judged: Judged, dealing: Dealing = "selected") -> Tallies:
    return combine(_entries(progress, judged, dealing))


def trainer_entry(progress: Progress, answer: Answer) -> Tallies:
    """The tallies for a call on an honestly dealt hand, with its luck."""
    expected = answer.odds[answer.call].penalties
    row = (1, int(answer.is_best), _units(answer.cost), _units(expected), answer.taken)
    judged = judge_call(answer)
    entries = answer_entry(progress, judged, "dealt"), rated_answer_entry(progress, judged)
    return combine([*entries, {"trainer": {"all": row}}])


def rated_entry(progress: Progress, name: str, rated: Rated | None) -> Tallies:
    """The tallies for a rated decision. Empty if the one of this name has been counted."""
    if rated is None or (key := f"{rated.kind} {name}") in progress.rows("rated"):
        return {}
    return {"rated": {key: (progress.stamp, _units(rated.cost), _units(rated.guess))}}


def rated_answer_entry(progress: Progress, judged: Judged) -> Tallies:
    """The rating's tallies for an answer. Repeated hands and tests of memory do not count."""
    match judged.task:
        case CallTask(odds, hidden=False, is_known=False):
            name = name_for(progress.today, position_key(odds))
            return rated_entry(progress, name, rated_call(odds, call_named(odds, judged.given)))
        case GiftTask(view) as task:
            from busstur.training.choices import position_name, rated_choice

            rated = rated_choice(task.advice, task.gift(judged.given))
            return rated_entry(progress, position_name(view), rated)
    return {}


def game_mistake_entry(progress: Progress, odds: Odds, call: Call) -> Tallies:
    """The tallies for a wrong call in a game. Empty if it is a best call, or already noted."""
    key, mistake = position_key(odds), diagnose(odds, call)
    if mistake is None or key in progress.rows("mistakes"):
        return {}
    return {"mistakes": {key: (progress.stamp, 1)}, "errors": {mistake: (1,)}}


def _entries(progress: Progress, judged: Judged, dealing: Dealing) -> Iterator[Tallies]:
    task, right, stamp = judged.task, int(judged.right), progress.stamp
    skill = skill_shown(task)
    yield {"answers": {skill: (1, right)}}
    # Getting an obvious call right shows no skill.
    if not (right and isinstance(task, CallTask) and is_trivial(task.odds)):
        yield {"recent": {f"{skill} {stamp}": (stamp, right)}}
        yield {"days": {f"{skill} {progress.today}": (1, right)}}
    if judged.mistake:
        yield {"errors": {judged.mistake: (1,)}}
    if isinstance(task, CallTask):
        yield from _call_entries(progress, task.odds, call_named(task.odds, judged.given), dealing)
    if isinstance(task, ChanceTask):
        said, true = Fraction(judged.given), task.odds[task.call].win
        figures = said, true, brier(said, true), brier(true, true)
        yield {"estimates": {str(min(int(said * 10), 9)): (1, *map(_units, figures))}}


def _call_entries(
    progress: Progress, odds: Odds, call: Call, dealing: Dealing
) -> Iterator[Tallies]:
    key, wrong = position_key(odds), int(call not in odds.best)
    if wrong or key in progress.rows("mistakes"):
        yield {"mistakes": {key: (progress.stamp, wrong)}}
    if not wrong and (cell := cell_of(odds)):
        # With a third number, the row stands over its old self and keeps its place in the queue.
        rows, unmended = progress.rows("mistakes"), progress.unmended
        if mended := {key: (*rows[key], 1) for key in unmended if unmended[key] == cell}:
            yield {"mistakes": mended}
    if not is_trivial(odds):
        yield {"losses": {f"{dealing} {progress.minute}": (1, _units(odds.cost(call)))}}


def _units(value: Fraction | float) -> int:
    return round(value * UNIT)
