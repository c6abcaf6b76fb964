"""Chance in a playout: a random sample of the ways that a round can go, or every one of them.

An array's last axis has the ways. All seats and lines get the same dice in one way.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import lcm, prod
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from busstur.odds.arrays.chance import Chance, Flags, Ints, nth_card

Chances = NDArray[np.float64]
Counts = NDArray[np.integer]
_Result = TypeVar("_Result")
_BITS = 24


class Dice(ABC):
    ways: int

    @abstractmethod
    def below(self, limits: Counts) -> Ints:
        """Whole numbers from 0 up to each limit."""

    @abstractmethod
    def happens(self, chances: Chances | float) -> Flags: ...

    @abstractmethod
    def some_of(self, cards: Ints, chance: float) -> Ints:
        """Keep each card of each set with this chance, rounded to a whole percent."""

    def draw(self, cards: Ints) -> Ints:
        """One card from each set, as its place in the deck."""
        return nth_card(cards, self.below(np.bitwise_count(cards)))

    def one_of(self, flags: Flags) -> Flags:
        """Keep one of the flags that are set along the first axis, picked at random."""
        left = self.below(flags.sum(axis=0, dtype=np.int8)).astype(np.int8)
        picked = np.empty_like(flags)
        for row, flag in zip(picked, flags, strict=True):
            np.logical_and(flag, left == 0, out=row)
            left -= flag
        return picked

    def by_chance(self, chances: Chances) -> Flags:
        """Flag one place along the first axis, picked by chances that add up to 1."""
        if ((chances == 0) | (chances == chances.max(axis=0))).all():
            return self.one_of(chances > 0)
        picked = np.zeros(chances.shape, np.bool_)
        from_here = chances[::-1].cumsum(axis=0)[::-1]
        for row, chance, rest in zip(picked, chances, from_here, strict=True):
            row[:] = self.happens(chance / np.where(rest, rest, 1)) & ~picked.any(axis=0)
        return picked


class RandomWays(Dice):
    def __init__(self, ways: int, seed: int) -> None:
        self.ways, self._chance = ways, Chance(seed)

    def below(self, limits: Counts) -> Ints:
        numbers: Ints = self._roll() * limits >> _BITS
        return numbers

    def happens(self, chances: Chances | float) -> Flags:
        return self._roll() < chances * (1 << _BITS)

    def some_of(self, cards: Ints, chance: float) -> Ints:
        kept = self._chance.small(100, 64 * self.ways) < round(100 * chance)
        return cards & np.packbits(kept).view(np.int64)

    def _roll(self) -> Ints:
        return self._chance.below(1 << _BITS, self.ways)


class _NewDie(Exception):
    """The ways must be split further. With no `sides` they cannot be split evenly."""

    def __init__(self, sides: int | None) -> None:
        self.sides = sides


class _EveryWay(Dice):
    """Dice that fall in every possible combination, each in one way.

    The ways are numbered like an odometer, with a wheel of so many `sides` for each die.
    """

    def __init__(self, sides: list[int]) -> None:
        self.ways, self._sides = prod(sides), iter(sides)
        self._digits = np.arange(self.ways, dtype=np.int64)

    def below(self, limits: Counts) -> Ints:
        needed = lcm(*filter(None, np.unique(limits).tolist()))
        if needed == 1:
            return np.zeros(np.broadcast_shapes(limits.shape, (self.ways,)), np.int64)
        if next(self._sides, None) is None:
            raise _NewDie(needed)
        self._digits, digit = np.divmod(self._digits, needed)
        numbers: Ints = digit % np.maximum(limits, 1)
        return numbers

    def happens(self, chances: Chances | float) -> Flags:
        if np.any((np.asarray(chances) > 0) & (np.asarray(chances) < 1)):
            raise _NewDie(None)
        return np.zeros(self.ways) < chances

    def some_of(self, cards: Ints, chance: float) -> Ints:
        return cards * self.happens(chance)


def every_way(play: Callable[[Dice], _Result], most: int) -> _Result | None:
    """Play once for each way, all equally likely. None if there are more than `most`."""
    sides: list[int] = []
    while prod(sides) <= most:
        try:
            return play(_EveryWay(sides))
        except _NewDie as die:
            if die.sides is None:
                break
            sides.append(die.sides)
    return None
