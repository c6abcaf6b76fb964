"""At least, at most, more than and fewer than: the values of a count that each takes in."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from busstur.base.i18n import Translator, mark
from busstur.school.exercises.composing import WrongAnswer
from busstur.school.exercises.picking import Picker
from busstur.school.exercises.settings import opposite

_QUESTIONS = {
    "≥": mark("What is the probability that X is at least {k}?"),
    ">": mark("What is the probability that X is more than {k}?"),
    "≤": mark("What is the probability that X is at most {k}?"),
    "<": mark("What is the probability that X is less than {k}?"),
}


class CountTail(NamedTuple):
    sign: str
    limit: int

    @classmethod
    def picked(cls, pick: Picker, edge: int, *, upper: bool) -> "CountTail":
        """One of the two ways to say the tail that starts or ends with `edge`."""
        return pick(
            [cls("≥", edge), cls(">", edge - 1)] if upper else [cls("≤", edge), cls("<", edge + 1)]
        )

    def asked(self, t: Translator) -> str:
        return t(_QUESTIONS[self.sign], k=self.limit)

    def values(self, most: int) -> range:
        start = self.limit + (self.sign in ">≤")
        return range(start, most + 1) if self.sign in "≥>" else range(start)

    def steps(self, t: Translator, most: int) -> str:
        return t(
            "X can then be {values}. Add their probabilities:",
            values=t.any_of(map(str, self.values(most))),
        )

    def pitfalls(
        self, t: Translator, key: Fraction, chance_of: Callable[[int], Fraction]
    ) -> list[WrongAnswer]:
        edge, k = chance_of(self.limit), self.limit
        if self.sign in "≥≤":
            moved = WrongAnswer(key - edge, "boundary", t("X = {k} counts too.", k=k))
        else:
            moved = WrongAnswer(key + edge, "boundary", t("X = {k} does not count.", k=k))
        alone = t("That is the probability of exactly {k}.", k=k)
        return [moved, WrongAnswer(edge, "boundary", alone), opposite(t, key)]
