"""Compares a player's moves by playing the rest of the round out after each of them."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from busstur.base.quantity import Estimate, Exact, Quantity, Solved
from busstur.bots.beliefs import claim_is_true
from busstur.bots.playout.dice import Chances
from busstur.bots.playout.endings import Endings, play_out
from busstur.bots.playout.tables import Points
from busstur.coach.prospects import Added, Figure, Prospect
from busstur.engine import Choice, Move, View
from busstur.engine.game import MAX_MOVES
from busstur.forecast import ride_forecast
from busstur.rules import Rules
from busstur.rules.bus import takes_all_cards
from busstur.simulate.rounds import affordable_ways, mean_of, played_out, risk_of_riding
from busstur.simulate.sizing import rough_attempts


def ride_cost(rules: Rules) -> Quantity:
    """A ride's mean penalties for a driver who counts, from a whole deck."""
    if (penalties := ride_forecast(rules).figures.get("penalties")) is not None:
        return penalties
    # A growing or an endless ride is taken to cost one for each attempt that it gets.
    attempts = min(rough_attempts(rules, "counting"), MAX_MOVES)
    return Estimate(attempts, 0, attempts, 0)


def _ride_to_come(view: View) -> Quantity:
    """A row that is dealt from what is left of the deck costs only about as much."""
    rules, cost = view.rules, ride_cost(view.rules)
    stock = len(rules.deck) - len(view.hands) * rules.questions.hand_size - rules.pyramid_cards
    is_that_ride = takes_all_cards(rules.bus, stock) and not ride_forecast(rules).as_if_alone
    return Solved(cost.value) if isinstance(cost, Exact) and not is_that_ride else cost


def risks(view: View, effort: float = 1) -> tuple[Quantity, ...]:
    """Each seat's risk of riding."""
    play = _playing_out(view)
    endings, is_exact = played_out(play, affordable_ways(view, 1, effort))
    return tuple(risk_of_riding(rides, view, is_exact) for [rides] in endings.rides)


def prospects(view: View, turn: Choice, effort: float = 1) -> dict[Move, Prospect]:
    """What each of the turn's moves leads to, with the best move first."""
    play = _playing_out(view)
    moves = list(turn.moves)
    if turn.kind == "give" and turn.stake > 1:
        # What a gift leaves over goes where the whole would do most good.
        whole = [move for move in moves if move.amount == turn.stake]
        endings, _ = played_out(
            partial(play, moves=whole), affordable_ways(view, len(whole), effort / 4)
        )
        rest_to = whole[endings.rides[turn.seat].sum(axis=1).argmin()].target
        play = partial(play, rest_to=rest_to)
        # Of moves that come to the same, the one that gives it all at once is named first.
        moves.sort(key=lambda move: -move.amount)
    endings, is_exact = played_out(
        partial(play, moves=moves), affordable_ways(view, len(moves), effort)
    )
    lines = _Lines(endings.rides[turn.seat], endings.penalties[turn.seat], view, is_exact)
    splits = [move.verb == "give" and move.amount < turn.stake for move in moves]
    weighed = dict(zip(moves, lines.prospects(splits), strict=True))
    ranked = sorted(moves, key=lambda m: (not weighed[m].is_best, weighed[m].penalties.value))
    return {move: weighed[move] for move in ranked}


def _playing_out(view: View) -> partial[Endings]:
    return partial(play_out, view, claim_is_true=claim_is_true(view) or Fraction(0))


class _Lines:
    """How the round ends for one seat. The arrays have a row, or line, for each move."""

    def __init__(self, rides: Chances, before: Points, view: View, is_exact: bool) -> None:
        self._rides, self._before, self._is_exact = rides, before.astype(float), is_exact
        self._ride = _ride_to_come(view)
        self._totals = self._before + rides * self._ride.value
        self._risks = [risk_of_riding(line, view, is_exact) for line in rides]
        self._penalties = [self._in_all(line) for line in range(len(rides))]

    def prospects(self, splits: Sequence[bool]) -> list[Prospect]:
        """Each move's prospect. The best has the fewest penalties among those not clearly riskier.

        A split gift must be clearly better than the whole ones, or chance would often favour one.
        """
        lines = range(len(self._rides))
        safest = min(lines, key=lambda line: self._risks[line].value)
        safe = (line for line in lines if not self._added_risk(line, safest).is_clear)
        best = min(safe, key=lambda line: self._penalties[line].value)
        whole = (line for line in lines if not splits[line] and self._are_close(line, best))
        best = min(whole, key=lambda line: self._penalties[line].value, default=best)
        added = [(self._added_risk(line, best), self._added_in_all(line, best)) for line in lines]
        return [
            Prospect(risk, penalties, *both, is_best=not any(each.value for each in both))
            for risk, penalties, both in zip(self._risks, self._penalties, added, strict=True)
        ]

    def _are_close(self, line: int, other: int) -> bool:
        both = self._added_risk(line, other), self._added_in_all(line, other)
        return not any(each.is_clear for each in both)

    def _in_all(self, line: int) -> Quantity:
        ride, risk = self._ride, self._risks[line]
        if isinstance(risk, Exact):
            before = Fraction(int(self._before[line].sum()), len(self._before[line]))
            if isinstance(ride, Exact):
                return Exact(before + risk.fraction * ride.fraction)
            if not risk.fraction:
                return Exact(before)
            if isinstance(ride, Solved):
                return Solved(float(before) + risk.value * ride.value)
        total = mean_of(self._totals[line])
        low, high = (total.value, total.value) if self._is_exact else (total.low, total.high)
        unsure = risk.value * (ride.high - ride.low) / 2 if isinstance(ride, Estimate) else 0
        return Estimate(total.value, max(low - unsure, 0), high + unsure, total.trials)

    def _added_risk(self, line: int, other: int) -> Added:
        return self._added(self._risks, self._rides, line, other)

    def _added_in_all(self, line: int, other: int) -> Added:
        return self._added(self._penalties, self._totals, line, other)

    def _added(self, means: Sequence[Quantity], ways: Chances, line: int, other: int) -> Added:
        gaps = ways[line] - ways[other]
        error = 0 if self._is_exact else gaps.std(ddof=1) / math.sqrt(len(gaps))
        # Rounding must not tell two equal moves apart.
        value = _value(means[line]) - _value(means[other])
        return Added(value if abs(float(value)) > 1e-9 else value * 0, float(error), len(gaps))


def _value(figure: Quantity) -> Figure:
    return figure.fraction if isinstance(figure, Exact) else figure.value
