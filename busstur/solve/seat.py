"""What can be found exactly for one seat, by a named strategy, a count or a user's function."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from busstur.odds.questions import QuestionOdds, priced, question_odds
from busstur.rules import Rules
from busstur.rules.counts import Count
from busstur.rules.strategies import (
    AnyStrategy,
    CallLookup,
    OwnStrategy,
    Tabulated,
    counts_cards,
    played_as,
)


class PlaceAtTable(NamedTuple):
    rules: Rules
    # Counted from 1.
    number: int
    players: int

    @property
    def sees_others(self) -> bool:
        """Whether another's card is turned before this seat's last."""
        last = len(self.rules.questions.asked) - 1
        return self.rules.cards_before(self.number - 1, last, self.players) > last

    @property
    def is_dealt_as_if_alone(self) -> bool:
        """Whether the other hands are a random draw. After redrawn ties they are not."""
        questions = self.rules.questions
        is_redrawn = questions.ties == "redraw" and any(each.can_tie for each in questions.asked)
        return not (self.sees_others and is_redrawn)

    def table(self, calls: Tabulated | OwnStrategy) -> list[Tabulated | OwnStrategy]:
        """Who sits where in a simulation. No call changes the deal, so one count is enough."""
        others = "guess" if isinstance(calls, Count) else calls
        return [calls if seat == self.number else others for seat in range(1, self.players + 1)]


class Spread(NamedTuple):
    """The chance, or the simulated weight, of each total of penalties."""

    weights: Mapping[int, float | Fraction]
    is_exact: bool


def seat_calls(seat: PlaceAtTable, strategy: AnyStrategy) -> Tabulated | OwnStrategy:
    """The strategy, or the `CallLookup` that can take a function's place at this seat."""
    if not callable(strategy):
        return played_as(strategy, seat.rules.ranking, others_are_seen=seat.sees_others)
    from busstur.odds.own_lookup import calls_on_questions

    return calls_on_questions(strategy, seat.rules, others_are_seen=seat.sees_others)


def exact_seat(
    seat: PlaceAtTable, calls: Tabulated | OwnStrategy, seed: int
) -> tuple[list[QuestionOdds | None], Callable[[], Spread] | None]:
    """Each question's odds where they are exact. If all are, also a way to find the spread."""
    if isinstance(calls, str | Count):
        return _solved(seat, calls, seed)
    from busstur.odds.every_hand import known_seat, penalty_chances
    from busstur.odds.own_odds import own_seat

    rules = seat.rules
    if isinstance(calls, CallLookup):
        odds, spread = _solved(seat, calls, seed)
        turns = not spread and seat.is_dealt_as_if_alone and known_seat(calls, rules)
    else:
        odds, spread = [None] * len(rules.questions.asked), None
        turns = not seat.sees_others and own_seat(calls, rules)
    if not turns:
        return odds, spread
    odds = [
        priced(turn.chance("win"), turn.chance("tie"), at, rules) for at, turn in enumerate(turns)
    ]
    return odds, partial(Spread, penalty_chances(turns, rules), is_exact=True)


def total_penalties(odds: Iterable[QuestionOdds]) -> Fraction:
    return sum((each.penalties for each in odds), Fraction(0))


def _solved(
    seat: PlaceAtTable, strategy: Tabulated, seed: int
) -> tuple[list[QuestionOdds | None], Callable[[], Spread] | None]:
    places = range(len(seat.rules.questions.asked))
    odds = [question_odds(at, seat.number, seat.players, strategy, seat.rules) for at in places]
    mean = total_penalties(filter(None, odds))
    return odds, partial(_spread, seat, strategy, mean, seed) if all(odds) else None


def _spread(seat: PlaceAtTable, strategy: Tabulated, mean: Fraction, seed: int) -> Spread:
    from busstur.odds.every_hand import known_seat, penalty_chances
    from busstur.simulate.penalty_spread import with_mean
    from busstur.simulate.questions import table_steps

    rules = seat.rules
    if not isinstance(strategy, Count):
        is_alone = seat.is_dealt_as_if_alone and not (seat.sees_others and counts_cards(strategy))
        if is_alone and (turns := known_seat(strategy, rules)):
            return Spread(penalty_chances(turns, rules), is_exact=True)
    [table] = deque(table_steps(rules, seat.table(strategy), None, seed), maxlen=1)
    return Spread(with_mean(table.seats[seat.number - 1].counts, float(mean)), is_exact=False)
