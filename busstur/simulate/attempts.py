"""One attempt at many tables: along a row, or up the pyramid."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from busstur.cards import DECK
from busstur.odds.arrays.calling import compared, is_right, with_card
from busstur.odds.arrays.chance import Chance, Ints
from busstur.odds.arrays.count_calls import count_calls_at
from busstur.rules import PyramidBus
from busstur.rules.counts import Count
from busstur.simulate.driver import Driver


class Attempt(NamedTuple):
    """One attempt at each table: its cost, which is 0 if it got through, and the unseen cards."""

    cost: Ints
    unseen: Ints
    # The place of the last call, or the last row that was climbed.
    place: Ints


def attempt_row(
    chance: Chance,
    driver: Driver,
    places: range,
    unseen: Ints,
    *,
    hands: Ints | None = None,
    rows: Ints | None = None,
) -> Attempt:
    """Call until a miss. Without `rows`, each card is drawn from the unseen ones when turned.

    The free cards lie at the places below 0.
    """
    left, last, tables = unseen.copy(), np.zeros_like(unseen), np.arange(len(unseen))
    hands = np.zeros_like(unseen) if hands is None else hands
    # For a count, the set of this attempt's cards at every table.
    count, held = driver.strategy, np.zeros_like(unseen)
    for place in places:
        before = unseen
        if rows is None:
            cards, possible = chance.draw(unseen), unseen
        else:
            cards = rows[place - places.start].take(tables)
            # A card that lies in the row and has been seen is recalled.
            possible = np.where(unseen >> cards & 1, unseen, 1 << cards)
        unseen = unseen & ~(1 << cards)
        if place >= 0:
            question = driver.bus.question(place)
            codes = compared(question, hands)
            if isinstance(count, Count):
                best = count_calls_at(count, question, driver.ranking, codes, before, held[tables])
            else:
                best = driver.calls(place, hands, codes, possible)
            calls = chance.pick(best)
            right = is_right(question, driver.ranking, codes, calls, cards).nonzero()[0]
            left[tables], last[tables] = unseen, place
            tables, unseen = tables.take(right), unseen.take(right)
            if not len(tables):
                break
            hands, cards = hands.take(right), cards.take(right)
        hands = with_card(hands, cards)
        if isinstance(count, Count):
            held[tables] |= 1 << cards
    cost = driver.miss_costs.take(last)
    cost[tables] = 0
    return Attempt(cost, left, last)


def attempt_whole_row(chance: Chance, driver: Driver, rows: Ints, unseen: Ints) -> Attempt:
    """Call every place of the rows at once, and find the first miss. Quicker at few tables."""
    row, free, cards = driver.whole_row, driver.bus.free_cards, 1 << rows
    after, cards = unseen & ~np.bitwise_or.accumulate(cards)[free:], cards[free:]
    possible = np.where(unseen & cards, after | cards, cards)
    positions = row.positions(rows)
    calls = chance.pick(row.calls(positions, possible))
    ends = row.winning(positions, calls) & cards == 0
    missed = ends.any(axis=0)
    ends[-1] = True
    place = ends.argmax(axis=0)
    cost = missed * driver.miss_costs.take(place)
    return Attempt(cost, after[place, np.arange(len(place))], place)


@lru_cache(maxsize=64)
def climb_costs(bus: PyramidBus) -> Ints:
    """What each card costs in each row, indexed [row, card]."""
    costs = [[bus.cost(card, row) for card in DECK] for row in range(len(bus.rows))]
    return np.array(costs, np.int64)


def climb(chance: Chance, bus: PyramidBus, unseen: Ints) -> Attempt:
    """Climb the pyramid once at each table. Each card turned is a draw from the unseen ones."""
    done = Attempt(np.zeros_like(unseen), unseen.copy(), np.zeros_like(unseen))
    tables = np.arange(len(unseen))
    for row, costs in enumerate(climb_costs(bus)):
        cards = chance.draw(unseen)
        cost, unseen = costs.take(cards), unseen ^ 1 << cards
        done.cost[tables], done.unseen[tables], done.place[tables] = cost, unseen, row
        clear = (cost == 0).nonzero()[0]
        tables, unseen = tables.take(clear), unseen.take(clear)
    return done
