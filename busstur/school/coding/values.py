"""Reading a pupil's values as numbers, and showing them in a message."""

import reprlib
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from math import isclose
from numbers import Real

from busstur.base.errors import excerpt
from busstur.base.quantity import Quantity
from busstur.school.coding.outcome import LARGEST_NUMBER

_LONGEST = 80


def as_number(value: object) -> float | None:
    """The value as a float, or None unless it is a finite number."""
    with suppress(OverflowError, ValueError):
        if isinstance(value, Real | Decimal | Quantity):
            return number if abs(number := float(value)) <= LARGEST_NUMBER else None
    return None


def is_same(found: object, wanted: object) -> bool:
    """Whether two answers agree, but for a float's last digits, also within lists and dicts."""
    found, wanted = _plain(found), _plain(wanted)
    if type(found) is type(wanted) is int:
        return found == wanted
    if (due := as_number(wanted)) is not None:
        return (number := as_number(found)) is not None and isclose(number, due, abs_tol=1e-12)
    if isinstance(found, list | tuple) and isinstance(wanted, list | tuple):
        return len(found) == len(wanted) and all(map(is_same, found, wanted))
    if isinstance(found, dict) and isinstance(wanted, dict):
        return found.keys() == wanted.keys() and all(is_same(found[k], wanted[k]) for k in wanted)
    # A NaN is not equal to itself.
    return (found == wanted) is True or str(found) == str(wanted) == "nan"


def _plain(value: object) -> object:
    """NumPy's arrays and numbers as Python's own."""
    return value.tolist() if hasattr(value, "tolist") and not callable(value) else value


def shown(value: object) -> str:
    """The value as Python writes it, and so with a decimal point in every language."""
    value = _plain(value)
    try:
        if isinstance(value, Fraction):
            return excerpt(value if value.denominator == 1 else f"{value} ≈ {float(value):.4g}")
        if isinstance(value, float):
            return f"{value:.10g}"
        return excerpt(reprlib.repr(value), _LONGEST).replace("`", "'")
    except (OverflowError, ValueError):
        # Python refuses to write out a number with thousands of digits.
        return "…"
