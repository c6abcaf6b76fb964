"""The ways to call. Each gives its equally good calls, to be picked among at random."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, cast, get_args, overload

from busstur.base.errors import one_of
from busstur.cards import Card, Cards, CardSet, card_set
from busstur.rules.counts import COUNT_NAMES, Count, CountName, count_for
from busstur.rules.questions import Call, Question, Ranking, compared_cards, winning_cards
from busstur.rules.tag_piles import tag_piles

Strategy = Literal["guess", "basic", "counting", "optimal"]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)
StrategyName = Strategy | CountName
STRATEGY_NAMES: tuple[StrategyName, ...] = (*STRATEGIES, *COUNT_NAMES)
# `expert` differs from `optimal` only in the moves that are not calls.
BotName = StrategyName | Literal["expert"]
BOTS: tuple[BotName, ...] = (*STRATEGIES, "expert", *COUNT_NAMES)
# A strategy of your own: given the question, your cards and the other cards seen, it calls.
OwnStrategy = Callable[[Question, Cards, Cards], str]
# A strategy as a user gives it, and once its name has been read.
GivenStrategy = str | Count | OwnStrategy
AnyStrategy = StrategyName | Count | OwnStrategy


@dataclass(frozen=True)
class CallLookup:
    """The calls of a user's function that, like `basic`, looks only at the compared cards."""

    # For each question, the number of its call for every `compared_code`.
    calls: tuple[tuple[Question, bytes], ...]

    def of(self, question: Question) -> bytes:
        return dict(self.calls)[question]


# All that the solvers of a row can play without asking a function.
Calling = Strategy | CallLookup
# The NumPy simulators and the solver of the questions also play a count.
Tabulated = Calling | Count


def read_strategy(given: GivenStrategy) -> AnyStrategy:
    return given if callable(given) else named_strategy(given)


def played_as(
    strategy: StrategyName | Count, ranking: Ranking, *, others_are_seen: bool
) -> Strategy | Count:
    """A count's `Count`, checked against the deck. With no other card out, it is `counting`."""
    if strategy in STRATEGIES:
        return cast(Strategy, strategy)
    tag_piles(count := count_for(strategy, ranking), ranking)
    return count if others_are_seen else "counting"


def played_alone(strategy: StrategyName | Count, ranking: Ranking) -> Strategy:
    """The strategy that calls the same, where no card but the hand is out."""
    return cast(Strategy, played_as(strategy, ranking, others_are_seen=False))


def is_slow_count(strategy: object, ranking: Ranking) -> bool:
    """Whether it is a count that takes as long over a call as a user's function may."""
    return isinstance(strategy, Count) and not tag_piles(strategy, ranking).is_quick


@overload
def named_strategy(given: str) -> StrategyName: ...
@overload
def named_strategy(given: Count) -> Count: ...
def named_strategy(given: str | Count) -> StrategyName | Count:
    """How the bot of this name calls. A `Count` is handed back."""
    if isinstance(given, Count):
        return given
    name = read_bot(given)
    return "optimal" if name == "expert" else name


def read_bot(given: str) -> BotName:
    return one_of(given, BOTS, "strategy")


def counts_cards(strategy: Tabulated) -> bool:
    """Whether the calls depend on every card seen."""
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
