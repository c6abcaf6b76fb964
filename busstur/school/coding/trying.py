"""Calling a pupil's function on a case, and saying how it went."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from typing import Any

from busstur.base.errors import InputError, excerpt
from busstur.base.i18n import Translator, mark
from busstur.school.coding.explaining import PUPILS_ERRORS, explain
from busstur.school.coding.outcome import Fault
from busstur.school.coding.values import shown

Case = tuple[object, ...]


class NotSolvedError(InputError):
    """A function gave a wrong answer, or none. If it raised, that error is the cause."""


class PupilsFunction:
    def __init__(self, function: object, arity: int, copy: Callable[[Any], Any] = copy) -> None:
        self._copy = copy
        if not callable(function):
            raise NotSolvedError(
                mark(
                    "The check needs a function, but got `{found}`. "
                    "Does a variable have the same name as your function?"
                ),
                found=shown(function),
            )
        self._function: Callable[..., object] = function
        self.name = excerpt(getattr(function, "__name__", "f"))
        try:
            # Some built-in functions have no signature to read.
            with suppress(ValueError):
                inspect.signature(function).bind(*range(arity))
        except TypeError:
            raise NotSolvedError(
                mark("`{name}` must take {values}. Keep the `def` line as it was at the start."),
                name=self.name,
                values=lambda t: t.plural("{n} value", "{n} values", arity),
            ) from None

    def __call__(self, *case: object) -> object:
        """Call the function on copies of the arguments, so that it cannot spoil a case."""
        try:
            return self._function(*map(self._copy, case))
        except PUPILS_ERRORS as error:
            raise NotSolvedError(
                mark("`{call}` stopped with an error."), call=self.call(case)
            ) from error

    def call(self, case: Sequence[object]) -> str:
        return f"{self.name}({', '.join(map(shown, case))})"


def filename_of(function: object) -> str:
    return str(getattr(getattr(function, "__code__", None), "co_filename", ""))


def fault_behind(t: Translator, failure: NotSolvedError, function: object) -> Fault | None:
    cause = failure.__cause__
    return explain(t, cause, filename_of(function)) if cause else None
