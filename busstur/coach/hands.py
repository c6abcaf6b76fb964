"""A trainer hand: dealt from a shuffled deck, answered, and judged on the decision."""

import random
from dataclasses import dataclass
from fractions import Fraction

from busstur.cards import Card, Cards, cards_in, shuffled
from busstur.cards.deck import BIT
from busstur.cards.letters import from_letters, to_letters
from busstur.odds.calls import Odds
from busstur.rules import Rules
from busstur.rules.description import MAX_QUESTIONS
from busstur.rules.questions import (
    USUAL_QUESTIONS,
    Call,
    Outcome,
    Question,
    cards_that_stand,
    outcome,
    penalty,
    question_at,
)

MOST_EARLIER_PLAYERS = 7
# The questions that are practised unless others are chosen.
FIRST_ASKED: frozenset[Question] = frozenset({Question.HIGHER_LOWER, Question.INSIDE_OUTSIDE})


def question_for(hand: Cards, rules: Rules) -> Question:
    """What the table asks of a hand of this size."""
    return question_at(len(hand), rules.questions.asked or USUAL_QUESTIONS)


def cards_held(question: Question, rules: Rules) -> int:
    """How many cards a player holds when first asked."""
    asked = rules.questions.asked
    return asked.index(question) if question in asked else question.compares


def deal(question: Question, rules: Rules, rng: random.Random, *, others: bool = False) -> Odds:
    """The cards that a player holds when asked, and perhaps those of the earlier players."""
    return deal_after(rng.randint(1, MOST_EARLIER_PLAYERS) if others else 0, question, rules, rng)


def deal_after(players: int, question: Question, rules: Rules, rng: random.Random) -> Odds:
    """Deal a hand after this many earlier players, or as many as the deck has room for."""
    held, size = cards_held(question, rules), rules.questions.hand_size
    players = min(players, (len(rules.deck) - held - 1) // size)
    return _dealt(question, held, held + players * size, rules, rng)


def deal_to_seat(seat: int, place: int, rules: Rules, rng: random.Random) -> Odds:
    """The table's question at a place, counted from 0, for a seat, counted from 1."""
    face_up = rules.cards_before(seat - 1, place, seat)
    return _dealt(rules.questions.asked[place], place, face_up, rules, rng)


def _dealt(question: Question, held: int, face_up: int, rules: Rules, rng: random.Random) -> Odds:
    deck = shuffled(rng, rules.deck)
    return Odds(question, Cards(deck[:held]), Cards(deck[held:face_up]), rules)


def cards_code(*groups: Cards) -> str:
    """Groups of cards as a short text for an address: a letter a card, a dash between groups."""
    return "-".join(map(to_letters, groups))


def cards_from(code: str) -> list[Cards]:
    return [from_letters(part) for part in code.split("-")]


def hand_code(odds: Odds) -> str:
    """A hand and the cards seen, as a short text. An unusual question follows after a dot."""
    code = cards_code(odds.hand, odds.seen)
    is_usual = (len(odds.hand), odds.question) in enumerate(USUAL_QUESTIONS)
    return code if is_usual else f"{code}.{odds.question}"


def hand_from(code: str, rules: Rules) -> Odds | None:
    """The hand that a code stands for, or None if there can be no such hand."""
    cards, _, name = code.partition(".")
    try:
        hand, seen = cards_from(cards)
        odds = Odds(Question(name) if name else USUAL_QUESTIONS[len(hand)], hand, seen, rules)
    except (ValueError, LookupError):
        return None
    return odds if len(hand) < MAX_QUESTIONS else None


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
    stock, ranking, ties = cards_in(odds.unseen), odds.rules.ranking, odds.rules.questions.ties
    standing = cards_that_stand(odds.question, odds.hand, odds.unseen, ranking, ties)
    redrawn = []
    while not BIT[card := rng.choice(stock)] & standing:
        redrawn.append(card)
    return Answer(odds, call, card, tuple(redrawn))


@dataclass(frozen=True)
class Tally:
    """The running score of a player's decisions, with luck counted apart."""

    calls: int
    best: int
    cost: Fraction
    luck: Fraction
