"""Reads a number, a chance or a count."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from busstur.base.errors import InputError, excerpt, translator_for
from busstur.base.i18n import mark
from busstur.numbers.arithmetic import work_out
from busstur.numbers.tokens import NoNumberError, Number, Token, ambiguous, tokens

MAX_LETTERS = 100
# A calculation with rounded numbers in it is trusted to this share of its result.
_CARRIED_ERROR = Fraction(1, 100)
# Digits this far out come from a computer's floats, which are trusted a little less far.
_FLOAT_DIGIT, _FLOAT_ERROR = Fraction(1, 10**13), Fraction(1, 10**11)
_EVEN_ODDS = re.compile(
    r"\s*(50|fifty|femtio?)\s?%?\s?[-–−/: ]\s?\1\s?%?(?:\s?[^\W\d]*)\.?\s*", re.I
)


@dataclass(frozen=True)
class Typed:
    value: Fraction
    # What the last digit is worth. It is 0 for a fraction, which is never rounded.
    step: Fraction = Fraction(0)
    # The 50 of "36/50" or "36 of 50", as it was typed.
    out_of: Fraction | None = None
    # The 36 of "36 of 50", which may be meant as a count. That of "36/50" is not.
    counted: Fraction | None = None
    is_percent: bool = False
    # Whether it is one number in digits, and no fraction or calculation.
    is_plain: bool = False
    # Whether it has ± in front, and so also stands for its negative.
    is_either_way: bool = False
    # The words after it.
    unit: str = ""

    def equals(self, exact: Fraction) -> bool:
        """Whether this equals the value exactly, or as nearly as Python's floats do."""
        is_float = 0 < self.step < abs(self.value) * _FLOAT_DIGIT
        return abs(self.value - exact) <= (abs(exact) or 1) * _FLOAT_ERROR * is_float

    def times(self, factor: Fraction | int) -> "Typed":
        return replace(self, value=self.value * factor, step=self.step * factor)

    def rounds_from(self, exact: Fraction) -> bool:
        """Whether this is `exact`, rounded to the digits that were typed."""
        return abs(self.value - exact) <= self.step / 2 or self.equals(exact)

    def may_be(self, exact: Fraction) -> bool:
        """Whether this is `exact`, rounded or cut off as from a calculator's display."""
        cut_off = 0 < abs(exact) - abs(self.value) < self.step and self.value * exact > 0
        return cut_off or self.rounds_from(exact)


def read_number(text: str, lang: str = "en") -> Typed:
    """Read a number or a calculation. `lang` says whether 1,492 has thousands or decimals.

    >>> read_number("1 - 28/51").value, read_number("1,492", lang="nb").value
    (Fraction(23, 51), Fraction(373, 250))
    """
    unreadable = NoNumberError(
        mark("“{typed}” is not a number. Type it like 3/4, 0.75 or 75%."), typed=excerpt(text)
    )
    return _read(text, lang, _as_number, unreadable)


def read_chance(text: str, lang: str = "en") -> Typed:
    """Read a number from 0 to 1. A plain number above 1 is taken as a percentage.

    >>> read_chance("72").value, read_chance("1 in 13").value
    (Fraction(18, 25), Fraction(1, 13))
    """
    if is_even_odds(text):
        return Typed(Fraction(1, 2))
    unreadable = NoNumberError(
        mark("“{typed}” is not a chance. Write it like 72%, 0.72 or 36/50."), typed=excerpt(text)
    )
    typed = _read(text, lang, _as_chance, unreadable)
    if typed.value == typed.step == 1:
        raise InputError("“1” can mean 1% or 100%. Add the percent sign.")
    if not 0 <= typed.value <= 1:
        raise InputError("A chance is from 0% to 100%, and “{typed}” is not.", typed=excerpt(text))
    return typed


def read_count(text: str, lang: str = "en") -> int:
    """Read a whole number of things: `28`, `7 · 4`, or `28 of 51`.

    >>> read_count("28 of 51")
    28
    """
    unreadable = NoNumberError(
        mark("Answer with a whole number, not “{typed}”."), typed=excerpt(text)
    )
    typed = _read(text, lang, _as_number, unreadable)
    count = typed.value * typed.out_of if typed.out_of and typed.value <= 1 else typed.value
    if count < 0 or not replace(typed, value=count).equals(Fraction(round(count))):
        raise unreadable
    return round(count)


def is_even_odds(text: str) -> bool:
    """Whether it is “50/50” or “50-50”, which as a calculation would be 1 or 0."""
    return len(text) <= MAX_LETTERS and bool(_EVEN_ODDS.fullmatch(text))


def _read(
    text: str, lang: str, read_side: Callable[[Sequence[Token]], Typed], unreadable: InputError
) -> Typed:
    """The most exact side of the equals signs, if the others agree with it."""
    language = translator_for(lang).language
    if len(text.strip()) > MAX_LETTERS:
        raise InputError("Too long for a number: the limit is {n} letters.", n=MAX_LETTERS)
    try:
        read, unit = tokens(text, language)
        parts = groupby(read, lambda token: token in ("=", "≡"))
        sides = [read_side(list(side)) for is_equals, side in parts if not is_equals]
        best = min(sides, key=lambda side: side.step)
    except InputError:
        raise
    except OverflowError:
        raise InputError(
            "“{typed}” has too many digits to work out.", typed=excerpt(text)
        ) from None
    except (ValueError, ZeroDivisionError):
        raise unreadable from None
    if not all(side.may_be(best.value) for side in sides):
        if "≡" in read:
            raise InputError(
                "The brackets in “{typed}” hold another number. To multiply, put * before them.",
                typed=excerpt(text),
            )
        raise InputError(
            "The two sides of the equals sign differ in “{typed}”.", typed=excerpt(text)
        )
    return replace(best, unit=" ".join(unit))


def _as_number(side: Sequence[Token]) -> Typed:
    match side:
        case ["±", *rest]:
            return replace(_as_number(rest), is_either_way=True)
        case [Number(_, step, is_percent)] | ["+" | "-", Number(_, step, is_percent)]:
            return Typed(work_out(side), step, is_percent=is_percent, is_plain=bool(step))
        case [Number(top, _, False), "/" | ":", Number(bottom, _, True)]:
            above, below = f"{float(top):g}", f"{float(100 * bottom):g}"
            raise ambiguous(f"{above}/{below}%", f"{above}%/{below}", f"{above}/({below}%)")
        case [Number(top, _, False), "of", Number(bottom, _, False)]:
            return Typed(top / bottom, out_of=bottom, counted=top)
        case [Number(top, 1), "/" | ":", Number(bottom, 1)]:
            return Typed(top / bottom, out_of=bottom)
    value = work_out(side)
    numbers = [token for token in side if isinstance(token, Number)]
    if any(0 < number.step < 1 and number.value != 1 for number in numbers):
        return Typed(value, abs(value) * _CARRIED_ERROR)
    # A root is cut off, so √2 · √2 is only as near to 2 as a float would be.
    return Typed(value, abs(value) * _FLOAT_DIGIT / 10 * ("√" in side))


def _as_chance(side: Sequence[Token]) -> Typed:
    """Read tokens as a chance. A percentage may lack its sign: `72`, or `36/50 · 100`."""
    typed = _as_number(side)
    match side:
        case [Number(value, _, False)] | ["±", Number(value, _, False)] if value > 1:
            return typed.times(Fraction(1, 100))
        case [*_, "*", Number(100, _, False)]:
            return typed.times(Fraction(1, 100))
    return typed
