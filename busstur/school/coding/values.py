"""Reading a pupil's values as numbers, and showing them in a message."""

import reprlib
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Real

from busstur.base.errors import excerpt
from busstur.school.coding.outcome import LARGEST_NUMBER

_LONGEST = 80


def as_number(value: object) -> float | None:
    """The value as a float, or None unless it is a finite number."""
    with suppress(OverflowError, ValueError):
        if isinstance(value, Real | Decimal) and abs(number := float(value)) <= LARGEST_NUMBER:
            return number
    return None


def shown(value: object) -> str:
    """The value as Python writes it, and so with a decimal point in every language."""
    try:
        if isinstance(value, Fraction):
            return excerpt(value if value.denominator == 1 else f"{value} ≈ {float(value):.4g}")
        if isinstance(value, float):
            return f"{value:.10g}"
        return excerpt(reprlib.repr(value), _LONGEST).replace("`", "'")
    except (OverflowError, ValueError):
        # Python refuses to write out a number with thousands of digits.
        return "…"
