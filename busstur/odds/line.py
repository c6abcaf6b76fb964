"""The line bus: every card is turned, and each adds as many cards to the line as it costs."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from busstur.cards import Deck
from busstur.rules import LineBus
from busstur.rules.bus import face_value


class LineOdds(NamedTuple):
    """The averages of a ride."""

    penalties: Fraction
    cards: Fraction


@lru_cache(maxsize=64)
def line_odds(bus: LineBus, deck: Deck) -> LineOdds:
    """A line ends at card n if the first n cost just n - length, and it has not ended before.

    Of the n rotations of such cards, `length` do not end before: the cycle lemma.
    """
    costs = Counter(map(face_value, deck.cards))
    draws = _draws(costs)
    ends = {
        n: Fraction(bus.length * draws[n, n - bus.length], n * comb(len(deck), n))
        for n in range(bus.length, len(deck))
    }
    whole_deck = Fraction(1) - sum(ends.values())
    return LineOdds(
        sum((n - bus.length) * chance for n, chance in ends.items())
        + whole_deck * sum(costs.elements()),
        sum(n * chance for n, chance in ends.items()) + whole_deck * len(deck),
    )


def _draws(costs: Counter[int]) -> Counter[tuple[int, int]]:
    """In how many ways so many cards can be picked that cost so much in all."""
    draws = Counter({(0, 0): 1})
    for cost, cards in costs.most_common()[::-1]:
        before, draws = draws, Counter()
        for (picked, total), ways in before.items():
            for more in range(cards + 1):
                draws[picked + more, total + more * cost] += ways * comb(cards, more)
    return draws
