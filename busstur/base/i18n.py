"""The translator: whole sentences with named fields, and numbers in the reader's format."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from busstur.base.languages import CONVENTIONS, Conventions, fallbacks

if TYPE_CHECKING:
    Language = str
else:
    # A stored record with another language is refused when it is read.
    Language = Literal[*CONVENTIONS]
LANGUAGES = {code: each.name for code, each in CONVENTIONS.items()}
CATALOGUES = Path(__file__).parents[1] / "locale"
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)
_SURE_DIGITS = 14
BY_TAG = {tag: code for code, each in CONVENTIONS.items() for tag in each.other_tags}
BY_TAG |= {code: code for code in CONVENTIONS}


def mark(text: str) -> str:
    """Mark a sentence for the catalogues, to be translated where it is shown."""
    return text


def pick_language(wishes: Iterable[str]) -> Language | None:
    """The first language that we speak among tags such as `nb-NO` and `sv_SE.UTF-8`."""
    codes = (re.split(r"[-_.]", wish.strip().lower())[0] for wish in wishes)
    return next((BY_TAG[code] for code in codes if code in BY_TAG), None)


def _forms(text: str | Iterable[str]) -> Iterable[str]:
    return [text] if isinstance(text, str) else text


def read_catalogues(paths: Iterable[Path]) -> dict[str, str]:
    """The translations in these .po files, by their English. A later file overrules an earlier."""
    sentences: dict[str, str] = {}
    for path in paths:
        from babel.messages.pofile import read_po

        with path.open("rb") as file:
            messages = [each for each in read_po(file) if each.id and not each.fuzzy]
        for message in messages:
            pairs = zip(_forms(message.id), _forms(message.string or ""), strict=False)
            sentences.update((english, said) for english, said in pairs if said)
    return sentences


def own_sentences(language: Language) -> dict[str, str]:
    """The app's sentences that are translated into this very language."""
    # Packed for the browser, where reading the .po files would take a second: each language is a
    # list in the order of the English one.
    if (packed := CATALOGUES / f"{language}.json").exists():
        english, own = (json.loads(path.read_bytes()) for path in (packed.with_stem("en"), packed))
        return {text: said for text, said in zip(english, own, strict=True) if said}
    return read_catalogues(sorted((CATALOGUES / language).glob("*.po")))


@cache
def catalogue(language: Language) -> dict[str, str]:
    if language == "en":
        return {}
    return catalogue(CONVENTIONS[language].fallback) | own_sentences(language)


def in_every_language(text: str) -> dict[Language, str]:
    """A sentence in each language that has its own words for it, for a reader who may have any."""
    said = {code: Translator(code)(text) for code in LANGUAGES}
    return {
        code: words
        for code, words in said.items()
        if words not in map(said.get, fallbacks(code)[1:])
    }


@dataclass(frozen=True)
class Translator:
    """Says things in one language. By convention it is called `t`."""

    language: Language = "en"

    @property
    def conventions(self) -> Conventions:
        return CONVENTIONS[self.language]

    def __call__(self, text: str, /, **fields: object) -> str:
        """Translate a sentence. A field that is a function is called with this translator."""
        filled = {name: f(self) if callable(f) else f for name, f in fields.items()}
        return catalogue(self.language).get(text, text).format(**filled)

    def plural(self, one: str, many: str, n: int, /, **fields: object) -> str:
        """Translate a sentence about `{n}` things. Only 1 takes the singular."""
        return self(one if n == 1 else many, n=self.number(n), **fields)

    def number(self, value: float | Fraction, decimals: int = 0) -> str:
        return _number(float(value), decimals, self.conventions.locale)

    def percent(self, share: float | Fraction, decimals: int = 0) -> str:
        """A share as a percentage, with enough decimals that only certainty shows as 0% or 100%."""
        return (
            _percent(float(share), decimals, self.conventions.locale)
            + self.conventions.percent_sign
        )

    def all_of(self, items: Iterable[str]) -> str:
        return _listed(tuple(items), "standard", self.conventions.locale)

    def any_of(self, items: Iterable[str]) -> str:
        return _listed(tuple(items), "or", self.conventions.locale)


@lru_cache(maxsize=1024)
def _number(value: float, decimals: int, locale: str) -> str:
    from babel.numbers import format_decimal

    # Halves round up, as at school; `or 0` drops the sign of a value that rounds to zero.
    rounded = Decimal(str(value)).quantize(Decimal(10) ** -decimals, context=_ROUNDING)
    return format_decimal(
        rounded or 0, "#,##0" + ("." + "0" * decimals if decimals else ""), locale
    )


@lru_cache(maxsize=512)
def _percent(share: float, decimals: int, locale: str) -> str:
    # A float's last digits are noise, which must not make 1 look like less.
    percent = 100 * round(Fraction(share), _SURE_DIGITS)
    while 0 < min(percent, 100 - percent) <= Fraction(1, 2 * 10**decimals):
        decimals += 1
    return _number(float(percent), decimals, locale)


@lru_cache(maxsize=64)
def _listed(items: tuple[str, ...], style: Literal["standard", "or"], locale: str) -> str:
    from babel.lists import format_list

    return format_list(items, style, locale)


ENGLISH = Translator()
