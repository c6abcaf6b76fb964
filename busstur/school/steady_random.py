"""Random choices that a new Python cannot change, for what is printed or set."""

import random
from collections.abc import Sequence
from typing import TypeVar

_T = TypeVar("_T")


class SteadyRandom(random.Random):
    """Python promises the same bits from a seed, but not how `choice` and the rest use them.

    So those that the tasks need are fixed here, as Python 3.11 draws them from a deck or less.
    """

    def __init__(self, seed: str) -> None:
        super().__init__(0)
        self.seed(seed, version=2)

    def _below(self, limit: int) -> int:
        if limit < 1:
            raise IndexError("nothing to choose from")
        while (drawn := self.getrandbits(limit.bit_length())) >= limit:
            pass
        return drawn

    def choice(self, seq: Sequence[_T]) -> _T:  # type: ignore[override]
        return seq[self._below(len(seq))]

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        return self.choice(range(start) if stop is None else range(start, stop, step))

    def randint(self, a: int, b: int) -> int:
        return self.choice(range(a, b + 1))

    def sample(self, population: Sequence[_T], k: int) -> list[_T]:  # type: ignore[override]
        left, drawn = list(population), []
        for _ in range(k):
            place = self._below(len(left))
            drawn.append(left[place])
            left[place] = left[-1]
            left.pop()
        return drawn
