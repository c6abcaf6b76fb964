"""How long a ride is, and how a simulation closes in on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, TypeVar, get_args

from busstur.base.errors import RulesError
from busstur.base.quantity import Estimate, Quantity
from busstur.odds.bus import attempts_are_alike, is_quick
from busstur.rules import NORWEGIAN, Bus, LineBus, PyramidBus, RowBus, Rules
from busstur.rules.bus import BUS_LENGTHS, RESTARTS, Restart, shows_other_cards
from busstur.rules.questions import Ranking
from busstur.rules.strategies import GivenStrategy, StrategyName, played_alone
from busstur.simulate.bus import bus_steps, bus_work
from busstur.simulate.ride_results import BusEstimate
from busstur.simulate.sizing import rough_attempts
from busstur.solve import exact_bus
from busstur.ui.kit.steps import Steps
from busstur.ui.lab.penalties import WITH_COUNTS

Measure = Literal["attempts", "median", "nine_in_ten"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
# From the mercy bus up: shorter rows are over at once.
LENGTHS = range(5, BUS_LENGTHS.stop)
_ATTEMPTS = 600_000
_LONGEST_WATCHED = 400
_RIDES = range(300, 10_001)
# Points that lie closer than this on a logarithmic axis add nothing to a chart.
_SPACING = 1.15

# The figures of a ride, by restart rule and bus length.
RideFigures = Mapping[tuple[Restart, int], Mapping[str, Quantity]]
# The same, by strategy and bus length.
CountFigures = Mapping[tuple[StrategyName, int], Mapping[str, Quantity]]
_worked_out: dict[tuple[Bus, Ranking, StrategyName], Mapping[str, Quantity]] = {}
_Key = TypeVar("_Key")


@dataclass(frozen=True)
class Convergence:
    """The mean attempts after ever more rides, and the exact mean where it is known."""

    estimates: tuple[Estimate, ...]
    exact: Quantity | None
    seed: int


def length_steps(strategy: StrategyName) -> Steps[RideFigures]:
    buses = product(LENGTHS, RESTARTS)
    return rides_steps({(rule, n): (_row(rule, n), strategy) for n, rule in buses})


def count_steps(restart: Restart) -> Steps[CountFigures]:
    rides = product(LENGTHS, WITH_COUNTS)
    return rides_steps({(name, n): (_row(restart, n), name) for n, name in rides})


def _row(restart: Restart, length: int) -> Rules:
    return replace(NORWEGIAN, bus=RowBus(restart, length))


def rides_steps(
    rides: Mapping[_Key, tuple[Rules, StrategyName]],
) -> Steps[Mapping[_Key, Mapping[str, Quantity]]]:
    """The figures of these rides, each under its key."""
    found: dict[_Key, Mapping[str, Quantity]] = {}
    for name, (rules, given) in rides.items():
        # Where no other card is out, a count has the same rides as `counting`.
        strategy = given if shows_other_cards(rules.bus) else played_alone(given, rules.ranking)
        if (key := (rules.bus, rules.ranking, strategy)) not in _worked_out:
            for figures in _ride_steps(rules, strategy):
                if figures:
                    _worked_out[key] = figures
                else:
                    yield len(found) / len(rides), dict(found)
        found[name] = _worked_out[key]
        yield len(found) / len(rides), dict(found)


def _ride_steps(rules: Rules, strategy: StrategyName) -> Iterator[Mapping[str, Quantity] | None]:
    """Yields None after each step of the work, and the ride's figures at the end."""
    bus, calls = rules.bus, played_alone(strategy, rules.ranking)
    is_solvable = isinstance(bus, RowBus) and is_quick(bus, calls, rules.ranking, patience=2)
    if is_solvable and (solved := exact_bus(rules, strategy)):
        yield solved.figures
        return
    trials = min(max(int(_ATTEMPTS / rough_attempts(rules, strategy)), _RIDES[0]), _RIDES[-1])
    for rides in bus_work(rules, strategy, trials, seed=0):
        yield rides.figures() if rides.trials == trials else None


def is_watchable(rules: Rules) -> bool:
    """Whether a simulation of this bus has attempts to count, and an exact mean to close in on."""
    bus, is_short = rules.bus, rough_attempts(rules, "guess") < _LONGEST_WATCHED
    if isinstance(bus, RowBus):
        return is_short and attempts_are_alike(bus) and is_quick(bus, "counting", rules.ranking)
    return is_short and isinstance(bus, PyramidBus)


def convergence_steps(
    rules: Rules, strategy: GivenStrategy, trials: int, seed: int | None
) -> Steps[Convergence]:
    """Simulate rides in steps that close in on the exact mean. Bad input is refused at once."""
    if isinstance(rules.bus, LineBus):
        raise RulesError("The line bus is over in one attempt, so there are no attempts to chart.")
    return _closing_in(bus_steps(rules, strategy=strategy, trials=trials, seed=seed), trials)


def _closing_in(steps: Iterator[BusEstimate], trials: int) -> Steps[Convergence]:
    kept: list[Estimate] = []
    exact = None
    for rides in steps:
        if not kept and (solved := exact_bus(rides.rules, rides.strategy)):
            exact = solved.attempts
        estimates = (*kept, rides.attempts)
        if not kept or rides.trials >= kept[-1].trials * _SPACING:
            kept.append(rides.attempts)
        yield rides.trials / trials, Convergence(estimates, exact, rides.seed)
