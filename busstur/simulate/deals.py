"""Rides with `redeal` or `discard` and one driver, who never knows a face-down card.

The cards that are laid out are then as good as part of the stock, and each is drawn only when it is
turned. A ride is a run of independent deals, so deals are played in bulk and then cut into rides.
"""

from collections.abc import Iterable, Iterator
from itertools import count, pairwise, takewhile
from math import perm
from typing import NamedTuple

import numpy as np

from busstur.cards import DECK, Deck
from busstur.odds.arrays.calling import compared, is_right, with_card
from busstur.odds.arrays.chance import TABLES, Chance, Flags, Ints, full_decks, tossed_call
from busstur.rules import PyramidBus
from busstur.rules.bus import is_dealt_anew
from busstur.simulate.attempts import attempt_row, climb
from busstur.simulate.driver import Driver

OPENING_CARDS = 3
# A toss with this many sides settles any call in an opening, which ends where there are more calls.
_SIDES = 2
_BLOCK = 4 * TABLES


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


def rides_of_one_seat(
    attempts: Ints, penalties: Ints, finished: Flags, first: int = 0
) -> RideBatch:
    """Keep one ride from each table, since two that share a deck are not independent.

    The arrays are indexed [seat, table], and the seats take turns at being kept.
    """
    tables = np.arange(attempts.shape[1])
    own = (first + tables) % len(attempts), tables
    longest = attempts.max(axis=0) if len(attempts) > 1 else None
    return RideBatch(attempts[own], penalties[own], finished[own], longest)


class Openings(NamedTuple):
    """Every way for a row's first cards and coin tosses to fall. The longest lasting come first."""

    ways: int
    # For each call, how many of the ways are right up to and including it.
    lasting: list[int]
    # The places that are left, and for each of the right ways how they are met.
    rest: range
    unseen: Ints
    hands: Ints


def openings(driver: Driver) -> Openings:
    """Play every opening once, to be looked up later. Most attempts end within three cards."""
    bus, deck, cards = driver.bus, driver.ranking.deck, np.arange(len(DECK), dtype=np.int64)
    first = range(-bus.free_cards, bus.length)[:OPENING_CARDS]
    places = list(takewhile(lambda at: at < 0 or len(bus.question(at).calls) <= _SIDES, first))
    ways = perm(len(deck), len(places)) * _SIDES ** sum(place >= 0 for place in places)
    unseen, hands, lasting, each = full_decks(1, deck), np.zeros(1, np.int64), [], ways
    for turned, place in enumerate(places):
        right = (unseen[:, None, None] >> cards & 1).astype(bool)
        each //= len(deck) - turned
        if place >= 0:
            question = bus.question(place)
            codes = compared(question, hands)
            best = driver.calls(place, hands, codes, unseen)
            calls = np.stack([tossed_call(best, np.array(toss)) for toss in range(_SIDES)], axis=1)
            right = right & is_right(
                question, driver.ranking, codes[:, None, None], calls[:, :, None], cards
            )
            each //= _SIDES
            lasting.append(int(np.count_nonzero(right)) * each)
        before, _, drawn = right.nonzero()
        unseen, hands = unseen[before] ^ 1 << cards[drawn], with_card(hands[before], drawn)
    return Openings(ways, lasting, range(first.start + len(places), bus.length), unseen, hands)


def redealt_rides(chance: Chance, driver: Driver) -> Iterator[RideBatch]:
    """Rides on a row that is dealt anew for every attempt."""
    opened, costs = openings(driver), driver.miss_costs[: driver.bus.length]
    if (costs != costs[0]).any():
        yield from cut_attempts(_redealt_costs(chance, driver, opened) for _ in count())
        return
    # Where every miss costs the same, it is enough to know which attempts were right.
    since_finish = 0
    while True:
        wins, cost = _after_opening(chance, driver, opened, chance.below(opened.ways, _BLOCK))
        attempts = np.diff(wins[cost == 0], prepend=-1 - since_finish)
        since_finish += _BLOCK - int(attempts.sum())
        yield RideBatch(attempts, (attempts - 1) * costs[0], np.ones(len(attempts), bool))


def _redealt_costs(chance: Chance, driver: Driver, opened: Openings) -> Ints:
    ways = chance.below(opened.ways, _BLOCK)
    costs = driver.miss_costs.take(sum((ways < right for right in opened.lasting), 0 * ways))
    wins, cost = _after_opening(chance, driver, opened, ways)
    costs[wins] = cost
    return costs


def _after_opening(
    chance: Chance, driver: Driver, opened: Openings, ways: Ints
) -> tuple[Ints, Ints]:
    """Which attempts got through the opening, and what those cost."""
    wins = (ways < len(opened.unseen)).nonzero()[0]
    if not opened.rest:
        return wins, np.zeros_like(wins)
    ways = ways.take(wins)
    unseen, hands = opened.unseen.take(ways), opened.hands.take(ways)
    return wins, attempt_row(chance, driver, opened.rest, unseen, hands=hands).cost


def redealt_climbs(chance: Chance, bus: PyramidBus, deck: Deck, tables: int = _BLOCK) -> Ints:
    """What each climb from a whole deck costs. Only cards that cost nothing are ever out of it."""
    cost = np.zeros(tables, np.uint8)
    for row in range(len(bus.rows)):
        dearest_first = sorted((bus.cost(card, row) for card in deck.cards), reverse=True)
        drawn, climbing = chance.small(len(deck) - row, tables), cost == 0
        # Comparing with each step in the costs is quicker than looking a cost up.
        for cards, (dearer, cheaper) in enumerate(pairwise([*dearest_first, 0]), start=1):
            if dearer != cheaper:
                cost += ((drawn < cards) & climbing).view(np.uint8) * np.uint8(dearer - cheaper)
    return cost.astype(np.int64)


def play_deals(chance: Chance, rider: Driver | PyramidBus, decks: Ints) -> RideBatch:
    """Play until the bus is cleared or has to be dealt anew. A growing ride is played out."""
    tables, bus = len(decks), rider.bus if isinstance(rider, Driver) else rider
    done = RideBatch(np.zeros(tables, np.int64), np.zeros(tables, np.int64), np.zeros(tables, bool))
    riding, unseen, penalties = np.arange(tables), decks, np.zeros(tables, np.int64)
    laid_out = bus.cards_needed // bus.drivers
    for attempts in count(1):
        if isinstance(rider, Driver):
            free = rider.bus.free_cards
            cost, unseen, _ = attempt_row(chance, rider, range(-free, laid_out - free), unseen)
        else:
            cost, unseen, _ = climb(chance, rider, unseen)
        penalties = penalties + cost
        laid_out += bus.growing
        # The cards that still lie face down are counted on both sides.
        anew = is_dealt_anew(bus.restart, stock=np.bitwise_count(unseen), gaps=laid_out)
        over = (cost == 0) | (laid_out > int(decks[0]).bit_count() if bus.growing else anew)
        ended, left = over.nonzero()[0], (~over).nonzero()[0]
        at = riding.take(ended)
        done.attempts[at], done.penalties[at] = attempts, penalties.take(ended)
        done.finished[at] = cost.take(ended) == 0
        if not len(left):
            break
        if bus.growing:
            unseen = np.where(anew, decks.take(riding), unseen)
        riding, unseen, penalties = riding.take(left), unseen.take(left), penalties.take(left)
    return done


def cut_attempts(batches: Iterable[Ints]) -> Iterator[RideBatch]:
    """Join each run of attempts, given by their costs, into a ride."""
    attempts = penalties = 0
    for costs in batches:
        ends, totals = (costs == 0).nonzero()[0], costs.cumsum()
        rides = RideBatch(
            np.diff(ends, prepend=-1 - attempts),
            np.diff(totals.take(ends), prepend=-penalties),
            np.ones(len(ends), bool),
        )
        attempts += len(costs) - int(rides.attempts.sum())
        penalties += int(totals[-1] - rides.penalties.sum())
        yield rides


def cut_into_rides(batches: Iterable[RideBatch]) -> Iterator[RideBatch]:
    """Join each run of deals, up to one that is finished, into a ride."""
    carried = np.zeros((2, 1), np.int64)
    for deals in batches:
        totals = np.cumsum([deals.attempts, deals.penalties], axis=1) + carried
        parts = np.diff(totals[:, deals.finished], prepend=0, append=totals[:, -1:])
        carried = parts[:, -1:]
        yield RideBatch(parts[0, :-1], parts[1, :-1], np.ones(parts.shape[1] - 1, bool))
