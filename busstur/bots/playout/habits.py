"""What a counting bot does in a pyramid, tabulated from the functions that the bots ask."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache

import numpy as np

from busstur.bots.playout.dice import Chances, Counts
from busstur.cards import DECK, SUITS
from busstur.odds.bluff import chance_holds, chance_true, equilibrium, pays_to_call
from busstur.odds.lay import lay_odds
from busstur.rules.description import DEALS

_MATCHING, _UNKNOWN = len(SUITS) + 1, len(DECK) + 1


class Tabulated:
    """A function of a few small counts, asked once for each case that comes up."""

    def __init__(self, function: Callable[..., float], *sizes: int) -> None:
        self._function, self._sizes = function, sizes
        self._values = np.full(np.prod(sizes), np.nan)

    def __call__(self, *counts: Counts) -> Chances:
        cases = counts[0].astype(np.intp)
        for count, size in zip(counts[1:], self._sizes[1:], strict=True):
            cases = cases * size + count
        if (new := np.isnan(values := self._values.take(cases))).any():
            for case in np.unique(cases[new]):
                self._values[case] = self._function(*map(int, np.unravel_index(case, self._sizes)))
            values = self._values.take(cases)
        return values


@lru_cache(maxsize=256)
def lays(worths: tuple[int, ...]) -> Tabulated:
    """Whether to lay now, given (matching, unseen). `worths` starts with the turned card's."""

    def should_lay(matching: int, unseen: int) -> bool:
        return lay_odds(worths[0], worths[1:], matching=matching, unseen=unseen).should_lay

    return Tabulated(should_lay, _MATCHING, _UNKNOWN)


@cache
def _holds(matching: int, unknown: int, hand: int) -> Fraction:
    return chance_holds(matching=matching, unknown=unknown, hand=hand)


# Each by how many match among how many unknown cards, and how many of those the claimer holds.
_CASES = _MATCHING, _UNKNOWN, DEALS.stop
bluffs = Tabulated(lambda *case: float(equilibrium(_holds(*case)).bluff), *_CASES)
challenges = Tabulated(lambda *case: float(equilibrium(_holds(*case)).call), *_CASES)
# For a player who keeps their own penalties down, and not the difference from the claimer's.
doubts = Tabulated(lambda *case: pays_to_call(chance_true(_holds(*case))), *_CASES)
