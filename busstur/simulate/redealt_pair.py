"""The bus for two with `redeal`, many attempts at a time, for when rides are long and tables few.

While both ride, each row is dealt from all the cards but the row before it, whatever was called. So
the rows can be dealt ahead. Whoever is left has independent deals, without the other's cards.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from busstur.odds.arrays.chance import TABLES, Chance, Flags, Ints, full_decks
from busstur.simulate.attempts import attempt_row
from busstur.simulate.deals import RideBatch, rides_of_one_seat
from busstur.simulate.driver import Driver

# An even number, so that every stretch of rows starts with the first driver's.
_STRETCH = 16
_STRETCHES = 4000
# A step plays at most this share of a mean ride at a table, as all after its end is wasted.
_SHARE_OF_A_RIDE = 1 / 4


def ride_pairs(
    chance: Chance, driver: Driver, tables: int, mean_attempts: float, first: int = 0
) -> Iterator[RideBatch | None]:
    """Pauses, and at last a ride for each table."""
    deck, size = driver.ranking.deck, driver.bus.free_cards + driver.bus.length
    places, ahead = (
        range(-driver.bus.free_cards, driver.bus.length),
        mean_attempts * _SHARE_OF_A_RIDE,
    )
    attempts, penalties = np.zeros((2, 2, tables), np.int64)
    stocks, second = full_decks(tables, deck), np.zeros(tables, np.int64)
    riding, orders = np.arange(tables), chance.shuffles(deck, tables).astype(np.int64)
    while len(riding):
        stretches = max(min(_STRETCHES // len(riding), int(ahead / _STRETCH)), 1)
        rows, orders = rows_in_turn(chance, orders, size, stretches)
        unseen = full_decks(rows[0].size, deck)
        costs = attempt_row(chance, driver, places, unseen, rows=rows.reshape(size, -1)).cost
        costs = costs.reshape(-1, len(riding))
        made, over = _until_cleared(costs)
        for seat in range(2):
            attempts[seat, riding] += made[seat::2].sum(axis=0)
            penalties[seat, riding] += (costs[seat::2] * made[seat::2]).sum(axis=0)
        last, ended = made.sum(axis=0)[over] - 1, riding[over]
        stocks[ended] ^= np.bitwise_or.reduce(1 << rows[:, last, over])
        second[ended] = 1 - last % 2
        riding, orders = riding[~over], orders[~over]
        yield None
    riding = np.arange(tables)
    while len(riding):
        deals = max(min(4 * TABLES // len(riding), math.ceil(ahead)), 1)
        costs = attempt_row(chance, driver, places, np.tile(stocks[riding], deals)).cost
        made, over = _until_cleared(costs := costs.reshape(deals, -1))
        attempts[second[riding], riding] += made.sum(axis=0)
        penalties[second[riding], riding] += (costs * made).sum(axis=0)
        riding = riding[~over]
        yield None
    yield rides_of_one_seat(attempts, penalties, np.ones(attempts.shape, bool), first)


def _until_cleared(costs: Ints) -> tuple[Flags, Flags]:
    """From costs by attempt and table: which attempts are made, and which tables clear a row."""
    cleared = costs == 0
    over: Flags = np.logical_or.reduce(cleared)
    last = np.where(over, cleared.argmax(axis=0), len(costs))
    return np.arange(len(costs))[:, None] <= last, over


def rows_in_turn(chance: Chance, orders: Ints, size: int, stretches: int) -> tuple[Ints, Ints]:
    """The next rows by card, attempt and table, and each table's order of the deck after them.

    An order starts with the first driver's row and ends with the second's. How a stretch of deals
    moves the cards does not depend on which they are, so all the stretches are dealt side by side.
    """
    tables, cards = orders.shape
    came_from, moved = _stretches(chance, cards, size, stretches * tables)
    starts = np.empty((stretches, tables, cards), np.int64)
    for start, move in zip(starts, moved.T.reshape(starts.shape), strict=True):
        start[:] = orders
        orders = np.take_along_axis(orders, move, axis=1)
    lanes = np.arange(stretches * tables).reshape(stretches, 1, tables) * cards
    by_time = came_from.reshape(size, _STRETCH, stretches, tables).transpose(0, 2, 1, 3)
    return starts.take(by_time + lanes).reshape(size, -1, tables), orders


def _stretches(
    chance: Chance, cards: int, size: int, lanes: int
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Where each row's cards lay when their stretch began, and likewise all cards at its end."""
    order = np.arange(cards, dtype=np.uint8)[:, None].repeat(lanes, axis=1)
    rows, flat, lane = np.empty((size, _STRETCH, lanes), np.uint8), order.ravel(), np.arange(lanes)
    for attempt in range(_STRETCH):
        for card in range(size):
            # Swap with any card that is not in the other's row, nor yet dealt to this one.
            ahead = chance.small(cards - size - card, lanes).astype(np.int64)
            at = cards - 1 - card if attempt % 2 else card
            ahead *= -lanes if attempt % 2 else lanes
            ahead += lane + at * lanes
            rows[card, attempt] = flat.take(ahead)
            flat[ahead] = order[at]
            order[at] = rows[card, attempt]
    return rows, order
