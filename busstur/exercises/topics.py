"""The topics, each with a generator of exercises at three levels."""

import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from busstur.cards import DECK
from busstur.exercises.marking import Exercise
from busstur.i18n import Translator, mark

LEVELS = range(1, 4)
# English, to be shown through a translator.
LEVEL_NAMES = {1: mark("One step"), 2: mark("Test level"), 3: mark("Challenge")}
Generator = Callable[[Translator, random.Random], Exercise]


class Topic(NamedTuple):
    """The title is English, to be shown through a translator."""

    title: str
    lesson: int
    # The kinds of exercise at each level.
    levels: Sequence[Sequence[Generator]]


def _higher(t: Translator, rng: random.Random) -> Exercise:
    card = rng.choice([card for card in DECK if card.rank < 14])
    above = sum(other.rank > card.rank for other in DECK)
    slip = str(Fraction(above, 52))
    key = str(Fraction(above, 51))
    return Exercise(
        "higher",
        "P(higher)?",
        key,
        key,
        "Count.",
        {slip: "51!"},
        kinds={slip: "full-deck"},
        cards=(card,),
    )


TOPICS = {
    "chance": Topic(mark("Favourable over possible"), 1, [[_higher]] * 3),
    "gap": Topic(mark("Inside, outside and sample spaces"), 2, [[_higher]] * 3),
    "two-draws": Topic(mark("With and without replacement"), 3, [[_higher]] * 3),
    "expected-value": Topic(mark("Expected value"), 4, [[_higher]] * 3),
    "several-steps": Topic(mark("Trials in several steps"), 5, [[_higher]] * 3),
    "frequency": Topic(mark("Relative frequency and simulation"), 6, [[_higher]] * 3),
    "hypergeometric": Topic(mark("The hypergeometric distribution"), 7, [[_higher]] * 3),
    "bayes": Topic(mark("Bayes’ rule"), 7, [[_higher]] * 3),
    "fair-games": Topic(mark("Claims and fair games"), 8, [[_higher]] * 3),
    "combinatorics": Topic(mark("Combinatorics"), 9, [[_higher]] * 3),
    "binomial": Topic(mark("The binomial distribution"), 10, [[_higher]] * 3),
    "normal": Topic(mark("Normal approximation, intervals and tests"), 11, [[_higher]] * 3),
}


def generate(t: Translator, topic: str, level: int, series: str, place: int) -> Exercise:
    """Exercise number `place`, from 0, of a series. Only its words depend on the language."""
    rng = random.Random(f"{topic} {level} {series} {place}")
    kinds = TOPICS[topic].levels[level - 1]
    return kinds[place % len(kinds)](t, rng)
