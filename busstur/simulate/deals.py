"""Rides with `redeal` or `discard` and one driver, who never knows a face-down card.

The row is then as good as part of the stock, and a card is drawn only when it is turned. A ride is
a run of independent deals from all 52 cards, so deals are played in bulk and then cut into rides.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from math import perm
from typing import NamedTuple

import numpy as np

from busstur.cards import DECK, DECKS, FULL_DECK
from busstur.rules import Bus, PyramidBus, RowBus
from busstur.rules.questions import question_at
from busstur.simulate.attempts import attempt_row, climb
from busstur.simulate.calling import Driver, is_right, next_compared
from busstur.simulate.chance import TABLES, Chance, Flags, Ints, full_decks, tossed_call

OPENING_CARDS = 3


class RideBatch(NamedTuple):
    """How some rides, or deals, went."""

    attempts: Ints
    penalties: Ints
    finished: Flags
    # On the bus for two, the attempts of whoever rode the longest.
    longest: Ints | None = None

    def part(self, start: int, stop: int) -> "RideBatch":
        cut = slice(start, stop)
        longest = None if self.longest is None else self.longest[cut]
        return RideBatch(self.attempts[cut], self.penalties[cut], self.finished[cut], longest)


class Openings(NamedTuple):
    """Every way for a row's first cards and coin tosses to fall. The right ones come first."""

    cards: int
    ways: int
    unseen: Ints
    compared: Ints


def openings(driver: Driver) -> Openings:
    """Most attempts end within three cards, so those are played once and then looked up."""
    length = min(driver.length, OPENING_CARDS)
    unseen, compared, ways = full_decks(1), np.zeros(1, np.int64), perm(len(DECK), length)
    for place in range(length):
        question = question_at(place)
        sides, best = len(question.calls), driver.calls(place, compared, unseen)
        ways *= sides
        calls = np.stack([tossed_call(best, np.array(toss)) for toss in range(sides)], axis=1)
        deck = np.arange(len(DECK))
        right = is_right(question, driver.ranking, compared[:, None, None], calls[:, :, None], deck)
        before, _, cards = (right & (unseen[:, None, None] >> deck & 1).astype(bool)).nonzero()
        unseen = unseen[before] ^ 1 << cards
        compared = next_compared(question_at(place + 1), compared[before], cards)
    return Openings(length, ways, unseen, compared)


def redealt_rides(chance: Chance, driver: Driver) -> Iterator[RideBatch]:
    """Rides on a row that is dealt anew for every attempt."""
    opened = openings(driver)
    rest, block, since_finish = range(opened.cards, driver.length), 4 * TABLES, 0
    while True:
        ways = chance.below(opened.ways, block)
        wins = (ways < len(opened.unseen)).nonzero()[0]
        if rest:
            ways = ways.take(wins)
            unseen, compared = opened.unseen.take(ways), opened.compared.take(ways)
            wins = wins[attempt_row(chance, driver, rest, unseen, compared=compared).cost == 0]
        attempts = np.diff(wins, prepend=-1 - since_finish)
        since_finish += block - int(attempts.sum())
        yield RideBatch(attempts, (attempts - 1) * RowBus().miss_cost(0), np.ones(len(wins), bool))


def play_deals(chance: Chance, driver: Driver, bus: Bus, tables: int) -> RideBatch:
    """Play until the row is cleared or has to be dealt anew. A growing ride is played out."""
    done = RideBatch(np.zeros(tables, np.int64), np.zeros(tables, np.int64), np.zeros(tables, bool))
    riding, unseen, penalties = np.arange(tables), full_decks(tables), np.zeros(tables, np.int64)
    length = bus.length if isinstance(bus, RowBus) else sum(PyramidBus().rows)
    for attempts in count(1):
        if isinstance(bus, RowBus):
            cost, unseen, _ = attempt_row(chance, driver, range(length), unseen)
        else:
            cost, unseen, _ = climb(chance, unseen)
        penalties = penalties + cost
        length += bus.growing
        anew = (np.bitwise_count(unseen) < length) | (bus.restart == "redeal")
        over = (cost == 0) | (length > bus.longest(DECKS[52]) if bus.growing else anew)
        ended, left = over.nonzero()[0], (~over).nonzero()[0]
        at = riding.take(ended)
        done.attempts[at], done.penalties[at] = attempts, penalties.take(ended)
        done.finished[at] = cost.take(ended) == 0
        if not len(left):
            break
        unseen[anew] = FULL_DECK
        riding, unseen, penalties = riding.take(left), unseen.take(left), penalties.take(left)
    return done


def cut_into_rides(batches: Iterable[RideBatch]) -> Iterator[RideBatch]:
    """Join each run of deals, up to one that is finished, into a ride."""
    carried = np.zeros((2, 1), np.int64)
    for deals in batches:
        totals = np.cumsum([deals.attempts, deals.penalties], axis=1) + carried
        parts = np.diff(totals[:, deals.finished], prepend=0, append=totals[:, -1:])
        carried = parts[:, -1:]
        yield RideBatch(parts[0, :-1], parts[1, :-1], np.ones(parts.shape[1] - 1, bool))
