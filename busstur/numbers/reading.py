"""Reads a number, a chance or a count."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from busstur.errors import InputError, excerpt, translator_for
from busstur.numbers.arithmetic import work_out
from busstur.numbers.tokens import Number, Token, ambiguous, tokens

MAX_LETTERS = 100
# A calculation with rounded numbers in it is trusted to this share of its result.
_CARRIED_ERROR = Fraction(1, 100)


@dataclass(frozen=True)
class Typed:
    value: Fraction
    # What the last digit is worth. It is 0 for a fraction, which is never rounded.
    step: Fraction = Fraction(0)
    # The 50 of "36/50" or "36 of 50", as it was typed.
    out_of: Fraction | None = None

    def rounds_from(self, exact: Fraction) -> bool:
        """Whether this is `exact`, rounded to the digits that were typed."""
        return abs(self.value - exact) <= self.step / 2

    def may_be(self, exact: Fraction) -> bool:
        """Whether this is `exact`, rounded or cut off as from a calculator's display."""
        cut_off = 0 < abs(exact) - abs(self.value) < self.step and self.value * exact > 0
        return cut_off or self.rounds_from(exact)


def read_number(text: str, lang: str = "en") -> Typed:
    """A number or a calculation. `lang` says whether 1,492 has thousands or decimals."""
    unreadable = InputError(
        "“{typed}” is not a number. Type it like 3/4, 0.75 or 75%.", typed=excerpt(text)
    )
    return _read(text, lang, _as_number, unreadable)


def read_chance(text: str, lang: str = "en") -> Typed:
    """A number from 0 to 1. A plain number above 1 is taken as a percentage."""
    unreadable = InputError(
        "“{typed}” is not a chance. Write it like 72%, 0.72 or 36/50.", typed=excerpt(text)
    )
    typed = _read(text, lang, _as_chance, unreadable)
    if typed.value == typed.step == 1:
        raise InputError("“1” can mean 1% or 100%. Add the percent sign.")
    if not 0 <= typed.value <= 1:
        raise InputError("A chance is from 0% to 100%, and “{typed}” is not.", typed=excerpt(text))
    return typed


def read_count(text: str, lang: str = "en") -> int:
    """A whole number of things: `28`, `7 · 4`, or `28 of 51`."""
    unreadable = InputError("Answer with a whole number, not “{typed}”.", typed=excerpt(text))
    typed = _read(text, lang, _as_number, unreadable)
    count = typed.value * typed.out_of if typed.out_of and typed.value <= 1 else typed.value
    if count < 0 or count.denominator > 1:
        raise unreadable
    return int(count)


def _read(
    text: str, lang: str, read_side: Callable[[Sequence[Token]], Typed], unreadable: InputError
) -> Typed:
    """The most exact side of the equals signs, if the others agree with it."""
    language = translator_for(lang).language
    if len(text.strip()) > MAX_LETTERS:
        raise InputError("Too long for a number: the limit is {n} letters.", n=MAX_LETTERS)
    try:
        parts = groupby(tokens(text, language), lambda token: token == "=")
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
        raise InputError(
            "The two sides of the equals sign differ in “{typed}”.", typed=excerpt(text)
        )
    return best


def _as_number(side: Sequence[Token]) -> Typed:
    match side:
        case [Number(_, step)] | ["+" | "-", Number(_, step)]:
            return Typed(work_out(side), step)
        case [Number(top, _, False), "/" | ":", Number(bottom, _, True)]:
            above, below = f"{float(top):g}", f"{float(100 * bottom):g}"
            raise ambiguous(f"{above}/{below}%", f"{above}%/{below}", f"{above}/({below}%)")
        case [Number(top, _, False), "of", Number(bottom, _, False)]:
            return Typed(top / bottom, out_of=bottom)
        case [Number(top, 1), "/" | ":", Number(bottom, 1)]:
            return Typed(top / bottom, out_of=bottom)
    value = work_out(side)
    numbers = [token for token in side if isinstance(token, Number)]
    is_rounded = any(0 < number.step < 1 and number.value != 1 for number in numbers)
    return Typed(value, abs(value) * _CARRIED_ERROR * is_rounded)


def _as_chance(side: Sequence[Token]) -> Typed:
    """A percentage may lack its sign: `72`, or `36/50 · 100`."""
    typed = _as_number(side)
    match side:
        case [Number(value, _, False)] if value > 1:
            return Typed(typed.value / 100, typed.step / 100)
        case [*_, "*", Number(100, _, False)]:
            return Typed(typed.value / 100, typed.step / 100)
    return typed
