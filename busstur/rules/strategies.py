"""The named ways to call. Each gives its equally good calls, to be picked among at random."""

from collections.abc import Sequence
from typing import Literal, get_args

from busstur.cards import FULL_DECK, Card, CardSet
from busstur.rules.questions import CALLS, Ace, Call, Question, winning_cards

Strategy = Literal["guess", "basic", "counting", "optimal"]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)


def likeliest_calls(
    question: Question, hand: Sequence[Card], unseen: CardSet, ace: Ace
) -> tuple[Call, ...]:
    """The calls that most of the unseen cards make right."""
    winners = winning_cards(question, hand, ace)
    counts = [(cards & unseen).bit_count() for cards in winners.values()]
    most = max(counts)
    return tuple([call for call, count in zip(winners, counts, strict=True) if count == most])


def strategy_calls(
    strategy: Strategy, question: Question, hand: Sequence[Card], unseen: CardSet, ace: Ace
) -> tuple[Call, ...]:
    """The calls for one question alone, where `optimal` has nothing to look ahead to."""
    if strategy == "guess":
        return CALLS[question]
    # The pivot at eight and the gap of seven are what counting a full deck gives.
    return likeliest_calls(question, hand, FULL_DECK if strategy == "basic" else unseen, ace)
