"""Asking a user's function about many hands of real cards."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from math import ceil
from time import monotonic

import numpy as np

from busstur.cards import DECK, Cards
from busstur.odds.bus.lookups import Hands, Ints
from busstur.odds.every_hand import OutOfReach
from busstur.rules.asking import own_call
from busstur.rules.questions import Question
from busstur.rules.strategies import OwnStrategy

# How often each question is asked before a figure is called exact. A function that strays once in
# n calls passes a check with the chance (1 - 1/n) ** CHECKS: 1 in 22,000 where n is 1,000.
CHECKS = 10_000
# A short check comes first, as most functions that fail do so at once.
FIRST_CHECKS = 100
# Giving up on a slow function is the one choice that depends on the machine.
MOST_SECONDS = 15.0
_SECONDS_TO_JUDGE_PACE = 0.25

# The questions of a game in order, each with the number of cards that are held when it is asked.
Asked = Sequence[tuple[Question, int]]


def deals_to_check(asked: Asked) -> int:
    """How many deals it takes to ask each question `CHECKS` times."""
    questions = [question for question, _ in asked]
    return ceil(CHECKS / min(map(questions.count, questions)))


def calls_on_deals(
    function: OwnStrategy, asked: Asked, deals: Hands, seen: Sequence[Iterable[Cards]] = ()
) -> Ints:
    """The number of each call, with a row for each deal and a column for each question.

    One deal is finished before the next begins, as in a game. `seen` has, for each question, the
    other cards seen in every deal. Without it, none are.
    """
    columns = [
        _calls(function, question, deals[:, :held], others)
        for (question, held), others in zip(asked, seen or repeat(repeat(Cards())), strict=False)
    ]
    started, calls = monotonic(), list[int]()
    for done, row in enumerate(zip(*columns, strict=True), 1):
        calls += row
        spent = monotonic() - started
        if spent > _SECONDS_TO_JUDGE_PACE and spent * len(deals) / done > MOST_SECONDS:
            raise OutOfReach
    return np.array(calls, np.int64).reshape(len(deals), len(asked))


def _calls(
    function: OwnStrategy, question: Question, hands: Hands, seen: Iterable[Cards]
) -> Iterator[int]:
    by_place = [map(DECK.__getitem__, numbers) for numbers in hands.T.tolist()]
    held = map(Cards, zip(*by_place, strict=True)) if by_place else repeat(Cards(), len(hands))
    return map(question.calls.index, map(own_call, repeat(function), repeat(question), held, seen))
