"""The topics, each with a generator of exercises at three levels."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from busstur.base.i18n import Translator, mark
from busstur.school.exercises.generators import (
    bayes,
    binomial,
    chance,
    combinatorics,
    expected_value,
    fair_games,
    frequency,
    gap,
    hypergeometric,
    normal,
    several_steps,
    two_draws,
)
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.picking import Picker

LEVELS = range(1, 4)
# English, to be shown through a translator.
LEVEL_NAMES = {1: mark("One step"), 2: mark("Test level"), 3: mark("Challenge")}
Generator = Callable[[Translator, Picker], Exercise]


class Topic(NamedTuple):
    """A topic and its exercise generators. The title is English, to be translated."""

    title: str
    lesson: int
    # The kinds of exercise at each level.
    levels: Sequence[Sequence[Generator]]


TOPICS = {
    "chance": Topic(mark("Favourable over possible"), 1, chance.LEVELS),
    "gap": Topic(mark("Inside, outside and sample spaces"), 2, gap.LEVELS),
    "two-draws": Topic(mark("With and without replacement"), 3, two_draws.LEVELS),
    "expected-value": Topic(mark("Expected value"), 4, expected_value.LEVELS),
    "several-steps": Topic(mark("Trials in several steps"), 5, several_steps.LEVELS),
    "frequency": Topic(mark("Relative frequency and simulation"), 6, frequency.LEVELS),
    "hypergeometric": Topic(mark("The hypergeometric distribution"), 7, hypergeometric.LEVELS),
    "bayes": Topic(mark("Bayes’ rule"), 7, bayes.LEVELS),
    "fair-games": Topic(mark("Claims and fair games"), 8, fair_games.LEVELS),
    "combinatorics": Topic(mark("Combinatorics"), 9, combinatorics.LEVELS),
    "binomial": Topic(mark("The binomial distribution"), 10, binomial.LEVELS),
    "normal": Topic(mark("Normal approximation, intervals and tests"), 11, normal.LEVELS),
}


def generate(t: Translator, topic: str, level: int, series: str, place: int) -> Exercise:
    """Exercise number `place`, from 0, of a series. Only its words depend on the language."""
    kinds = TOPICS[topic].levels[level - 1]
    turn, kind = divmod(place, len(kinds))
    return kinds[kind](t, Picker(f"{topic} {level} {series} {kind}", turn))
