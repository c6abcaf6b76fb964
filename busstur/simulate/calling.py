"""The questions and the strategies, tabulated from the rules for many tables at once."""

from dataclasses import dataclass, field
from functools import cache, reduce

import numpy as np

from busstur.cards import DECK, FULL_DECK, RANKS
from busstur.odds.bus_search import Search
from busstur.odds.bus_tables import winners
from busstur.rules.questions import Question, Ranking, question_at
from busstur.rules.strategies import Strategy
from busstur.simulate.chance import CallSets, Flags, Ints

_RANK_OF = np.array([RANKS.index(card.rank) for card in DECK])
# Beyond this place in a row, positions seldom come twice and are quick to solve.
_LAST_REMEMBERED_PLACE = 4


def next_compared(question: Question, compared: Ints, cards: Ints) -> Ints:
    """The code of the ranks that `question` compares with, once `cards` have been turned."""
    if not question.compares:
        return np.zeros_like(compared)
    code: Ints = compared * len(RANKS) + _RANK_OF.take(cards)
    return code


@cache
def _winners_by_call(question: Question, ranking: Ranking) -> Ints:
    return np.ascontiguousarray(winners(question, ranking).T)


def is_right(
    question: Question, ranking: Ranking, compared: Ints, calls: Ints, cards: Ints
) -> Flags:
    winning = winners(question, ranking).take(compared * len(question.calls) + calls)
    return (winning >> cards & 1).astype(bool)


def untied_cards(question: Question, ranking: Ranking, compared: Ints) -> Ints:
    """The cards that make some call right."""
    untied: Ints = np.bitwise_or.reduce(winners(question, ranking), axis=1).take(compared)
    return untied


def _highest(scores: list[Ints] | list[CallSets]) -> CallSets:
    most = reduce(np.maximum, scores)
    best = np.zeros(most.shape, np.uint8)
    for call, score in enumerate(scores):
        best += (score == most).view(np.uint8) * np.uint8(1 << call)
    return best


def best_calls(
    strategy: Strategy, question: Question, ranking: Ranking, compared: Ints, unseen: Ints
) -> CallSets:
    """`strategy_calls`, for every table."""
    if strategy == "guess":
        return np.full(len(unseen), (1 << len(question.calls)) - 1, np.uint8)
    counted = FULL_DECK if strategy == "basic" else unseen
    tables = _winners_by_call(question, ranking)
    if question.compares or strategy == "basic":
        return _highest([np.bitwise_count(cards.take(compared) & counted) for cards in tables])
    return _highest([np.bitwise_count(cards[0] & counted) for cards in tables])


class WholeRow:
    """`best_calls` and `is_right` for every place in a row at once, as arrays by place and table.

    That wastes the places after a miss, but takes few steps, which counts with few tables.
    """

    def __init__(self, ranking: Ranking, length: int) -> None:
        questions = [question_at(place) for place in range(length)]
        codes, most_calls = len(RANKS) ** 2, max(len(each.calls) for each in Question)
        self._winners = np.zeros((length * codes, most_calls), np.int64)
        for place, question in enumerate(questions):
            table = winners(question, ranking)
            self._winners[place * codes :][: len(table), : table.shape[1]] = table
        self._starts = np.arange(length)[:, None] * codes
        self._legal = np.array([[(1 << len(each.calls)) - 1] for each in questions], np.uint8)
        # Times the ranks in a row, this gives each place the code that `next_compared` would.
        self._weights = np.zeros((length, length))
        for place, question in enumerate(questions):
            for back in range(question.compares):
                self._weights[place, place - 1 - back] = len(RANKS) ** back

    def positions(self, cards: Ints) -> Ints:
        codes: Ints = (self._weights @ _RANK_OF.take(cards)).astype(np.int64)
        return codes + self._starts

    def calls(self, strategy: Strategy, positions: Ints, unseen: Ints) -> CallSets:
        if strategy == "guess":
            return self._legal.repeat(positions.shape[1], axis=1)
        counted = FULL_DECK if strategy == "basic" else unseen
        scores = [np.bitwise_count(cards.take(positions) & counted) for cards in self._winners.T]
        return _highest(scores) & self._legal

    def winning(self, positions: Ints, calls: Ints) -> Ints:
        """The cards that make each call right."""
        return self._winners[positions, calls]


@dataclass
class Driver:
    """Someone who calls along a bus row. `length` is how far `optimal` looks ahead."""

    strategy: Strategy
    ranking: Ranking
    length: int
    _solved: dict[int, tuple[Ints, CallSets]] = field(default_factory=dict)

    def calls(self, place: int, compared: Ints, unseen: Ints) -> CallSets:
        if self.strategy != "optimal" or place == self.length - 1:
            return best_calls(self.strategy, question_at(place), self.ranking, compared, unseen)
        if place > _LAST_REMEMBERED_PLACE:
            return self._looking_ahead(place, compared, unseen)
        return self._remembered(place, compared << len(DECK) | unseen)

    def _looking_ahead(self, place: int, compared: Ints, unseen: Ints) -> CallSets:
        rest = [question_at(later) for later in range(place, self.length)]
        # The search takes the numbers of the last `reach_back(rest)` cards, the newest first. On
        # the usual row only their ranks matter, so the hearts can stand in for them.
        turned = np.divmod(compared, len(RANKS))[::-1]
        search = Search(tuple(rest), "optimal", self.ranking)
        return _highest(list(search.ways_by_call(unseen, turned).T))

    def _remembered(self, place: int, positions: Ints) -> CallSets:
        # The one position that is there from the start sorts after all real ones.
        empty = np.array([np.iinfo(np.int64).max]), np.zeros(1, np.uint8)
        known, calls = self._solved.get(place, empty)
        distinct, where = np.unique(positions, return_inverse=True)
        at = np.searchsorted(known, distinct)
        is_new = known[at] != distinct
        found = calls[at]
        if is_new.any():
            new = distinct[is_new]
            found[is_new] = self._looking_ahead(place, new >> len(DECK), new & FULL_DECK)
            at = at[is_new]
            self._solved[place] = np.insert(known, at, new), np.insert(calls, at, found[is_new])
        return found[where]
