"""The Swedish bus: climbs up a pyramid, each ended by a jack, queen, king or ace.

The face-down cards are all alike to the driver, so a climb is a draw from the cards not yet turned.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from busstur.cards import FULL_DECK, CardSet, cards_in
from busstur.odds.duration import Duration
from busstur.rules import PyramidBus
from busstur.rules.bus import Restart, face_value


@cache
def climbs(
    restart: Restart, deck: CardSet = FULL_DECK, rows: Sequence[int] = PyramidBus().rows
) -> Duration:
    """How many climbs a ride takes."""
    cards, faces = deck.bit_count(), len(_costs(deck))
    # With no stock to fill the gaps from, every failed climb is followed by a fresh deal.
    stock = cards - sum(rows) if restart == "discard" else 0
    finishes: list[Fraction] = []
    redeals: list[Fraction] = []
    # The chance of still climbing on the first deal, by how many cards have been turned.
    riding = {0: Fraction(1)}
    while riding:
        finished = redealt = Fraction(0)
        still: defaultdict[int, Fraction] = defaultdict(Fraction)
        for turned, chance in riding.items():
            # Each failed climb has used up one face card.
            for more, failed, then in _climb(cards - turned, faces - len(finishes), len(rows)):
                if not failed:
                    finished += chance * then
                elif turned + more > stock:
                    redealt += chance * then
                else:
                    still[turned + more] += chance * then
        finishes.append(finished)
        redeals.append(redealt)
        riding = still
    return Duration(tuple(finishes), tuple(redeals))


def failed_climb_cost(deck: CardSet = FULL_DECK) -> Fraction:
    """What a failed climb costs on average: any face card is as likely to be the one."""
    costs = _costs(deck)
    return Fraction(sum(costs), len(costs) or 1)


def _costs(deck: CardSet) -> list[int]:
    return [cost for cost in map(face_value, cards_in(deck)) if cost]


def _climb(cards: int, faces: int, rows: int) -> Iterator[tuple[int, bool, Fraction]]:
    """Each way for a climb to end: the cards that it turned, whether it failed, and the chance."""
    clear = Fraction(1)
    for row in range(rows):
        stopped = clear * Fraction(faces, cards - row)
        if stopped:
            yield row + 1, True, stopped
        clear -= stopped
    yield rows, False, clear
