"""The one rule by which a typed number is marked, in lessons, topics, drills and own questions.

An answer is right if it is the key, in any form. A key that is a fraction may also be rounded to
two significant digits or more. A key with a margin takes anything within it.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, assert_never

from busstur.base.errors import InputError, excerpt, translator_for
from busstur.base.languages import ANY
from busstur.numbers.reading import Typed, is_even_odds, read_chance, read_count, read_number

# An answer is rounded too roughly if its last digit is worth more than this share of the key.
_ROUGHEST = Fraction(1, 10)
# From one in so many, a whole number is as fine as a rounded decimal.
_RARE = 100
_WITH_MARGIN = re.compile(r"(.*\d.*?)(?:±|\+/?[-−–])(.*\d.*)")
_BEFORE_THREE_DIGITS = re.compile(r"(?<=\d),(?=\d{3})")
_ROUNDED = re.compile(rf"\s*(?:[≈~]|(?:{ANY.about})(?![^\W\d]))", re.IGNORECASE)

# What is asked for. Of a teacher's question only the key tells: a "bare" 25 may be 25%.
Kind = Literal["chance", "count", "number", "percentage", "bare"]


@dataclass(frozen=True)
class Key:
    value: Fraction
    kind: Kind = "number"
    margin: Fraction = Fraction(0)
    may_be_rounded: bool = True
    unit: str = ""

    def read(self, text: str, lang: str) -> Typed:
        """Read an answer as the kind of number that this key is."""
        try:
            return self._read(text, lang)
        except InputError:
            # 3.125 has two readings where decimals take a comma, but it is what Python prints.
            with suppress(InputError):
                if self.accepts(typed := self._read(text, "en")):
                    return typed
            raise

    def _read(self, text: str, lang: str) -> Typed:
        if is_even_odds(text):
            # Unless it is meant as it stands: all 50 of 50 cards may win.
            with suppress(InputError):
                if (typed := read_number(text, lang)).equals(self.value):
                    return typed
            if self.kind != "count":
                return read_chance(text, lang)
        match self.kind:
            case "chance":
                return read_chance(text, lang)
            case "count":
                return Typed(Fraction(read_count(text, lang)))
            case "number" | "percentage" | "bare":
                return self._as_asked(read_number(text, lang))
            case _:
                assert_never(self.kind)

    def _as_asked(self, typed: Typed) -> Typed:
        if self.accepts(typed):
            return typed
        if typed.counted is not None and self.value.denominator == 1:
            return Typed(typed.counted, unit=typed.unit)
        if self.kind == "bare" and typed.is_percent:
            return typed.times(100)
        if self.kind == "percentage" and not typed.is_percent and abs(typed.value) > 1:
            return typed.times(Fraction(1, 100))
        return typed

    def accepts(self, typed: Typed) -> bool:
        if typed.equals(self.value) or abs(typed.value - self.value) <= self.margin:
            return True
        return (self._is_rounded_in(typed) and typed.may_be(self.value)) or self._is_one_in(typed)

    def verdict(self, text: str, lang: str) -> bool | None:
        """Whether the answer is right. None if it is no number, or has another unit."""
        with suppress(InputError):
            typed = self.read(text, lang)
            shorter, longer = sorted([self.unit, typed.unit], key=len)
            # "kr" is "kroner".
            if longer.startswith(shorter):
                return self.accepts(typed)
        return None

    def is_rightly_rounded(self, typed: Typed) -> bool:
        return self._is_rounded_in(typed) and typed.rounds_from(self.value)

    def is_fine(self, typed: Typed) -> bool:
        """Whether the answer has enough digits to be compared with this key."""
        return typed.step <= abs(self.value) * _ROUGHEST

    def _is_rounded_in(self, typed: Typed) -> bool:
        return self.may_be_rounded and self.value.denominator > 1 and self.is_fine(typed)

    def _is_one_in(self, typed: Typed) -> bool:
        """Whether the answer is a small chance rounded to the form “1 in 505”."""
        among = typed.out_of or 0
        if not self.may_be_rounded or among < _RARE or typed.value * among != 1 or self.value <= 0:
            return False
        return abs(1 / self.value - among) <= Fraction(1, 2)


def rewritten(key: str, written_in: str, read_in: str) -> str:
    """A key that means the same in another language, where 1,250 or 1.250 would not."""
    try:
        meant = read_key(key, written_in)
    except InputError:
        return key
    with suppress(InputError):
        if read_key(key, read_in) == meant:
            return key
    if translator_for(written_in).conventions.decimal_mark == ".":
        return re.sub(r"(?<=\d)\.(?=\d)", ",", _BEFORE_THREE_DIGITS.sub("", key))
    return _BEFORE_THREE_DIGITS.sub(".", key)


def read_key(text: str, lang: str = "en") -> Key:
    """Read a key as a teacher writes it: `0,2`, `25 %`, `1/13`, `0,33 ± 0,01` or `ca. 0,33`.

    >>> key = read_key("0.33 ± 0.01")
    >>> key.verdict("1/3", "en"), key.verdict("0.3", "en")
    (True, False)
    """
    with_margin = _WITH_MARGIN.fullmatch(text)
    typed, margin = read_number(with_margin[1] if with_margin else text, lang), Fraction(0)
    unit = typed.unit
    if with_margin:
        allowed = read_number(with_margin[2], lang)
        if allowed.is_percent != typed.is_percent:
            raise InputError(
                "Write both numbers in “{typed}” with a percent sign, or neither.",
                typed=excerpt(text),
            )
        margin, unit = abs(allowed.value), unit or allowed.unit
    elif typed.is_plain and _ROUNDED.match(text):
        margin = typed.step / 2
    kind: Kind = "bare" if typed.value > 1 and not unit else "number"
    may_be_rounded = not (typed.is_plain or with_margin)
    return Key(
        typed.value, "percentage" if typed.is_percent else kind, margin, may_be_rounded, unit
    )
