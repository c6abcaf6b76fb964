"""`counting` on the usual row, dealt from a deck whose ranks have all four suits, without a search.

Calls about rank depend only on the ranks seen, and the other calls only on the suits seen. So the
winning runs of ranks and of suits are counted apart. A run of each makes a real deal unless two
places share both rank and suit. A run's *pattern* has a bit for each pair of places that are alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb, perm, prod
from typing import NamedTuple

import numpy as np

from busstur.cards import RANKS, CardSet
from busstur.odds.bus_search import best_of, shares, split_among
from busstur.odds.bus_tables import RANK_SETS, SUIT_SETS, Ints, size, winners
from busstur.rules.questions import Question, Ranking

_RUNS_AT_A_TIME = 2048


def counting_chance(questions: Sequence[Question], ranking: Ranking, deck: CardSet) -> Fraction:
    """The chance that `counting` gets every question right."""
    shared = 1 + max(place for place, asked in enumerate(questions) if asked.compares)
    ranks = _rank_patterns(tuple(questions[:shared]), ranking, deck)
    suits = _Side(SUIT_SETS & deck, questions, shared, ranking).patterns(np.ones_like(SUIT_SETS))
    ways = sum(a * b for x, a in ranks.items() for y, b in suits.items() if not x & y)
    return Fraction(ways, perm(deck.bit_count(), len(questions)) * prod(map(shares, questions)))


@cache
def _rank_patterns(
    questions: tuple[Question, ...], ranking: Ranking, deck: CardSet
) -> dict[int, int]:
    piles = RANK_SETS & deck
    first = np.ones_like(piles)
    if not ranking.inclusive:
        # A run wins as often upside down, so those that start low stand for those that start high.
        heights = np.array([ranking.height(rank) for rank in RANKS])
        first += np.sign(heights[piles != 0] - heights[:, None]).sum(axis=1).clip(-1, 1)
    return _Side(piles, questions, len(questions), ranking).patterns(first)


class _Runs(NamedTuple):
    """Many runs of one length, a row for each."""

    # For each pile, a bit for every place that drew from it.
    places: Ints
    last_two: Ints
    pattern: Ints
    # As a column, to be spread over the piles.
    weight: Ints


@dataclass(frozen=True)
class _Side:
    """The ranks or the suits, as piles of cards. Both sides follow the first `shared` places."""

    piles: Ints
    questions: Sequence[Question]
    shared: int
    ranking: Ranking

    def patterns(self, first: Ints) -> dict[int, int]:
        """The weight of the winning runs, by pattern. `first` weighs the pile that starts one."""
        totals = np.zeros(1 << comb(self.shared, 2), np.int64)
        nothing = np.zeros(1, np.int64)
        self._add(totals, 0, _Runs(0 * self.piles[None], nothing, nothing, first[None]))
        return {int(pattern): int(totals[pattern]) for pattern in np.flatnonzero(totals)}

    def _add(self, totals: Ints, place: int, runs: _Runs) -> None:
        """Draw from every pile in every run, and so on to the end of the row."""
        left = size(self.piles) - size(runs.places)
        weight = runs.weight * self._wins(self.questions[place], runs, left)
        pattern = np.broadcast_to(runs.pattern[:, None], weight.shape)
        if place < self.shared:
            pattern = pattern << place | runs.places
        else:
            # No call depends on this card's rank, so any card that is left of the suit will do.
            weight *= left
        if place + 1 == len(self.questions):
            np.add.at(totals, pattern.ravel(), weight.ravel())
            return
        won, count = np.flatnonzero(weight), len(self.piles)
        for start in range(0, len(won), _RUNS_AT_A_TIME):
            run, pile = np.divmod(won[start : start + _RUNS_AT_A_TIME], count)
            places = runs.places[run] | (pile[:, None] == np.arange(count)) << place
            last_two = runs.last_two[run] % count * count + pile
            self._add(
                totals,
                place + 1,
                _Runs(places, last_two, pattern[run, pile], weight[run, pile, None]),
            )

    def _wins(self, question: Question, runs: _Runs, left: Ints) -> Ints:
        """The shares of the likeliest calls that each pile makes right."""
        compared = question.compares
        if bool(compared) != (len(self.piles) == len(RANKS)):
            return np.minimum(left, 1)
        table = winners(question, self.ranking)[:, :, None] & self.piles != 0
        right = table[runs.last_two % len(self.piles) ** compared]
        split = split_among(best_of(np.einsum("rcp,rp->rc", right, left)), question)
        wins: Ints = np.einsum("rcp,rc->rp", right, split)
        return wins
