"""Cuts typed text into numbers and signs, and sets the unit aside."""

import re
from fractions import Fraction
from math import comb, perm
from typing import NamedTuple

from busstur.base.errors import InputError, excerpt
from busstur.base.i18n import Language, mark
from busstur.base.languages import ANY, CONVENTIONS
from busstur.numbers.spelling import plainly

MOST_TO_CHOOSE_FROM = 1000
_LARGEST_EXPONENT = 300

# No other word may stand before a number, since it could be "not", "minus" or "over".
_FILLER = re.compile(f"{ANY.about}|{ANY.filler}")
# Any word after a number is its unit, unless it does something to the number. A lone letter may
# be an unknown, or the k of thousands.
_NO_UNIT = re.compile(f"[^σ]|{ANY.not_a_unit}")
# Nor is the end of "one in three" a unit.
_OUT_OF_WORDS = re.compile(rf"\b{ANY.out_of} {ANY.several}\b")
_TOKEN = re.compile(
    rf"""
    (?P<counting>[cp])\ ?\(\ ?(?P<among>\d+)\ ?[,;]\ ?(?P<chosen>\d+)\ ?\)
    | (?P<upper>\d+)\ {ANY.over}\ (?P<lower>\d+)(?![.,]?\d|\ \d)
    | (?: (?<![/⁄]) (?P<whole>\d+) \ (?P<part>\d{{1,3}}[/⁄]\d{{1,3}}) (?![.,]?\d|\ \d)
        | (?P<glyph>\d+⁄\d+)
        | (?P<digits>(?:[1-9]\d{{0,2}}(?:\ \d{{3}})+(?!\d)|\d+|(?=[.,]\d))(?:[.,]\d+)*)
          (?:e(?P<exponent>[-+]?\d+))?
      ) (?P<percent>\ ?%)?
    | (?P<of>{ANY.out_of}(?![^\W\d])(?=[^=≡]*\d))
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


# A sign is one of `+-±*/:^√!()=≡`, or `of` as in "1 of 13". Any other text is a fault.
Token = Number | str


def tokens(text: str, language: Language) -> tuple[list[Token], list[str]]:
    """The text's numbers and signs, and apart from them the words of its unit."""
    read: list[Token] = []
    unit: list[str] = []
    for found in _TOKEN.finditer(plainly(text)):
        word = found["word"]
        if found["among"]:
            read.append(_selections(found["counting"], int(found["among"]), int(found["chosen"])))
        elif found["upper"]:
            read += _over(int(found["upper"]), int(found["lower"]), language)
        elif found["whole"] or found["glyph"] or found["digits"]:
            value, step, _ = _number(found, language)
            scale = _power_of_ten(int(found["exponent"] or 0) - 2 * bool(found["percent"]))
            read.append(Number(value * scale, step * scale, bool(found["percent"])))
        elif word and read and ends_a_number(read[-1]):
            unit.append(word)
        elif not (word and _FILLER.fullmatch(word)):
            read.append("of" if found["of"] else found[0])
    changing = [each for each in unit if each != "i" and _NO_UNIT.fullmatch(each)]
    if changing := changing or _OUT_OF_WORDS.findall(" ".join(unit)):
        raise NoNumberError(
            mark(
                "“{typed}” is not a number, since “{word}” could change it. Use digits and signs."
            ),
            typed=excerpt(text),
            word=changing[0],
        )
    return read, unit


def ends_a_number(token: Token) -> bool:
    return isinstance(token, Number) or token in (")", "!")


class NoNumberError(InputError):
    """The text is no number at all. A number with two readings raises another error."""


def ambiguous(typed: str, one: str, other: str) -> InputError:
    return InputError(
        "“{typed}” can mean {one} or {other}. Type it in one of those ways.",
        typed=excerpt(typed),
        one=one,
        other=other,
    )


def _over(upper: int, lower: int, language: Language) -> list[Token]:
    """Read “n over k”: a fraction in English, and C(n, k) in Norwegian and Swedish."""
    if CONVENTIONS[language].over_is_choose and upper >= lower:
        return [_selections("c", upper, lower)]
    return [Number(Fraction(upper), Fraction(1)), "/", Number(Fraction(lower), Fraction(1))]


def _power_of_ten(exponent: int) -> Fraction:
    if abs(exponent) > _LARGEST_EXPONENT:
        raise OverflowError
    return Fraction(10) ** exponent


def _number(found: re.Match[str], language: Language) -> Number:
    if found["digits"]:
        is_small = bool(found["percent"] or found["exponent"])
        return _decimal(found["digits"], language, is_small=is_small)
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


def _decimal(digits: str, language: Language, *, is_small: bool) -> Number:
    """Read digits. A comma or a point is a decimal sign, except where it can group thousands."""
    decimal_mark = CONVENTIONS[language].decimal_mark
    for sign, grouped in _GROUPED.items():
        if not grouped.fullmatch(digits):
            continue
        is_alone = len(re.findall("[.,]", digits)) == 1
        if not is_alone or (sign, decimal_mark) == (",", "."):
            digits = digits.replace(sign, "")
        elif (sign, decimal_mark) == (".", ",") and not is_small:
            raise ambiguous(digits, digits.replace(".", ","), digits.replace(".", ""))
        break
    plain = digits.replace(" ", "").replace(",", ".")
    return Number(Fraction(plain), Fraction(1, 10 ** len(plain.partition(".")[2])))


def _selections(letter: str, among: int, chosen: int) -> Number:
    if max(among, chosen) > MOST_TO_CHOOSE_FROM:
        raise OverflowError
    return Number(Fraction((comb if letter == "c" else perm)(among, chosen)))
