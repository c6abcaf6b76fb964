"""Long rides with `keep`, or two drivers and `discard`, for a driver who counts no cards.

Here each attempt needs the last, so NumPy cannot take many at once. But such a driver's call is
right with at most a certain chance at each place, whatever the cards. How far that luck *reaches*
is drawn in bulk, and a plain loop looks at a card only if luck got past it and it may still miss.
Places count all the cards of a row, the free ones too.
"""

from collections.abc import Callable, Iterator
from itertools import chain, count, islice
from typing import Any

import numpy as np

from busstur.cards import DECK
from busstur.odds.arrays.calling import fixed_calls, winners_by_call
from busstur.odds.arrays.chance import Chance, card_numbers
from busstur.odds.bus.tables import digits, kinds_by
from busstur.rules import RowBus
from busstur.rules.bus import is_dealt_anew
from busstur.rules.questions import Question, Ranking
from busstur.rules.strategies import Calling
from busstur.simulate.deals import RideBatch, rides_of_one_seat

_DRAWN_AHEAD = 8192
_ATTEMPTS_BETWEEN_PAUSES = 20_000
_FINE = 1 << 30

# The chance of a miss in spite of luck: nested lists, by each compared card and then the drawn one.
Risks = Any


class OneTable:
    def __init__(self, chance: Chance, bus: RowBus, strategy: Calling, ranking: Ranking) -> None:
        assert not bus.growing
        assert bus.restart == "keep" or (bus.restart == "discard" and bus.drivers == 2)
        self.bus, free = bus, bus.free_cards
        self.size, deck = free + bus.length, ranking.deck
        asked = set(bus.questions[: bus.length])
        odds = {question: _odds(strategy, question, ranking) for question in asked}
        luck: list[float] = [1] * free
        # By reach, the places before it that may miss, with the places of the cards that decide.
        self.checks: list[list[tuple[int, Risks, tuple[int, ...]]]] = [[]] * (free + 1)
        for place in range(free, self.size):
            question = bus.question(place - free)
            best, risks = odds[question]
            check = place, risks, tuple(range(place - question.compares, place + 1))
            luck.append(best)
            self.checks.append(self.checks[-1] + [check] * (risks is not None))
        # Luck that ends here or sooner is a miss, with no card to look at.
        self.safe = min(self.checks.count([]), self.size) - 1
        lasting, spare = np.cumprod(luck) * _FINE, len(deck) - bus.cards_needed

        def reaches() -> bytes:
            passed = chance.below(_FINE, _DRAWN_AHEAD) < lasting[:, None]
            return bytes(passed.sum(axis=0, dtype=np.uint8))

        def orders() -> list[bytes]:
            dealt, cards = chance.shuffles(deck, _DRAWN_AHEAD // len(deck)).tobytes(), len(deck)
            return [dealt[start : start + cards] for start in range(0, len(dealt), cards)]

        self.reaches = _endless(reaches)
        self.picks = _endless(lambda: chance.small(spare + 1, _DRAWN_AHEAD).tobytes())
        self.tosses = _endless(lambda: (chance.below(_FINE, _DRAWN_AHEAD) / _FINE).tolist())
        self.orders = _endless(orders)

    def rides(self, tables: int, first: int = 0) -> Iterator[RideBatch | None]:
        """Pauses, and at last a ride for each table."""
        costs = [self.bus.miss_cost(place) for place in range(self.bus.length)]
        misses = np.zeros((self.bus.drivers, tables, self.size), np.int64)
        for table in range(tables):
            seats = [[0] * self.size for _ in range(self.bus.drivers)]
            yield from self.play(seats)
            misses[:, table] = seats
        attempts, penalties = misses.sum(axis=2) + 1, misses[..., self.bus.free_cards :] @ costs
        yield rides_of_one_seat(attempts, penalties, np.ones(attempts.shape, bool), first)

    def play(self, seats: list[list[int]]) -> Iterator[None]:
        """Ride to the end, with pauses. Each seat's misses are counted in its list, by place."""
        order, size = next(self.orders), self.size
        rows = [order[seat * size :][:size] for seat in range(len(seats))]
        stock = order[self.bus.cards_needed :]
        if self.bus.restart == "discard":
            yield from self._discard(rows, stock, seats)
            return
        pile = list(stock)
        riders = [self._keep(list(row), pile, own) for row, own in zip(rows, seats, strict=True)]
        # They alternate until one has finished, and then whoever is left goes on.
        in_turn = [zip(*riders, strict=False)] if len(riders) > 1 else []
        for attempts in chain(in_turn, riders):
            while next(islice(attempts, _ATTEMPTS_BETWEEN_PAUSES, None), False) is not False:
                yield None

    def _missed(self, row: bytes | list[int], reach: int) -> int:
        for place, risk, deciding in self.checks[reach]:
            for at in deciding:
                risk = risk[row[at]]
            if risk and next(self.tosses) < risk:
                return place
        return reach

    def _keep(self, row: list[int], stock: list[int], misses: list[int]) -> Iterator[None]:
        safe, missed, size, spare = self.safe, self._missed, self.size, len(stock)
        most = next(n for n in count(2) if is_dealt_anew("keep", stock=0, gaps=0, misses_running=n))
        last = running = -1
        for place, pick in zip(self.reaches, self.picks, strict=False):
            if place > safe and (place := missed(row, place)) == size:
                return
            misses[place] += 1
            if place != last:
                last, running = place, 1
            elif (running := running + 1) == most:
                cards = [card for card in next(self.orders) if card in row or card in stock]
                row[:], stock[:], last = cards[:size], cards[size:], -1
                yield
                continue
            # The last pick is the missed card itself.
            if pick < spare:
                row[place], stock[pick] = stock[pick], row[place]
            yield

    def _discard(self, rows: list[bytes], stock: bytes, seats: list[list[int]]) -> Iterator[None]:
        safe, missed, size, spare = self.safe, self._missed, self.size, len(stock)
        (row, other), (misses, others), both, dealt = rows, seats, True, 0
        unturned = [slice(place + 1, None) for place in range(size)]
        while True:
            for place in islice(self.reaches, _ATTEMPTS_BETWEEN_PAUSES):
                if place > safe and (place := missed(row, place)) == size:
                    if not both:
                        return
                    row, other, misses, both = other, row, others, False
                    continue
                misses[place] += 1
                needed = dealt + place + 1
                if needed <= spare:
                    row = stock[dealt:needed] + row[unturned[place]]
                    dealt = needed
                else:
                    # The stock cannot fill the gaps, so all but the other's row is shuffled.
                    stock = next(self.orders).translate(None, other)
                    row, stock, dealt = stock[:size], stock[size:], 0
                if both:
                    row, other = other, row
                    misses, others = others, misses
            yield None


def _endless(draw: Callable[[], Any]) -> Iterator[Any]:
    return chain.from_iterable(iter(draw, None))


def _odds(strategy: Calling, question: Question, ranking: Ranking) -> tuple[float, Risks | None]:
    """The best chance that any cards give the call, and the risks if other cards give it less."""
    calls, tables = fixed_calls(strategy, question, ranking), winners_by_call(question, ranking)
    wins = (tables * (calls >> np.arange(len(tables))[:, None] & 1)).sum(axis=0)
    chances = (wins[:, None] >> np.arange(len(DECK)) & 1) / np.bitwise_count(calls)[:, None]
    best = float(chances.max())
    if (chances[:, card_numbers(ranking.deck)] == best).all():
        return best, None
    risks = (1 - chances / best).tolist()
    kinds, digit = len(kinds_by(question.looks_at)), digits(question.looks_at).tolist()
    for _ in range(question.compares):
        risks = [[risks[code + each] for each in digit] for code in range(0, len(risks), kinds)]
    return best, risks[0]
