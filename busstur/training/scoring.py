"""Reading typed counts and chances, and scoring an estimate."""

import re
from fractions import Fraction

from busstur.errors import InputError, excerpt

CLOSE_ENOUGH = Fraction(5, 100)
_LONGEST = 40
_NUMBER = r"([0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)"
_OUT_OF = r"(?:/|⁄|÷|out of|of|av|utav)"
_CHANCE = re.compile(rf"{_NUMBER} ?(?:(%|per ?cent|prosent|procent)|{_OUT_OF} ?{_NUMBER})?")
_COUNT = re.compile(rf"([0-9]+)(?:[.,]0*)? ?(?:{_OUT_OF} ?[0-9]+ ?)?(?:cards?|kort|st|stk)?\.?")


def read_chance(typed: str) -> Fraction:
    """`0,72`, `0.72`, `72 %`, `72` or `36/50`."""
    found = _CHANCE.fullmatch(_tidy(typed))
    if not found:
        raise InputError(
            "“{typed}” is not a chance. Write it like 72%, 0.72 or 36/50.", typed=excerpt(typed)
        )
    number, percent, whole = found.groups()
    if number == "1" and not (percent or whole):
        raise InputError("“1” can mean 1% or 100%. Add the percent sign.")
    value = _fraction(number)
    out_of = _fraction(whole) if whole else 100 if percent or value > 1 else 1
    if not out_of or value > out_of:
        raise InputError("A chance is from 0% to 100%, and “{typed}” is not.", typed=excerpt(typed))
    return value / out_of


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


def _fraction(number: str) -> Fraction:
    return Fraction(number.replace(",", "."))
