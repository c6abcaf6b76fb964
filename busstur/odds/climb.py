"""The pyramid bus: climbs from the bottom row, each ended by the first card that costs something.

The face-down cards are all alike to the driver, so a climb is a draw from the cards not yet turned.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from busstur.cards import Deck
from busstur.odds.duration import Duration
from busstur.rules import PyramidBus
from busstur.rules.bus import is_dealt_anew


def climbs(bus: PyramidBus, deck: Deck) -> Duration:
    """How many climbs a ride takes."""
    return _ride(bus, deck)[0]


def climb_penalties(bus: PyramidBus, deck: Deck) -> Fraction:
    """What a ride costs on average."""
    return _ride(bus, deck)[1]


@lru_cache(maxsize=256)
def _ride(bus: PyramidBus, deck: Deck) -> tuple[Duration, Fraction]:
    """Follow one deal until it ends the ride or is gathered. All deals are alike."""
    stops = [card for card in deck.cards if bus.cost(card, 0)]
    stock, rows = len(deck) - bus.cards_needed, len(bus.rows)
    finishes: list[Fraction] = []
    redeals: list[Fraction] = []
    # How many climbs a deal can expect to see stopped in each row.
    stopped = [Fraction(0)] * rows
    # The chance of still climbing on this deal, by how many cards have been turned.
    riding = {0: Fraction(1)}
    while riding:
        finished = redealt = Fraction(0)
        still: defaultdict[int, Fraction] = defaultdict(Fraction)
        for turned, chance in riding.items():
            # Each failed climb has used up one of the cards that stop.
            for row, ends in _climb(chance, len(deck) - turned, len(stops) - len(finishes), rows):
                if row == rows:
                    finished += ends
                    continue
                stopped[row] += ends
                if is_dealt_anew(bus.restart, stock=stock - turned, gaps=row + 1):
                    redealt += ends
                else:
                    still[turned + row + 1] += ends
        finishes.append(finished)
        redeals.append(redealt)
        riding = still
    lengths = Duration(tuple(finishes), tuple(redeals))
    # Wherever a climb is stopped, any of the cards that stop is as likely to be the one.
    cost = sum(n * sum(bus.cost(card, row) for card in stops) for row, n in enumerate(stopped))
    return lengths, Fraction(cost, len(stops) or 1) / sum(finishes)


def _climb(clear: Fraction, cards: int, stops: int, rows: int) -> Iterator[tuple[int, Fraction]]:
    """Share out the chance of a climb by how many rows it passes."""
    for row in range(rows):
        if stopped := clear * Fraction(stops, cards - row):
            yield row, stopped
        clear -= stopped
    yield rows, clear
