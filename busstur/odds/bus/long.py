"""`counting` and `optimal` on the usual row of 8 to 10 cards, where each rank has all four suits.

A search drowns in positions here. But before a colour or a suit is called nothing is compared, so
the worth there depends on the set of cards seen alone. It is kept as a *lookup*: for each number of
red cards, a matrix with a row for each red half and a column for each black one. Drawing a red card
is then picking rows, and drawing a black card is the same, transposed.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, partial, reduce
from math import perm, prod

import numpy as np

from busstur.cards import RANKS, Card, CardSet, Deck
from busstur.odds.bus.halves import SUITS_IN_HALF, Halves, Numbers
from busstur.odds.bus.lookups import RANK_SETS, compared_code, winners
from busstur.odds.bus.steps import shares
from busstur.rules.questions import USUAL_QUESTIONS, Question, Ranking, question_at

# Given the numbers of red and of black cards seen, it gives that matrix.
Lookup = Callable[[int, int], Numbers]

_ROUND = len(USUAL_QUESTIONS)
_TWO_ROUNDS = 2 * _ROUND


@dataclass(frozen=True)
class LongRow:
    length: int
    looks_ahead: bool
    ranking: Ranking
    deck: CardSet

    def chance(self) -> Fraction:
        # The second round's large lookups fit 32 bits: at most 47 · 46 · 13 · 26 · 43 ways, times
        # 48 shares. Its result is small enough for Python's own numbers, which cannot overflow.
        second = self._three_calls(_ROUND, self._suit(self._ending, self._by_colour))
        first = self._three_calls(
            0, self._suit(lambda red, black: second(red, black).astype(object), self._by_suit)
        )
        # A last higher-or-lower needs no shares, as equally likely calls are worth the same.
        shared = () if self.looks_ahead else range(min(self.length, _TWO_ROUNDS + 1))
        deals = perm(self.deck.bit_count(), self.length)
        return Fraction(
            int(first(0, 0)[0, 0]), deals * prod(shares(question_at(place)) for place in shared)
        )

    @cached_property
    def _ranks(self) -> list[int]:
        """The deck's ranks, from the lowest."""
        return sorted(Deck(self.deck).ranks, key=self.ranking.height)

    @cached_property
    def _by_suit(self) -> Halves:
        return Halves.of_no_cards(len(self._ranks), by_suit=True)

    @cached_property
    def _by_colour(self) -> Halves:
        return Halves.of_no_cards(len(self._ranks), by_suit=False)

    def _wins(self, question: Question, *compared: int) -> Numbers:
        """For each of the two calls, 1 at the ranks that win it. Ranks count from the lowest."""
        cards = [Card(self._ranks[rank], "hearts") for rank in compared]
        winning = winners(question, self.ranking)[compared_code(question, cards)]
        ranks = RANK_SETS[[RANKS.index(rank) for rank in self._ranks]]
        wins: Numbers = (winning[:, None] & ranks != 0).astype(np.int64)
        return wins

    def _pick(self, a: Numbers, b: Numbers, lead: Callable[[], Numbers | int]) -> Numbers:
        """The worth of calling one of two. `lead` is how many more cards win the first."""
        if self.looks_ahead:
            return np.maximum(a, b)
        # Both shares go to the likelier call, or else one to each.
        split: Numbers = a + b + np.sign(lead()).astype(np.int8) * (a - b)
        return split

    def _ending(self, red: int, black: int) -> Numbers:
        """The lookup after two rounds, when at most a colour and a higher-or-lower are left."""
        halves = self._by_colour.of_size(red), self._by_colour.of_size(black)
        if self.length == _TWO_ROUNDS:
            worth = np.ones((len(halves[0]), len(halves[1])), np.int32)
        else:
            calls = self._last_colour(*halves), self._last_colour(*halves[::-1]).T
            worth = self._pick(*calls, lambda: black - red).astype(np.int32)
        worth[-1], worth[:, -1] = 0, 0
        return worth

    def _last_colour(self, called: Halves, other: Halves) -> Numbers:
        """The ways to draw a card of the called colour, and then get any last call right."""
        ways = np.zeros((len(called), len(other)), np.int16)
        for rank, left in enumerate(called.left.astype(np.int16)[:, :, None]):
            if self.length == _TWO_ROUNDS + 1:
                ways += left
                continue
            wins = self._wins(Question.HIGHER_LOWER, rank)
            ours = (wins @ called.left - wins[:, rank, None]).astype(np.int16)
            higher, lower = ours[:, :, None] + (wins @ other.left).astype(np.int16)[:, None]
            ways += left * np.maximum(higher, lower)
        return ways

    def _suit(self, after: Lookup, after_halves: Halves) -> Lookup:
        """The lookup before a suit is called, from the one after it."""

        def one_colour(ours: int, theirs: int) -> tuple[Numbers, Numbers, Numbers]:
            """For a colour's best suits: their worth, their cards left, and their number."""
            half, lookup = self._by_suit.of_size(ours), after(ours + 1, theirs)
            drawing = half.drawing_into(after_halves.of_size(ours + 1))
            a, b = (_sum_of_rows(lookup, suit) for suit in drawing)
            most = half.left_by_suit.max(axis=0)
            best = half.left_by_suit == most
            worth = (
                np.maximum(a, b)
                if self.looks_ahead
                else a * best[0, :, None] + b * best[1, :, None]
            )
            columns = self._by_suit.of_size(theirs).numbers_in(after_halves.of_size(theirs))
            return (
                worth.take(columns, axis=1),
                most.astype(np.int8),
                best.sum(axis=0, dtype=np.int8),
            )

        def lookup(red: int, black: int) -> Numbers:
            reds, red_most, red_suits = one_colour(red, black)
            blacks, black_most, black_suits = one_colour(black, red)
            if self.looks_ahead:
                return np.maximum(reds, blacks.T, out=reds)
            calls_red, calls_black = (
                red_most[:, None] >= black_most,
                red_most[:, None] <= black_most,
            )
            suits = calls_red * red_suits[:, None] + calls_black * black_suits
            split: Numbers = (reds * calls_red + blacks.T * calls_black) * (
                shares(Question.SUIT) // suits
            )
            return split

        return _with_colours_swapped(lookup)

    def _three_calls(self, seen: int, after: Lookup) -> Lookup:
        """The lookup before colour, higher-or-lower and inside-or-outside, from the one after."""
        below = self._by_third_rank(seen + 2, after)
        reds: list[Numbers] = []
        for red in range(seen + 1):
            half = self._by_suit.of_size(red)
            worths = self._after_first_rank(red + 1, seen - red, below)
            drawn = (_sum_of_rows(each, half.drawing[:, rank]) for rank, each in enumerate(worths))
            reds.append(reduce(np.add, drawn))
        return lambda red, black: self._pick(reds[red], reds[black].T, lambda: black - red)

    def _by_third_rank(self, seen: int, after: Lookup) -> list[Numbers]:
        """For each number of red cards and each rank: the worth of all third cards below it."""
        below: dict[int, Numbers] = {}
        for red in range(seen // 2 + 1):
            black = seen - red
            sides = [
                (after(ours + 1, theirs), self._by_suit.of_size(ours).drawing)
                for ours, theirs in ((red, black), (black, red))
            ]
            shape = len(self._by_suit.of_size(red)), len(self._by_suit.of_size(black))
            sums = np.zeros((len(self._ranks) + 1, *shape), sides[0][0].dtype)
            for rank in range(len(self._ranks)):
                reds, blacks = (_sum_of_rows(lookup, drawing[:, rank]) for lookup, drawing in sides)
                sums[rank + 1] = sums[rank] + reds + blacks.T
            below[red] = sums
            if red != black:
                below[black] = np.ascontiguousarray(sums.transpose(0, 2, 1))
        return [below[red] for red in range(seen + 1)]

    def _after_first_rank(self, red: int, black: int, below: list[Numbers]) -> Iterator[Numbers]:
        """For each rank, the matrix before higher-or-lower, when the last card is a red of it."""
        reds, blacks = self._by_suit.of_size(red), self._by_suit.of_size(black)
        for first in range(len(self._ranks)):
            rows = np.flatnonzero(reds.left[first, :-1] < SUITS_IN_HALF)
            wins, ours = self._wins(Question.HIGHER_LOWER, first), below[red].take(rows, axis=1)
            calls = np.zeros((len(wins), len(rows), len(blacks)), ours.dtype)
            for call, second in zip(*np.nonzero(wins), strict=True):
                third = self._wins(Question.INSIDE_OUTSIDE, first, second)
                for drawn in reds.drawing[:, second, rows]:
                    lefts = reds.larger.left[:, drawn], blacks.left
                    calls[call] += self._third_call(third, below[red + 1], drawn, 0, lefts)
                for drawn in blacks.drawing[:, second]:
                    lefts = reds.left[:, rows], blacks.larger.left[:, drawn]
                    calls[call] += self._third_call(third, ours, drawn, 1, lefts)
            worth = np.zeros((len(reds), len(blacks)), np.promote_types(calls.dtype, np.int64))
            higher, lower = calls.astype(worth.dtype)
            worth[rows] = self._pick(
                higher, lower, partial(_lead, wins, reds.left[:, rows], blacks.left)
            )
            yield worth

    def _third_call(
        self,
        wins: Numbers,
        below: Numbers,
        drawn: Numbers,
        axis: int,
        lefts: tuple[Numbers, Numbers],
    ) -> Numbers:
        """The worth of inside-or-outside, in the rows or the columns that a draw leads to."""
        worths = np.zeros((len(wins), lefts[0].shape[1], lefts[1].shape[1]), below.dtype)
        # A stretch of winning ranks is worth all that is below its end, less all below its start.
        edges = np.diff(wins, append=0)
        for call, rank in zip(*np.nonzero(edges), strict=True):
            add = np.subtract if edges[call, rank] > 0 else np.add
            add(worths[call], below[rank + 1].take(drawn, axis=axis), out=worths[call])
        return self._pick(worths[0], worths[1], partial(_lead, wins, *lefts))


def _lead(wins: Numbers, red_left: Numbers, black_left: Numbers) -> Numbers:
    """For each red and black half, how many more cards win the first call than the second."""
    reds, blacks = (((wins[0] - wins[1]) @ left).astype(np.int8) for left in (red_left, black_left))
    lead: Numbers = reds[:, None] + blacks
    return lead


def _sum_of_rows(matrix: Numbers, picks: Numbers) -> Numbers:
    total: Numbers = matrix.take(picks[0], axis=0)
    for rows in picks[1:]:
        total += matrix.take(rows, axis=0)
    return total


def _with_colours_swapped(lookup: Lookup) -> Lookup:
    """Work out only the matrices with fewer red cards: the others are those, transposed."""
    solved = cache(lookup)
    return lambda red, black: (
        solved(red, black) if red <= black else np.ascontiguousarray(solved(black, red).T)
    )
