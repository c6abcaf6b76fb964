"""Numbers and chances as people type them: `0,72`, `72 %`, `36/50`, `36 av 50`."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from busstur.errors import InputError, excerpt

MAX_LETTERS = 40
_DECIMAL = r"[0-9]+[.,]?[0-9]*|[.,][0-9]+"
_THOUSANDS = re.compile(r"(?<=[0-9]) (?=[0-9]{3}\b)")
_TYPED = re.compile(
    rf"(?:[=≈~]|ca\.?)? ?(?P<sign>[-+−]?)(?P<top>{_DECIMAL}) ?"
    r"(?:(?P<percent>%|per ?cent|pro[cs]ent)"
    r"|(?:[/⁄÷:]|(?:ut)?av|(?:out )?of) ?(?P<bottom>[0-9]+))?"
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
    return _read(text)[0]


def read_chance(text: str) -> Typed:
    """A number from 0 to 1. A plain number above 1 is taken as a percentage."""
    typed, plain = _read(text)
    if plain and typed.value > 1:
        typed = Typed(typed.value / 100, typed.step / 100)
    if not 0 <= typed.value <= 1:
        raise InputError("A chance must be from 0 to 1.")
    return typed


def _read(text: str) -> tuple[Typed, bool]:
    """The number, and whether it was neither a fraction nor a percentage."""
    tidy = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    tidy = _THOUSANDS.sub("", tidy)
    found = _TYPED.fullmatch(tidy) if len(tidy) <= MAX_LETTERS else None
    if not found or int(found["bottom"] or 1) == 0:
        raise InputError(
            "“{typed}” is not a number. Type it like 3/4, 0.75 or 75%.", typed=excerpt(text)
        )
    whole, _, decimals = found["top"].replace(",", ".").partition(".")
    step = Fraction(1, 10 ** len(decimals) * (100 if found["percent"] else 1))
    value = int(whole + decimals) * step * (-1 if found["sign"] in ("-", "−") else 1)
    if found["bottom"]:
        return Typed(value / int(found["bottom"]), Fraction(0)), False
    return Typed(value, step), not found["percent"]
