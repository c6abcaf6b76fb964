"""A trainer hand: dealt from a shuffled deck, answered, and judged on the decision."""

import random
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_letters

from busstur.cards import DECK, Card, Cards, cards_in, shuffled
from busstur.odds.calls import Odds
from busstur.rules import Rules
from busstur.rules.questions import USUAL_QUESTIONS, Call, Outcome, Question, outcome, penalty

MOST_EARLIER_PLAYERS = 7
_CARD_FOR = dict(zip(ascii_letters, DECK, strict=True))


def deal(question: Question, rules: Rules, rng: random.Random, *, others: bool = False) -> Odds:
    """The cards that a player holds when asked, and perhaps those of the earlier players."""
    return deal_after(rng.randint(1, MOST_EARLIER_PLAYERS) if others else 0, question, rules, rng)


def deal_after(players: int, question: Question, rules: Rules, rng: random.Random) -> Odds:
    """The same, when this many earlier players have their cards on the table."""
    deck = shuffled(rng)
    held, on_table = USUAL_QUESTIONS.index(question), len(USUAL_QUESTIONS) * players
    return Odds(question, Cards(deck[:held]), Cards(deck[held : held + on_table]), rules)


def deal_to_seat(seat: int, question: Question, rules: Rules, rng: random.Random) -> Odds:
    """The same for a seat, counted from 1, with the cards of the seats before it."""
    held = USUAL_QUESTIONS.index(question)
    earlier = rules.cards_before(seat - 1, held, seat)
    deck = shuffled(rng)
    return Odds(question, Cards(deck[:held]), Cards(deck[held:earlier]), rules)


def cards_code(*groups: Cards) -> str:
    """Short enough for an address: a letter a card, and a dash between the groups."""
    return "-".join("".join(ascii_letters[DECK.index(card)] for card in cards) for cards in groups)


def cards_from(code: str) -> list[Cards]:
    return [Cards(_CARD_FOR[letter] for letter in part) for part in code.split("-")]


def hand_from(code: str, rules: Rules) -> Odds | None:
    """The hand and the table that a code stands for, or None if there can be no such hand."""
    try:
        hand, seen = cards_from(code)
        return Odds(USUAL_QUESTIONS[len(hand)], hand, seen, rules)
    except (ValueError, LookupError):
        return None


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
        return outcome(odds.question, odds.hand, self.call, self.card, odds.rules.ranking)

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

    calls: int
    best: int
    cost: Fraction
    luck: Fraction
