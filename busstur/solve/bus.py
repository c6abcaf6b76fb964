"""A ride on any bus."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, assert_never

from busstur.base.quantity import Estimate, Exact, Quantity, Solved
from busstur.base.results import Result, Row, figure_rows
from busstur.odds.bus import RowOdds, attempts_are_alike, is_quick, solved_row
from busstur.odds.climb import climb_penalties, climbs
from busstur.odds.duration import Duration
from busstur.odds.line import line_odds
from busstur.rules import LineBus, PilesBus, PyramidBus, RowBus, Rules
from busstur.rules.asking import never_finishes, short_traceback
from busstur.rules.files import load_rules
from busstur.rules.questions import Ranking
from busstur.rules.strategies import (
    AnyStrategy,
    Calling,
    GivenStrategy,
    OwnStrategy,
    is_slow_count,
    played_alone,
    read_strategy,
)
from busstur.simulate.estimates import check_seed, check_trials
from busstur.solve.listing import listing

if TYPE_CHECKING:
    from busstur.simulate.ride_results import BusEstimate, RideLengths

# Unless told otherwise, a simulation takes about a second: long rides are simulated fewer times.
_TRIALS = range(1000, 100_001)
_ONE = Exact(Fraction(1))

# Where the solver gets its calls: a name, a lookup, or a function that is asked hand by hand.
Calls = Calling | OwnStrategy
# Runs through a simulation's ever better estimates, of so many trials in all, and gives one.
Follow = Callable[[Iterator["BusEstimate"], int], "BusEstimate"]


@dataclass(frozen=True, repr=False)
class BusSolution(Result):
    """A ride from the whole deck.

    One that outgrows the deck counts with the attempts that it got. A line is always over in one.
    """

    rules: Rules
    strategy: AnyStrategy
    # What is worth reporting for this bus, by the names that the JSON uses.
    figures: dict[str, Quantity]
    attempts: Quantity
    penalties: Quantity
    # The chance of ever finishing. Only a growing bus falls short of 1.
    finish: Quantity
    lengths: "Duration | RideLengths"
    # The size and the seed of the simulation, if there was one.
    trials: int = 0
    seed: int | None = None

    @property
    def first_try(self) -> Quantity:
        return self.figures.get("first_try", _ONE)

    def as_json(self) -> dict[str, object]:
        figures = {name: figure.as_json() for name, figure in self.figures.items()}
        return {**figures, **({"seed": self.seed} if self.trials else {})}

    def __repr__(self) -> str:
        return listing(self.figures.items())

    def _rows(self) -> list[Row]:
        return figure_rows(self.figures)


@short_traceback
def solve_bus(
    rules: str | Rules = "norwegian",
    *,
    strategy: GivenStrategy = "counting",
    trials: int | None = None,
    seed: int = 0,
    follow: Follow = lambda steps, _: deque(steps, maxlen=1)[0],
    **options: object,
) -> BusSolution:
    """The attempts and penalties of a ride on the bus. Other keywords are house rules.

    >>> solve_bus(length=4).first_try
    0.0630652 (exact: 788/12495)
    """
    chosen = load_rules(rules, **{**options, "game": "ride"})
    given, seed = read_strategy(strategy), check_seed(seed)
    trials = None if trials is None else check_trials(trials)
    calls = _calls(chosen, given)
    return _exact(chosen, given, calls) or _simulated(chosen, given, calls, trials, seed, follow)


def exact_bus(rules: Rules, strategy: AnyStrategy = "counting") -> BusSolution | None:
    """The exact answer, or None where rides have to be simulated."""
    return _exact(rules, strategy, _calls(rules, strategy))


def _calls(rules: Rules, strategy: AnyStrategy) -> Calls:
    if not callable(strategy):
        # Only a first attempt from the whole deck is ever solved.
        return played_alone(strategy, rules.ranking)
    from busstur.odds.own_lookup import calls_on_bus

    return calls_on_bus(strategy, rules)


def _row(bus: RowBus, calls: Calls, ranking: Ranking) -> RowOdds | None:
    if isinstance(calls, str):
        return solved_row(bus, calls, ranking)
    from busstur.odds.own_odds import own_row

    row = own_row(calls, bus, ranking) if callable(calls) else solved_row(bus, calls, ranking)
    if row and not row.first_try:
        raise never_finishes()
    return row


def _exact(rules: Rules, strategy: AnyStrategy, calls: Calls) -> BusSolution | None:
    match bus := rules.bus:
        case RowBus():
            if not (attempts_are_alike(bus) and (row := _row(bus, calls, rules.ranking))):
                return None
            lengths = Duration.geometric(row.first_try)
            penalties = (lengths.mean - 1) * row.miss_cost
        case PyramidBus():
            lengths, penalties = climbs(bus, rules.deck), climb_penalties(bus, rules.deck)
        case LineBus():
            cost, cards = map(Exact, line_odds(bus, rules.deck))
            once = Duration.geometric(_ONE.fraction)
            return BusSolution(
                rules, strategy, {"penalties": cost, "cards": cards}, _ONE, cost, _ONE, once
            )
        case PilesBus():
            return None
        case _:
            assert_never(bus)
    attempts, cost = Exact(lengths.mean), Exact(penalties)
    figures = {
        "first_try": Exact(lengths.first_try),
        "attempts": attempts,
        "penalties": cost,
        **percentiles(lengths),
    }
    return BusSolution(rules, strategy, figures, attempts, cost, _ONE, lengths)


def percentiles(lengths: Duration) -> dict[str, Quantity]:
    """The attempts within which half, and nine in ten, are over."""
    return {"median": Solved(lengths.median), "nine_in_ten": Solved(lengths.quantile(0.9))}


def _simulated(
    rules: Rules,
    strategy: AnyStrategy,
    calls: Calls,
    trials: int | None,
    seed: int,
    follow: Follow,
) -> BusSolution:
    from busstur.simulate.bus import SHARE_OF_LARGEST_RUN, bus_steps, most_trials, own_steps

    if callable(strategy):
        steps = own_steps(rules, strategy, calls, trials, seed)
    else:
        if trials is None and not is_slow_count(strategy, rules.ranking):
            affordable = round(most_trials(rules, strategy) * SHARE_OF_LARGEST_RUN, -3)
            trials = min(max(int(affordable), _TRIALS[0]), _TRIALS[-1])
        steps = bus_steps(rules, strategy=strategy, trials=trials, seed=seed)
    rides = follow(steps, trials or _TRIALS[-1])
    figures: dict[str, Quantity] = dict(rides.figures())
    if isinstance(rules.bus, RowBus):
        figures["first_try"] = _first_try(rules.bus, calls, rides)
    finish = rides.finish if rules.bus.growing else _ONE
    return BusSolution(
        rules,
        strategy,
        figures,
        rides.attempts,
        rides.penalties,
        finish,
        rides.lengths,
        rides.trials,
        seed,
    )


def _first_try(bus: RowBus, calls: Calls, rides: "BusEstimate") -> Quantity:
    """The best figure for a row whose rides had to be simulated."""
    if not callable(calls):
        # What a miss costs, or does to the row, makes no difference to the first attempt.
        asked = replace(bus, penalty="one"), calls, rides.rules.ranking
        # It is only a side figure here, and not worth seconds of search.
        if is_quick(*asked, patience=3) and (row := solved_row(*asked)):
            return Exact(row.first_try)
    if not attempts_are_alike(bus):
        return rides.first_try
    # Every attempt counts as a first one, which narrows the interval a great deal.
    mean = rides.attempts
    return Estimate(1 / mean.value, 1 / mean.high, 1 / mean.low, mean.trials)
