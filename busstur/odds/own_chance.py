"""The random generators that a user's function can draw from: to watch them, and to seed them."""

import gc
import random
from collections.abc import Iterator
from functools import partial
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, TypeVar

import numpy as np

from busstur.rules.asking import short_traceback

_Step = TypeVar("_Step")
_GENERATORS = random.Random, np.random.RandomState, np.random.Generator
# How many names are followed from a function to a generator: a helper, its object, a field.
_DEPTH = 4
# A larger list or dict is a log or a cache.
_MOST_ITEMS = 32


class GlobalChance:
    """While it is entered, `random` and `numpy.random` go on from this seed, not the user's."""

    def __init__(self, seed: int) -> None:
        # As text, the seed gives another stream than the one that deals the cards.
        source = random.Random(f"strategy {seed}")
        for_numpy = np.random.RandomState(source.getrandbits(32))
        self._states: tuple[Any, Any] = source.getstate(), for_numpy.get_state(legacy=False)

    def _swap(self, *_: object) -> None:
        (plain, for_numpy), self._states = self._states, _global_states()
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


def generator_states(function: object) -> list[object]:
    """The states of the global generators, and of those that the function names or holds."""
    plain, for_numpy = _global_states()
    return [plain, _comparable(for_numpy), *map(_state, _generators(function))]


def _global_states() -> tuple[Any, Any]:
    return random.getstate(), np.random.get_state(legacy=False)


def _state(generator: Any) -> object:
    if isinstance(generator, random.Random):
        return generator.getstate()
    if isinstance(generator, np.random.Generator):
        return _comparable(generator.bit_generator.state)
    return _comparable(generator.get_state(legacy=False))


def _comparable(state: object) -> object:
    if isinstance(state, dict):
        return [_comparable(part) for part in state.values()]
    return state.tobytes() if isinstance(state, np.ndarray) else state


def _generators(function: object) -> list[object]:
    met, newest = {id(function): function}, [function]
    for _ in range(_DEPTH):
        held = {id(each): each for holder in newest for each in _held_by(holder)}
        newest = [each for key, each in held.items() if key not in met]
        met |= held
    generators = (each for each in met.values() if isinstance(each, _GENERATORS))
    # The system's generator has no state. Asking twice finds it out.
    return [each for each in generators if not isinstance(each, random.SystemRandom)]


def _held_by(holder: object) -> list[object]:
    if isinstance(holder, FunctionType):
        cells = [each for cell in holder.__closure__ or () for each in gc.get_referents(cell)]
        named = map(holder.__globals__.get, _names(holder.__code__))
        defaults = *(holder.__defaults__ or ()), *(holder.__kwdefaults__ or {}).values()
        return [*cells, *named, *defaults, *vars(holder).values()]
    if isinstance(holder, MethodType):
        return [holder.__self__, holder.__func__]
    if isinstance(holder, BuiltinMethodType):
        return [holder.__self__]
    if isinstance(holder, partial):
        return [holder.func, *holder.args, *holder.keywords.values()]
    if isinstance(holder, ModuleType | type):
        return []
    if isinstance(holder, dict | list) and len(holder) <= _MOST_ITEMS:
        return [*(holder.values() if isinstance(holder, dict) else holder)]
    return [*getattr(holder, "__dict__", {}).values(), vars(type(holder)).get("__call__")]


def _names(code: CodeType) -> list[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return [*code.co_names, *(name for each in inner for name in _names(each))]
