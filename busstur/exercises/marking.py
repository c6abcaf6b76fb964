"""An exercise, and how a typed answer to it is marked."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from busstur.cards import Card
from busstur.errors import InputError
from busstur.i18n import Language, Translator
from busstur.numbers import Typed, read_chance, read_number

# An answer is rounded too roughly if its last digit is worth more than this share of the key.
_ROUGHEST = Fraction(1, 10)
# Rounding on the way can move an answer by this share of the key.
_DRIFT = Fraction(1, 200)
# A simulated answer that is typed as a fraction counts its trials in hundreds.
_ROUND_TRIALS = 100
# From one in so many, a whole number is as fine as a rounded decimal.
_RARE = 100


class Marked(NamedTuple):
    right: bool
    comment: str
    # The name in `slips.SLIPS` of the slip that explains a wrong answer.
    slip: str | None = None


@dataclass(frozen=True)
class Exercise:
    """The key and the slips, which are the usual wrong answers, are fractions such as `"3/13"`."""

    name: str
    question: str
    key: str
    solution: str
    hint: str
    slips: Mapping[str, str] = field(default_factory=dict)
    is_chance: bool = True
    # How far from the key an answer may be that the pupil has simulated.
    leeway: float = 0
    # The name of each slip's kind.
    kinds: Mapping[str, str] = field(default_factory=dict)
    # Shown with the question.
    cards: Sequence[Card] = ()
    # How far a table or rounding on the way may move an irrational key, or one of its slips.
    tolerance: float = 0

    def mark(self, t: Translator, text: str, typed_in: Language | None = None) -> Marked:
        language, key = typed_in or t.language, Fraction(self.key)
        slips = {
            Fraction(slip): Marked(False, hint, self.kinds.get(slip))
            for slip, hint in self.slips.items()
        }
        # A slip such as adding chances can give more than 1, and deserves its own hint.
        with suppress(InputError):
            number = read_number(text, language)
            if number.value in slips and not _is_rounding(number, key):
                return slips[number.value]
        typed = (read_chance if self.is_chance else read_number)(text, language)
        meant = [
            value
            for value in (key, *slips)
            if _means(typed, value) or abs(typed.value - value) <= self.tolerance
        ]
        nearest = min(meant, key=lambda value: abs(value - typed.value), default=None)
        # 0.31 is both 16/51 and 16/52, and the pupil gets the benefit of the doubt.
        if _is_rounding(typed, key):
            nearest = key
        if nearest in slips:
            return slips[nearest]
        if nearest == key or (_could_be_simulated(typed) and abs(typed.value - key) <= self.leeway):
            return Marked(True, self.solution)
        return Marked(False, self._near_miss(t, typed, key) or self.hint)

    def _near_miss(self, t: Translator, typed: Typed, key: Fraction) -> str | None:
        """What to say where the method may well be right."""
        if key.denominator == 1 or not typed.step:
            return None
        if self.is_chance and _means(Typed(typed.value / 100, typed.step / 100), key):
            return t("If you mean a percentage, add the percent sign.")
        if typed.may_be(key):
            # No fraction is an irrational key.
            if self.tolerance:
                return t("Give more decimals.")
            return t("Give more decimals, or answer with a fraction.")
        if _is_fine(typed, key) and abs(typed.value - key) < max(typed.step, abs(key) * _DRIFT):
            return t("You are very close. Check your rounding, and round only at the end.")
        return None


def _is_fine(typed: Typed, exact: Fraction) -> bool:
    return typed.step <= abs(exact) * _ROUGHEST


def _is_rounding(typed: Typed, exact: Fraction) -> bool:
    return exact.denominator > 1 and _is_fine(typed, exact) and typed.rounds_from(exact)


def _means(typed: Typed, exact: Fraction) -> bool:
    rounded = exact.denominator > 1 and _is_fine(typed, exact) and typed.may_be(exact)
    return rounded or typed.value == exact or _is_one_in(typed, exact)


def _is_one_in(typed: Typed, exact: Fraction) -> bool:
    """A small chance is often told as “1 in 505”, with the nearest whole number."""
    if not typed.out_of or typed.out_of < _RARE or typed.value * typed.out_of != 1 or exact <= 0:
        return False
    return abs(1 / exact - typed.out_of) <= Fraction(1, 2)


def _could_be_simulated(typed: Typed) -> bool:
    """A decimal, or hits over trials. Any other fraction was reasoned out, and must be exact."""
    return bool(typed.step or (typed.out_of and typed.out_of % _ROUND_TRIALS == 0))
