"""The piles bus. Every call takes one card, so the stock runs out at all tables at once.

Only the order of the ranks matters. So a card is its *height* among them, counted from 0, and a
stock is how many of its cards lie below each height. All of that fits in bytes, which are quick.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import count

import numpy as np
from numpy.typing import NDArray

from busstur.cards import RANKS, SUITS, Card
from busstur.odds.arrays.calling import compared, fixed_calls, highest, is_right
from busstur.odds.arrays.chance import Chance, full_decks
from busstur.odds.arrays.count_calls import count_calls_at
from busstur.odds.bus.lookups import compared_code
from busstur.rules import PilesBus
from busstur.rules.counts import Count
from busstur.rules.questions import Ranking, right_call
from busstur.rules.strategies import Calling, counts_cards
from busstur.simulate.deals import RideBatch

Bytes = NDArray[np.uint8]

_CALLS_BETWEEN_PAUSES = 200
# Tables that have finished play on, to no effect, until the others are this share of all.
_FEWEST_RIDING = 0.6


def ride_piles(
    chance: Chance, bus: PilesBus, strategy: Calling, ranking: Ranking, tables: int
) -> Iterator[RideBatch | None]:
    """Ride the piles at many tables. Yields None as a pause, and at last all the rides."""
    question, cards, piles = bus.question, len(ranking.deck), bus.length
    assert (question.looks_at, question.compares, len(question.calls)) == ("order", 1, 2)
    samples = [Card(rank, SUITS[0]) for rank in RANKS[:3]]
    rights = [right_call(question, [samples[1]], card, ranking) for card in samples]
    # For each call, which of below, level with and above the top card make it right.
    sides = [
        [side for side, right in enumerate(rights) if right == call] for call in question.calls
    ]
    codes = [compared_code(question, [Card(rank, SUITS[0])]) for rank in ranking.ranks]
    fixed = None if counts_cards(strategy) else fixed_calls(strategy, question, ranking).take(codes)
    heights = [ranking.ranks.index(card.rank) for card in ranking.deck.cards]
    whole = np.cumsum([0, *np.bincount(heights)]).astype(np.uint8)[:, None]
    each_pile, each_height = (np.arange(n, dtype=np.uint8)[:, None] for n in (piles, len(whole)))
    costs = np.array([[bus.miss_cost(place)] for place in range(piles)], np.uint8)

    below, at = whole.repeat(tables, axis=1), np.arange(tables)
    tops = np.array([_draw(chance, below, cards - pile) for pile in range(piles)])
    done = RideBatch(np.ones(tables, np.int64), np.zeros(tables, np.int64), np.ones(tables, bool))
    misses, penalties = np.zeros((2, tables), np.int32)
    place, riding = np.zeros(tables, np.uint8), np.ones(tables, bool)
    for calls in count():
        left = cards - piles - calls % (cards - piles)
        if calls and left == cards - piles:
            below = whole - (tops[:, None] < each_height).sum(axis=0, dtype=np.uint8)
        here = (each_pile == place).view(np.uint8)
        top = (tops * here).max(axis=0)
        if fixed is None:
            row = top * np.int64(len(at)) + np.arange(len(at))
            lower, no_higher = below.take(row), below[1:].take(row)
            counts = lower, no_higher - lower, left - no_higher
            best = highest([reduce(np.add, [counts[side] for side in won]) for won in sides])
        else:
            best = fixed.take(top)
        is_second, drawn = chance.pick_of_two(best), _draw(chance, below, left)
        fell = drawn < top, drawn == top, drawn > top
        first, second = (reduce(np.logical_or, [fell[side] for side in won]) for won in sides)
        right = (first & ~is_second) | (second & is_second)
        tops ^= (top ^ drawn) * here
        missed = (riding & ~right).view(np.uint8)
        misses += missed
        penalties += (costs * here).max(axis=0) * missed
        place = (place + 1) * right
        riding &= place != piles
        if np.count_nonzero(riding) < _FEWEST_RIDING * len(at):
            ended, on = (~riding).nonzero()[0], riding.nonzero()[0]
            done.attempts[at.take(ended)] = misses.take(ended) + 1
            done.penalties[at.take(ended)] = penalties.take(ended)
            if not len(on):
                break
            at, place, riding = at.take(on), place.take(on), riding.take(on)
            misses, penalties = misses.take(on), penalties.take(on)
            tops, below = tops.take(on, axis=1), below.take(on, axis=1)
        if (calls + 1) % _CALLS_BETWEEN_PAUSES == 0:
            yield None
    yield done


def count_on_piles(
    chance: Chance, bus: PilesBus, strategy: Count, ranking: Ranking, tables: int
) -> RideBatch:
    """Rides by a count. Its tags may tell the suits apart, so here the cards are whole."""
    done = RideBatch(np.ones(tables, np.int64), np.zeros(tables, np.int64), np.ones(tables, bool))
    costs = np.array([*map(bus.miss_cost, range(bus.length))], np.int64)
    tops = chance.deal(full_decks(tables, ranking.deck), bus.length)
    at, place, stock = np.arange(tables), *np.zeros((2, tables), np.int64)
    while len(at):
        if not stock[0]:
            stock = ranking.deck.bits ^ np.bitwise_or.reduce(1 << tops.take(at, axis=1))
        top, cards = tops[place, at], chance.draw(stock)
        codes = compared(bus.question, top)
        calls = chance.pick(count_calls_at(strategy, bus.question, ranking, codes, stock, 1 << top))
        right = is_right(bus.question, ranking, codes, calls, cards)
        tops[place, at] = cards
        done.attempts[at] += ~right
        done.penalties[at] += costs.take(place) * ~right
        place = (place + 1) * right
        riding = place < bus.length
        at, place, stock = at[riding], place[riding], (stock ^ 1 << cards)[riding]
    return done


def _draw(chance: Chance, below: Bytes, left: int) -> Bytes:
    """Take a card out of each stock."""
    higher = (chance.small(left, below.shape[1]) < below).view(np.uint8)
    below -= higher
    height: Bytes = len(below) - 1 - higher.sum(axis=0, dtype=np.uint8)
    return height
