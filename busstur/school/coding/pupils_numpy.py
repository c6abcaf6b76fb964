"""NumPy as a cell imports it: whole numbers have 64 bits, and passing that is an error.

In the browser they have 32, so that 47 · 48 · … · 52 would wrap round without a word.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import GeneratorType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from busstur.school.coding.plots import no_such_plotting

_GROWING = np.add, np.subtract, np.multiply, np.square, np.power, np.matmul
_GENERATORS = np.random.Generator, np.random.RandomState
_TOO_LARGE = 2.0**63
# Pylab has NumPy's names but for these, and Matplotlib's, of which school books use those below.
_PYTHONS_OWN = {"abs", "bool", "max", "min", "pow", "round"}
_DRAWING = "plot scatter bar hist figure show title xlabel ylabel xlim ylim axhline grid legend"


class Array(np.ndarray[Any, Any]):
    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *given: Any, **options: Any) -> Any:
        calculate, out = getattr(ufunc, method), options.get("out")
        values = [_plain(_wide(value)) if method != "at" else _plain(value) for value in given]
        options = {name: _plain(value) for name, value in options.items()}
        if ufunc in _GROWING and method not in ("at", "reduceat"):
            _check_size(calculate, values, options)
        result = calculate(*values, **options)
        return out[0] if out and len(out) == 1 else _wide(result)

    def astype(self, dtype: Any, *given: Any, **options: Any) -> Any:
        return super().astype(np.int64 if dtype is int else dtype, *given, **options)

    def __iter__(self) -> Iterator[Any]:
        """A loop gets Python's whole numbers, since `365 ** n` is unchecked with one of NumPy's."""
        is_whole = self.ndim == 1 and self.dtype.kind == "i"
        return iter(self.tolist()) if is_whole else super().__iter__()

    def __repr__(self) -> str:
        return re.sub(r",\s+dtype=int64", "", repr(_plain(self)))


def _check_size(calculate: Any, values: list[Any], options: dict[str, Any]) -> None:
    """Raise if the result would overflow, found by repeating the calculation in floating point."""
    arrays = [np.asarray(value) for value in values]
    kinds = {array.dtype.kind for array in arrays}
    if "i" in kinds and kinds <= {"i", "b"} and np.dtype(options.get("dtype") or int).kind == "i":
        shape = {name: options[name] for name in ("axis", "where") if name in options}
        with np.errstate(all="ignore"):
            rough = calculate(*(array.astype(float) for array in arrays), **shape, out=None)
        if (abs(rough) >= _TOO_LARGE).any():
            raise OverflowError("overflow encountered in NumPy")


class _Module(ModuleType):
    def __init__(self, module: ModuleType) -> None:
        super().__init__(module.__name__)
        self._real = module

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            # The browser lacks some submodules, and a star would fetch the others.
            there = vars(self._real).keys() | {"random"}
            return [each for each in self._real.__all__ if each in there]
        setattr(self, name, value := for_pupils(getattr(self._real, name)))
        return value

    def __dir__(self) -> list[str]:
        return dir(self._real)


class _Tool:
    """A function, or a generator of random numbers."""

    def __init__(self, real: Any) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        # Not `self._real`, which would come back here while `copy` makes an empty one.
        return for_pupils(getattr(vars(self).get("_real"), name))

    def __call__(self, *given: Any, **options: Any) -> Any:
        real, values = self._real, list(given)
        if isinstance(real, np.ufunc):
            values = [_as_array(value, int) for value in values]
        # `shuffle` changes the very list that it is given.
        elif values and getattr(real, "__name__", "") != "shuffle":
            values[0] = _as_array(values[0])
        try:
            result = real(*values, **options)
        except TypeError as error:
            if "Cannot cast" not in str(error):
                raise
            # Some counts, such as `binomial`'s, must have the browser's own size.
            result = real(*map(_narrow, values), **options)
        if isinstance(result, _GENERATORS):
            return _Tool(result)
        return _wide(result, keeps_type=options.get("dtype", int) is not int)


def for_pupils(thing: Any) -> Any:
    """What a cell gets in place of one of NumPy's modules, functions or generators."""
    if isinstance(thing, ModuleType):
        return _Module(thing)
    is_function = callable(thing) and not isinstance(thing, type)
    return _Tool(thing) if is_function or isinstance(thing, _GENERATORS) else thing


def pylab() -> SimpleNamespace:
    """Pylab's calculating functions. Its drawing functions only say what to use instead."""
    modules = map(_Module, (np, np.random, np.linalg))
    names = {name: getattr(module, name) for module in modules for name in module.__all__}
    names = {name: names[name] for name in names.keys() - _PYTHONS_OWN if name[0] != "_"}
    return SimpleNamespace(
        **names, **{name: partial(_draw, name) for name in _DRAWING.split()}, np=_Module(np)
    )


def _draw(name: str, /, *_: object, **__: object) -> None:
    raise no_such_plotting(name)


def _as_array(value: Any, *also: type) -> Any:
    """Whole numbers in a list or the like, as an `Array`. Anything else as it is."""
    if isinstance(value, GeneratorType):
        value = list(value)
    if type(value) in (list, tuple, range, *also):
        # A list of arrays may be ragged.
        with suppress(ValueError):
            if (array := np.asarray(value)).dtype.kind == "i":
                return _wide(array)
    return value


def _wide(value: Any, keeps_type: bool = False) -> Any:
    if type(value) is tuple:
        return tuple(map(_wide, value))
    if type(value) in (np.ndarray, Array) or isinstance(value, np.generic):
        value = value.astype(np.int64) if value.dtype == np.int32 and not keeps_type else value
    return value.view(Array) if type(value) is np.ndarray else value


def _narrow(value: Any) -> Any:
    if isinstance(value, Array) and value.dtype.kind == "i":
        narrow = _plain(value).astype(np.intp)
        return narrow if np.array_equal(narrow, value) else value
    return value


def _plain(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_plain, value))
    return value.view(np.ndarray) if isinstance(value, Array) else value
