"""`counting` on a row that asks about both ranks and suits, from a deck of whole ranks.

Calls about rank depend only on the ranks seen, and the other calls only on the suits seen. So the
winning runs of ranks and of suits are counted apart. A run of each makes a real deal unless two
places share both rank and suit. A run's *pattern* says which of its places are alike.
"""

from fractions import Fraction
from itertools import combinations, permutations
from math import comb, factorial, perm, prod
from typing import NamedTuple

import numpy as np

from busstur.cards import RANKS, SUITS, CardSet
from busstur.odds.bus.lookups import RANK_SETS, SUIT_SETS, Ints, compared_codes, size, winners
from busstur.odds.bus.positions import alike, draw_each
from busstur.odds.bus.search import Search, best_of, split_among
from busstur.odds.bus.steps import (
    MOST_UNORDERED,
    Detail,
    Steps,
    is_mirrored,
    outlook,
    reach_back,
    shares,
    sides,
    unordered_start,
)
from busstur.rules.questions import Ranking

_RUNS_AT_A_TIME = 4096
_PATTERNS_AT_A_TIME = 64
_EVERY_CARD = Detail(by_rank=True, suit_groups=len(SUITS))


class _Draw(NamedTuple):
    """One card's draw, with a row for each position and a column for each rank, or suit."""

    weight: Ints
    next_position: Ints


def counting_chance(steps: Steps, ranking: Ranking, deck: CardSet) -> Fraction:
    """The chance that `counting` gets every question right."""
    of_ranks, of_suits = sides(steps)
    shared = min(len(of_ranks), len(of_suits))
    piles = RANK_SETS[[RANKS.index(rank) for rank in ranking.ranks]] & deck
    by_rank, rank_scale = _draws(of_ranks, shared, piles[piles != 0], ranking)
    by_suit, suit_scale = _draws(of_suits, shared, SUIT_SETS & deck, ranking)
    unordered = unordered_start(of_ranks, shared)
    if is_mirrored(of_ranks, ranking):
        # Runs that are low at one place stand for those that are high there.
        weight = by_rank[unordered].weight
        weight *= 1 + np.sign(weight.shape[1] - 1 - 2 * np.arange(weight.shape[1]))
    # One order of the first ranks stands for them all, and meets the first suits in every order.
    ranks, rank_ways = _patterns(by_rank, unordered)
    suits, suit_ways = _in_every_order(*_patterns(by_suit), unordered, shared)
    scale = rank_scale * suit_scale * factorial(unordered)
    ways = 0
    for start in range(0, len(ranks), _PATTERNS_AT_A_TIME):
        part = slice(start, start + _PATTERNS_AT_A_TIME)
        fitting = (ranks[part, None] & suits == 0) @ suit_ways
        ways += fitting.astype(object) @ rank_ways[part].astype(object)
    return Fraction(ways, perm(deck.bit_count(), shared) * scale)


def _draws(steps: Steps, shared: int, piles: Ints, ranking: Ranking) -> tuple[list[_Draw], int]:
    """The first `shared` draws among the ranks, or the suits, and their weights' denominator.

    A pile is one rank or suit. The last place's weight includes the rest of the row.
    """
    unseen, draws = piles.sum(keepdims=True), []
    turned: list[Ints] = []
    for place, asked in enumerate(steps[:shared]):
        weight = np.minimum(unseen[:, None] & piles, 1)
        if asked:
            winning = winners(asked, ranking)[compared_codes(asked, turned)] & unseen[:, None]
            split = split_among(best_of(size(winning)), asked)
            weight = np.einsum("pc,pck->pk", split, winning[:, :, None] & piles != 0)
        draws.append(_Draw(weight, np.zeros(weight.shape, np.int64)))
        if rest := steps[place + 1 :]:
            held = turned[: max(reach_back(rest) - 1, 0)]
            cells, unseen, *turned = draw_each(unseen, held, (weight > 0) @ piles & unseen, piles)
            # The piles must stay apart, also where no later question can tell them apart.
            ahead = outlook(rest, "counting", ranking)._replace(deck=_EVERY_CARD, swaps_suits=False)
            one, draws[-1].next_position.flat[cells] = alike(unseen, turned, ahead)
            unseen, turned = unseen[one], [cards[one] for cards in turned]
    scale = prod(map(shares, steps[:shared]))
    if len(steps) == shared or not len(unseen):
        return draws, scale
    worth, out_of = Search(steps[shared:], "counting", ranking).worth(unseen, turned)
    scale *= out_of
    if scale * len(piles) ** shared * factorial(MOST_UNORDERED) > np.iinfo(np.int64).max:
        worth = worth.astype(object)
    last = draws.pop()
    return [*draws, last._replace(weight=last.weight * worth[last.next_position])], scale


def _patterns(draws: list[_Draw], unordered: int = 0) -> tuple[Ints, Ints]:
    """The winning runs' patterns, as a bit for each pair of alike places, and their weights."""
    # While it is counted, a pattern has a digit for each place: see `marks`.
    totals = np.zeros(factorial(len(draws)), draws[-1].weight.dtype)
    piles = draws[0].weight.shape[1]

    def follow(place: int, position: Ints, pattern: Ints, weight: Ints, marks: Ints) -> None:
        """A row for each run. A pile's mark is its latest place, counted from 1, or else 0."""
        weights = draws[place].weight.take(position, axis=0)
        weights *= weight[:, None]
        patterns = (pattern * (place + 1))[:, None] + marks
        if place + 1 == len(draws):
            np.add.at(totals, patterns.ravel(), weights.ravel())
            return
        positions, won = draws[place].next_position.take(position, axis=0), np.flatnonzero(weights)
        if place < unordered:
            _, one, like = np.unique(positions.take(won), return_index=True, return_inverse=True)
            weights.flat[won[one]] = np.bincount(like, weights.take(won))
            won = won[one]
        for start in range(0, len(won), _RUNS_AT_A_TIME):
            cells = won[start : start + _RUNS_AT_A_TIME]
            run, pile = np.divmod(cells, piles)
            marked = marks.take(run, axis=0)
            marked[np.arange(len(run)), pile] = place + 1
            runs = positions.take(cells), patterns.take(cells), weights.take(cells)
            follow(place + 1, *runs, marked)

    start = np.zeros(1, np.int64)
    follow(0, start, start, start + 1, np.zeros((1, piles), np.int8))
    found = np.flatnonzero(totals)
    # For each place, a bit for itself and every earlier one that is like it. Row 0 is for no place.
    likes, bits = np.zeros((len(draws) + 1, len(found)), np.int64), np.zeros(len(found), np.int64)
    for place, mark in enumerate(np.unravel_index(found, range(1, len(draws) + 1))):
        earlier = likes[mark, np.arange(len(found))]
        likes[place + 1] = earlier | 1 << place
        bits |= earlier << _bit(0, place)
    return bits, totals[found]


def _in_every_order(patterns: Ints, ways: Ints, first: int, places: int) -> tuple[Ints, Ints]:
    """The patterns and their weights, added up over every order of so many first places."""
    moved = np.zeros((factorial(first), len(patterns)), np.int64)
    for row, order in zip(moved, permutations(range(first)), strict=True):
        to = (*order, *range(first, places))
        for one, other in combinations(range(places), 2):
            row |= (patterns >> _bit(one, other) & 1) << _bit(*sorted((to[one], to[other])))
    distinct, like = np.unique(moved.ravel(), return_inverse=True)
    totals = np.zeros(len(distinct), ways.dtype)
    np.add.at(totals, like, np.tile(ways, len(moved)))
    return distinct, totals


def _bit(earlier: int, later: int) -> int:
    return comb(later, 2) + earlier
