"""The ways to call. Each gives its equally good calls, to be picked among at random."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from busstur.base.errors import one_of
from busstur.cards import Card, Cards, CardSet, card_set
from busstur.rules.questions import Call, Question, Ranking, compared_cards, winning_cards

Strategy = Literal["guess", "basic", "counting", "optimal"]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)
# `expert` differs from `optimal` only in the moves that are not calls.
BotName = Strategy | Literal["expert"]
BOTS: tuple[BotName, ...] = (*STRATEGIES, "expert")
# A strategy of your own: given the question, your cards and the other cards seen, it calls.
OwnStrategy = Callable[[Question, Cards, Cards], str]


@dataclass(frozen=True)
class CallLookup:
    """The calls of a user's function that, like `basic`, looks only at the compared cards."""

    # For each question, the number of its call for every `compared_code`.
    calls: tuple[tuple[Question, bytes], ...]

    def of(self, question: Question) -> bytes:
        return dict(self.calls)[question]


# All that the solvers and the NumPy simulators can play without asking a function.
Calling = Strategy | CallLookup


def read_strategy(given: str | OwnStrategy) -> Strategy | OwnStrategy:
    return given if callable(given) else named_strategy(given)


def named_strategy(given: str) -> Strategy:
    """How the bot of this name calls."""
    name = read_bot(given)
    return "optimal" if name == "expert" else name


def read_bot(given: str) -> BotName:
    return one_of(given, BOTS, "strategy")


def counts_cards(strategy: Calling) -> bool:
    """Whether the calls depend on more than the compared cards."""
    return strategy in ("counting", "optimal")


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
