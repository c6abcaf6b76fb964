"""Time the exact solvers: four in a row beside icepool, the row bus by length, and the rest.

Run with `python benchmarks/exact.py`. Every cache is emptied before every timed call.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from statistics import median

import icepool

from busstur import DECK, house_rules
from busstur.cards import FULL_DECK, RANKS, card_set
from busstur.odds.bus import LONGEST_SOLVED, first_try, optimal_calls
from busstur.odds.climb import climbs
from busstur.odds.pub import four_in_a_row
from busstur.odds.questions import question_odds
from busstur.rules.questions import USUAL_QUESTIONS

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
    for strategy, longest in LONGEST_SOLVED.items():
        times = [milliseconds(partial(first_try, n, strategy)) for n in range(4, longest + 1)]
        print(f"  {strategy:8}" + "".join(f"{taken:7.1f}" for taken in times))


def every_seat(ties: str) -> None:
    rules = house_rules(ties=ties)
    for seat in range(1, 14):
        for question in USUAL_QUESTIONS:
            question_odds(question, seat, rules=rules)


def command(line: str) -> None:
    arguments = [sys.executable, "-m", "busstur", *line.split()]
    subprocess.run(arguments, check=True, capture_output=True)


def the_rest() -> None:
    jobs = {
        "all 13 seats, counting": partial(every_seat, "double"),
        "all 13 seats, counting, redraw": partial(every_seat, "redraw"),
        "Swedish bus, discard, with its median": lambda: climbs("discard").median,
        "optimal calls, card 1 of 7, 40 cards": partial(optimal_calls, (), card_set(DECK[12:]), 7),
        "optimal calls, card 3 of 7": partial(optimal_calls, DECK[:2], FULL_DECK & ~3, 7),
    }
    for line in (
        "solve questions --seat 8",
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
    the_rest()
