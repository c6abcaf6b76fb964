"""Picks an exercise's numbers, so that a series does not repeat itself."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

_Option = TypeVar("_Option")
# A prime so large that it divides no number of options.
_PRIME = 1_000_003


class Picker:
    """Reads its picks as the digits of one large number, each in the base of its options.

    From one turn to the next the number grows by a step that shares no factor with any base. So
    no two turns give the same first picks until every combination of them has been used.
    `random` could promise neither that, nor the same picks in every version of Python.
    """

    def __init__(self, seed: str, turn: int) -> None:
        digest = sha256(seed.encode()).digest()
        self._digits: int = int.from_bytes(digest[1:]) + turn * _PRIME ** (10 + digest[0] % 32)

    def __call__(self, options: Sequence[_Option]) -> _Option:
        self._digits, place = divmod(self._digits, len(options))
        return options[place]

    def between(self, low: int, high: int, step: int = 1) -> int:
        """Pick a whole number from `low` to `high`, both included."""
        return self(range(low, high + 1, step))
