"""Every set of cards of one colour, numbered, so that a lookup by set of cards is a matrix.

A set of cards has a red and a black *half*. A half is two runs of bits, one for each of its suits,
with the deck's lowest rank first. Halves that are alike get the same number.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from busstur.odds.bus.lookups import size

# Whole numbers, in as few bits as they need.
Numbers = NDArray[Any]

SUITS_IN_HALF = 2


@dataclass(frozen=True)
class Halves:
    """All halves with the same number of cards, and after them a *blank* that stands for none.

    A lookup is 0 at the blank, so a card that is seen already can be drawn like any other.
    """

    ranks: int
    # If not, all that counts is how many cards of each rank a half has.
    by_suit: bool
    # In order, and without the blank. They have 26 bits at most, and are quicker to find in 32.
    keys: Numbers

    @classmethod
    def of_no_cards(cls, ranks: int, *, by_suit: bool) -> "Halves":
        return cls(ranks, by_suit, np.zeros(1, np.int32))

    def __len__(self) -> int:
        return len(self.keys) + 1

    @cached_property
    def larger(self) -> "Halves":
        """The halves with one card more."""
        grown = self.keys | self._cards[:, None]
        keys = np.sort(self._alike(grown[grown != self.keys]))
        return Halves(self.ranks, self.by_suit, keys[np.diff(keys, prepend=-1) > 0])

    def of_size(self, cards: int) -> "Halves":
        """The halves with so many cards more."""
        return self.larger.of_size(cards - 1) if cards else self

    @cached_property
    def left(self) -> Numbers:
        """For each rank, how many of its two cards each half has not seen."""
        seen = size(self.keys & self._cards.reshape(SUITS_IN_HALF, -1).sum(axis=0)[:, None])
        return np.pad(SUITS_IN_HALF - seen, ((0, 0), (0, 1)))

    @cached_property
    def left_by_suit(self) -> Numbers:
        """For each suit, how many of its cards each half has not seen."""
        return np.pad(self.ranks - size(np.array(self._runs(self.keys))), ((0, 0), (0, 1)))

    @cached_property
    def drawing(self) -> Numbers:
        return self.drawing_into(self.larger)

    def drawing_into(self, larger: "Halves") -> Numbers:
        """For each suit, rank and half: its number in `larger` once that card is added."""
        grown = self.keys | self._cards[:, None]
        numbers = np.full((len(grown), len(self)), len(larger.keys), np.int32)
        is_new = grown != self.keys
        numbers[:, :-1][is_new] = larger._numbers(grown[is_new])
        return numbers.reshape(SUITS_IN_HALF, self.ranks, -1)

    def numbers_in(self, other: "Halves") -> Numbers:
        """The number of each half among others of the same size."""
        return np.append(other._numbers(self.keys), len(other.keys))

    @property
    def _cards(self) -> Numbers:
        return 1 << np.arange(SUITS_IN_HALF * self.ranks, dtype=np.int32)

    def _runs(self, keys: Numbers) -> tuple[Numbers, Numbers]:
        return keys & (1 << self.ranks) - 1, keys >> self.ranks

    def _alike(self, keys: Numbers) -> Numbers:
        """Rewrite each key in a standard form, so that halves that are alike become equal."""
        a, b = self._runs(keys)
        a, b = (np.maximum(a, b), np.minimum(a, b)) if self.by_suit else (a | b, a & b)
        return a | b << self.ranks

    def _numbers(self, keys: Numbers) -> Numbers:
        return np.searchsorted(self.keys, self._alike(keys)).astype(np.int32)
