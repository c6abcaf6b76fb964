"""What a set of house rules costs, answered at once: a small simulation where solving is slow."""

from dataclasses import dataclass, replace
from functools import lru_cache

from busstur.quantity import Quantity
from busstur.rules import NORWEGIAN, Bus, Rules
from busstur.rules.strategies import Strategy
from busstur.simulate.bus import rough_attempts, simulate_bus
from busstur.simulate.questions import simulate_questions
from busstur.solve import exact_bus, solve_questions

# Each of these keeps an answer to about a tenth of a second.
_LONGEST_SOLVED = 7
_ATTEMPTS = 250_000
_ATTEMPTS_OF_TWO = 60_000
_LONGEST_RIDE_OF_TWO = 60
_RIDES = range(200, 2001)
_TABLES = 10_000


@dataclass(frozen=True)
class RideForecast:
    """`figures` has the names of `BusSolution.figures`."""

    figures: dict[str, Quantity]
    # A long bus for two is slow to simulate, so a driver who rides alone stands in.
    as_if_alone: bool = False


def ride_forecast(rules: Rules, strategy: Strategy = "counting") -> RideForecast:
    return _ride(rules.bus, strategy)


@lru_cache(maxsize=256)
def _ride(bus: Bus, strategy: Strategy) -> RideForecast:
    # Nothing else bears on a ride: with the ace high or low, 13 ranks lie in order.
    rules = replace(NORWEGIAN, game="ride", bus=bus)
    if getattr(bus, "length", 0) <= _LONGEST_SOLVED and (solved := exact_bus(rules, strategy)):
        return RideForecast(solved.figures)
    attempts = rough_attempts(rules, strategy)
    slow = attempts > _LONGEST_RIDE_OF_TWO or (bus.restart == "redeal" and not bus.growing)
    if bus.drivers > 1 and slow:
        return RideForecast(_ride(replace(bus, drivers=1), strategy).figures, as_if_alone=True)
    affordable = (_ATTEMPTS_OF_TWO if bus.drivers > 1 else _ATTEMPTS) / attempts
    trials = min(max(int(round(affordable, -2)), _RIDES[0]), _RIDES[-1])
    rides = simulate_bus(rules, strategy=strategy, trials=trials, seed=0)
    return RideForecast(dict(rides.figures()))


def seat_forecast(rules: Rules, players: int) -> tuple[Quantity, Quantity]:
    """What the four questions cost the first seat and the last, if they count."""
    return _seats(replace(NORWEGIAN, questions=rules.questions), players)


@lru_cache(maxsize=256)
def _seats(rules: Rules, players: int) -> tuple[Quantity, Quantity]:
    if rules.questions.ties == "redraw":
        seats = simulate_questions(rules, players, trials=_TABLES, seed=0).seats
        return seats[0].penalties, seats[-1].penalties
    first, last = (solve_questions(rules, seat=seat, players=players) for seat in (1, players))
    return first.penalties, last.penalties
