"""The line bus, where nothing but a card's face value matters."""

import numpy as np

from busstur.cards import Deck
from busstur.odds.arrays.chance import Chance
from busstur.rules import LineBus
from busstur.rules.bus import face_value
from busstur.simulate.deals import RideBatch


def ride_lines(chance: Chance, bus: LineBus, deck: Deck, tables: int) -> RideBatch:
    """Ride the line bus at many tables. A draw is a place among the cards left, dearest first."""
    values = [face_value(card) for card in deck.cards]
    at_least = [sum(value > below for value in values) for below in range(max(values))]
    # For each value from 1 up, how many of the cards that are left are worth that or more.
    left = np.array(at_least, np.uint8)[:, None].repeat(tables, axis=1)
    length, riding = np.full(tables, bus.length, np.uint8), np.ones(tables, bool)
    for turned in range(len(deck)):
        riding &= length > turned
        if not riding.any():
            break
        reaches = (chance.small(len(deck) - turned, tables) < left).view(np.uint8)
        left -= reaches
        length += reaches.sum(axis=0, dtype=np.uint8) * riding.view(np.uint8)
    penalties = length.astype(np.int64) - bus.length
    return RideBatch(np.ones(tables, np.int64), penalties, np.ones(tables, bool))
