"""Where a wrong count can have gone astray.

Only its sum is known, so a card is suspected if one slip there would give that very sum.
"""

from collections.abc import Sequence
from operator import add, sub
from typing import Literal, NamedTuple

from busstur.cards import DECK, Card
from busstur.rules.counts import Count

Sums = tuple[int, ...]
CountSlip = Literal["left-out", "twice", "mistaken"]


class Recounted(NamedTuple):
    card: Card
    # The count with this card in it.
    sums: Sums
    slip: CountSlip | None


def sums_of(count: Count, cards: Sequence[Card]) -> Sums:
    total = count.total(cards)
    return (total,) if isinstance(total, int) else total


def recount(count: Count, out: Sequence[Card], since: int, said: Sums) -> list[Recounted]:
    """The cards from the place `since` on, each with the slip that would have led to `said`."""
    error = tuple(map(sub, said, sums_of(count, out)))
    tags = set(map(count.tallies, DECK))

    def slip_at(card: Card) -> CountSlip | None:
        tag = count.tallies(card)
        taken_for = tuple(map(add, tag, error))
        if not any(error):
            return None
        if not any(taken_for):
            return "left-out"
        return "twice" if error == tag else "mistaken" if taken_for in tags else None

    return [
        Recounted(card, sums_of(count, out[:place]), slip_at(card))
        for place, card in enumerate(out[since:], since + 1)
    ]
