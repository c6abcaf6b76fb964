"""Reading typed counts and chances, and scoring an estimate."""

import re
from fractions import Fraction

from busstur import numbers
from busstur.errors import InputError, excerpt

CLOSE_ENOUGH = Fraction(5, 100)
_LONGEST = 40
_OUT_OF = r"(?:/|⁄|÷|out of|of|av|utav)"
_COUNT = re.compile(rf"([0-9]+)(?:[.,]0*)? ?(?:{_OUT_OF} ?[0-9]+ ?)?(?:cards?|kort|st|stk)?\.?")


def read_chance(typed: str) -> Fraction:
    """`0,72`, `0.72`, `72 %`, `72` or `36/50`."""
    return numbers.read_chance(typed).value


def read_count(typed: str) -> int:
    found = _COUNT.fullmatch(_tidy(typed))
    if not found:
        raise InputError("Answer with a whole number, not “{typed}”.", typed=excerpt(typed))
    return int(found[1])


def brier(said: Fraction, true: Fraction) -> Fraction:
    """The Brier score, averaged over the cards that can come. The true chance scores lowest."""
    return true * (1 - said) ** 2 + (1 - true) * said**2


def _tidy(typed: str) -> str:
    return " ".join(typed.lower().split()) if len(typed) <= _LONGEST else ""
