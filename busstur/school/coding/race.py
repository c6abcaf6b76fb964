"""Higher or lower through whole decks: how many calls a pupil's strategy gets right."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from operator import eq

from busstur.base.i18n import Translator, mark
from busstur.cards import Card, Cards, shuffled
from busstur.rules import NORWEGIAN
from busstur.rules.asking import call_named, call_words
from busstur.rules.questions import Call, Question, right_call
from busstur.school.coding.console import silenced
from busstur.school.coding.explaining import after_space, hint_for
from busstur.school.coding.outcome import RACE_DECKS, Fault, Outcome
from busstur.school.coding.trying import NotSolvedError, PupilsFunction, fault_behind
from busstur.school.coding.values import shown

QUESTION = Question.HIGHER_LOWER
RANKING = NORWEGIAN.ranking

# Given the rank on the table and the sorted ranks left in the deck, it names a call.
PupilStrategy = Callable[[int, list[int]], object]


@cache
def _decks() -> list[tuple[Cards, list[Call | None]]]:
    """The decks to race on. They are always the same, so strategies differ only by their calls."""
    return [
        (deck, [right_call(QUESTION, [a], b, RANKING) for a, b in pairwise(deck)])
        for deck in map(shuffled, range(RACE_DECKS))
    ]


def right_calls(calls: Callable[[Sequence[Card]], Iterator[Call]]) -> tuple[int, ...]:
    return tuple(sum(map(eq, calls(deck), right)) for deck, right in _decks())


def pupils_right_calls(strategy: PupilStrategy) -> tuple[int, ...]:
    """How many calls a pupil's strategy gets right in each deck. It may call in any language."""
    function = PupilsFunction(strategy, 2)
    named = cache(lambda said: call_named(said, QUESTION))

    def calls(deck: Sequence[Card]) -> Iterator[Call]:
        left = sorted(card.rank for card in deck)
        for rank, _ in deck[:-1]:
            left.remove(rank)
            said = function(rank, left)
            if not (isinstance(said, str) and (call := named(said))):
                raise _no_call(function.call((rank, left)), said)
            yield call

    with silenced():
        return right_calls(calls)


def race(t: Translator, strategy: PupilStrategy) -> Outcome:
    try:
        return Outcome(race=pupils_right_calls(strategy))
    except NotSolvedError as failure:
        if fault := fault_behind(t, failure, strategy):
            return Outcome(Fault(fault.line, f"{failure.say(t)} {fault.text}"))
        return Outcome(Fault(None, failure.say(t)))


def _no_call(call: str, said: object) -> NotSolvedError:
    return NotSolvedError(
        mark("`{call}` gives `{found}`, but must return {calls}.{hint}"),
        call=call,
        found=shown(said),
        calls=lambda t: call_words(t, QUESTION),
        hint=after_space(hint_for(said)),
    )
