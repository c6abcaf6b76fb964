"""The calls that a strategy makes on a hand, as the solvers of the questions number them."""

from collections.abc import Sequence

from busstur.cards import Card
from busstur.rules.questions import Question, Ranking
from busstur.rules.strategies import Calling, CallLookup, strategy_calls


def calls_made(
    question: Question, hand: Sequence[Card], strategy: Calling, ranking: Ranking
) -> tuple[int, ...]:
    """The numbers of the strategy's calls, or none for `counting`, which needs the deck too."""
    if strategy == "counting":
        return ()
    if isinstance(strategy, CallLookup):
        from busstur.odds.bus.lookups import compared_code

        return (strategy.of(question)[compared_code(question, hand)],)
    calls = strategy_calls(strategy, question, hand, ranking.deck.bits, ranking)
    return tuple(map(question.calls.index, calls))
