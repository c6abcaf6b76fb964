"""How long a ride is, found without riding it. It sizes the work, and refuses what has no end."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, assert_never

import numpy as np
from numpy.typing import NDArray

from busstur.engine.game import MAX_MOVES
from busstur.odds.arrays.calling import best_calls, compared, winners_by_call, with_card
from busstur.odds.arrays.chance import Chance, Ints, full_decks
from busstur.rules import Bus, LineBus, PilesBus, PyramidBus, RowBus, Rules
from busstur.rules.questions import Ranking
from busstur.rules.strategies import (
    Calling,
    CallLookup,
    StrategyName,
    Tabulated,
    counts_cards,
    played_alone,
)

_TABLES = 400
# Fewer than one ride in a million is this many times as long as the mean.
_LONGEST_RIDE = 14


class RoughRide(NamedTuple):
    """About how many attempts one driver makes, and how many moves in all. Both may be infinite."""

    attempts: float
    moves: float


def is_too_long(rules: Rules, strategy: Tabulated | StrategyName) -> bool:
    """Whether a ride or a pub game may well pass the limit on a game's moves."""
    asked, ranking = rules.questions.asked, rules.ranking
    match rules.game:
        case "full" | "ride":
            moves = rough_ride(rules.bus, strategy, ranking).moves * rules.bus.drivers**0.5
        case "pub":
            # A turn is like an attempt on a row, but goes on after a miss, and may hand out.
            row = rough_ride(RowBus(length=len(asked), questions=asked), strategy, ranking)
            moves = row.attempts * len(asked) * (1 + rules.questions.hands_out / 2)
        case "ladder":
            return False
        case _:
            assert_never(rules.game)
    return bool(moves * _LONGEST_RIDE > MAX_MOVES)


def rough_attempts(rules: Rules, strategy: Tabulated | StrategyName) -> float:
    return rough_ride(rules.bus, strategy, rules.ranking).attempts


@lru_cache(maxsize=256)
def rough_ride(bus: Bus, given: Tabulated | StrategyName, ranking: Ranking) -> RoughRide:
    cards = len(ranking.deck)
    strategy = given if isinstance(given, CallLookup) else played_alone(given, ranking)
    if strategy != given and isinstance(bus, RowBus):
        # A count does about as well as one who sees only this attempt's cards.
        bus = replace(bus, restart="redeal")
    match bus:
        case RowBus():
            return _rough_row(bus, strategy, ranking)
        case PyramidBus():
            clear = sum(not bus.cost(card, 0) for card in ranking.deck.cards)
            rows = range(1, len(bus.rows) + 1)
            return _from_start([math.comb(clear, row) / math.comb(cards, row) for row in rows])
        case LineBus():
            return RoughRide(1, cards)
        case PilesBus():
            one_pile = rough_ride(RowBus(length=1, questions=(bus.question,)), strategy, ranking)
            return _from_start([one_pile.attempts**-pile for pile in range(1, bus.length + 1)])
        case _:
            assert_never(bus)


def lasting_chances(
    chance: Chance, bus: RowBus, strategy: Calling, ranking: Ranking, unseen: Ints
) -> NDArray[np.float64]:
    """By place and table, an unbiased guess at the chance of being right up to and at that place.

    Each card is drawn from those that can make the call right, and weighted by how likely that
    was. So every table reaches the row's end, however seldom a real attempt does.
    """
    hands, chances = np.zeros_like(unseen), np.ones((bus.length, len(unseen)))
    for place in range(-bus.free_cards, bus.length):
        wanted = unseen
        if place >= 0:
            question = bus.question(place)
            codes = compared(question, hands)
            calls = best_calls(strategy, question, ranking, codes, unseen)
            tables = enumerate(winners_by_call(question, ranking))
            wanted = unseen & sum(cards.take(codes) * (calls >> call & 1) for call, cards in tables)
            chances[place] = np.bitwise_count(wanted) / np.bitwise_count(unseen)
            chances[place] /= np.bitwise_count(calls)
        cards = chance.draw(np.where(wanted, wanted, unseen))
        hands, unseen = with_card(hands, cards), unseen ^ 1 << cards
    return chances.cumprod(axis=0)


def _rough_row(bus: RowBus, strategy: Calling, ranking: Ranking) -> RoughRide:
    deck, chance = ranking.deck, Chance(0)
    if bus.growing:
        return RoughRide(bus.longest(deck), bus.longest(deck) ** 2)
    unseen = full_decks(_TABLES, deck)
    if bus.restart == "discard" and counts_cards(strategy):
        # Counting pays more as the stock runs down, so the tables are at every stage of that.
        tables, kept = np.arange(_TABLES), np.cumsum(1 << chance.deal(unseen, len(deck)), axis=0)
        unseen = kept[-1 - tables % (len(deck) - bus.cards_needed + 1), tables]
    lasting = lasting_chances(chance, bus, strategy, ranking, unseen).mean(axis=1)
    stays_right = counts_cards(strategy) or isinstance(strategy, CallLookup)
    if bus.restart == "keep" and stays_right and lasting[-1]:
        # A place that was right is recalled, or is called the same way again.
        attempts = float((np.append(1, lasting[:-1]) / lasting).sum())
        return RoughRide(attempts, attempts * (bus.length + 1) / 2)
    return _from_start(lasting.tolist())


def _from_start(lasting: list[float]) -> RoughRide:
    """A rough ride where a miss leads back to the start, from the chance of passing each place."""
    attempts = 1 / lasting[-1] if lasting[-1] else math.inf
    return RoughRide(attempts, attempts * (1 + math.fsum(lasting[:-1])))
