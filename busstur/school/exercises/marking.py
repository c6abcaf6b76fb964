"""An exercise, and what is said of a typed answer. `numbers.Key` has the rule."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from busstur.base.errors import InputError, excerpt
from busstur.base.i18n import Language, Translator, mark
from busstur.cards import Card
from busstur.numbers import Key, Typed, read_number
from busstur.numbers.keys import Kind
from busstur.numbers.reading import is_even_odds

_PERCENT = Fraction(1, 100)
# Rounding on the way can move an answer by this share of the key.
_DRIFT = Fraction(1, 200)
# A simulated answer that is typed as a fraction counts its trials in hundreds.
_ROUND_TRIALS = 100


class TooRoughError(InputError):
    """The answer is the key rounded, but also exactly one of the pitfalls."""


class Marked(NamedTuple):
    right: bool
    comment: str
    # The name in `PITFALLS` of the pitfall that explains a wrong answer.
    pitfall: str | None = None


@dataclass(frozen=True)
class Exercise:
    """A question with its key and hints. `slips` has a hint for each pitfall's value.

    Values are fractions such as `"3/13"`. Released notebooks fix the name `slips`.
    """

    name: str
    question: str
    key: str
    solution: str
    hint: str
    slips: Mapping[str, str] = field(default_factory=dict)
    is_chance: bool = True
    # How far from the key an answer may be that the pupil has simulated.
    leeway: float = 0
    # The name of each pitfall's kind.
    kinds: Mapping[str, str] = field(default_factory=dict)
    # Shown with the question.
    cards: Sequence[Card] = ()
    # How far rounding on the way may move an irrational key, or one of its pitfalls.
    tolerance: float = 0

    def mark(self, t: Translator, text: str, typed_in: Language | None = None) -> Marked:
        language, key = typed_in or t.language, self.key_for(self.key)
        pitfalls = {
            self.key_for(pitfall): Marked(False, hint, self.kinds.get(pitfall))
            for pitfall, hint in self.slips.items()
        }
        # A pitfall such as adding chances can give 1 or more, which is then no percentage.
        if self.is_chance and not is_even_odds(text):
            with suppress(InputError):
                number = read_number(text, language)
                for pitfall, marked in pitfalls.items():
                    if not 0 < pitfall.value < 1 and number.equals(pitfall.value):
                        return marked
        typed = key.read(text, language)
        for pitfall, marked in pitfalls.items():
            if typed.is_either_way and pitfall.value == -key.value and key.accepts(typed):
                return marked
        meant = [each for each in (key, *pitfalls) if each.accepts(typed)]
        nearest = min(meant, key=lambda each: abs(each.value - typed.value), default=None)
        if key.is_rightly_rounded(typed):
            # 0.25 is 13/52 itself, and also 13/51 rounded.
            if nearest in pitfalls and typed.is_plain and typed.equals(nearest.value):
                raise TooRoughError(
                    mark(
                        "“{typed}” has too few digits to tell right from wrong here. Give more "
                        "decimals, or a fraction."
                    ),
                    typed=excerpt(text),
                )
            # 0.31 is both 16/51 and 16/52, and the pupil gets the benefit of the doubt.
            nearest = key
        if nearest in pitfalls:
            return pitfalls[nearest]
        is_near = _could_be_simulated(typed) and abs(typed.value - key.value) <= self.leeway
        if nearest == key or is_near:
            return Marked(True, self.solution)
        return Marked(False, self._near_miss(t, typed, key) or self.hint)

    def key_for(self, value: str) -> Key:
        kind: Kind = "chance" if self.is_chance else "number"
        return Key(Fraction(value), kind, Fraction(self.tolerance))

    def _near_miss(self, t: Translator, typed: Typed, key: Key) -> str | None:
        """What to say where the method may well be right."""
        if key.value.denominator == 1:
            is_rounded = typed.step > 1 and typed.may_be(key.value)
            return t("Give the exact number.") if is_rounded else None
        if not typed.step:
            return None
        if self.is_chance and replace(key, margin=Fraction(0)).accepts(typed.times(_PERCENT)):
            return t("If you mean a percentage, add the percent sign.")
        if typed.may_be(key.value):
            # No fraction is an irrational key.
            if self.tolerance:
                return t("Give more decimals.")
            return t("Give more decimals, or answer with a fraction.")
        off = abs(typed.value - key.value)
        if key.is_fine(typed) and off < max(typed.step, abs(key.value) * _DRIFT):
            return t("You are very close. Check your rounding, and round only at the end.")
        return None


def _could_be_simulated(typed: Typed) -> bool:
    """A decimal, or hits over trials. Any other fraction was reasoned out, and must be exact."""
    return bool(typed.step or (typed.out_of and typed.out_of % _ROUND_TRIALS == 0))
