"""One attempt at many tables: along a row, or up the pyramid."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from busstur.cards import DECK
from busstur.rules import PyramidBus, RowBus
from busstur.rules.bus import face_value
from busstur.rules.questions import question_at
from busstur.simulate.calling import Driver, WholeRow, is_right, next_compared
from busstur.simulate.chance import Chance, Ints

_CLIMB_PENALTIES = np.array([face_value(card) for card in DECK])
_whole_row = lru_cache(maxsize=len(DECK))(WholeRow)


class Attempt(NamedTuple):
    """At each table: what the attempt cost, and the cards still unseen. No cost ends the ride."""

    cost: Ints
    unseen: Ints
    # The place of the last card that was turned.
    place: Ints


def attempt_row(
    chance: Chance,
    driver: Driver,
    places: range,
    unseen: Ints,
    *,
    compared: Ints | None = None,
    rows: Ints | None = None,
) -> Attempt:
    """Call until a miss. Without `rows`, each card is drawn from the unseen ones when turned."""
    done = Attempt(
        np.full_like(unseen, RowBus().miss_cost(0)), unseen.copy(), np.zeros_like(unseen)
    )
    tables = np.arange(len(unseen))
    compared = np.zeros_like(unseen) if compared is None else compared
    for place in places:
        if rows is None:
            cards, possible = chance.draw(unseen), unseen
        else:
            cards = rows[place].take(tables)
            # A card that lies in the row and has been seen is recalled.
            possible = np.where(unseen >> cards & 1, unseen, 1 << cards)
        calls = chance.pick(driver.calls(place, compared, possible))
        right = is_right(question_at(place), driver.ranking, compared, calls, cards).nonzero()[0]
        unseen = unseen & ~(1 << cards)
        done.unseen[tables], done.place[tables] = unseen, place
        tables, unseen = tables.take(right), unseen.take(right)
        if not len(tables):
            break
        compared = next_compared(question_at(place + 1), compared.take(right), cards.take(right))
    done.cost[tables] = 0
    return done


def attempt_whole_row(chance: Chance, driver: Driver, rows: Ints, unseen: Ints) -> Attempt:
    """`attempt_row` for rows that are laid out at a few tables: call all, and find the miss."""
    row, cards = _whole_row(driver.ranking, len(rows)), 1 << rows
    after = unseen & ~np.bitwise_or.accumulate(cards)
    possible = np.where(unseen & cards, after | cards, cards)
    positions = row.positions(rows)
    calls = chance.pick(row.calls(driver.strategy, positions, possible))
    ends = row.winning(positions, calls) & cards == 0
    cost = ends.any(axis=0) * RowBus().miss_cost(0)
    ends[-1] = True
    place = ends.argmax(axis=0)
    return Attempt(cost, after[place, np.arange(len(place))], place)


def climb(chance: Chance, unseen: Ints) -> Attempt:
    """The face-down cards are all alike to the driver, so each turn is a draw from the unseen."""
    done = Attempt(np.zeros_like(unseen), unseen.copy(), np.zeros_like(unseen))
    tables = np.arange(len(unseen))
    for row in range(len(PyramidBus().rows)):
        cards = chance.draw(unseen)
        cost, unseen = _CLIMB_PENALTIES.take(cards), unseen ^ 1 << cards
        done.cost[tables], done.unseen[tables], done.place[tables] = cost, unseen, row
        clear = (cost == 0).nonzero()[0]
        tables, unseen = tables.take(clear), unseen.take(clear)
    return done
