"""Brings the many ways of writing a calculation down to one, before it is cut into tokens."""

import re
import unicodedata

from busstur.base.languages import ANY

_SIGNS = str.maketrans("−–—‐·⋅∙•×÷∕≈~[]", "----*****:/==()")
_SPELLINGS = {
    # The answer's name: P(X = 3), E(X), μ, p-value or “Answer:”.
    r"^(?:(?:p ?\([^=]*\)|p ?\([^()]*\)|(?:[^\W\d]|[ ()\u0302\u0304-])+) ?[=:] ?)+": "",
    rf"^(?:[^\W\d]+ )+{ANY.equals} ": "",
    r"(?<=\d)[,:]-$|[.,]+$": "",
    # As Python writes them: 2**3, math.sqrt(9), np.float64(0.5), Fraction(1, 13) and 1_000.
    rf"\*\*|{ANY.to_the_power}": "^",
    rf" {ANY.squared}\b": "^2",
    r"\b(?:math|np|numpy|fractions)\.|(?<=\d)_(?=\d{3})": "",
    r"\b(?:float|int)(?:32|64)?\(([^()]*)\)": r"\1",
    r"^fraction\((-?\d+), ?(\d+)\)$": r"\1/\2",
    r"\bfraction\((-?\d+), ?(\d+)\)": r"(\1/\2)",
    r"\bfactorial(\([^()]*\))": r"\1!",
    rf"\bsqrt|\b{ANY.root_of}": "√",
    # As on calculators and in books: 1,2·10^-4, 52C5, 52 nPr 5, nCr(52, 5) and 13 choose 2.
    r"(?<![^=])( ?[-+]?[\d.,]+) ?[*x] ?10\^(\()?([-+]?\d+)(?(2)\))(?= ?(?:$|[=%]))": r"\1e\3",
    rf"(?<=\d) ?{ANY.choose} ?(?=\d)": "c",
    r"(?<![\d.,])(\d+) ?n?([cp])r? ?(\d+)": r"\2(\1,\3)",
    r"\bn([cp])r\b|\b(c)omb\b|\b(p)erm\b": r"\1\2\3",
    r"(?<=[\d)%]) ?x(?![^\W\d])": "*",
    # With spaces around it, a slash divides whole fractions: 1/4 / 1/2.
    r" / ": ":",
    rf"{ANY.percent}\b": "%",
    r"^(?:\+/?-|±) ?": "±",
    rf"\b{ANY.one}\b": "1",
    # A last bracket may say the number again: 12/52 (0.23), or 1 − (15/16)³ (≈ 17.6%).
    r"^([^()]*[\w%.]) \((?!\1\))([^()]+)\)$": r"\1≡\2",
    r"^([^%]*[\w)]) ?\(([^()]*[%=][^()]*)\)$": r"\1≡\2",
}


def plainly(text: str) -> str:
    """The text in lower case and one spelling, with `≡` before a number that is said again."""
    # Normalising alone would make 11/2 of 1½, and 23 of 2³.
    text = re.sub(r"[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+⁄", r" \g<0>", text)
    text = re.sub(r"[⁰¹²³⁴-⁹⁻]++(?!⁄)", r"^\g<0> ", text)
    letters = unicodedata.normalize("NFKC", text).lower().translate(_SIGNS)
    text = " ".join("".join(c for c in letters if unicodedata.category(c) != "Cf").split())
    for spelling, plain in _SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    return text
