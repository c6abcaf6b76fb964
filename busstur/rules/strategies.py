"""The named ways to call. Each gives its equally good calls, to be picked among at random."""

from collections.abc import Sequence
from typing import Literal, get_args

from busstur.cards import Card, CardSet, card_set
from busstur.rules.questions import Call, Question, Ranking, compared_cards, winning_cards

Strategy = Literal["guess", "basic", "counting", "optimal"]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)


def counts_cards(strategy: Strategy) -> bool:
    """Whether the calls depend on more than the compared cards."""
    return strategy not in ("guess", "basic")


def likeliest_calls(
    question: Question, hand: Sequence[Card], unseen: CardSet, ranking: Ranking
) -> tuple[Call, ...]:
    """The calls that most of the unseen cards make right."""
    # A plain loop, as bots spend much of their time here.
    best: tuple[Call, ...] = ()
    most = 0
    for call, cards in winning_cards(question, hand, ranking).items():
        count = (cards & unseen).bit_count()
        if count >= most:
            best, most = (*best, call) if count == most else (call,), count
    return best


def strategy_calls(
    strategy: Strategy, question: Question, hand: Sequence[Card], unseen: CardSet, ranking: Ranking
) -> tuple[Call, ...]:
    """The calls for one question alone, where `optimal` has nothing to look ahead to."""
    if strategy == "guess":
        return question.calls
    if strategy == "basic":
        # With 52 cards, this gives the pivot at eight and the gap of seven.
        unseen = ranking.deck.bits & ~card_set(compared_cards(question, hand))
    return likeliest_calls(question, hand, unseen, ranking)
