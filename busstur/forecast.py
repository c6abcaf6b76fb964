"""What a set of house rules costs, answered at once: a small simulation where solving is slow."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import assert_never

import numpy as np

from busstur.base.quantity import Estimate, Exact, Quantity
from busstur.odds.arrays.chance import Chance, full_decks
from busstur.odds.bus import attempts_are_alike, is_quick
from busstur.odds.bus.looking_ahead import check_strategy
from busstur.odds.ladder import ladder_worth
from busstur.rules import NORWEGIAN, Bus, LineBus, PilesBus, PyramidBus, RowBus, Rules
from busstur.rules.questions import Ranking
from busstur.rules.strategies import Strategy
from busstur.simulate.bus import is_laid_out, simulate_bus
from busstur.simulate.estimates import Mean
from busstur.simulate.questions import simulate_questions
from busstur.simulate.ride_results import LONG_RIDES
from busstur.simulate.sizing import RoughRide, lasting_chances, rough_ride
from busstur.solve import exact_bus, solve_questions

# Each of these keeps an answer to about a tenth of a second.
_MOVES = 700_000
_LAID_OUT_MOVES = 300_000
# Tables that go in step wait for the longest ride, however few they are.
_LONGEST_IN_STEP = 120
# With fewer rides, the tail has no interval.
_RIDES = range(50, 2001)
_TABLES = 10_000


@dataclass(frozen=True)
class RideForecast:
    """What a ride will cost, under the names in `BusSolution.figures`.

    It is empty where a ride is too long to tell anything about at once.
    """

    figures: dict[str, Quantity]
    # A bus for two can be slow to simulate, and the figures are then for a driver who rides alone.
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
    match bus:
        case RowBus() if attempts_are_alike(bus):
            if strategy != "optimal" and not is_quick(bus, strategy, ranking, patience=0.5):
                return RideForecast(_from_one_attempt(bus, ranking, strategy))
            trials = 0
        case RowBus():
            trials = _affordable_rows(bus, ride)
        case PilesBus():
            trials = _affordable(_MOVES / ride.moves) * (ride.attempts <= _LONGEST_IN_STEP)
        case PyramidBus() | LineBus():
            trials = 0
        case _:
            assert_never(bus)
    if solved := exact_bus(rules, strategy):
        return RideForecast(solved.figures)
    if trials:
        rides = simulate_bus(rules, strategy=strategy, trials=trials, seed=0)
        return RideForecast(dict(rides.figures()))
    if isinstance(bus, RowBus) and bus.drivers > 1:
        alone = _ride(replace(bus, drivers=1), ranking, strategy)
        return RideForecast(alone.figures, as_if_alone=True)
    return RideForecast({})


def _affordable_rows(bus: RowBus, ride: RoughRide) -> int:
    if bus.growing:
        return _RIDES[-1] // bus.drivers
    # With `redeal`, one driver's figures are about as near as a quick sample of two would be.
    is_long = bus.restart == "discard" and 2 * ride.attempts > _LONGEST_IN_STEP
    if bus.drivers > 1 and (is_long or bus.restart == "redeal"):
        return 0
    return _affordable((_LAID_OUT_MOVES if is_laid_out(bus) else _MOVES) / ride.moves / bus.drivers)


def _affordable(rides: float) -> int:
    """How many rides there is time to simulate, as a round number. 0 if they would be too few."""
    return min(int(rides) // _RIDES[0] * _RIDES[0], _RIDES[-1])


def _from_one_attempt(bus: RowBus, ranking: Ranking, strategy: Strategy) -> dict[str, Quantity]:
    """A ride's figures from one simulated attempt, where every attempt is like the first."""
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
