"""The piles bus. Every call takes one card, so the stock runs out at all tables at once."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from busstur.rules import PilesBus
from busstur.rules.questions import Ranking
from busstur.rules.strategies import Strategy
from busstur.simulate.calling import best_calls, compared, is_right
from busstur.simulate.chance import Chance, full_decks
from busstur.simulate.deals import RideBatch

_CALLS_BETWEEN_PAUSES = 200
# A table's misses and penalties are kept in one number, with the misses from this bit up.
_MISSES = 32


def ride_piles(
    chance: Chance, bus: PilesBus, strategy: Strategy, ranking: Ranking, tables: int
) -> Iterator[RideBatch | None]:
    """Pauses, and at last a ride for each table."""
    question, deck = bus.question, ranking.deck
    tops = np.ascontiguousarray(chance.deal(full_decks(tables, deck), bus.length))
    costs = np.array([1 << _MISSES | bus.miss_cost(place) for place in range(bus.length)])
    riding, (place, score, scores) = np.arange(tables), np.zeros((3, tables), np.int64)
    for calls in count():
        if calls % (len(deck) - bus.length) == 0:
            stock = deck.bits ^ np.bitwise_or.reduce(1 << tops.take(riding, axis=1))
        pile = place * tables + riding
        codes, cards = compared(question, tops.take(pile)), chance.draw(stock)
        called = chance.pick(best_calls(strategy, question, ranking, codes, stock))
        right = is_right(question, ranking, codes, called, cards)
        tops.ravel()[pile] = cards
        stock ^= 1 << cards
        score += costs.take(place) * ~right
        place = (place + 1) * right
        if len(ended := (place == bus.length).nonzero()[0]):
            scores[riding.take(ended)] = score.take(ended)
            left = (place != bus.length).nonzero()[0]
            if not len(left):
                break
            riding, place, score, stock = (
                each.take(left) for each in (riding, place, score, stock)
            )
        if (calls + 1) % _CALLS_BETWEEN_PAUSES == 0:
            yield None
    misses, penalties = np.divmod(scores, 1 << _MISSES)
    yield RideBatch(misses + 1, penalties, np.ones(tables, bool))
