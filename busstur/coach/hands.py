"""A trainer hand: dealt from a shuffled deck, answered, and judged on the decision."""

import random
from dataclasses import dataclass
from fractions import Fraction

from busstur.cards import Card, Cards, cards_in, shuffled
from busstur.odds.calls import Odds
from busstur.rules import Rules
from busstur.rules.questions import QUESTIONS, Call, Outcome, Question, outcome, penalty

MOST_EARLIER_PLAYERS = 7


def deal(question: Question, rules: Rules, rng: random.Random, *, others: bool = False) -> Odds:
    """The cards that a player holds when asked, and perhaps those of the earlier players."""
    return deal_after(rng.randint(1, MOST_EARLIER_PLAYERS) if others else 0, question, rules, rng)


def deal_after(players: int, question: Question, rules: Rules, rng: random.Random) -> Odds:
    """The same, when this many earlier players have their cards on the table."""
    deck = shuffled(rng)
    held, on_table = QUESTIONS.index(question), len(QUESTIONS) * players
    return Odds(question, Cards(deck[:held]), Cards(deck[held : held + on_table]), rules)


@dataclass(frozen=True)
class Answer:
    odds: Odds
    call: Call
    card: Card
    # Tying cards that were shuffled back under `redraw`.
    redrawn: tuple[Card, ...] = ()

    @property
    def outcome(self) -> Outcome:
        odds = self.odds
        return outcome(odds.question, odds.hand, self.call, self.card, odds.rules.ace)

    @property
    def taken(self) -> int:
        return penalty(self.outcome, self.odds.stake, self.odds.rules.questions.ties)

    @property
    def is_best(self) -> bool:
        return self.call in self.odds.best

    @property
    def cost(self) -> Fraction:
        return self.odds.cost(self.call)

    @property
    def luck(self) -> Fraction:
        """The penalties that the card spared the player, against what the call expected."""
        return self.odds[self.call].penalties - self.taken


def turn_card(odds: Odds, call: Call, rng: random.Random) -> Answer:
    """Draw the next card. It is picked only now, so nothing can give it away before the call."""
    stock = cards_in(odds.unseen)
    answer = Answer(odds, call, rng.choice(stock))
    # A tie that has no chance of standing is one that the rules draw again.
    while answer.outcome == "tie" and not odds[call].tie:
        answer = Answer(odds, call, rng.choice(stock), (*answer.redrawn, answer.card))
    return answer


@dataclass(frozen=True)
class Tally:
    """Decisions so far, with luck kept apart."""

    calls: int = 0
    best: int = 0
    cost: Fraction = Fraction(0)
    luck: Fraction = Fraction(0)

    def plus(self, answer: Answer) -> "Tally":
        return Tally(
            self.calls + 1,
            self.best + answer.is_best,
            self.cost + answer.cost,
            self.luck + answer.luck,
        )
