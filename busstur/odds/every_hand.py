"""Deal every hand that one player can get, in order, and count how the calls on them go.

It assumes nothing about the strategy, so it reaches only about five cards.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, prod
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from busstur.odds.bus.lookups import (
    Bools,
    Hands,
    Ints,
    compared_codes,
    fixed_choices,
    size,
    winners,
)
from busstur.odds.bus.search import best_of, split_among
from busstur.odds.bus.steps import Steps, shares
from busstur.rules import Rules
from busstur.rules.questions import Outcome, Question, Ranking, penalty
from busstur.rules.strategies import Calling, counts_cards

# Given the question, the hands and their unseen cards: the equally good calls on each hand.
Caller = Callable[[Question, Hands, Ints], Bools]
# Whole numbers, which are Python's own where 64 bits would not do.
Ways = NDArray[Any]


class OutOfReach(Exception):
    """There is no exact answer this way: the hands are too many, or the calls slow or unsteady."""


class Turn(NamedTuple):
    """The turning of one card. Each array has a place for every hand that can lead to it."""

    # The chance of each is its `ways` times its standing cards, out of `deals`.
    ways: Ways
    deals: int
    # The cards that can settle the call, and those of them that win and that tie.
    standing: Ints
    winning: Ints
    tying: Ints
    # Which place in the last turn's arrays led here, and by which card.
    before: Ints
    drawn: Ints

    def ways_to(self, result: Outcome) -> Ways:
        missing = self.standing ^ self.winning ^ self.tying
        cards = self.winning if result == "win" else self.tying if result == "tie" else missing
        ways: Ways = self.ways * size(cards)
        return ways

    def chance(self, result: Outcome) -> Fraction:
        return Fraction(int(self.ways_to(result).sum()), self.deals)


@dataclass(frozen=True)
class Walk:
    """The cards that one player is dealt, followed through every hand that they can make."""

    steps: Steps
    ranking: Ranking
    redraw: bool = False
    # Whether only the hands that were called right go on.
    ends_on_miss: bool = True
    # As it is, every four cards of 52 fit.
    most_hands: int = 6_500_000

    def turns(self, caller: Caller) -> Iterator[Turn]:
        hands, unseen = np.zeros((1, 0), np.uint8), np.array([self.ranking.deck.bits], np.int64)
        before = drawn = np.zeros(1, np.int64)
        ways: Ways = np.ones(1, np.int64)
        deals = 1
        for place, question in enumerate(self.steps):
            self._check_reach(len(hands), place)
            winning = untied = unseen
            if question:
                split = split_among(caller(question, hands, unseen), question)
                at, call = split.nonzero()
                self._check_reach(len(at), place)
                if len(at) > len(hands):
                    hands, unseen, before, drawn = hands[at], unseen[at], before[at], drawn[at]
                    ways, deals = ways[at] * split[at, call], deals * shares(question)
                lookup, row = (
                    winners(question, self.ranking),
                    compared_codes(question, hands.T[::-1]),
                )
                winning, untied = lookup[row, call] & unseen, lookup.sum(axis=1)[row] & unseen
            standing = np.where(untied, untied, unseen) if self.redraw else unseen
            scale = lcm(*np.bincount(size(standing)).nonzero()[0].tolist())
            deals *= scale
            # There is room for the shares of the next call too.
            ways = ways.astype(object) if deals >= 1 << 56 else ways
            ways = ways * (scale // size(standing))
            yield Turn(ways, deals, standing, winning, standing & ~untied, before, drawn)
            followed = winning if self.ends_on_miss else standing
            if place + 1 == len(self.steps) or not followed.any():
                return
            self._check_reach(int(size(followed).sum()), place + 1)
            before, numbers = _each_card(followed)
            drawn, ways = 1 << numbers, ways[before]
            hands = np.column_stack([hands[before], numbers.astype(np.uint8)])
            unseen = unseen[before] ^ drawn

    def _check_reach(self, hands: int, place: int) -> None:
        """Give up early if the last card would have too many hands, even for one who guesses."""
        cards = len(self.ranking.deck)
        growth = (
            (cards - later) / (len(asked.calls) if asked and self.ends_on_miss else 1)
            for later, asked in enumerate(self.steps[place:-1], place)
        )
        if hands * prod(growth) > self.most_hands:
            raise OutOfReach


def _each_card(sets: Ints) -> tuple[Ints, Ints]:
    """For every card of every set: the set's place in the array, and the card's number."""
    bits = np.unpackbits(sets.astype("<i8").view(np.uint8), bitorder="little")
    places, numbers = np.divmod(np.flatnonzero(bits).astype(np.int64, copy=False), 64)
    return places, numbers


def seat_walk(rules: Rules) -> Walk:
    """The walk through the questions, for a player who is alone with the deck."""
    redraw = rules.questions.ties == "redraw"
    return Walk(rules.questions.asked, rules.ranking, redraw, ends_on_miss=False)


def known_seat(strategy: Calling, rules: Rules) -> list[Turn] | None:
    """The turns of a `seat_walk` by a named strategy or a lookup, if they are within reach."""
    ranking = rules.ranking

    def caller(question: Question, hands: Hands, unseen: Ints) -> Bools:
        row = compared_codes(question, hands.T[::-1])
        if counts_cards(strategy):
            return best_of(size(winners(question, ranking)[row] & unseen[:, None]))
        chosen = fixed_choices(strategy, question, ranking)[row]
        return np.broadcast_to(chosen, (len(hands), len(question.calls)))

    try:
        return list(seat_walk(rules).turns(caller))
    except OutOfReach:
        return None


def penalty_chances(turns: list[Turn], rules: Rules) -> dict[int, Fraction]:
    """From the turns of a `seat_walk`, the chance of each total of penalties."""
    ties, stakes = rules.questions.ties, rules.questions.stakes
    paid = np.zeros(1, np.int64)[turns[0].before]
    for turn, then, stake in zip(turns, turns[1:], stakes, strict=False):
        won, tied = (cards[then.before] & then.drawn != 0 for cards in (turn.winning, turn.tying))
        lost = np.where(tied, penalty("tie", stake, ties), penalty("miss", stake, ties))
        paid = paid[then.before] + lost * ~won
    totals: Counter[int] = Counter()
    for result in get_args(Outcome):
        ways = turns[-1].ways_to(result)
        by_paid = np.zeros(paid.max() + 1, ways.dtype)
        np.add.at(by_paid, paid, ways)
        totals.update(dict(enumerate(by_paid.tolist(), penalty(result, stakes[-1], ties))))
    return {total: Fraction(n, turns[-1].deals) for total, n in sorted(totals.items()) if n}
