"""A running count's exact chance on a question, when the cards before it are a random draw.

The other cards out are a multivariate hypergeometric draw from the piles of `TagPiles`. For every
hand and every sum, the count makes the call whose winning cards have the most weight. So its
chance is the sum of those largest weights, out of all the ways to deal the cards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, gcd, perm, prod

import numpy as np

from busstur.cards import Card, card_set, cards_in
from busstur.odds.bus.lookups import Ints
from busstur.rules.counts import Count
from busstur.rules.questions import Question, Ranking, representative, winning_cards
from busstur.rules.tag_piles import TagPiles, draws_by_code, tag_piles

# Past any of these there is no exact answer. The work is about ten seconds.
_MOST_LAYOUTS = 60_000
_MOST_WEIGHTS = 8_000_000
_MOST_WORK = 3_000_000_000
_SCORES_AT_ONCE = 1_000_000
_HANDS_KEPT = 4

# The cards outside a hand: for each pile, how many make each call right, and last how many tie.
Layout = tuple[tuple[int, ...], ...]
Sizes = tuple[int, ...]


@lru_cache(maxsize=1024)
def count_chance(
    count: Count, question: Question, held: int, others: int, ranking: Ranking
) -> Fraction | None:
    """The chance of a right call with so many cards in the hand and out. None if out of reach."""
    piles, rest = tag_piles(count, ranking), len(ranking.deck) - held
    left = rest - others
    if not (layouts := _layouts(piles, question, held, ranking)):
        return None
    alike: defaultdict[Sizes, list[Layout]] = defaultdict(list)
    for layout in sorted(layouts, key=lambda layout: [*map(sum, layout)]):
        alike[tuple(map(sum, layout))].append(layout)
    weights: Iterator[Ints]
    if piles.are_told:
        weights = (_told_weights(sizes, left) for sizes in alike)
        # One pile's cards left follow from the others'.
        sums = max(prod(min(n, left, others) + 1 for n in sorted(sizes)[:-1]) for sizes in alike)
        passes = 0
    elif draws := _draws(piles):
        weights = draws.weights(alike, others, left)
        sums, passes = draws.reach(min(others, left))
    else:
        return None
    work = len(piles.sizes) * (sums * len(layouts) + passes * len(alike))
    if sums * max(map(len, alike)) > _MOST_WEIGHTS or work > _MOST_WORK:
        return None
    wins = 0
    for group, by_sum in zip(alike.values(), weights, strict=True):
        wins += sum(map(int.__mul__, _best(by_sum, group), map(layouts.__getitem__, group)))
    return Fraction(wins, perm(len(ranking.deck), held) * comb(rest, others) * left)


def _best(weights: Ints, layouts: list[Layout]) -> Iterator[int]:
    """For each layout, the weight of the best call, added up over all that the sum can be."""
    winners, step = np.array(layouts, np.int64).T[:-1], _SCORES_AT_ONCE // len(weights) + 1
    for start in range(0, len(layouts), step):
        yield from (weights @ winners[:, :, start : start + step]).max(axis=0).sum(axis=0).tolist()


def _layouts(piles: TagPiles, question: Question, held: int, ranking: Ranking) -> Counter[Layout]:
    """How many hands, in order, leave each layout. It is empty if the layouts are too many."""
    # Where the sums tell what each pile has left, it does not matter which pile is which.
    ordered = sorted if piles.are_told else list
    layouts: Counter[Layout] = Counter()
    for compared, hands in _compared(piles, question):
        winners, rest = winning_cards(question, compared, ranking).values(), ~card_set(compared)
        results = [piles.among(cards & rest) for cards in (*winners, ~sum(winners))]
        layouts[tuple(ordered(zip(*results, strict=True)))] += hands
    for _ in range(held - question.compares):
        before, layouts = layouts, Counter()
        for layout, hands in before.items():
            for pile, row in enumerate(layout):
                for result, cards in enumerate(row):
                    if cards:
                        less = (*row[:result], cards - 1, *row[result + 1 :])
                        rows = (*layout[:pile], less, *layout[pile + 1 :])
                        layouts[tuple(ordered(rows))] += hands * cards
            if len(layouts) > _MOST_LAYOUTS:
                return Counter()
    if piles.are_told:
        before, layouts = layouts, Counter()
        for layout, hands in before.items():
            layouts[_merged(layout)] += hands
    return layouts


def _compared(piles: TagPiles, question: Question) -> Iterator[tuple[list[Card], int]]:
    """Cards to compare with, each standing for so many that count and question see as alike."""
    groups: defaultdict[tuple[int, Card], list[Card]] = defaultdict(list)
    for pile in piles.cards:
        for card in cards_in(pile):
            groups[pile, representative(card, question.looks_at)].append(card)
    for chosen in combinations_with_replacement(groups, question.compares):
        taken = Counter(chosen).items()
        if hands := prod(comb(len(groups[group]), n) for group, n in taken):
            cards = [card for group, n in taken for card in groups[group][:n]]
            yield cards, hands * factorial(question.compares)


def _merged(layout: Layout) -> Layout:
    """Piles that favour the calls alike are as good as one."""
    times: Counter[tuple[int, ...]] = Counter()
    for row in filter(any, layout):
        common = gcd(*row)
        times[tuple([cards // common for cards in row])] += common
    rows = (tuple([cards * n for cards in row]) for row, n in times.items())
    return tuple(sorted(rows, key=lambda row: (sum(row), row)))


def _told_weights(sizes: Sizes, left: int) -> Ints:
    """For each way that so many cards can be left in the piles, the weight of a card of each."""
    splits, draws, later = np.zeros((1, 0), np.int64), np.ones(1, np.int64), sum(sizes)
    for cards in sizes:
        later -= cards
        needed = left - splits.sum(axis=1)[:, None] - np.arange(cards + 1)
        before, kept = ((needed >= 0) & (needed <= later)).nonzero()
        choices = np.array([comb(cards, n) for n in range(cards + 1)], np.int64)
        splits, draws = np.column_stack([splits[before], kept]), draws[before] * choices[kept]
    weights: Ints = draws[:, None] * splits // np.array(sizes)
    return weights


class _Draws:
    """How many draws of up to half the deck have each size and sum, as arrays in that order."""

    def __init__(self, piles: TagPiles, draws: dict[int, int]) -> None:
        self._sizes, codes = piles.sizes, np.array([*draws], object)
        codes = codes.astype(np.int64) if codes[-1] + max(piles.codes) < 2**63 else codes
        self._starts = np.searchsorted(codes // piles.unit, np.arange(len(piles.deck) // 2 + 2))
        self._ways = np.array([*draws.values()], np.int64)
        # By draw and pile: where the draw with one card less of that pile is, in `_leaving`.
        # If there is none, it is the last row, which stays empty.
        self._smaller = np.empty((len(codes), len(piles.codes)), np.intp)
        for pile, card in enumerate(piles.codes):
            at = np.searchsorted(codes, codes - card)
            found = np.where(codes[at] == codes - card, at, -1)
            self._smaller[:, pile] = found * len(piles.codes) + pile

    def reach(self, cards: int) -> tuple[int, int]:
        """How many sums a draw of so many cards has, and how many there are up to that size."""
        start, end = self._starts[cards : cards + 2].tolist()
        return end - start, end

    def weights(self, hands: Iterable[Sizes], others: int, left: int) -> Iterator[Ints]:
        """For the piles that each hand leaves: by sum, the weight of a card of each pile."""
        drawn = min(others, left)
        start, end = self._starts[drawn : drawn + 2]

        # Hands come in order, so those that start alike follow each other.
        @lru_cache(maxsize=_HANDS_KEPT)
        def without(sizes: Sizes) -> tuple[Ints, Ints]:
            ways = self._ways[:end]
            if held := [pile for pile, n in enumerate(sizes) if n < self._sizes[pile]]:
                last = held[-1]
                ways = without((*sizes[:last], sizes[last] + 1, *sizes[last + 1 :]))[1][:end, last]
            return ways, self._leaving(ways, drawn)

        for ways, leaving in map(without, hands):
            # The cards left are a draw too, with a sum that follows from that of the others.
            yield leaving[start:end] if drawn == others else ways[start:, None] - leaving[start:end]

    def _leaving(self, ways: Ints, most: int) -> Ints:
        """By draw and pile: how many of these draws leave one given card of the pile."""
        leaving = np.zeros((len(ways) + 1, len(self._sizes)), np.int64)
        for start, end in zip(self._starts[: most + 1], self._starts[1:], strict=False):
            leaving[start:end] = ways[start:end, None] - leaving.take(self._smaller[start:end])
        return leaving


@lru_cache(maxsize=1)
def _draws(piles: TagPiles) -> _Draws | None:
    below = (len(piles.deck) // 2 + 1) * piles.unit
    draws = draws_by_code(piles.stock, _MOST_WEIGHTS // len(piles.sizes), below)
    return _Draws(piles, draws) if draws else None
