"""The bus rules that the engine, the solver and the simulator share."""

from typing import Literal

from busstur.cards import ACE, DECK, Card
from busstur.rules.description import BusRules

MISS_PENALTY = 1
# Under `keep` the card that is needed may lie later in the row, so the row is at last dealt anew.
MAX_MISSES_AT_ONE_PLACE = 50
# With fewer cards than this left after the questions, all 52 are gathered for the row.
MIN_STOCK = 20
PYRAMID_BUS_ROWS = (5, 4, 3, 2, 1)
_CLIMB_PENALTIES = {11: 1, 12: 2, 13: 3, ACE: 4}

RideEnd = Literal["finished", "unfinished", "stopped"]


def climb_penalty(card: Card) -> int:
    """What a card costs on the pyramid bus. Any cost ends the climb."""
    return _CLIMB_PENALTIES.get(card.rank, 0)


def longest_row(bus: BusRules, deck: int = len(DECK)) -> int:
    """A growing row ends unfinished when it would pass this length."""
    return deck // bus.drivers
