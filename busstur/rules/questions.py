"""The four questions: which call a card makes right, and what the others cost."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal, get_args

from busstur.cards import ACE, DECK, SUITS, Card, CardSet, Suit, card_set

Question = Literal["colour", "higher-lower", "inside-outside", "suit"]
Call = Literal["red", "black", "higher", "lower", "inside", "outside"] | Suit
Outcome = Literal["win", "miss", "tie"]
Ace = Literal["high", "low"]
Ties = Literal["double", "single", "snap", "redraw"]

QUESTIONS: tuple[Question, ...] = get_args(Question)
ACE_RULES: tuple[Ace, ...] = get_args(Ace)
TIE_RULES: tuple[Ties, ...] = get_args(Ties)
CALLS: dict[Question, tuple[Call, ...]] = {
    "colour": ("red", "black"),
    "higher-lower": ("higher", "lower"),
    "inside-outside": ("inside", "outside"),
    "suit": SUITS,
}
CARDS_COMPARED: dict[Question, int] = {
    "colour": 0,
    "higher-lower": 1,
    "inside-outside": 2,
    "suit": 0,
}


def question_at(place: int) -> Question:
    """The question for a hand's or a bus row's card, counted from 0."""
    return QUESTIONS[place % len(QUESTIONS)]


def height(rank: int, ace: Ace) -> int:
    return 1 if rank == ACE and ace == "low" else rank


def ranks_in_order(ace: Ace) -> list[int]:
    return sorted({card.rank for card in DECK}, key=lambda rank: height(rank, ace))


def compared_cards(question: Question, hand: Sequence[Card]) -> tuple[Card, ...]:
    """The last cards of a hand, which the next card is compared with."""
    return tuple(hand[len(hand) - CARDS_COMPARED[question] :])


def right_call(question: Question, hand: Sequence[Card], card: Card, ace: Ace) -> Call | None:
    """The call that `card` makes right, or None for a tie."""
    heights = [height(held.rank, ace) for held in compared_cards(question, hand)]
    drawn = height(card.rank, ace)
    if drawn in heights:
        return None
    match question:
        case "colour":
            return card.colour
        case "higher-lower":
            return "higher" if drawn > heights[0] else "lower"
        case "inside-outside":
            return "inside" if min(heights) < drawn < max(heights) else "outside"
        case "suit":
            return card.suit


def outcome(question: Question, hand: Sequence[Card], call: Call, card: Card, ace: Ace) -> Outcome:
    right = right_call(question, hand, card, ace)
    return "tie" if right is None else "win" if right == call else "miss"


def penalty(result: Outcome, stake: int, ties: Ties) -> int:
    """What the caller takes. Under `redraw`, a tie stands only if no other card is left."""
    if result == "win":
        return 0
    return 2 * stake if result == "tie" and ties == "double" else stake


def winning_cards(question: Question, hand: Sequence[Card], ace: Ace) -> Mapping[Call, CardSet]:
    """For each call, the cards of a full deck that make it right. The rest tie."""
    return _tabulate(question, compared_cards(question, hand), ace)


@cache
def _tabulate(question: Question, compared: tuple[Card, ...], ace: Ace) -> Mapping[Call, CardSet]:
    right = [(card, right_call(question, compared, card, ace)) for card in DECK]
    return {call: card_set(card for card, won in right if won == call) for call in CALLS[question]}
