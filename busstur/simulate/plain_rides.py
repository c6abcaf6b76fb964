"""Rides in a plain loop, with every card laid out, for a driver who counts no cards.

NumPy is slower at a few long rides, such as those of a guesser on ten cards, since each attempt
needs the one before it.
"""

from collections.abc import Callable, Iterator
from itertools import chain, count
from typing import Any

import numpy as np

from busstur.cards import DECK
from busstur.odds.arrays.calling import fixed_calls, winners_by_call
from busstur.odds.arrays.chance import Chance
from busstur.odds.bus.lookups import digits, kinds_by
from busstur.rules.bus import is_dealt_anew
from busstur.rules.counts import Count
from busstur.rules.questions import Question
from busstur.simulate.deals import RideBatch, rides_of_one_seat
from busstur.simulate.driver import Driver

_DRAWN_AHEAD = 4096
_ROUNDS_BETWEEN_PAUSES = 20_000
_FINE = 1 << 30


class PlainRides:
    def __init__(self, chance: Chance, driver: Driver) -> None:
        bus, deck = driver.bus, driver.ranking.deck
        self.bus, self.size = bus, bus.free_cards + bus.length
        asked = list(map(bus.question, range(bus.length)))
        chances = {question: _chances(driver, question) for question in set(asked)}
        # For each call: its card's place, its chances, and the places of the cards that decide it.
        self.calls = [
            (place, chances[question], tuple(range(place - question.compares, place + 1)))
            for place, question in enumerate(asked, bus.free_cards)
        ]
        self.tosses = _endless(lambda: (chance.below(_FINE, _DRAWN_AHEAD) / _FINE).tolist())
        self.orders = _endless(lambda: chance.shuffles(deck, _DRAWN_AHEAD // len(deck)))

    def batches(self) -> Iterator[RideBatch | None]:
        """One ride at a time, without end. None is a pause in a long one."""
        costs = [self.bus.miss_cost(place) for place in range(self.bus.length)]
        for done in count():
            seats = [[0] * self.size for _ in range(self.bus.drivers)]
            yield from self._ride(seats)
            misses = np.array(seats, np.int64)[:, None, self.bus.free_cards :]
            attempts = misses.sum(axis=2) + 1
            yield rides_of_one_seat(attempts, misses @ costs, attempts > 0, done)

    def _ride(self, misses: list[list[int]]) -> Iterator[None]:
        """Ride to the end, and count each seat's misses by place."""
        size, restart, tosses, order = self.size, self.bus.restart, self.tosses, next(self.orders)
        riding, stock = list(range(len(misses))), order[self.bus.cards_needed :]
        rows = [order[seat * size :][:size] for seat in riding] + [bytearray()]
        last_miss, running = [-1, -1], [0, 0]
        for rounds in count(1):
            for seat in riding:
                row = rows[seat]
                for place, chance, deciding in self.calls:  # noqa: B007
                    for at in deciding:
                        chance = chance[row[at]]
                    if next(tosses) >= chance:
                        break
                else:
                    if not (riding := [other for other in riding if other != seat]):
                        return
                    continue
                misses[seat][place] += 1
                running[seat] = streak = running[seat] + 1 if place == last_miss[seat] else 1
                last_miss[seat], gaps = place, place + 1
                if is_dealt_anew(restart, stock=len(stock), gaps=gaps, misses_running=streak):
                    stock = next(self.orders).translate(None, rows[1 - seat])
                    rows[seat], last_miss[seat] = stock[:size], -1
                    del stock[:size]
                elif restart == "discard":
                    row[:gaps] = stock[:gaps]
                    del stock[:gaps]
                # The missed card is shuffled back, so it may itself be the one that is drawn.
                elif (drawn := int(next(tosses) * (len(stock) + 1))) < len(stock):
                    row[place], stock[drawn] = stock[drawn], row[place]
            if not rounds % _ROUNDS_BETWEEN_PAUSES:
                yield None


def _endless(draw: Callable[[], Any]) -> Iterator[Any]:
    return chain.from_iterable(iter(draw, None))


def _chances(driver: Driver, question: Question) -> Any:
    """The chance of a right call, in lists nested by each compared card and then the drawn one."""
    assert not isinstance(driver.strategy, Count)
    calls = fixed_calls(driver.strategy, question, driver.ranking)
    winning = winners_by_call(question, driver.ranking)
    wins = (winning * (calls >> np.arange(len(winning))[:, None] & 1)).sum(axis=0)
    nest = ((wins[:, None] >> np.arange(len(DECK)) & 1) / np.bitwise_count(calls)[:, None]).tolist()
    kinds, digit = len(kinds_by(question.looks_at)), digits(question.looks_at).tolist()
    for _ in range(question.compares):
        nest = [[nest[code + each] for each in digit] for code in range(0, len(nest), kinds)]
    return nest[0]
