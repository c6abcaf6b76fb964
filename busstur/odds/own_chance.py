"""Seeding `random` and `numpy.random` while a user's function is asked."""

import random
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np

from busstur.rules.asking import short_traceback

_Step = TypeVar("_Step")


class GlobalChance:
    """While it is entered, `random` and `numpy.random` go on from this seed, not the user's."""

    def __init__(self, seed: int) -> None:
        # As text, the seed gives another stream than the one that deals the cards.
        source = random.Random(f"strategy {seed}")
        for_numpy = np.random.RandomState(source.getrandbits(32))
        self._states: tuple[Any, Any] = source.getstate(), for_numpy.get_state(legacy=False)

    def _swap(self, *_: object) -> None:
        plain, for_numpy = self._states
        self._states = random.getstate(), np.random.get_state(legacy=False)
        random.setstate(plain)
        np.random.set_state(for_numpy)

    __enter__ = __exit__ = _swap


def seeded(steps: Iterator[_Step], seed: int) -> Iterator[_Step]:
    """The steps of a run that asks a function. Between them, the global state is the user's."""
    chance = GlobalChance(seed)

    @short_traceback
    def step() -> _Step:
        with chance:
            return next(steps)

    return iter(step, None)
