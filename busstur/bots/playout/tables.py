"""Many copies of one table, and whom each seat gives penalties to.

The other seats play as `counting` bots. The player's own seat, `me`, gives to whoever has most,
recalls every card and never bluffs.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from busstur.bots.playout.dice import Counts, Dice
from busstur.cards import card_set
from busstur.engine import View
from busstur.odds.arrays.chance import Flags, Ints

Points = NDArray[np.int32]


class TableCopies:
    def __init__(
        self, view: View, lines: int, dice: Dice, keeps_score: bool, others_count: bool = True
    ) -> None:
        self.view, self.rules, self.me, self.dice = view, view.rules, view.seat, dice
        self.keeps_score, self.others_count = keeps_score, others_count
        self.shape = len(view.hands), lines, dice.ways
        self.penalties: Points = np.empty(self.shape, np.int32)
        self.penalties.T[:] = [score.total for score in view.scores]
        self.laid: Ints = np.full((1, dice.ways), card_set(view.laid), np.int64)
        self.unseen: Ints = np.full(dice.ways, view.unseen, np.int64)
        # The hands as they were dealt, by seat and way. No move changes them.
        self.dealt: Ints = np.empty((len(view.hands), dice.ways), np.int64)
        self.dealt.T[:] = [card_set(hand) for hand in view.dealt]

    @cached_property
    def _others(self) -> list[list[int]]:
        """For each seat, the other seats, starting with the one that plays last."""
        order = self.view.order[::-1]
        return [[other for other in order if other != seat] for seat in range(len(order))]

    def hand(self, seat: int) -> Ints:
        cards: Ints = self.dealt[seat] & ~self.laid
        return cards

    def draw(self, among: Ints | None = None) -> Ints:
        cards = self.dice.draw(self.unseen if among is None else among)
        self.unseen = self.unseen ^ 1 << cards
        return cards

    def only(self, seats: Sequence[int]) -> Flags:
        """Flags that pick out one given seat in each line."""
        return np.equal.outer(np.arange(self.shape[0]), seats)[..., None]

    def victim(self, seat: int) -> Flags:
        """Flags that pick out the seat that this one points at, in each line and way."""
        others = self._others[seat]
        theirs, picked = self.penalties[others], np.zeros(self.shape, np.bool_)
        if seat == self.me:
            picked[others] = _first_highest(theirs)
        elif not self.others_count:
            picked[others] = self.dice.one_of(np.ones(theirs.shape, np.bool_))
        elif self.rules.driver.pick == "most-penalties":
            most = theirs.max(axis=0)
            picked[others] = self.dice.one_of((theirs == most) | (self.penalties[seat] < most))
        else:
            picked[others] = self.dice.one_of(theirs == theirs.min(axis=0))
        return picked

    def hand_out(self, seat: int, amounts: Counts) -> None:
        if self.keeps_score and amounts.any():
            self.penalties += self.victim(seat) * amounts.astype(np.int32)


def _first_highest(values: Points) -> Flags:
    highest: Flags = values == values.max(axis=0)
    found = highest[0].copy()
    for row in highest[1:]:
        row &= ~found
        found |= row
    return highest
