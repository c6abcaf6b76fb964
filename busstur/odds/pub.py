"""The pub game: turns on a fresh shuffle until someone gets all the questions right."""

from fractions import Fraction

from busstur.odds.bus import first_try
from busstur.odds.bus.search import Search
from busstur.odds.duration import Duration
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.strategies import StrategyName, played_alone


def four_in_a_row(strategy: StrategyName = "counting", rules: Rules = NORWEGIAN) -> Fraction:
    """The chance of getting every question right from a full deck."""
    # Off the bus, `optimal` counts.
    calls = "counting" if strategy == "optimal" else played_alone(strategy, rules.ranking)
    asked = rules.questions.asked
    if rules.questions.ties == "redraw":
        return Search(asked, calls, rules.ranking, redraw=True).expected(rules.deck.bits)[0]
    return first_try(len(asked), calls, rules.ranking, questions=asked)


def pub_turns(strategy: StrategyName = "counting", rules: Rules = NORWEGIAN) -> Duration:
    """How many turns the game takes, however many play."""
    return Duration.geometric(four_in_a_row(strategy, rules))
