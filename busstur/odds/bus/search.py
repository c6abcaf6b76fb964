"""Count the ways to call a row of cards right, one place at a time, for many positions at once.

A position is the set of unseen cards and the last cards turned. The order in which the others came
does not matter, nor does anything that no later question asks about.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import assert_never

import numpy as np

from busstur.cards import DECK, SUITS, Card, CardSet
from busstur.odds.bus.lookups import (
    Bools,
    Ints,
    compared_codes,
    fixed_choices,
    kinds_of_card,
    position_keys,
    size,
    winners,
)
from busstur.odds.bus.positions import Turned, add_up, alike, draw_each, parts
from busstur.odds.bus.steps import Outlook, Steps, outlook, shares
from busstur.rules.questions import Question, Ranking
from busstur.rules.strategies import Calling, CallLookup

_NOT_WORTH_MERGING = 64
# So many positions take up to about 2 MB.
_MOST_REMEMBERED = 1 << 15
_LARGEST_INT64 = (1 << 63) - 1


def best_of(scores: Ints) -> Bools:
    """In each row, which calls have the highest score."""
    best: Bools = scores == _across(np.maximum, scores)[:, None]
    return best


def split_among(chosen: Bools, question: Question) -> Ints:
    """Divide the question's `shares` evenly among the chosen calls, in each row."""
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
class _Solved:
    """Positions at one place of a row, and the worth of each call there."""

    unseen: Ints
    turned: Turned
    ways: Ints
    # Without swaps of suits, as those would swap the calls too.
    ahead: Outlook

    @cached_property
    def _keys(self) -> Ints:
        return position_keys(self.unseen, self.turned, self.ahead)

    def ways_like(self, unseen: Ints, turned: Turned) -> Ints:
        """The calls' worths in the solved positions that are like this one, if there are any."""
        [found] = (self._keys == position_keys(unseen, turned, self.ahead)).nonzero()
        rows: Ints = self.ways[found]
        return rows


@dataclass(frozen=True)
class Search:
    """The cards that are left of a row, how they will be called, and what is played for.

    Its *worth* is the chance of getting them all right or, with `prizes`, the points to expect.
    """

    steps: Steps
    strategy: Calling
    ranking: Ranking
    # Whether a tie is drawn again.
    redraw: bool = False
    # What the player may stop with after each step.
    prizes: tuple[int, ...] = ()
    # On a bus, what a miss costs at each step. The cost to expect is then counted too.
    costs: tuple[int, ...] = ()
    # By the number of steps left: the positions that an earlier call's search last passed through.
    _solved: dict[int, _Solved] = field(default_factory=dict, compare=False, repr=False)

    def expected(self, unseen: CardSet) -> list[Fraction]:
        """The worth at the start of a row, followed by the expected cost if there are `costs`."""
        left = unseen.bit_count()
        totals = self._totals(np.array([unseen], np.int64), (), left)
        return [Fraction(int(total), self._out_of(left)) for total in totals[:, 0]]

    def worth(self, unseen: Ints, turned: Turned) -> tuple[Ints, int]:
        """The worths of positions with equally many unseen cards: numerators and denominator."""
        left = int(size(unseen).max())
        return self._totals(unseen, turned, left)[0], self._out_of(left)

    def after_each_call(self, turned: Sequence[Card], unseen: CardSet) -> list[Fraction]:
        """The worth of each call on the next card, when the strategy makes the later ones."""
        last = [np.array([DECK.index(card)], np.int64) for card in reversed(turned)]
        position = np.array([unseen], np.int64), last
        solved = self._solved.get(len(self.steps))
        if solved is None or not len(ways := solved.ways_like(*position)):
            ways = self.ways_by_call(*position)
        deals = self._deals(unseen.bit_count())
        return [Fraction(each, deals) for each in ways[0].tolist()]

    def later(self, cards: int) -> "Search":
        """The search once so many more cards are turned. It knows what this one has solved."""
        return self._rest.later(cards - 1) if cards else self

    def ways_by_call(self, unseen: Ints, turned: Turned) -> Ints:
        """Each call's worth, on one scale: a row for each position, a column for each call."""
        question = self.steps[0]
        assert question, "A free card has no calls."
        winning = (
            winners(question, self.ranking)[compared_codes(question, turned)] & unseen[:, None]
        )
        left = int(size(unseen).max())
        worth: Ints = self._by_call(unseen, turned, left, winning)[0]
        return worth

    @cached_property
    def _rest(self) -> "Search":
        return replace(self, steps=self.steps[1:], prizes=self.prizes[1:], costs=self.costs[1:])

    @cached_property
    def _outlook(self) -> Outlook:
        return outlook(self.steps, self.strategy, self.ranking)

    @cached_property
    def _once_called(self) -> Outlook:
        """What still matters when the call is made, but the card is not yet drawn."""
        ahead = self._rest._outlook
        return ahead._replace(turned=ahead.turned[1:], swaps_suits=False)

    @property
    def _forgets(self) -> bool:
        """Whether some positions that differ before the call are alike once it is made."""
        before, after = self._outlook, self._once_called
        return (before.deck, before.turned) != (after.deck, after.turned)

    @property
    def _takes_the_best(self) -> bool:
        """Whether the strategy's calls are simply those worth the most, so that any will do."""
        is_last = len(self.steps) == 1
        looks_ahead = self.strategy == "optimal" or (self.strategy == "counting" and is_last)
        return looks_ahead and not self.costs

    @property
    def _most_redrawn(self) -> int:
        """How many cards may tie on the next call, and be drawn again."""
        question = self.steps[0]
        if not (self.redraw and question and question.can_tie):
            return 0
        return question.compares * (len(SUITS) - 1)

    def _draws(self, left: int) -> int:
        """A number that splits evenly among the cards that can settle the next call."""
        return lcm(*range(max(left - self._most_redrawn, 1), left + 1))

    def _deals(self, left: int) -> int:
        """The denominator of `_by_call`, with so many cards unseen."""
        return self._draws(left) * (self._rest._out_of(left - 1) if len(self.steps) > 1 else 1)

    def _out_of(self, left: int) -> int:
        """The denominator of `_totals`, with so many cards unseen."""
        return self._deals(left) * (1 if self._takes_the_best else shares(self.steps[0]))

    def _totals(self, unseen: Ints, turned: Turned, left: int) -> Ints:
        """A row with each position's worth, and one with its cost if there are `costs`."""
        question = self.steps[0]
        if question is None:
            return self._by_call(unseen, turned, left, unseen[:, None])[..., 0]
        compared = compared_codes(question, turned)
        winning = winners(question, self.ranking)[compared] & unseen[:, None]
        if self._takes_the_best:
            ways = self._by_call(unseen, turned, left, winning)
            if len(self.steps) > 1 and len(unseen) <= _MOST_REMEMBERED:
                ahead = self._outlook._replace(swaps_suits=False)
                self._solved[len(self.steps)] = _Solved(unseen, turned, ways[0], ahead)
            return _across(np.maximum, ways)
        match self.strategy:
            case "optimal":
                ways = self._by_call(unseen, turned, left, winning)
                return _across(np.add, ways * split_among(best_of(ways[0]), question))
            case "counting":
                split = split_among(best_of(size(winning)), question)
            case "basic" | "guess" | CallLookup():
                chosen = fixed_choices(self.strategy, question, self.ranking)
                split = split_among(chosen, question)[compared]
            case _:
                assert_never(self.strategy)
        return _across(np.add, self._by_call(unseen, turned, left, winning, split > 0) * split)

    def _by_call(
        self, unseen: Ints, turned: Turned, left: int, winning: Ints, made: Bools | None = None
    ) -> Ints:
        """The totals after each call in each position. Only calls that are `made` are followed."""
        if len(self.steps) > 1:
            ways = self._draw(unseen, turned, left, winning if made is None else winning * made)
        elif self.costs:
            ways = np.stack([size(winning), np.zeros_like(winning)])
        else:
            ways = size(winning)[None] * self.prizes[0] if self.prizes else size(winning)[None]
        if self.costs:
            ways[1] += (left - size(winning)).astype(ways.dtype) * (
                self.costs[0] * self._deals(left) // left
            )
        if self._most_redrawn:
            # The ties are as good as not there. If nothing else is left, no call wins anyway.
            standing = size(_across(np.bitwise_or, winning))
            ways = ways * (self._draws(left) // np.where(standing, standing, left))[:, None]
        return ways

    def _draw(self, unseen: Ints, turned: Turned, left: int, followed: Ints) -> Ints:
        """For each position and call, the totals after all the cards that are followed there."""
        rest = self._rest
        kinds = kinds_of_card(rest._outlook.deck)
        kinds = kinds[kinds & np.bitwise_or.reduce(unseen) != 0]
        turned = turned[: len(self._once_called.turned)]
        if len(unseen) > _NOT_WORTH_MERGING and self._forgets:
            # Positions that only this call tells apart have the same future, so one draws for all.
            one, where = alike(unseen, turned, self._once_called)
            unseen, turned = unseen[one], [cards[one] for cards in turned]
            drawn = unseen
        else:
            where, drawn = np.arange(len(unseen), dtype=np.int32), _across(np.bitwise_or, followed)
        # The last card's positions are not merged, so they need not be in memory all at once.
        after = [
            self._after(unseen[part], [cards[part] for cards in turned], left, drawn[part], kinds)
            for part in (parts(len(unseen), len(kinds)) if len(rest.steps) == 1 else [slice(None)])
        ]
        return add_up(followed, kinds, np.concatenate(after, axis=1), where)

    def _after(self, unseen: Ints, turned: Turned, left: int, drawn: Ints, kinds: Ints) -> Ints:
        """The totals after drawing each kind of card in each position."""
        rest = self._rest
        places, then, *last = draw_each(unseen, turned, drawn, kinds)
        totals = rest._merged_totals(then, last, left - 1)
        del then, last
        # Past 64 bits, which is only near the start of a row, Python's own numbers take over.
        if self._out_of(left) * max((1, *self.prizes, *self.costs)) > _LARGEST_INT64:
            totals = totals.astype(object)
        if self.prizes:
            prize = self.prizes[0] * rest._out_of(left - 1)
            totals = np.maximum(totals, np.array(prize, totals.dtype))
        after = np.zeros((len(totals), len(unseen) * len(kinds)), totals.dtype)
        for row, total in zip(after, totals, strict=True):
            row[places] = total
        return after.reshape(len(totals), len(unseen), len(kinds))

    def _merged_totals(self, unseen: Ints, turned: Turned, left: int) -> Ints:
        """Each position's totals. Positions that are alike are solved only once."""
        if len(self.steps) == 1 or len(unseen) <= _NOT_WORTH_MERGING:
            return self._totals(unseen, turned, left)
        one, where = alike(unseen, turned, self._outlook)
        # With two cards to go little more is merged, so the positions can be taken in parts.
        totals = [
            self._totals(unseen[one[part]], [cards[one[part]] for cards in turned], left)
            for part in (parts(len(one)) if len(self.steps) == 2 else [slice(None)])
        ]
        return np.concatenate(totals, axis=1).take(where, axis=1)
