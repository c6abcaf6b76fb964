"""Simulate rides on any bus, from all 52 cards."""

import math
from collections import deque
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from busstur.cards import DECK, DECKS
from busstur.errors import InputError, RulesError, one_of
from busstur.odds.bus import LONGEST_SEARCHED
from busstur.odds.bus_tables import winners
from busstur.rules import Bus, PyramidBus, RowBus, Rules
from busstur.rules.bus import face_value
from busstur.rules.files import load_rules
from busstur.rules.questions import question_at
from busstur.rules.strategies import STRATEGIES, Strategy
from busstur.simulate.calling import Driver
from busstur.simulate.chance import TABLES, Chance
from busstur.simulate.deals import RideBatch, cut_into_rides, play_deals, redealt_rides
from busstur.simulate.estimates import MAX_TRIALS, check_seed, check_trials
from busstur.simulate.laid_out import Tables
from busstur.simulate.ride_results import BusEstimate

# The most attempts in one run, which is some minutes of work. Laying out every card costs more.
MAX_ATTEMPTS = 5_000_000_000
MAX_LAID_OUT_ATTEMPTS = 1_000_000_000
_ATTEMPTS_IN_A_BATCH = 4_000_000
# A batch waits for its longest ride, and more tables share that cost.
_FEWEST_TABLES, _MOST_TABLES = 4000, 40_000
_ROUNDS_BETWEEN_PAUSES = 50
# Until the batches take over, each estimate rests on this many times the rides of the last.
_GROWTH = 1.25


def simulate_bus(
    rules: str | Rules = "norwegian",
    *,
    strategy: str = "counting",
    trials: int = 100_000,
    seed: int | None = None,
    **options: object,
) -> BusEstimate:
    """Ride the bus `trials` times. Other keywords are house rules: `simulate_bus(length=8)`."""
    steps = bus_steps(rules, strategy=strategy, trials=trials, seed=seed, **options)
    return deque(steps, maxlen=1)[0]


def bus_steps(
    rules: str | Rules = "norwegian",
    *,
    strategy: str = "counting",
    trials: int = 100_000,
    seed: int | None = None,
    **options: object,
) -> Iterator[BusEstimate]:
    """`simulate_bus`, as estimates from ever more rides. Each is sound, so stop at any.

    Bad input is refused by this call. During a slow batch, the latest estimate comes again.
    """
    chosen = load_rules(rules, **{**options, "game": "ride"})
    named = one_of(strategy, STRATEGIES, "strategy")
    return (step for step in bus_work(chosen, named, trials, seed) if step.trials)


def bus_work(
    rules: Rules, strategy: Strategy, trials: int, seed: int | None
) -> Iterator[BusEstimate]:
    """`bus_steps`, with pauses before the first ride is over too: estimates from no rides."""
    trials, seed = check_trials(trials), check_seed(seed)
    _check_strategy(rules.bus, strategy)
    if trials > (most := most_trials(rules, strategy)):
        raise InputError(
            "Rides on this bus are long, so at most {n} can be simulated at a time.",
            n=lambda t: t.number(most),
        )
    batches = _batches(Chance(seed), rules, strategy, trials)
    return _closing_in(BusEstimate(rules, strategy, seed), batches, trials)


def most_trials(rules: Rules, strategy: Strategy = "counting") -> int:
    """The most rides that one run may ask for."""
    attempts = MAX_LAID_OUT_ATTEMPTS if _is_laid_out(rules.bus) else MAX_ATTEMPTS
    most = int(attempts / rough_attempts(rules, strategy) / rules.bus.drivers)
    return min(MAX_TRIALS, round(most, 1 - len(str(most))))


def rough_attempts(rules: Rules, strategy: Strategy) -> float:
    """About how long a ride is, if each card came from a full deck. Only for sizing the work."""
    bus = rules.bus
    if isinstance(bus, PyramidBus):
        clear = sum(not face_value(card) for card in DECK) / len(DECK)
        return clear ** -len(PyramidBus().rows)
    tries = []
    for place in range(bus.length):
        wins = np.bitwise_count(winners(question_at(place), rules.ranking)) / len(DECK)
        tries.append(1 / float((wins if strategy == "guess" else wins.max(axis=1)).mean()))
    recalls = bus.restart == "keep" and strategy not in ("guess", "basic")
    attempts = sum(tries) if recalls else math.prod(tries)
    return bus.longest(DECKS[52]) if bus.growing and not recalls else attempts


def _check_strategy(bus: Bus, strategy: Strategy) -> None:
    longest = LONGEST_SEARCHED["optimal"]
    plain = bus.restart == "redeal" and not bus.growing and bus.drivers == 1
    if strategy == "optimal" and isinstance(bus, RowBus) and not (plain and bus.length <= longest):
        raise RulesError(
            "Looking ahead is too slow on this bus: optimal needs redeal, one driver and a row "
            "that stays at {n} cards or fewer. Use counting.",
            n=longest,
        )


def _is_laid_out(bus: Bus) -> bool:
    return bus.restart == "keep" or bus.drivers > 1


def _batches(
    chance: Chance, rules: Rules, strategy: Strategy, trials: int
) -> Iterator[RideBatch | None]:
    """Independent rides, at least `trials` of them. None is a pause in a slow batch."""
    bus = rules.bus
    driver = Driver(strategy, rules.ranking, getattr(bus, "length", 0))
    attempts = rough_attempts(rules, strategy)
    if _is_laid_out(bus):
        return _laid_out(chance, driver, bus, _batch_sizes(attempts, trials))
    if bus.growing:
        return (play_deals(chance, driver, bus, min(TABLES, trials)) for _ in count())
    if isinstance(bus, RowBus) and bus.restart == "redeal":
        return redealt_rides(chance, driver)
    tables = min(TABLES, math.ceil(trials * attempts))
    return cut_into_rides(play_deals(chance, driver, bus, tables) for _ in count())


def _batch_sizes(attempts: float, trials: int) -> Iterator[int]:
    size = int(_ATTEMPTS_IN_A_BATCH / attempts)
    # Where a batch is slow, a lone ride goes first, so that there is soon something to show.
    first = int(size < _FEWEST_TABLES)
    yield from [1] * first
    size = min(max(size, _FEWEST_TABLES), _MOST_TABLES)
    yield from (min(size, trials - done) for done in range(first, trials, size))


def _laid_out(
    chance: Chance, driver: Driver, bus: Bus, sizes: Iterator[int]
) -> Iterator[RideBatch | None]:
    for size in sizes:
        tables = Tables(chance, driver, bus, size)
        # Short rides end first, so none is counted until the whole batch is over.
        yield from islice(tables.play(), _ROUNDS_BETWEEN_PAUSES, None, _ROUNDS_BETWEEN_PAUSES)
        yield tables.rides()


def _closing_in(
    estimate: BusEstimate, batches: Iterator[RideBatch | None], trials: int
) -> Iterator[BusEstimate]:
    for rides in batches:
        if rides is None:
            yield estimate
            continue
        start = 0
        while start < len(rides.attempts):
            step = min(math.ceil(estimate.trials * (_GROWTH - 1)) or 1, trials - estimate.trials)
            estimate = estimate.plus(rides.part(start, start + step))
            start += step
            yield estimate
            if estimate.trials == trials:
                return
