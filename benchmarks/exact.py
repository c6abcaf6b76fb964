"""Time the exact solvers: four in a row beside icepool, the row bus, counts, and the rest.

Run with `python benchmarks/exact.py`. Every cache is emptied before every timed call.
"""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import partial
from statistics import median

import icepool

from busstur import DECK, Count, count_share, house_rules, simulate_bus, solve_bus, solve_questions
from busstur.cards import DECKS, FULL_DECK, RANKS, SUITS, card_set
from busstur.odds.bus import first_try, is_quick, optimal_calls
from busstur.odds.bus.long import LongRow
from busstur.odds.bus.search import Search
from busstur.odds.bus.steps import steps_of
from busstur.odds.climb import climbs
from busstur.odds.ladder import going_on
from busstur.odds.pub import four_in_a_row
from busstur.odds.questions import question_odds
from busstur.rules import SWEDISH, RowBus
from busstur.rules.counts import COUNT_NAMES
from busstur.rules.questions import USUAL_QUESTIONS, USUAL_RANKING, Question, Ranking
from busstur.rules.strategies import STRATEGIES

# Colour and suit are independent of the ranks, so icepool is given them for free.
COLOUR_AND_SUIT = {"basic": Fraction(1, 2 * 4), "counting": Fraction(13, 2 * 49)}


def second_is_right(first: int, second: int) -> bool:
    return second > first if first <= 8 else second < first


def third_is_right(first: int, second: int, third: int) -> bool:
    low, high = sorted((first, second))
    return low < third < high if high - low >= 7 else not low <= third <= high


def icepool_nested_maps() -> Fraction:
    def draw(*gone: int) -> icepool.Die:
        return icepool.Die({rank: 4 - gone.count(rank) for rank in RANKS})

    def after_two(first: int, second: int) -> icepool.Die | bool:
        if not second_is_right(first, second):
            return False
        return draw(first, second).map(lambda third: third_is_right(first, second, third))

    def after_one(first: int) -> icepool.Die:
        return draw(first).map(lambda second: after_two(first, second))

    return draw().map(after_one).probability(True)


def icepool_deal() -> Fraction:
    @icepool.multiset_function
    def ranks(hands):
        return hands[0].sum(), hands[1].sum(), hands[2].sum()

    def wins(first: int, second: int, third: int) -> bool:
        return second_is_right(first, second) and third_is_right(first, second, third)

    return ranks(icepool.Deck(RANKS, times=4).deal((1, 1, 1))).map(wins).probability(True)


def empty_caches() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith(("busstur", "icepool")):
            for value in list(vars(module).values()):
                if callable(getattr(value, "cache_clear", None)):
                    value.cache_clear()


def milliseconds(job: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        empty_caches()
        start = time.perf_counter()
        job()
        times.append(1000 * (time.perf_counter() - start))
    return median(times)


def against_icepool() -> None:
    forms = {"nested Die.map": icepool_nested_maps, "Deck.deal": icepool_deal}
    print("Four in a row")
    theirs = {name: milliseconds(form, 21) for name, form in forms.items()}
    for name, taken in theirs.items():
        print(f"  icepool, {name:16}{taken:8.2f} ms")
    for strategy, free in COLOUR_AND_SUIT.items():
        assert all(form() * free == four_in_a_row(strategy) for form in forms.values())
        ours = milliseconds(partial(four_in_a_row, strategy), 21)
        ratio = min(theirs.values()) / ours
        print(f"  busstur, {strategy:16}{ours:8.2f} ms  {ratio:.0f} times as fast (target: 10)")


def by_length() -> None:
    print("\nThe row bus, first try (ms)\n  " + " " * 8 + "".join(f"{n:7}" for n in range(4, 11)))
    for strategy in STRATEGIES:
        rows = [RowBus(length=n) for n in range(4, 11)]
        quick = [row.length for row in rows if is_quick(row, strategy, USUAL_RANKING, patience=2)]
        times = [milliseconds(partial(first_try, n, strategy)) for n in quick]
        print(f"  {strategy:8}" + "".join(f"{taken:7.1f}" for taken in times))


def solve_alone(length: int, strategy: str, questions: tuple[Question, ...]) -> tuple:
    """The chance, the processor's seconds and the peak memory in MB, for a new process to run."""
    start = time.process_time()
    chance = first_try(length, strategy, questions=questions)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return chance, time.process_time() - start, peak / (1e6 if sys.platform == "darwin" else 1e3)


def long_rows() -> None:
    print("\nLong rows, each in a process of its own")
    usual = ", ".join(USUAL_QUESTIONS)
    rows = [
        (10, "counting", usual),
        *((n, "optimal", usual) for n in (8, 9, 10)),
        *((10, strategy, "higher-lower") for strategy in ("counting", "optimal")),
        (10, "basic", "inside-outside"),
        (10, "basic", "higher-lower, have-suit"),
        (7, "counting", "higher-lower, have-suit"),
        (7, "optimal", "higher-lower, suit"),
    ]
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for length, strategy, listed in rows:
            questions = house_rules(bus_questions=listed).bus.questions
            chance, seconds, peak = pool.submit(solve_alone, length, strategy, questions).result()
            name = "usual" if listed == usual else listed
            line = f"  {name:24}{length:3} {strategy:9}{seconds:5.1f} s{peak:6.0f} MB"
            print(f"{line}  {float(1 / chance):8.3f} attempts  {chance}")
            if strategy != "optimal":
                row = {"length": length, "bus_questions": listed, "strategy": strategy}
                rides = simulate_bus(**row, trials=200_000, seed=1)
                print(f"    simulated: {rides.attempts.low:.3f} to {rides.attempts.high:.3f}")
    nine = LongRow(9, False, USUAL_RANKING, FULL_DECK).chance()
    print("  Tables by set and patterns agree on nine cards:", nine == first_try(9))
    short = Ranking(DECKS[32])
    [searched] = Search(steps_of(RowBus(length=8)), "optimal", short).expected(short.deck.bits)
    agree = searched == first_try(8, "optimal", short)
    print("  Tables by set and the search agree on optimal, eight of 32 cards:", agree)


def every_seat(ties: str) -> None:
    rules = house_rules(ties=ties)
    for seat in range(1, 14):
        for place in range(len(USUAL_QUESTIONS)):
            question_odds(place, seat, rules=rules)


def running_counts() -> None:
    def low(card) -> int:
        return (card.rank < 8) - (card.rank > 8)

    counts = {
        **{name: name for name in COUNT_NAMES},
        "colour and high-low": Count(lambda card: (card.colour == "red", low(card))),
        "the sum of ranks": Count(lambda card: card.rank),
        "suits and high-low": Count(lambda card: (*(card.suit == s for s in SUITS), low(card))),
    }
    jobs = {
        "seat 8": partial(solve_questions, seat=8),
        "Swedish share": lambda strategy: count_share(strategy, "swedish", seat=8),
        "discard ride": partial(solve_bus, restart="discard"),
    }
    print("\nRunning counts (ms)\n" + " " * 22 + "".join(f"{job:>15}" for job in jobs))
    for name, count in counts.items():
        times = [milliseconds(partial(job, strategy=count), 1) for job in jobs.values()]
        print(f"  {name:20}" + "".join(f"{taken:15.0f}" for taken in times))


def command(line: str) -> None:
    arguments = [sys.executable, "-m", "busstur", *line.split()]
    subprocess.run(arguments, check=True, capture_output=True)


def the_rest() -> None:
    jobs = {
        "all 13 seats, counting": partial(every_seat, "double"),
        "all 13 seats, counting, redraw": partial(every_seat, "redraw"),
        "Swedish bus, discard, with its median": lambda: climbs(SWEDISH.bus, SWEDISH.deck).median,
        "a hint on the ladder's first card": partial(going_on, house_rules(game="ladder"), ()),
        "optimal calls, card 1 of 7, 40 cards": partial(optimal_calls, (), card_set(DECK[12:]), 7),
        "optimal calls, card 3 of 7": partial(optimal_calls, DECK[:2], FULL_DECK & ~3, 7),
    }
    for line in (
        "solve questions --seat 8",
        "solve questions --seat 8 --strategy suits",
        "solve bus",
        "solve bus --strategy optimal",
        "solve bus --strategy optimal --length 7",
        "solve bus --length 9",
    ):
        jobs[f"busstur {line}"] = partial(command, line)
    print()
    for name, job in jobs.items():
        print(f"{name:50}{milliseconds(job):8.1f} ms")


if __name__ == "__main__":
    against_icepool()
    by_length()
    running_counts()
    the_rest()
    long_rows()
