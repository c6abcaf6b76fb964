"""Who rides, once the cards are played. Level players share the risk as a tie-break does."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, product
from typing import assert_never

import numpy as np

from busstur.bots.playout.dice import Chances
from busstur.bots.playout.tables import TableCopies
from busstur.cards import RANKS, SUITS
from busstur.engine import Move, View
from busstur.odds.arrays.chance import Flags, Ints
from busstur.odds.bus.steps import ONE_SUIT, SUIT_SHIFTS
from busstur.odds.tie_break import tie_break_risks
from busstur.rules import Rules
from busstur.rules.questions import Ranking

# One card outweighs all the lower ones that a hand can have.
_BASE = len(SUITS) + 1


def rides(tables: TableCopies, votes: Sequence[Move]) -> Chances:
    """Each seat's risk of riding: 0, 1, or its part of a tie-break. Indexed [seat, line, way]."""
    chosen = np.zeros(tables.shape, np.bool_)
    chosen[list(tables.view.drivers)] = True
    places = tables.rules.bus.drivers - len(tables.view.drivers)
    match tables.rules.driver.pick:
        case "most-penalties":
            measure = tables.penalties.astype(np.int64)
        case "most-cards":
            measure = np.bitwise_count(_hands(tables)).astype(np.int64)
        case "vote":
            measure = _votes(tables, chosen, tables.view.votes, votes)
            if places > 1:
                chosen |= tables.dice.by_chance(_shares(tables, measure, chosen, 1))
                measure, places = _votes(tables, chosen, (), ()), 1
        case other:
            assert_never(other)
    return _shares(tables, measure, chosen, places) + chosen


def exact_share(share: float, view: View) -> Fraction:
    """The fraction behind one of the figures that `rides` gives."""
    sizes = product(range(1, len(view.hands) + 1), range(1, view.rules.bus.drivers + 1))
    shares = (each for size in sizes for each in _among_level(view.rules, *size))
    return next(each for each in chain([Fraction(0)], shares) if float(each) == share)


def _among_level(rules: Rules, level: int, places: int) -> tuple[Fraction, ...]:
    """The risk for each of the level players, in the order of play. A cut treats all alike."""
    match rules.driver.tie_break:
        case "highest-card":
            return (Fraction(min(places, level), level),) * level
        case "red-or-black":
            return tie_break_risks(level, len(rules.spare_deck), places)
        case other:
            assert_never(other)


def _hands(tables: TableCopies) -> Ints:
    hands: Ints = np.broadcast_to(tables.dealt[:, None] & ~tables.laid, tables.shape)
    return hands


def _with_cards(tables: TableCopies, measure: Ints) -> Ints:
    """Where the highest card breaks a tie, extend the measure so that the higher hand leads."""
    if tables.rules.driver.tie_break != "highest-card":
        return measure
    hands, weights = _hands(tables), _weights(tables.rules.ranking)
    ranked: Ints = measure * _BASE ** len(RANKS)
    for shift in SUIT_SHIFTS:
        ranked += weights.take(hands >> shift & ONE_SUIT)
    return ranked


@lru_cache(maxsize=16)
def _weights(ranking: Ranking) -> Ints:
    """For each set of cards of one suit, a number that is larger the higher its cards are."""
    from_lowest = sorted(RANKS, key=ranking.height)
    held = np.arange(ONE_SUIT + 1, dtype=np.int64)[:, None] >> np.arange(len(RANKS)) & 1
    sums: Ints = held @ np.array([_BASE ** from_lowest.index(rank) for rank in RANKS], np.int64)
    return sums


def _shares(tables: TableCopies, measure: Ints, chosen: Flags, places: int) -> Chances:
    """The places go to the highest measures, among the seats that are not yet chosen."""
    measure, shares = np.where(chosen, -1, _with_cards(tables, measure)), np.zeros(measure.shape)
    left = np.full(measure.shape[1:], places, np.int64)
    for _ in range(places):
        highest = (measure == measure.max(axis=0)) & (left > 0)
        level = highest.sum(axis=0)
        lookup = _share_lookup(tables.rules, int(level.max()), places)
        at = np.ravel_multi_index((left, level, 0), lookup.shape)
        for seat in tables.view.order:
            shares[seat] += highest[seat] * lookup.take(at)
            at += highest[seat]
        measure[highest], left = -1, np.maximum(left - level, 0)
    return shares


@lru_cache(maxsize=64)
def _share_lookup(rules: Rules, most_level: int, most_places: int) -> Chances:
    """A level player's risk, indexed [places to fill, players level, those who play earlier]."""
    lookup = np.zeros((most_places + 1, most_level + 1, most_level + 1))
    for places, level in product(range(1, most_places + 1), range(1, most_level + 1)):
        lookup[places, level, :level] = _among_level(rules, level, places)
    return lookup


def _votes(tables: TableCopies, chosen: Flags, cast: Sequence[int], moves: Sequence[Move]) -> Ints:
    """Each seat's votes. The next voter makes `moves`; the rest pick whoever has the fewest."""
    votes, voters = np.zeros(tables.shape, np.int64), list(tables.view.order[len(cast) :])
    for seat in cast:
        votes[seat] += 1
    if moves:
        votes += tables.only([move.target for move in moves])
        del voters[0]
    for voter in voters:
        barred = chosen | tables.only([voter])
        penalties = np.where(barred, np.iinfo(np.int32).max, tables.penalties)
        votes += tables.dice.one_of(penalties == penalties.min(axis=0))
    return votes
