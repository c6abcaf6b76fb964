"""The one source of chance. Every shuffle is kept, so that a game can be played again."""

import random
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import partial

from busstur.cards import Card

Shuffle = Callable[[list[Card]], Iterable[Card]]


def random_shuffle(rng: random.Random) -> Shuffle:
    return partial(_shuffled, rng)


def _shuffled(rng: random.Random, cards: list[Card]) -> list[Card]:
    # Sorting on random keys is as fair as `rng.shuffle`, and several times as quick.
    return sorted(cards, key=partial(next, iter(rng.random, None)))


class Stock:
    """A shuffled pile, dealt from the front."""

    __slots__ = ("dealt", "dealt_before", "order")

    def __init__(self, order: list[Card], dealt_before: int = 0) -> None:
        self.order = order
        self.dealt = 0
        # How far it had been dealt before an undo or a reload.
        self.dealt_before = dealt_before

    def __len__(self) -> int:
        return len(self.order) - self.dealt

    @property
    def cards(self) -> list[Card]:
        return self.order[self.dealt :]

    @property
    def ever_dealt(self) -> list[Card]:
        return self.order[: max(self.dealt, self.dealt_before)]

    def draw(self) -> Card:
        self.dealt += 1
        return self.order[self.dealt - 1]

    def deal(self, count: int) -> list[Card]:
        self.dealt += count
        return self.order[self.dealt - count : self.dealt]


class Dealer:
    """Repeats the shuffles on record for as long as they fit, and then makes new ones."""

    def __init__(self, shuffle: Shuffle, record: Iterable[Sequence[Card]] = ()) -> None:
        self.source = shuffle
        self.record = [Stock(list(top), len(top)) for top in record]
        self.used = 0

    def twin(self, shuffle: Shuffle, done_with: int) -> "Dealer":
        """A copy of the dealer, which shares the first `done_with` piles, as they are spent."""
        dealer = Dealer(shuffle)
        dealer.record = self.record[:done_with] + list(map(copy, self.record[done_with:]))
        return dealer

    def shuffle(self, cards: list[Card]) -> Stock:
        place = self.used
        self.used += 1
        if place < len(self.record):
            # A record may hold only the top of a pile: the rest was never dealt.
            top = self.record[place].order
            on_top = set(top)
            rest = [card for card in cards if card not in on_top]
            if len(top) + len(rest) == len(cards):
                order = [*top, *(self.source(rest) if rest else ())]
                self.record[place] = Stock(order, len(self.record[place].ever_dealt))
                return self.record[place]
            del self.record[place:]
        stock = Stock(list(self.source(cards)))
        self.record.append(stock)
        return stock
