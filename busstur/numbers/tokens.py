"""Cuts typed text into numbers and signs, and drops the units."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from math import comb, perm
from typing import NamedTuple

from busstur.errors import InputError, excerpt
from busstur.i18n import Language

MOST_TO_CHOOSE_FROM = 1000

# Any other word is refused, since it could change the number, as "thousand" or "thirds" does.
_UNITS = (
    "kr kroner kronor krone krona nok sek st stk stykker stycken "
    "card cards kort kortene korten square squares rute ruter ruta rutor "
    "attempt attempts try tries trial trials forsøk försök time times gang ganger gång gånger "
    "penalty penalties point points straff straffer straffepoeng straffpoäng poeng poäng "
    "round rounds runde runder omgång omgångar second seconds sekund sekunder "
    "draw draws trekning trekninger dragning dragningar hand hands hender händer "
    "outcome outcomes utfall way ways måter sätt red røde röda different ulike forskjellige olika "
    "standardavvik standardavvikelser pupils elever groups grupper rows rekker rader "
    "lists lister listor chance sjanse chans"
)
_FILLERS = "about approx around roughly ca cirka omtrent omkring rundt ungefär runt the de every"
_IGNORED = frozenset(f"{_UNITS} {_FILLERS}".split())
_SIGNS = str.maketrans("−–—‐·⋅∙•×÷∕≈~[]", "----*****:/==()")
_SPELLINGS = {
    # The answer's name: P(X = 3), E(X), μ or p-value.
    r"^(?:p ?\([^=]*\)|(?:p|e|sd|var) ?\([^()]*\)|[a-zμσ]|se|p̂|p-(?:value|verdi|värde)) ?=": "",
    r"^(?:answer|svar) ?[:=]|(?<=\d)[,:]-$|\.+$": "",
    r"\*\*": "^",
    # As on calculators: 1.98e-3, 52C5, 52 nPr 5 and nCr(52, 5).
    r"(?<=\d)e-(?=\d)": "*10^-",
    r"(?<![\d.,])(\d+) ?n?([cp])r? ?(\d+)": r"\2(\1,\3)",
    r"\bn([cp])r\b": r"\1",
    r"(?<=[\d)%]) ?x|(?<=\)) ?(?=\()": "*",
    # With spaces around it, a slash divides whole fractions: 1/4 / 1/2.
    r" / ": ":",
    r"per ?cent|pro[cs]ent": "%",
    r"\b(?:one|[eé]n|ett)\b": "1",
}
_TOKEN = re.compile(
    r"""
    (?P<counting>[cp])\ ?\(\ ?(?P<among>\d+)\ ?[,;]\ ?(?P<chosen>\d+)\ ?\)
    | (?: (?<![/⁄]) (?P<whole>\d+) \ (?P<part>\d{1,3}[/⁄]\d{1,3}) (?![.,]?\d|\ \d)
        | (?P<glyph>\d+⁄\d+)
        | (?P<digits>(?:[1-9]\d{0,2}(?:\ \d{3})+(?!\d)|\d+|(?=[.,]\d))(?:[.,]\d+)*)
      ) (?P<percent>\ ?%)?
    | (?P<of>(?:out\ of|of|in|ut\ ?av|av|på|i)(?![^\W\d]))
    | (?P<word>[^\W\d]+)\.?
    | \S
    """,
    re.VERBOSE,
)
_GROUPED = {
    ",": re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?"),
    ".": re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?"),
}


class Number(NamedTuple):
    value: Fraction
    # What the last digit is worth, or 0 for a fraction.
    step: Fraction = Fraction(0)
    is_percent: bool = False


# A sign is one of `+-*/:^!()=`, or `of` as in "1 of 13". Any other text is a fault.
Token = Number | str


def tokens(text: str, language: Language) -> Iterator[Token]:
    for found in _TOKEN.finditer(_tidy(text)):
        if found["among"]:
            yield _selections(found["counting"], int(found["among"]), int(found["chosen"]))
        elif found["whole"] or found["glyph"] or found["digits"]:
            value, step, _ = _number(found, language)
            yield Number(value / 100, step / 100, True) if found["percent"] else Number(value, step)
        elif found["word"] not in _IGNORED:
            yield "of" if found["of"] else found[0]


def ambiguous(typed: str, one: str, other: str) -> InputError:
    return InputError(
        "“{typed}” can mean {one} or {other}. Type it in one of those ways.",
        typed=excerpt(typed),
        one=one,
        other=other,
    )


def _tidy(text: str) -> str:
    # Normalising alone would make 11/2 of 1½, and 23 of 2³.
    text = re.sub(r"[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+⁄", r" \g<0>", text)
    text = re.sub(r"[⁰¹²³⁴-⁹⁻]++(?!⁄)", r"^\g<0> ", text)
    letters = unicodedata.normalize("NFKC", text).lower().translate(_SIGNS)
    text = " ".join("".join(c for c in letters if unicodedata.category(c) != "Cf").split())
    for spelling, plain in _SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    return text


def _number(found: re.Match[str], language: Language) -> Number:
    if found["digits"]:
        return _decimal(found["digits"], language, is_percent=bool(found["percent"]))
    whole, part = found["whole"], (found["part"] or found["glyph"]).replace("⁄", "/")
    if not whole:
        return Number(Fraction(part))
    could_be_thousands = len(whole) <= 3 and part.index("/") == 3
    if Fraction(part) >= 1:
        if not could_be_thousands:
            raise ValueError(found[0])
        return Number(Fraction(whole + part))
    if could_be_thousands:
        raise ambiguous(found[0], whole + part, f"{whole} + {part}")
    return Number(int(whole) + Fraction(part))


def _decimal(digits: str, language: Language, *, is_percent: bool) -> Number:
    """A comma and a point are both decimal signs, except where they can group thousands."""
    for sign, grouped in _GROUPED.items():
        if not grouped.fullmatch(digits):
            continue
        is_alone = len(re.findall("[.,]", digits)) == 1
        if not is_alone or (sign, language) == (",", "en"):
            digits = digits.replace(sign, "")
        elif sign == "." and language != "en" and not is_percent:
            raise ambiguous(digits, digits.replace(".", ","), digits.replace(".", ""))
        break
    plain = digits.replace(" ", "").replace(",", ".")
    return Number(Fraction(plain), Fraction(1, 10 ** len(plain.partition(".")[2])))


def _selections(letter: str, among: int, chosen: int) -> Number:
    if max(among, chosen) > MOST_TO_CHOOSE_FROM:
        raise OverflowError
    return Number(Fraction((comb if letter == "c" else perm)(among, chosen)))
