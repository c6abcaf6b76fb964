"""The questions: which call a card makes right, and what the others cost."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from typing import Literal, NamedTuple, Self, get_args

from busstur.cards import ACE, DECKS, RANKS, SUITS, Card, CardSet, Deck, Suit, card_set

Call = Literal["red", "black", "higher", "lower", "inside", "outside", "yes", "no"] | Suit
Outcome = Literal["win", "miss", "tie"]
Ace = Literal["high", "low"]
Ties = Literal["double", "single", "snap", "redraw", "inclusive"]
# All that a question needs to know of the cards. `order` is which of two ranks is the higher.
Feature = Literal["order", "rank", "colour", "suit"]

ACE_RULES: tuple[Ace, ...] = get_args(Ace)
TIE_RULES: tuple[Ties, ...] = get_args(Ties)


class Ranking(NamedTuple):
    """How cards compare: which there are, where the ace lies, and whether the same rank ties."""

    deck: Deck = DECKS[52]
    ace: Ace = "high"
    inclusive: bool = False

    def height(self, rank: int) -> int:
        return 1 if rank == ACE and self.ace == "low" else rank

    @property
    def ranks(self) -> list[int]:
        """The deck's ranks, from the lowest."""
        return sorted(self.deck.ranks, key=self.height)


# Given the compared cards and the drawn one, it gives the call that is right, or None for a tie.
_Judge = Callable[[Sequence[Card], Card, Ranking], Call | None]


def _colour(_: Sequence[Card], card: Card, __: Ranking) -> Call:
    return card.colour


def _higher_lower(compared: Sequence[Card], card: Card, ranking: Ranking) -> Call | None:
    held, drawn = ranking.height(compared[0].rank), ranking.height(card.rank)
    if drawn == held and not ranking.inclusive:
        return None
    return "higher" if drawn >= held else "lower"


def _inside_outside(compared: Sequence[Card], card: Card, ranking: Ranking) -> Call | None:
    ends, drawn = [ranking.height(held.rank) for held in compared], ranking.height(card.rank)
    if drawn in ends and not ranking.inclusive:
        return None
    return "inside" if min(ends) <= drawn <= max(ends) else "outside"


def _suit(_: Sequence[Card], card: Card, __: Ranking) -> Call:
    return card.suit


def _have_suit(compared: Sequence[Card], card: Card, _: Ranking) -> Call:
    return "yes" if any(held.suit == card.suit for held in compared) else "no"


class Question(StrEnum):
    """A question about the next card. It equals its id, so a strategy can compare it with text."""

    COLOUR = "colour", ("red", "black"), "colour", 0, _colour
    HIGHER_LOWER = "higher-lower", ("higher", "lower"), "order", 1, _higher_lower
    INSIDE_OUTSIDE = "inside-outside", ("inside", "outside"), "order", 2, _inside_outside
    SUIT = "suit", SUITS, "suit", 0, _suit
    HAVE_SUIT = "have-suit", ("yes", "no"), "suit", 3, _have_suit

    calls: tuple[Call, ...]
    looks_at: Feature
    # How many of the previous cards the next one is compared with.
    compares: int
    judge: _Judge

    def __new__(cls, name: str, *definition: object) -> Self:
        question = str.__new__(cls, name)
        question._value_ = name
        vars(question).update(zip(cls.__annotations__, definition, strict=True))
        return question

    __repr__ = str.__repr__

    @property
    def can_tie(self) -> bool:
        return self.looks_at == "order"


USUAL_QUESTIONS = Question.COLOUR, Question.HIGHER_LOWER, Question.INSIDE_OUTSIDE, Question.SUIT
USUAL_RANKING = Ranking()


def question_at(place: int, questions: Sequence[Question] = USUAL_QUESTIONS) -> Question:
    """The question at a place, counted from 0, when these are asked round and round."""
    return questions[place % len(questions)]


def compared_cards(question: Question, hand: Sequence[Card]) -> tuple[Card, ...]:
    """The last cards of a hand, which the next card is compared with."""
    return tuple(hand[len(hand) - question.compares :])


def right_call(
    question: Question, hand: Sequence[Card], card: Card, ranking: Ranking
) -> Call | None:
    """The call that `card` makes right, or None for a tie."""
    return question.judge(compared_cards(question, hand), card, ranking)


def outcome(
    question: Question, hand: Sequence[Card], call: Call, card: Card, ranking: Ranking
) -> Outcome:
    right = right_call(question, hand, card, ranking)
    return "tie" if right is None else "win" if right == call else "miss"


def penalty(result: Outcome, stake: int, ties: Ties) -> int:
    """The penalties that the caller takes for this result."""
    if result == "win":
        return 0
    return 2 * stake if result == "tie" and ties == "double" else stake


def winning_cards(
    question: Question, hand: Sequence[Card], ranking: Ranking
) -> Mapping[Call, CardSet]:
    """For each call, the cards of the whole deck that make it right. The rest tie."""
    return _winning_cards(question, compared_cards(question, hand), ranking)


def cards_that_stand(
    question: Question, hand: Sequence[Card], unseen: CardSet, ranking: Ranking, ties: Ties
) -> CardSet:
    """The cards that can settle a call. `redraw` sends a tie back, unless only ties are left."""
    if ties != "redraw":
        return unseen
    return sum(winning_cards(question, hand, ranking).values()) & unseen or unseen


def representative(card: Card, feature: Feature) -> Card:
    """The one card that represents all those with the same rank, suit or colour as this one."""
    if feature == "colour":
        return Card(RANKS[0], "hearts" if card.colour == "red" else "clubs")
    return Card(RANKS[0], card.suit) if feature == "suit" else Card(card.rank, SUITS[0])


@lru_cache(maxsize=8192)
def _winning_cards(
    question: Question, compared: tuple[Card, ...], ranking: Ranking
) -> Mapping[Call, CardSet]:
    alike = tuple([representative(card, question.looks_at) for card in compared])
    return _tabulate(question, alike, ranking)


@cache
def _tabulate(
    question: Question, compared: tuple[Card, ...], ranking: Ranking
) -> Mapping[Call, CardSet]:
    right = [(card, question.judge(compared, card, ranking)) for card in ranking.deck.cards]
    return {call: card_set(card for card, won in right if won == call) for call in question.calls}
