"""The translator: whole sentences with named fields, and numbers in the reader's format."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Literal

Language = Literal["nb", "sv", "en"]
LANGUAGES: dict[Language, str] = {"nb": "Norsk", "sv": "Svenska", "en": "English"}
CATALOGUES = Path(__file__).parents[1] / "locale"
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)
_SURE_DIGITS = 14
_BY_CODE: dict[str, Language] = {"nb": "nb", "no": "nb", "nn": "nb", "sv": "sv", "en": "en"}


def mark(text: str) -> str:
    """Mark a sentence for the catalogues, to be translated where it is shown."""
    return text


def pick_language(wishes: Iterable[str]) -> Language | None:
    """The first language that we speak among tags such as `nb-NO` and `sv_SE.UTF-8`."""
    codes = (re.split(r"[-_.]", wish.strip().lower())[0] for wish in wishes)
    return next((_BY_CODE[code] for code in codes if code in _BY_CODE), None)


@cache
def catalogue(language: Language) -> dict[object, str]:
    if language == "en":
        return {}
    # Packed for the browser, where reading the .po files would take a second.
    if (packed := CATALOGUES / f"{language}.json").exists():
        return dict(json.loads(packed.read_bytes()))
    from babel.messages.pofile import read_po

    sentences: dict[object, str] = {}
    for path in sorted((CATALOGUES / language).glob("*.po")):
        with path.open("rb") as file:
            messages = [message for message in read_po(file) if message.id and message.string]
        for message in messages:
            if isinstance(message.string, str):
                sentences[message.id] = message.string
            else:
                sentences.update(zip(message.id, message.string or (), strict=True))
    return sentences


@dataclass(frozen=True)
class Translator:
    """Says things in one language. By convention it is called `t`."""

    language: Language = "en"

    def __call__(self, text: str, /, **fields: object) -> str:
        """Translate a sentence. A field that is a function is called with this translator."""
        filled = {name: f(self) if callable(f) else f for name, f in fields.items()}
        return catalogue(self.language).get(text, text).format(**filled)

    def plural(self, one: str, many: str, n: int, /, **fields: object) -> str:
        """Translate a sentence about `{n}` things. All three languages single out only 1."""
        return self(one if n == 1 else many, n=self.number(n), **fields)

    def number(self, value: float | Fraction, decimals: int = 0) -> str:
        from babel.numbers import format_decimal

        # Halves round up, as at school; `or 0` drops the sign of a value that rounds to zero.
        rounded = Decimal(str(float(value))).quantize(Decimal(10) ** -decimals, context=_ROUNDING)
        return format_decimal(rounded or 0, _pattern(decimals), self.language)

    def percent(self, share: float | Fraction, decimals: int = 0) -> str:
        """Only what is certain shows as 0% or 100%: anything else gets the decimals to differ."""
        # A float's last digits are noise, which must not make 1 look like less.
        percent = 100 * round(Fraction(float(share)), _SURE_DIGITS)
        while 0 < min(percent, 100 - percent) <= Fraction(1, 2 * 10**decimals):
            decimals += 1
        sign = "%" if self.language == "en" else "\N{NO-BREAK SPACE}%"
        return self.number(percent, decimals) + sign

    def all_of(self, items: Iterable[str]) -> str:
        from babel.lists import format_list

        return format_list(list(items), "standard", self._list_locale)

    def any_of(self, items: Iterable[str]) -> str:
        from babel.lists import format_list

        return format_list(list(items), "or", self._list_locale)

    @property
    def _list_locale(self) -> str:
        return "en_GB" if self.language == "en" else self.language


def _pattern(decimals: int) -> str:
    return "#,##0" + ("." + "0" * decimals if decimals else "")


ENGLISH = Translator()
