"""The questions and the strategies, tabulated from the rules for many tables at once.

A *hand* is the last cards that were turned, as one number with the latest in the lowest bits.
"""

from functools import cache, lru_cache, reduce

import numpy as np

from busstur.cards import DECK
from busstur.odds.arrays.chance import MOST_CALLS, CallSets, Flags, Ints
from busstur.odds.bus.lookups import digits, fixed_choices, kinds_by, winners
from busstur.rules import RowBus
from busstur.rules.questions import Question, Ranking, Ties
from busstur.rules.strategies import Calling, counts_cards

_CARD_BITS = len(DECK).bit_length()


def with_card(hands: Ints, cards: Ints) -> Ints:
    return hands << _CARD_BITS | cards


def last_cards(hands: Ints, count: int) -> list[Ints]:
    """The last `count` cards of each hand, the latest first."""
    return [hands >> _CARD_BITS * back & (1 << _CARD_BITS) - 1 for back in range(count)]


def compared(question: Question, hands: Ints) -> Ints:
    """The cards that the question compares with, as one `compared_code` for each hand."""
    if not question.compares:
        return np.zeros_like(hands)
    codes = _codes(question)
    return codes.take(hands & len(codes) - 1)


@cache
def _codes(question: Question) -> Ints:
    """The code for every way to fill the bits of the compared cards."""
    digit, codes = np.resize(digits(question.looks_at), 1 << _CARD_BITS), np.zeros(1, np.int64)
    for _ in range(question.compares):
        codes = (codes[:, None] * len(kinds_by(question.looks_at)) + digit).ravel()
    return codes


@cache
def winners_by_call(question: Question, ranking: Ranking) -> Ints:
    return np.ascontiguousarray(winners(question, ranking).T)


def is_right(question: Question, ranking: Ranking, codes: Ints, calls: Ints, cards: Ints) -> Flags:
    winning = winners(question, ranking).take(codes * len(question.calls) + calls)
    return (winning >> cards & 1).astype(bool)


def untied_cards(question: Question, ranking: Ranking, codes: Ints) -> Ints:
    """The cards that make some call right."""
    untied: Ints = np.bitwise_or.reduce(winners(question, ranking), axis=1).take(codes)
    return untied


def standing_cards(ties: Ties, untied: Ints, unseen: Ints) -> Ints:
    """The cards that can settle a call. Under `redraw` that is those that do not tie, if any."""
    return np.where(untied & unseen, untied & unseen, unseen) if ties == "redraw" else unseen


def highest(scores: list[Ints] | list[CallSets]) -> CallSets:
    assert len(scores) <= MOST_CALLS
    most = reduce(np.maximum, scores)
    best = np.zeros(most.shape, np.uint8)
    for call, score in enumerate(scores):
        best += (score == most).view(np.uint8) * np.uint8(1 << call)
    return best


@lru_cache(maxsize=256)
def fixed_calls(strategy: Calling, question: Question, ranking: Ranking) -> CallSets:
    """The calls of a strategy that counts no cards, for each compared code."""
    return highest(list(fixed_choices(strategy, question, ranking).T.view(np.uint8)))


def best_calls(
    strategy: Calling, question: Question, ranking: Ranking, codes: Ints, unseen: Ints
) -> CallSets:
    """The strategy's equally good calls at each table, as a set of bits."""
    if not counts_cards(strategy):
        return fixed_calls(strategy, question, ranking).take(codes)
    lookups = winners_by_call(question, ranking)
    if question.compares:
        return highest([np.bitwise_count(cards.take(codes) & unseen) for cards in lookups])
    return highest([np.bitwise_count(cards[0] & unseen) for cards in lookups])


class WholeRow:
    """Makes and judges the calls for every place in a row at once, as arrays by place and table.

    That wastes the places after a miss, but takes few steps, which counts with few tables.
    A *position* is a question with a compared code.
    """

    def __init__(self, bus: RowBus, strategy: Calling, ranking: Ranking) -> None:
        self._free, self._counts = bus.free_cards, counts_cards(strategy)
        longest = len(ranking.deck) - self._free if bus.growing else bus.length
        asked = [bus.question(place) for place in range(longest)]
        kinds = list(dict.fromkeys(asked))
        lookups = [winners(question, ranking) for question in kinds]
        firsts = np.cumsum([0, *map(len, lookups)])
        self._winners = np.zeros((firsts[-1], max(len(each.calls) for each in kinds)), np.int64)
        for first, lookup in zip(firsts, lookups, strict=False):
            self._winners[first : first + len(lookup), : lookup.shape[1]] = lookup
        self._by_call = np.ascontiguousarray(self._winners.T)
        # A strategy that counts has no fixed calls, so it starts from all the legal ones.
        fixed = "guess" if self._counts else strategy
        self._calls = np.concatenate([fixed_calls(fixed, each, ranking) for each in kinds])
        codes = [_codes(question) + first for question, first in zip(kinds, firsts, strict=False)]
        self._positions, starts = np.concatenate(codes), np.cumsum([0, *map(len, codes)])
        self._starts = starts[[kinds.index(question) for question in asked], None]
        # Times the cards of a row, this gives each place the hand that it compares with.
        self._weights = np.zeros((len(asked), len(ranking.deck)))
        for place, question in enumerate(asked):
            for back in range(question.compares):
                self._weights[place, self._free + place - 1 - back] = 1 << _CARD_BITS * back

    def positions(self, cards: Ints) -> Ints:
        """The position at each place of a whole row, given with its free cards."""
        length = len(cards) - self._free
        hands = (self._weights[:length, : len(cards)] @ cards).astype(np.int64)
        positions: Ints = self._positions.take(hands + self._starts[:length])
        return positions

    def calls(self, positions: Ints, unseen: Ints) -> CallSets:
        calls = self._calls.take(positions)
        if self._counts:
            calls &= highest(
                [np.bitwise_count(won.take(positions) & unseen) for won in self._by_call]
            )
        return calls

    def winning(self, positions: Ints, calls: Ints) -> Ints:
        """The cards that make each call right."""
        return self._winners[positions, calls]
