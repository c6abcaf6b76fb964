"""Rides where it matters which cards lie face down: `keep`, and the bus for two."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import assert_never

import numpy as np

from busstur.odds.arrays.chance import Chance, Flags, Ints, full_decks
from busstur.rules.bus import is_dealt_anew
from busstur.simulate.attempts import Attempt, attempt_row, attempt_whole_row
from busstur.simulate.deals import RideBatch, rides_of_one_seat
from busstur.simulate.driver import Driver

# Up to this many tables, the number of NumPy steps counts for more than their size.
FEW_TABLES = 300


@dataclass
class LaidOutRow:
    """One driver's ride at every table."""

    # The card at each place, by table.
    cards: Ints
    # The tables where this driver is still riding.
    riding: Ints
    last_miss: Ints
    misses_running: Ints
    attempts: Ints
    penalties: Ints
    finished: Flags


class Tables:
    """Many tables, where the drivers make their attempts in step."""

    def __init__(self, chance: Chance, driver: Driver, tables: int) -> None:
        bus, deck = driver.bus, driver.ranking.deck
        self.chance, self.driver, self.bus = chance, driver, bus
        self.stock, self.unseen = full_decks(tables, deck), full_decks(tables, deck)
        self.discards = np.zeros(tables, np.int64)
        # The cards in a row, the free ones too: now, and at most.
        self.size = bus.free_cards + bus.length
        self.room = bus.free_cards + bus.longest(deck) if bus.growing else self.size
        self.rows = [self._new_row(tables) for _ in range(bus.drivers)]

    def play(self) -> Iterator[None]:
        """Ride to the end at every table, with a pause after each round of attempts."""
        while any(len(row.riding) for row in self.rows):
            for row in self.rows:
                if len(row.riding):
                    self._attempt(row)
            self.size += self.bus.growing
            yield

    def rides(self) -> RideBatch:
        return rides_of_one_seat(
            np.array([row.attempts for row in self.rows]),
            np.array([row.penalties for row in self.rows]),
            np.array([row.finished for row in self.rows]),
        )

    def _new_row(self, tables: int) -> LaidOutRow:
        row = LaidOutRow(
            cards=np.zeros((self.room, tables), np.int64),
            riding=np.arange(tables),
            last_miss=np.full(tables, -1),
            misses_running=np.zeros(tables, np.int64),
            attempts=np.zeros(tables, np.int64),
            penalties=np.zeros(tables, np.int64),
            finished=np.zeros(tables, bool),
        )
        self._deal(row, range(self.size), row.riding)
        return row

    def _attempt(self, row: LaidOutRow) -> None:
        at = row.riding
        cost, self.unseen[at], place = self._call(row, at)
        row.attempts[at] += 1
        row.penalties[at] += cost
        row.finished[at[cost == 0]] = True
        outgrown = self.size + self.bus.growing > self.room
        missed = ((cost > 0) & (not outgrown)).nonzero()[0]
        row.riding = at.take(missed)
        if len(missed):
            self._restart(row, row.riding, place.take(missed) + self.bus.free_cards)

    def _call(self, row: LaidOutRow, at: Ints) -> Attempt:
        cards, unseen = row.cards[: self.size].take(at, axis=1), self.unseen.take(at)
        if len(at) <= FEW_TABLES and self.driver.calls_whole_rows:
            return attempt_whole_row(self.chance, self.driver, cards, unseen)
        places = range(-self.bus.free_cards, self.size - self.bus.free_cards)
        return attempt_row(self.chance, self.driver, places, unseen, rows=cards)

    def _restart(self, row: LaidOutRow, at: Ints, place: Ints) -> None:
        match self.bus.restart:
            case "redeal":
                self._deal_anew(row, at)
            case "keep":
                running = row.misses_running.take(at) * (row.last_miss.take(at) == place) + 1
                row.misses_running[at], row.last_miss[at] = running, place
                anew = is_dealt_anew("keep", stock=None, gaps=None, misses_running=running)
                self._deal_anew(row, at[anew])
                self._replace_missed(row, at[~anew], place[~anew])
            case "discard":
                stock, gaps = np.bitwise_count(self.stock.take(at)), place + 1 + self.bus.growing
                anew = is_dealt_anew("discard", stock=stock, gaps=gaps)
                self._deal_anew(row, at[anew])
                self._replace_turned(row, at[~anew], place[~anew])
            case _:
                assert_never(self.bus.restart)
        if self.bus.growing:
            self._deal(row, range(self.size, self.size + 1), at)

    def _deal(self, row: LaidOutRow, places: range, at: Ints) -> None:
        cards = self.chance.deal(self.stock.take(at), len(places))
        row.cards[places.start : places.stop, at] = cards
        self.stock[at] ^= np.bitwise_or.reduce(1 << cards)

    def _shuffle_back(self, at: Ints, cards: Ints) -> None:
        self.stock[at] |= cards
        self.unseen[at] |= cards

    def _deal_anew(self, row: LaidOutRow, at: Ints) -> None:
        if not len(at):
            return
        cards = np.bitwise_or.reduce(1 << row.cards[: self.size].take(at, axis=1))
        self._shuffle_back(at, cards | self.discards.take(at))
        self.discards[at], row.last_miss[at] = 0, -1
        self._deal(row, range(self.size), at)

    def _replace_missed(self, row: LaidOutRow, at: Ints, place: Ints) -> None:
        self._shuffle_back(at, 1 << row.cards[place, at])
        row.cards[place, at] = cards = self.chance.deal(self.stock.take(at), 1)[0]
        self.stock[at] ^= 1 << cards

    def _replace_turned(self, row: LaidOutRow, at: Ints, last: Ints) -> None:
        longest = last.max(initial=-1) + 1
        if 0 < len(at) <= FEW_TABLES:
            self._replace_at_once(row, at, np.arange(longest)[:, None] <= last)
            return
        for place in range(longest):
            at, last = at[last >= place], last[last >= place]
            self.discards[at] |= 1 << row.cards[place].take(at)
            self._deal(row, range(place, place + 1), at)

    def _replace_at_once(self, row: LaidOutRow, at: Ints, turned: Flags) -> None:
        """Replace the turned cards at all tables in one deal, of which each takes what it needs."""
        old = row.cards[: len(turned)].take(at, axis=1)
        new = self.chance.deal(self.stock.take(at), len(turned))
        self.discards[at] |= np.bitwise_or.reduce((1 << old) * turned)
        self.stock[at] ^= np.bitwise_or.reduce((1 << new) * turned)
        row.cards[: len(turned), at] = np.where(turned, new, old)
