"""The pub game: turns on a fresh shuffle until someone gets all four questions right."""

from fractions import Fraction

from busstur.cards import DECK, SUITS
from busstur.odds.bus import first_try
from busstur.odds.duration import Duration
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.questions import USUAL_QUESTIONS
from busstur.rules.strategies import Strategy


def four_in_a_row(strategy: Strategy = "counting", rules: Rules = NORWEGIAN) -> Fraction:
    """The chance of getting all four right from a full deck."""
    chance = first_try(len(USUAL_QUESTIONS), strategy, rules.ranking)
    if rules.questions.ties == "redraw":
        # The same hands win, but the cards that would tie are no longer among the possible ones.
        for place, question in enumerate(USUAL_QUESTIONS):
            left = len(DECK) - place
            chance *= Fraction(left, left - question.compares * (len(SUITS) - 1))
    return chance


def pub_turns(strategy: Strategy = "counting", rules: Rules = NORWEGIAN) -> Duration:
    """How many turns the game takes, however many play."""
    return Duration.geometric(four_in_a_row(strategy, rules))
