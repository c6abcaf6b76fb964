"""Rating the moves that are not calls, by the coach's playouts."""

from dataclasses import replace
from statistics import fmean

from busstur.coach.advice import Advice, advise
from busstur.engine import Choice, Move, View
from busstur.training.decisions import Rated, name_for

# The most penalties that one choice counts for, however high the stakes or long the bus.
_HEAVIEST_CHOICE = 2
# A pyramid has many more choices than the questions have gifts.
_PYRAMID_EFFORT = 1 / 4


def advice_among(view: View, amount: int) -> Advice:
    """The coach's advice among whole gifts and those of this size, for a narrower margin."""
    turn = view.turn
    if isinstance(turn, Choice) and turn.kind == "give":
        moves = tuple(move for move in turn.moves if move.amount in (amount, turn.stake))
        view = replace(view, turn=turn._replace(moves=moves))
    advice = advise(view, _PYRAMID_EFFORT if view.rules.pyramid else 1)
    assert advice is not None
    return advice


def mistake_costs(advice: Advice, amount: int) -> dict[Move, float]:
    """What each move of this size costs. Within the margin, a move costs nothing."""
    moves = (move for move in advice.costs if move.amount == amount)
    return {move: float(advice.costs[move]) * advice.is_mistake(move) for move in moves}


def rated_choice(advice: Advice, move: Move) -> Rated | None:
    costs = mistake_costs(advice, move.amount)
    if not (guess := fmean(costs.values())):
        return None
    scale = min(1, _HEAVIEST_CHOICE / guess)
    return Rated("gift" if move.verb == "give" else "pyramid", scale * costs[move], scale * guess)


def position_name(view: View) -> str:
    """A name for the position that is the same in any tab, after a reload and after a restore."""
    turn = view.turn
    assert turn is not None
    cards = view.dealt, view.turned, view.laid, view.unseen
    return name_for(view.round, turn.seat, turn.kind, turn.stake, view.scores, view.votes, cards)
