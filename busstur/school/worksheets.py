"""The cards of a worksheet. Each version number gives its own, and always the same."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_args

from busstur.cards import DECK, Card, Cards, shuffled
from busstur.odds.calls import Odds
from busstur.odds.hypergeometric import chance_of
from busstur.rules import Rules
from busstur.rules.questions import Question
from busstur.school.steady_random import SteadyRandom

Kind = Literal["red", "spades", "face", "ace"]
_KINDS: dict[Kind, Callable[[Card], bool]] = {
    "red": lambda card: card.colour == "red",
    "spades": lambda card: card.suit == "spades",
    "face": lambda card: 11 <= card.rank <= 13,
    "ace": lambda card: card.rank == 14,
}


@dataclass(frozen=True)
class TwoDrawsTask:
    """The chance that two cards are both of a kind."""

    kind: Kind

    @property
    def wanted(self) -> int:
        return sum(map(_KINDS[self.kind], DECK))

    @property
    def replaced(self) -> Fraction:
        return Fraction(self.wanted, len(DECK)) ** 2

    @property
    def kept_out(self) -> Fraction:
        return chance_of(2, wanted=self.wanted, drawn=2, deck=len(DECK))


@dataclass(frozen=True)
class Worksheet:
    version: int
    colour: Odds
    higher_lower: Odds
    inside_outside: Odds
    suit: Odds
    two_draws: TwoDrawsTask
    # Red or black, after nothing but red cards.
    streak: Odds


def worksheet(version: int, rules: Rules, secret: str = "") -> Worksheet:
    """The worksheet of this version. With a class's secret, nobody else can make the same."""
    rng = SteadyRandom(f"worksheet {version} {secret}".rstrip())
    reds = [card for card in shuffled(rng) if card.colour == "red"]
    return Worksheet(
        version,
        _telling_hand(Question.COLOUR, rng.randint(4, 7), rules, rng),
        _telling_hand(Question.HIGHER_LOWER, 0, rules, rng),
        _telling_hand(Question.INSIDE_OUTSIDE, 0, rules, rng),
        _telling_hand(Question.SUIT, rng.randint(6, 8), rules, rng),
        TwoDrawsTask(rng.choice(get_args(Kind))),
        Odds(Question.COLOUR, Cards(), Cards(reds[: rng.randint(4, 7)]), rules),
    )


def _telling_hand(question: Question, on_table: int, rules: Rules, rng: random.Random) -> Odds:
    """A hand with one best call, in which every call can win."""
    held = question.compares
    while True:
        deck = shuffled(rng)
        odds = Odds(question, Cards(deck[:held]), Cards(deck[held : held + on_table]), rules)
        if len(odds.best) == 1 and all(call.winning for call in odds.calls.values()):
            return odds
