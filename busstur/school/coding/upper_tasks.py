"""The tasks of lessons 9 to 11: counting, the binomial distribution and a test."""

from fractions import Fraction
from itertools import product
from math import comb, perm, sqrt

from busstur.base.i18n import mark
from busstur.cards import DECK
from busstur.odds.binomial import Z_95, Binomial, margin_of_error
from busstur.school.coding.task import CalculationTask, SimulationTask, Task

_FULL = len(DECK)


def _exactly(calls: int, chance: float, hits: int) -> Fraction:
    return Binomial(calls, Fraction(chance)).exactly(hits)


def _at_least(calls: int, chance: float, hits: int) -> float:
    return Binomial(calls, Fraction(chance)).at_least(hits)


def _hand_chance(hits: int, matching: int, drawn: int, others: int) -> Fraction:
    """The chance of so many hits, when the rest of the hand is counted among `others` cards."""
    return Fraction(comb(matching, hits) * comb(others, drawn - hits), comb(_FULL, drawn))


_COUNT_HANDS = CalculationTask(
    comb,
    [(4, 2), (5, 2), (5, 3), (6, 1), (6, 6), (13, 4), (_FULL, 4), (_FULL, 5), (7, 0)],
    {
        mark("That counts every order as a hand of its own."): perm,
        mark("A hand of k cards has k · (k − 1) · … · 1 orders, not just k."): (
            lambda n, k: perm(n, k) // max(k, 1)
        ),
        mark("There is one card fewer to choose from at each step."): (
            lambda n, k: n**k // perm(k)
        ),
    },
)

_HAND_CHANCE = CalculationTask(
    lambda hits, matching, drawn: _hand_chance(hits, matching, drawn, _FULL - matching),
    [(hits, m, drawn) for drawn in (2, 4, 5) for m in (4, 13, 26) for hits in (1, 2, 0)],
    {
        mark("You have chosen the matching cards. The rest of the hand must be chosen too."): (
            lambda hits, matching, drawn: Fraction(comb(matching, hits), comb(_FULL, drawn))
        ),
        mark("The rest of the hand must come from the cards that do not match."): (
            lambda hits, matching, drawn: _hand_chance(hits, matching, drawn, _FULL - hits)
        ),
        mark("Each choice goes with each of the others, so multiply."): (
            lambda hits, matching, drawn: Fraction(
                comb(matching, hits) + comb(_FULL - matching, drawn - hits), comb(_FULL, drawn)
            )
        ),
    },
)

_CALLS = [(n, p, k) for n, p in product((3, 5, 20), (0.5, 0.25, 0.7)) for k in (1, 2, n, 0)]

_BINOMIAL = CalculationTask(
    lambda n, p, k: float(_exactly(n, p, k)),
    _CALLS,
    {
        mark("That is one order only. In how many orders can the right calls come?"): (
            lambda n, p, k: _exactly(n, p, k) / comb(n, k)
        ),
        mark("The other calls must be misses, and that has a probability too."): (
            lambda n, p, k: comb(n, k) * p**k
        ),
        mark("The powers have changed places: p goes with the right calls."): (
            lambda n, p, k: _exactly(n, 1 - p, k)
        ),
    },
)

_SIMULATE_ROUNDS = SimulationTask(
    _exactly,
    [(2, 0.5, 1), (1, 0.9, 1), (3, 0.25, 0), (3, 0.9, 2), (20, 0.5, 10)],
    {
        mark("Count only the rounds with exactly k right."): _at_least,
        mark("A call is right with probability p, which is not always a half."): (
            lambda n, p, k: _exactly(n, 0.5, k)
        ),
        mark("That makes p the chance of a miss. Turn the comparison round."): (
            lambda n, p, k: _exactly(n, 1 - p, k)
        ),
    },
)

_P_VALUE = CalculationTask(
    _at_least,
    _CALLS,
    {
        mark("That is exactly k right. Better results count too."): _exactly,
        mark("The result itself counts too, so start at k."): (
            lambda n, p, k: _at_least(n, p, k + 1)
        ),
        mark("All n right counts too, and `range` stops before its last number."): (
            lambda n, p, k: _at_least(n, p, k) - p**n
        ),
        mark("That is the other tail. Add up the results from k and upwards."): (
            lambda n, p, k: 1 - _at_least(n, p, k + 1)
        ),
    },
)

_MARGIN = CalculationTask(
    margin_of_error,
    [(50, 100), (80, 100), (320, 400), (13, 20), (434, 600), (0, 10)],
    {
        mark("That is the standard error. One step remains."): (
            lambda k, n: margin_of_error(k, n) / Z_95
        ),
        mark("The square root is missing."): lambda k, n: Z_95 * k * (n - k) / n**3,
        mark("The number of trials belongs under the square root too."): (
            lambda k, n: margin_of_error(k, n) / sqrt(n)
        ),
        mark("That is the whole width. The margin reaches to one side."): (
            lambda k, n: 2 * margin_of_error(k, n)
        ),
    },
)

UPPER_TASKS: dict[str, Task] = {
    "count-hands": _COUNT_HANDS,
    "hand-chance": _HAND_CHANCE,
    "binomial": _BINOMIAL,
    "simulate-rounds": _SIMULATE_ROUNDS,
    "p-value": _P_VALUE,
    "margin": _MARGIN,
}
