"""What a set of house rules costs, answered at once: a small simulation where solving is slow."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from busstur.odds.bus import attempts_are_alike, is_quick
from busstur.odds.ladder import ladder_worth
from busstur.odds.looking_ahead import check_strategy
from busstur.quantity import Estimate, Exact, Quantity
from busstur.rules import NORWEGIAN, Bus, RowBus, Rules
from busstur.rules.questions import Ranking
from busstur.rules.strategies import Strategy
from busstur.simulate.bus import is_laid_out, simulate_bus
from busstur.simulate.chance import Chance, full_decks
from busstur.simulate.estimates import Mean
from busstur.simulate.questions import simulate_questions
from busstur.simulate.ride_results import LONG_RIDES
from busstur.simulate.sizing import lasting_chances, rough_ride
from busstur.solve import exact_bus, solve_questions

# Each of these keeps an answer to about a tenth of a second.
_MOVES = 700_000
_LAID_OUT_MOVES = 200_000
_LONGEST_LAID_OUT = 250
# With fewer rides, the tail has no interval.
_RIDES = range(50, 2001)
_TABLES = 10_000


@dataclass(frozen=True)
class RideForecast:
    """`figures` has the names of `BusSolution.figures`: the line bus has no `median`.

    It is empty where a ride is too long to tell anything about at once.
    """

    figures: dict[str, Quantity]
    # A long bus for two is slow to simulate, so a driver who rides alone stands in.
    as_if_alone: bool = False


def ride_forecast(rules: Rules, strategy: Strategy = "counting") -> RideForecast:
    return _ride(rules.bus, rules.ranking, strategy)


@lru_cache(maxsize=256)
def _ride(bus: Bus, ranking: Ranking, strategy: Strategy) -> RideForecast:
    questions = replace(NORWEGIAN.questions, ties="inclusive" if ranking.inclusive else "single")
    rules = replace(
        NORWEGIAN, game="ride", bus=bus, deck=ranking.deck, ace=ranking.ace, questions=questions
    )
    check_strategy(rules, strategy)
    ride = rough_ride(bus, strategy, ranking)
    if math.isinf(ride.attempts):
        return RideForecast({})
    is_alike = isinstance(bus, RowBus) and attempts_are_alike(bus) and strategy != "optimal"
    if isinstance(bus, RowBus) and is_alike and not is_quick(bus, strategy, ranking):
        return RideForecast(_from_one_attempt(bus, ranking, strategy))
    if solved := exact_bus(rules, strategy):
        return RideForecast(solved.figures)
    affordable = (_LAID_OUT_MOVES if is_laid_out(bus) else _MOVES) / ride.moves / bus.drivers
    in_step = is_laid_out(bus) and getattr(bus, "restart", "") != "redeal" and not bus.growing
    if affordable < _RIDES[0] or (in_step and ride.attempts * bus.drivers > _LONGEST_LAID_OUT):
        if isinstance(bus, RowBus) and bus.drivers > 1:
            alone = _ride(replace(bus, drivers=1), ranking, strategy)
            return RideForecast(alone.figures, as_if_alone=True)
        return RideForecast({})
    trials = min(int(affordable) // _RIDES[0] * _RIDES[0], _RIDES[-1])
    rides = simulate_bus(rules, strategy=strategy, trials=trials, seed=0)
    return RideForecast(dict(rides.figures()))


def _from_one_attempt(bus: RowBus, ranking: Ranking, strategy: Strategy) -> dict[str, Quantity]:
    """Where every attempt is like the first, no ride need be played, however long they are."""
    lasting = lasting_chances(Chance(0), bus, strategy, ranking, full_decks(_TABLES, ranking.deck))
    misses = -np.diff(lasting, axis=0, prepend=1)
    costs = np.array([bus.miss_cost(place) for place in range(bus.length)]) @ misses
    cleared, off = Mean(most=1), Mean(least=-math.inf)
    cleared.add(lasting[-1])
    # A ride costs what an attempt does, over the chance that it is the last.
    cost = float(costs.mean()) / cleared.mean
    off.add((costs - cost * lasting[-1]) / cleared.mean)
    first, margin = cleared.estimate(), off.estimate().high
    chances = first.value, first.high, first.low

    def within(share: float) -> Estimate:
        value, low, high = (math.ceil(math.log1p(-share) / math.log1p(-each)) for each in chances)
        return Estimate(value, low, high, _TABLES)

    return {
        "first_try": first,
        "attempts": Estimate(1 / first.value, 1 / first.high, 1 / first.low, _TABLES),
        "penalties": Estimate(cost, cost - margin, cost + margin, _TABLES),
        "median": within(0.5),
        "nine_in_ten": within(LONG_RIDES),
    }


@lru_cache(maxsize=256)
def ladder_forecast(rules: Rules) -> Quantity:
    """The points that best play expects."""
    return Exact(ladder_worth(rules))


def seat_forecast(rules: Rules, players: int) -> tuple[Quantity, Quantity]:
    """What the questions cost the first seat and the last, if they count."""
    if not rules.questions.asked:
        return Exact(Fraction(0)), Exact(Fraction(0))
    return _seats(
        replace(NORWEGIAN, questions=rules.questions, deck=rules.deck, ace=rules.ace), players
    )


@lru_cache(maxsize=256)
def _seats(rules: Rules, players: int) -> tuple[Quantity, Quantity]:
    if rules.questions.ties == "redraw":
        seats = simulate_questions(rules, players, trials=_TABLES, seed=0).seats
        return seats[0].penalties, seats[-1].penalties
    first, last = (
        solve_questions(rules, seat=seat, players=players, trials=_TABLES) for seat in (1, players)
    )
    return first.penalties, last.penalties
