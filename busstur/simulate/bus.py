"""Simulate rides on any bus, from the whole deck."""

import math
from collections import deque
from collections.abc import Iterator
from itertools import chain, count, islice
from operator import attrgetter
from typing import assert_never

from busstur.base.errors import InputError, RulesError
from busstur.odds.arrays.chance import TABLES, Chance, full_decks
from busstur.odds.bus.looking_ahead import can_look_ahead, check_strategy
from busstur.rules import Bus, LineBus, PilesBus, PyramidBus, RowBus, Rules
from busstur.rules.asking import never_finishes, short_traceback
from busstur.rules.bus import shows_other_cards
from busstur.rules.counts import Count
from busstur.rules.files import load_rules
from busstur.rules.strategies import (
    Calling,
    CallLookup,
    GivenStrategy,
    OwnStrategy,
    StrategyName,
    Tabulated,
    is_slow_count,
    played_as,
    read_strategy,
)
from busstur.simulate.allowance import USUAL_TRIALS, Allowance
from busstur.simulate.deals import (
    RideBatch,
    cut_attempts,
    cut_into_rides,
    play_deals,
    redealt_climbs,
    redealt_rides,
)
from busstur.simulate.driver import Driver
from busstur.simulate.estimates import MAX_TRIALS, check_seed, check_trials
from busstur.simulate.laid_out import Tables
from busstur.simulate.line import ride_lines
from busstur.simulate.piles import count_on_piles, ride_piles
from busstur.simulate.plain_rides import PlainRides
from busstur.simulate.ride_results import BusEstimate
from busstur.simulate.sizing import rough_attempts

# The most attempts in one run, which is some minutes of work.
# Laying out every card costs more, and so does looking ahead.
MAX_ATTEMPTS = 5_000_000_000
MAX_SLOW_ATTEMPTS = 1_000_000_000
# About a second of work.
SHARE_OF_LARGEST_RUN = 1 / 500
_ATTEMPTS_IN_A_BATCH = 4_000_000
# A batch waits for its longest ride, and more tables share that cost.
_FEWEST_TABLES, _MOST_TABLES = 4000, 40_000
_ROUNDS_BETWEEN_PAUSES = 50
# Up to about so many rides, a plain loop is quicker than tables that go in step.
_FEW_RIDES = 1000
# A hand-picked deck can leave a driver no way to finish. No other batch comes near this.
MAX_PAUSES = 50_000
# About twice the attempts of one who guesses on ten piles.
_LONGEST_ON_PILES = 4000
# Until the batches take over, each estimate rests on this many times the rides of the last.
_GROWTH = 1.25

# Independent rides, at least as many as were asked for. None is a pause in a slow batch.
Batches = Iterator[RideBatch | None]


@short_traceback
def simulate_bus(
    rules: str | Rules = "norwegian",
    *,
    strategy: GivenStrategy = "counting",
    trials: int | None = None,
    seed: int | None = None,
    **options: object,
) -> BusEstimate:
    """Ride the bus `trials` times. Other keywords are house rules: `simulate_bus(length=8)`.

    Without `trials` it is 100,000 times, or as many as a function of your own rides in seconds.

    >>> rides = simulate_bus(length=4, trials=20_000, seed=1)
    >>> round(rides.attempts)
    16
    """
    steps = bus_steps(rules, strategy=strategy, trials=trials, seed=seed, **options)
    return deque(steps, maxlen=1)[0]


def bus_steps(
    rules: str | Rules = "norwegian",
    *,
    strategy: GivenStrategy = "counting",
    trials: int | None = None,
    seed: int | None = None,
    **options: object,
) -> Iterator[BusEstimate]:
    """Ride the bus, and give estimates from ever more rides. Each is sound, so stop at any.

    Bad input is refused by this call. During a slow batch, the latest estimate comes again.

    >>> [step.trials for step in bus_steps(trials=20, seed=1)]
    [1, 2, 3, 4, 5, 7, 9, 12, 15, 19, 20]
    """
    chosen = load_rules(rules, **{**options, "game": "ride"})
    if callable(given := read_strategy(strategy)):
        # A named strategy starts sooner without this.
        from busstur.odds.own_lookup import calls_on_bus

        seed, trials = check_seed(seed), None if trials is None else check_trials(trials)
        return own_steps(chosen, given, calls_on_bus(given, chosen), trials, seed)
    if is_slow_count(_on_bus(given, chosen), chosen.ranking):
        from busstur.simulate.own_rides import own_rides

        seed, most = check_seed(seed), check_trials(USUAL_TRIALS if trials is None else trials)
        rides = own_rides(given, chosen, seed, Allowance(is_limited=trials is None))
        return _closing_in(BusEstimate(chosen, given, seed), rides, most)
    steps = bus_work(chosen, given, USUAL_TRIALS if trials is None else trials, seed)
    return filter(attrgetter("trials"), steps)


def _on_bus(strategy: StrategyName | Count, rules: Rules) -> Tabulated:
    return played_as(strategy, rules.ranking, others_are_seen=shows_other_cards(rules.bus))


def own_steps(
    rules: Rules, function: OwnStrategy, calls: Calling | OwnStrategy, trials: int | None, seed: int
) -> Iterator[BusEstimate]:
    """Estimates from ever more rides by a user's function.

    NumPy plays its `CallLookup`, if it has one. Otherwise the engine asks it for each call.
    """
    from busstur.odds.own_chance import seeded
    from busstur.simulate.own_rides import own_rides

    most = trials or USUAL_TRIALS
    if isinstance(calls, CallLookup) and not _is_stuck_on_piles(rules, calls):
        if not (allowed := most_trials(rules, calls)):
            raise never_finishes()
        if trials is None:
            most = min(most, math.ceil(allowed * SHARE_OF_LARGEST_RUN))
        batches = _checked_batches(rules, calls, most, seed)
    else:
        batches = own_rides(function, rules, seed, Allowance(is_limited=trials is None))
    estimate = BusEstimate(rules, function, seed)
    return filter(attrgetter("trials"), seeded(_closing_in(estimate, batches, most), seed))


def _is_stuck_on_piles(rules: Rules, lookup: CallLookup) -> bool:
    """Whether a ride on the piles would take NumPy minutes. The engine can cut it off."""
    return isinstance(rules.bus, PilesBus) and rough_attempts(rules, lookup) > _LONGEST_ON_PILES


def bus_work(
    rules: Rules, strategy: StrategyName | Count, trials: int, seed: int | None
) -> Iterator[BusEstimate]:
    """Estimates from ever more rides. Until the first ride is over, they have no trials."""
    trials, seed = check_trials(trials), check_seed(seed)
    batches = _checked_batches(rules, _on_bus(strategy, rules), trials, seed)
    return _closing_in(BusEstimate(rules, strategy, seed), batches, trials)


def _checked_batches(rules: Rules, strategy: Tabulated, trials: int, seed: int) -> Batches:
    if not isinstance(strategy, Count):
        check_strategy(rules, strategy)
    if not (most := most_trials(rules, strategy)):
        raise _endless()
    if trials > most:
        raise InputError(
            "Rides on this bus are long, so at most {n} can be simulated at a time.",
            n=lambda t: t.number(most),
        )
    return _batches(Chance(seed), rules, strategy, trials)


def most_trials(rules: Rules, strategy: Tabulated | StrategyName = "counting") -> int:
    """The most rides that one run may ask for."""
    is_slow = is_laid_out(rules.bus) or (strategy == "optimal" and can_look_ahead(rules))
    is_slow |= not isinstance(strategy, CallLookup) and isinstance(_on_bus(strategy, rules), Count)
    attempts = MAX_SLOW_ATTEMPTS if is_slow else MAX_ATTEMPTS
    most = int(attempts / rough_attempts(rules, strategy) / rules.bus.drivers)
    return min(MAX_TRIALS, round(most, 1 - len(str(most))))


def is_laid_out(bus: Bus) -> bool:
    """Whether an attempt depends on where the last ones left the cards."""
    match bus:
        case RowBus():
            return bus.restart == "keep" or bus.drivers > 1
        case PilesBus():
            return True
        case PyramidBus() | LineBus():
            return False
        case _:
            assert_never(bus)


def _endless() -> RulesError:
    return RulesError("With these cards, a ride on this bus may never end.")


def _batches(chance: Chance, rules: Rules, strategy: Tabulated, trials: int) -> Batches:
    bus, deck, attempts = rules.bus, rules.deck, rough_attempts(rules, strategy)
    match bus:
        case RowBus():
            return _row_batches(chance, Driver(strategy, rules.ranking, bus), trials, attempts)
        case PyramidBus():
            if bus.restart == "redeal":
                return cut_attempts(redealt_climbs(chance, bus, deck) for _ in count())
            decks = full_decks(min(TABLES, math.ceil(trials * attempts)), deck)
            return cut_into_rides(play_deals(chance, bus, decks) for _ in count())
        case LineBus():
            return (ride_lines(chance, bus, deck, min(4 * TABLES, trials)) for _ in count())
        case PilesBus():
            sizes = _batch_sizes(attempts, trials)
            if isinstance(strategy, Count):
                return (count_on_piles(chance, bus, strategy, rules.ranking, n) for n in sizes)
            return chain.from_iterable(
                ride_piles(chance, bus, strategy, rules.ranking, size) for size in sizes
            )
        case _:
            assert_never(bus)


def _row_batches(chance: Chance, driver: Driver, trials: int, attempts: float) -> Batches:
    bus, deck = driver.bus, driver.ranking.deck
    if not is_laid_out(bus):
        if bus.growing:
            decks = full_decks(min(TABLES, trials), deck)
            return (play_deals(chance, driver, decks) for _ in count())
        if bus.restart == "redeal":
            return redealt_rides(chance, driver)
        decks = full_decks(min(TABLES, math.ceil(trials * attempts)), deck)
        return cut_into_rides(play_deals(chance, driver, decks) for _ in count())
    if trials <= _FEW_RIDES and not bus.growing and driver.has_fixed_calls:
        return PlainRides(chance, driver).batches()
    return _in_step(chance, driver, _batch_sizes(attempts, trials))


def _batch_sizes(attempts: float, trials: int) -> Iterator[int]:
    size = int(_ATTEMPTS_IN_A_BATCH / attempts)
    # Where a batch is slow, a lone ride goes first, so that there is soon something to show.
    first = int(size < _FEWEST_TABLES)
    yield from [1] * first
    size = min(max(size, _FEWEST_TABLES), _MOST_TABLES)
    yield from (min(size, trials - done) for done in range(first, trials, size))


def _in_step(chance: Chance, driver: Driver, sizes: Iterator[int]) -> Batches:
    for size in sizes:
        tables = Tables(chance, driver, size)
        # Short rides end first, so none is counted until the whole batch is over.
        yield from islice(tables.play(), _ROUNDS_BETWEEN_PAUSES, None, _ROUNDS_BETWEEN_PAUSES)
        yield tables.rides()


def _closing_in(estimate: BusEstimate, batches: Batches, trials: int) -> Iterator[BusEstimate]:
    pauses = 0
    for rides in batches:
        if rides is None or not len(rides.attempts):
            if (pauses := pauses + 1) > MAX_PAUSES:
                raise _endless()
            yield estimate
            continue
        start = pauses = 0
        while start < len(rides.attempts):
            step = min(math.ceil(estimate.trials * (_GROWTH - 1)) or 1, trials - estimate.trials)
            estimate = estimate.plus(rides.part(start, start + step))
            start += step
            yield estimate
            if estimate.trials == trials:
                return
