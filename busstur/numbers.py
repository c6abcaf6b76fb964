"""Numbers and chances as people type them: `0,72`, `72 %`, `36/50`, `36 av 50`."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from busstur.errors import InputError, excerpt

MAX_LETTERS = 40
_DECIMAL = r"[0-9]+\.?[0-9]*|\.[0-9]+"
_THOUSANDS = re.compile(r"(?<=[0-9]) (?=[0-9]{3}\b)")
_TYPED = re.compile(
    rf"(?:[=≈~]|ca\.?)? ?(?P<sign>[-+−]?)(?P<top>{_DECIMAL}) ?"
    r"(?:(?P<percent>%|per ?cent|pro[cs]ent)"
    rf"|(?:[/⁄÷:]|(?:ut)?av|(?:out )?of) ?(?P<bottom>{_DECIMAL}))?"
)


@dataclass(frozen=True)
class Typed:
    """`step` is what the last digit is worth. It is 0 for a fraction, which is never rounded."""

    value: Fraction
    step: Fraction

    def rounds_from(self, exact: Fraction) -> bool:
        """Whether this is `exact`, rounded to the digits that were typed."""
        return abs(self.value - exact) <= self.step / 2


def read_number(text: str) -> Typed:
    """A whole number, a decimal with a comma or a point, a fraction or a percentage."""
    found = _match(text)
    if found is None:
        raise InputError(
            "“{typed}” is not a number. Type it like 3/4, 0.75 or 75%.", typed=excerpt(text)
        )
    return _typed(found)


def read_chance(text: str) -> Typed:
    """A number from 0 to 1. A plain number above 1 is taken as a percentage."""
    found = _match(text)
    if found is None:
        raise InputError(
            "“{typed}” is not a chance. Write it like 72%, 0.72 or 36/50.", typed=excerpt(text)
        )
    typed, plain = _typed(found), not (found["percent"] or found["bottom"])
    if plain and typed.value == typed.step == 1:
        raise InputError("“1” can mean 1% or 100%. Add the percent sign.")
    if plain and typed.value > 1:
        typed = Typed(typed.value / 100, typed.step / 100)
    if not 0 <= typed.value <= 1:
        raise InputError("A chance is from 0% to 100%, and “{typed}” is not.", typed=excerpt(text))
    return typed


def _match(text: str) -> re.Match[str] | None:
    tidy = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    tidy = _THOUSANDS.sub("", tidy).replace(",", ".")
    found = _TYPED.fullmatch(tidy) if len(tidy) <= MAX_LETTERS else None
    return found if found and Fraction(found["bottom"] or 1) else None


def _typed(found: re.Match[str]) -> Typed:
    value = Fraction(found["top"]) * (-1 if found["sign"] in ("-", "−") else 1)
    if found["bottom"]:
        return Typed(value / Fraction(found["bottom"]), Fraction(0))
    unit = Fraction(1, 100 if found["percent"] else 1)
    decimals = found["top"].partition(".")[2]
    return Typed(value * unit, unit / 10 ** len(decimals))
