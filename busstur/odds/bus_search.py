"""Count the ways to call a row of cards right, one place at a time, for many positions at once.

A position is the set of unseen cards and the last cards turned. The order in which the others came
does not matter, nor does anything that no later question asks about.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import lcm

import numpy as np
from numpy.typing import NDArray

from busstur.cards import DECK, SUITS, Card, CardSet
from busstur.odds.bus_steps import Outlook, Steps, outlook, reach_back
from busstur.odds.bus_tables import (
    Ints,
    basic_counts,
    digits,
    first_card,
    kinds_by,
    kinds_of_card,
    number_of,
    position_keys,
    size,
    winners,
)
from busstur.rules.questions import Question, Ranking
from busstur.rules.strategies import Strategy

# The numbers of the last cards turned, the newest first: an array of each, across the positions.
Turned = Sequence[Ints]

_CARDS_AT_A_TIME = 1 << 16
_LARGEST_INT64 = (1 << 63) - 1


def shares(question: Question | None) -> int:
    """A number that splits evenly among any equally good calls, so that counts stay whole."""
    return lcm(*range(1, len(question.calls) + 1)) if question else 1


def best_of(scores: Ints) -> NDArray[np.bool_]:
    """In each row, which calls have the highest score."""
    best: NDArray[np.bool_] = scores == _across(np.maximum, scores)[:, None]
    return best


def split_among(chosen: NDArray[np.bool_], question: Question | None) -> Ints:
    """Each call's shares, when the chosen ones are picked among at random."""
    count = chosen @ np.ones(chosen.shape[1], np.int64)
    split: Ints = chosen * (shares(question) // count)[:, None]
    return split


def _across(join: np.ufunc, by_call: Ints) -> Ints:
    """Join the calls column by column, which is far quicker than reducing so short an axis."""
    joined = by_call[..., 0]
    for call in range(1, by_call.shape[-1]):
        joined = join(joined, by_call[..., call])
    return joined


@dataclass(frozen=True)
class Search:
    """The cards that are left of a row, how they will be called, and what is played for.

    Its *worth* is the chance of getting them all right or, with `prizes`, the points to expect.
    """

    steps: Steps
    strategy: Strategy
    ranking: Ranking
    # Whether a tie is drawn again.
    redraw: bool = False
    # What the player may stop with after each step.
    prizes: tuple[int, ...] = ()
    # What a miss costs at each step. If given, the cost to expect is counted beside the worth.
    costs: tuple[int, ...] = ()

    def expected(self, unseen: CardSet) -> list[Fraction]:
        """The worth, and any cost, from the start of a row."""
        left = unseen.bit_count()
        totals = self._totals(np.array([unseen], np.int64), (), left)
        return [Fraction(int(total), self._out_of(left)) for total in totals[:, 0]]

    def after_each_call(self, turned: Sequence[Card], unseen: CardSet) -> list[Fraction]:
        """The worth of each call on the next card, when the strategy makes the later ones."""
        last = [np.array([DECK.index(card)]) for card in reversed(turned)]
        [ways] = self.ways_by_call(np.array([unseen], np.int64), last)
        return [Fraction(int(each), self._deals(unseen.bit_count())) for each in ways]

    def ways_by_call(self, unseen: Ints, turned: Turned) -> Ints:
        """Each call's worth, on one scale: a row for each position, a column for each call."""
        winning, _ = self._winning(unseen, turned)
        left = int(size(unseen).max())
        worth: Ints = self._by_call(unseen, turned, left, winning, winning)[0]
        return worth

    @cached_property
    def _rest(self) -> "Search":
        return replace(self, steps=self.steps[1:], prizes=self.prizes[1:], costs=self.costs[1:])

    @cached_property
    def _outlook(self) -> Outlook:
        return outlook(self.steps, self.strategy, self.ranking)

    @property
    def _takes_the_best(self) -> bool:
        """Whether the calls that the strategy picks among are simply those worth the most."""
        if self.strategy == "optimal" and not self.costs:
            return True
        return self.strategy in ("counting", "optimal") and len(self.steps) == 1

    def _draws(self, left: int) -> int:
        """A number that splits evenly among the cards that can settle the next call."""
        question = self.steps[0]
        if not (self.redraw and question and question.can_tie):
            return left
        return lcm(*range(max(left - question.compares * (len(SUITS) - 1), 1), left + 1))

    def _deals(self, left: int) -> int:
        """What `_by_call` is out of, with so many cards unseen."""
        return self._draws(left) * (self._rest._out_of(left - 1) if len(self.steps) > 1 else 1)

    def _out_of(self, left: int) -> int:
        """What `_totals` is out of."""
        return self._deals(left) * (1 if self._takes_the_best else shares(self.steps[0]))

    def _winning(self, unseen: Ints, turned: Turned) -> tuple[Ints, Ints | slice]:
        """The unseen cards that make each call right, and each position's compared code."""
        question, code = self.steps[0], slice(1)
        if question is None:
            return unseen[:, None], code
        codes, feature = None, question.looks_at
        for cards in reversed(turned[: question.compares]):
            digit = digits(feature)[cards]
            codes = digit if codes is None else codes * len(kinds_by(feature)) + digit
        rows = code if codes is None else codes
        return winners(question, self.ranking)[rows] & unseen[:, None], rows

    def _totals(self, unseen: Ints, turned: Turned, left: int) -> Ints:
        """The worth and any cost, a row of each, when the strategy makes the call."""
        question = self.steps[0]
        winning, codes = self._winning(unseen, turned)
        if self.strategy == "optimal" or self._takes_the_best or question is None:
            ways = self._by_call(unseen, turned, left, winning, winning)
            if self._takes_the_best and not self.costs:
                return _across(np.maximum, ways)
            chosen = best_of(ways[0])
            if self._takes_the_best:
                return ways[:, np.arange(len(chosen)), chosen.argmax(axis=1)]
            split = split_among(chosen, question)
        else:
            if self.strategy == "counting":
                split = split_among(best_of(size(winning)), question)
            elif self.strategy == "basic":
                split = split_among(best_of(basic_counts(question, self.ranking)), question)[codes]
            else:
                split = np.full(winning.shape[1], shares(question) // winning.shape[1])
            # No card is followed that wins only a call that is not made.
            ways = self._by_call(unseen, turned, left, winning, winning * (split > 0))
        return _across(np.add, ways * split)

    def _by_call(
        self, unseen: Ints, turned: Turned, left: int, winning: Ints, followed: Ints
    ) -> Ints:
        """The worth and any cost, by position and call, from drawing each `followed` card."""
        if len(self.steps) > 1:
            ways = self._draw(unseen, turned, left, followed)
        elif self.costs:
            ways = np.stack([size(followed), np.zeros_like(followed)])
        else:
            ways = size(followed)[None] * self.prizes[0] if self.prizes else size(followed)[None]
        draws = self._draws(left)
        if self.costs:
            ways[1] += (left - size(winning)).astype(ways.dtype) * (
                self.costs[0] * self._deals(left) // left
            )
        if draws != left:
            # The ties are as good as not there. If nothing else is left, no call wins anyway.
            standing = size(_across(np.bitwise_or, winning))
            ways = ways * (draws // np.where(standing, standing, left))[:, None]
        return ways

    def _draw(self, unseen: Ints, turned: Turned, left: int, followed: Ints) -> Ints:
        rest = self._rest
        kinds = kinds_of_card(rest._outlook.deck)
        turned = turned[: max(reach_back(rest.steps) - 1, 0)]
        # The last card's positions are not merged, so they need not be in memory all at once.
        step = _CARDS_AT_A_TIME // len(kinds)
        if len(rest.steps) == 1 and len(unseen) > step:
            parts = (slice(start, start + step) for start in range(0, len(unseen), step))
            drawn = [
                self._draw(unseen[part], [cards[part] for cards in turned], left, followed[part])
                for part in parts
            ]
            return np.concatenate(drawn, axis=1)
        piles = _across(np.bitwise_or, followed)[:, None] & kinds
        places = np.flatnonzero(piles)
        position = places // len(kinds)
        # Any one card stands for its whole kind.
        card = first_card(piles.ravel()[places])
        later = [number_of(card), *(cards[position] for cards in turned)]
        totals = rest._merged_totals(unseen[position] ^ card, later, left - 1)
        # Past 64 bits, which is only near the start of a row, Python's own numbers take over.
        if self._out_of(left) * max((1, *self.prizes, *self.costs)) > _LARGEST_INT64:
            totals = totals.astype(object)
        if self.prizes:
            totals = np.maximum(
                totals, np.array(self.prizes[0] * rest._out_of(left - 1), totals.dtype)
            )
        after = np.zeros((len(totals), piles.size), totals.dtype)
        after[:, places] = totals
        cards = np.bitwise_count(followed[:, :, None] & kinds)
        ways: Ints = np.einsum("pck,tpk->tpc", cards, after.reshape(len(totals), *piles.shape))
        return ways

    def _merged_totals(self, unseen: Ints, turned: Turned, left: int) -> Ints:
        """`_totals`, with positions that are alike solved once."""
        if len(self.steps) == 1:
            return self._totals(unseen, turned, left)
        distinct, where = np.unique(
            position_keys(unseen, turned, self._outlook), return_inverse=True
        )
        one = np.empty(len(distinct), np.intp)
        one[where] = np.arange(len(where))
        return self._totals(unseen[one], [cards[one] for cards in turned], left)[:, where]
