"""Count the ways to call a row of cards right, one place at a time, for many positions at once.

A position is the set of unseen cards and the ranks that later cards are compared with. The order
in which the other cards came does not matter, nor does any suit that no later question asks about.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, perm, prod

import numpy as np
from numpy.typing import NDArray

from busstur.cards import DECK, FULL_DECK, RANKS, CardSet
from busstur.odds.bus_tables import Ints, canonical_decks, kinds_of_card, size, winners
from busstur.rules.questions import Question, Ranking
from busstur.rules.strategies import Strategy


def shares(question: Question) -> int:
    """A number that splits evenly among any equally good calls, so that counts stay whole."""
    return lcm(*range(1, len(question.calls) + 1))


def best_of(scores: Ints) -> NDArray[np.bool_]:
    """In each row, which calls have the highest score."""
    best: NDArray[np.bool_] = scores == np.maximum.reduce(list(scores.T))[:, None]
    return best


def split_among(chosen: NDArray[np.bool_], question: Question) -> Ints:
    """Each call's shares, when the chosen ones are picked among at random."""
    split: Ints = chosen * (shares(question) // (chosen @ np.ones(chosen.shape[1], int)))[:, None]
    return split


@dataclass(frozen=True)
class Search:
    """The questions that are left of a row, and how they will be called."""

    questions: Sequence[Question]
    strategy: Strategy
    ranking: Ranking

    def chance(self, unseen: CardSet) -> Fraction:
        """The chance of getting them all right, from the start of a row."""
        ways = self._ways(np.array([unseen]), np.array([0]))[0]
        return Fraction(int(ways), self.deals(unseen) * shares(self.questions[0]))

    def deals(self, unseen: CardSet) -> int:
        """What `ways_by_call` is out of."""
        orders = perm(unseen.bit_count(), len(self.questions))
        return orders * prod(map(shares, self.questions[1:]))

    def ways_by_call(self, unseen: Ints, compared: Ints) -> Ints:
        """The ways to finish after each call: a row for each position, a column for each call."""
        winning = winners(self.questions[0], self.ranking)[compared] & unseen[:, None]
        if len(self.questions) == 1:
            return size(winning)
        rest = Search(self.questions[1:], self.strategy, self.ranking)
        kinds = kinds_of_card(rest._counted)
        piles = np.bitwise_or.reduce(winning, axis=1)[:, None, None] & kinds
        position, rank, kind = np.nonzero(piles)
        pile = piles[position, rank, kind]
        # Any one card, here the first, stands for its whole kind.
        left = unseen[position] ^ (pile & -pile)
        codes = len(RANKS) ** rest.questions[0].compares
        after = np.zeros_like(piles)
        after[position, rank, kind] = rest._merged_ways(
            left, (compared[position] * len(RANKS) + rank) % codes
        )
        cards = np.bitwise_count(winning[:, :, None, None] & kinds)
        ways: Ints = np.einsum("pcrk,prk->pc", cards, after)
        return ways

    @property
    def _counted(self) -> Sequence[Question]:
        """The questions where it matters which suits are left."""
        return () if self.strategy in ("guess", "basic") else self.questions

    def _merged_ways(self, unseen: Ints, compared: Ints) -> Ints:
        """`_ways`, with positions that are alike solved once."""
        if len(self.questions) == 1:
            return self._ways(unseen, compared)
        keys = compared << len(DECK) | canonical_decks(unseen, self._counted)
        distinct, where = np.unique(keys, return_inverse=True)
        return self._ways(distinct & FULL_DECK, distinct >> len(DECK))[where]

    def _ways(self, unseen: Ints, compared: Ints) -> Ints:
        """The ways to finish from each position, when the strategy makes the call."""
        question = self.questions[0]
        ways = self.ways_by_call(unseen, compared)
        if self.strategy == "optimal":
            scores = ways
        elif self.strategy == "guess":
            scores = np.zeros_like(ways)
        else:
            counted = unseen[:, None] if self.strategy == "counting" else FULL_DECK
            scores = size(winners(question, self.ranking)[compared] & counted)
        total: Ints = np.einsum("pc,pc->p", split_among(best_of(scores), question), ways)
        return total
