"""Whoever calls along a row, at many tables at once."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from busstur.cards import DECK
from busstur.odds.arrays.calling import WholeRow, best_calls, highest, last_cards
from busstur.odds.arrays.chance import CallSets, Ints
from busstur.odds.bus.positions import Turned
from busstur.odds.bus.search import Search
from busstur.odds.bus.steps import reach_back
from busstur.rules import RowBus
from busstur.rules.counts import Count
from busstur.rules.questions import Ranking
from busstur.rules.strategies import Tabulated, counts_cards

# With more cards turned than this, positions seldom come twice and are quick to solve.
_MOST_CARDS_REMEMBERED = 4


@dataclass
class Driver:
    """A strategy on a row bus. For `optimal`, `check_strategy` must have allowed the bus."""

    strategy: Tabulated
    ranking: Ranking
    bus: RowBus
    _solved: dict[int, tuple[Ints, CallSets]] = field(default_factory=dict)

    @cached_property
    def whole_row(self) -> WholeRow:
        assert not isinstance(self.strategy, Count)
        return WholeRow(self.bus, self.strategy, self.ranking)

    @cached_property
    def miss_costs(self) -> Ints:
        """What a miss costs at each place, as far as a row can grow."""
        return np.fromiter(map(self.bus.miss_cost, range(len(self.ranking.deck))), np.int64)

    @property
    def has_fixed_calls(self) -> bool:
        """Whether the compared cards alone decide its calls."""
        return not (counts_cards(self.strategy) or isinstance(self.strategy, Count))

    @property
    def calls_whole_rows(self) -> bool:
        """Whether `whole_row` can make its calls."""
        return self.strategy != "optimal" and not isinstance(self.strategy, Count)

    def calls(self, place: int, hands: Ints, codes: Ints, unseen: Ints) -> CallSets:
        """The best calls of any strategy but a count, which also needs the cards of the attempt."""
        assert not isinstance(self.strategy, Count)
        if self.strategy != "optimal" or place == self.bus.length - 1:
            return best_calls(self.strategy, self.bus.question(place), self.ranking, codes, unseen)
        rest = tuple(map(self.bus.question, range(place, self.bus.length)))
        search, turned = Search(rest, "optimal", self.ranking), last_cards(hands, reach_back(rest))
        if self.bus.free_cards + place > _MOST_CARDS_REMEMBERED:
            return _looking_ahead(search, unseen, turned)
        # A position is the few cards that are out, and which of those came last.
        out, order = self.ranking.deck.bits ^ unseen, np.zeros_like(unseen)
        for cards in turned:
            order = order * _MOST_CARDS_REMEMBERED + np.bitwise_count(out & (1 << cards) - 1)
        positions = order << len(DECK) | unseen
        # The one position that is there from the start sorts after all real ones.
        empty = np.array([np.iinfo(np.int64).max]), np.zeros(1, np.uint8)
        known, calls = self._solved.get(place, empty)
        distinct, where = np.unique(positions, return_inverse=True)
        at = np.searchsorted(known, distinct)
        is_new, found = known[at] != distinct, calls[at]
        if is_new.any():
            tables = np.empty_like(at)
            tables[where] = np.arange(len(where))
            new, at = tables[is_new], at[is_new]
            found[is_new] = _looking_ahead(search, unseen[new], [cards[new] for cards in turned])
            self._solved[place] = (
                np.insert(known, at, distinct[is_new]),
                np.insert(calls, at, found[is_new]),
            )
        return found[where]


def _looking_ahead(search: Search, unseen: Ints, turned: Turned) -> CallSets:
    return highest(list(search.ways_by_call(unseen, turned).T))
