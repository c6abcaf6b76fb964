"""Cards and coin tosses for many tables at once. Each table is one place in an array."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from busstur.cards import DECK, Deck

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
# A set of calls, with bit i standing for a question's call i.
CallSets = NDArray[np.uint8]

# Arrays of this many tables stay in the processor's cache.
TABLES = 16_000
MOST_CALLS = 4
# A toss with this many sides is fair among two, three or four calls.
TOSS_SIDES = 12
# At fewer tables than this for each card dealt, a whole shuffle is quicker than single draws.
# It sorts on random negative keys, so that the cards outside the set, with the key 0, come last.
_FEW_TABLES = 20
_SIGN = np.iinfo(np.int64).min
_PLACES = np.arange(len(DECK), dtype=np.int64)
_RUN = 13
_RUN_BITS = (1 << _RUN) - 1


def full_decks(tables: int, deck: Deck) -> Ints:
    return np.full(tables, deck.bits, np.int64)


@cache
def _set_bits() -> Ints:
    """For each run of bits, the places of those that are set, in order."""
    bits = np.arange(_RUN_BITS + 1)[:, None] >> np.arange(_RUN) & 1
    return np.argsort(-bits, axis=1, kind="stable").ravel()


def nth_card(cards: Ints, n: Ints) -> Ints:
    """The place in the deck of each set's card n, counted from 0."""
    small = n.astype(np.uint8)
    runs, passed = np.zeros_like(small), np.zeros_like(small)
    for end in range(_RUN, len(DECK), _RUN):
        before = np.bitwise_count(cards & ((1 << end) - 1))
        beyond = (small >= before).view(np.uint8)
        runs += beyond
        np.maximum(passed, before * beyond, out=passed)
    start = (runs * _RUN).astype(np.int64)
    found: Ints = start + _set_bits().take((cards >> start & _RUN_BITS) * _RUN + (small - passed))
    return found


def tossed_call(calls: CallSets, toss: Ints) -> Ints:
    """The call that a toss picks from each set."""
    return _picks().take(toss + calls * np.uint8(TOSS_SIDES))


@cache
def _picks() -> Ints:
    sets = [
        [call for call in range(MOST_CALLS) if calls >> call & 1] or [0]
        for calls in range(1 << MOST_CALLS)
    ]
    return np.array([calls[toss % len(calls)] for calls in sets for toss in range(TOSS_SIDES)])


class Chance:
    """The one source of chance in a simulation."""

    def __init__(self, seed: int) -> None:
        self._bits = np.random.SFC64(seed)

    def below(self, limit: int | NDArray[np.uint8], tables: int) -> Ints:
        """Whole numbers from 0 up to `limit`, each as likely as the next to within 2 ** -32."""
        raw = self._bits.random_raw((tables + 1) // 2).view(np.uint32)
        numbers = raw[:tables].astype(np.int64)
        numbers *= limit
        numbers >>= 32
        return numbers

    def small(self, limit: int, tables: int) -> NDArray[np.uint8]:
        """Random whole numbers below a limit of at most 255. It is much quicker than `below`."""
        raw = self._bits.random_raw((tables + 3) // 4).view(np.uint16)[:tables]
        each = ((1 << 16) - 1) // limit
        numbers = (raw // np.uint16(each)).astype(np.uint8)
        # The few that fall beyond the last whole share are drawn again.
        beyond = (raw >= each * limit).nonzero()[0]
        numbers[beyond] = self.below(limit, len(beyond))
        return numbers

    def draw(self, cards: Ints) -> Ints:
        """One card from each set, as its place in the deck."""
        return nth_card(cards, self.below(np.bitwise_count(cards), len(cards)))

    def deal(self, cards: Ints, count: int) -> Ints:
        """Several cards from each set: a row for the first, a row for the second, and so on."""
        if len(cards) < _FEW_TABLES * count:
            keys = self._bits.random_raw((len(cards), len(DECK))).view(np.int64) | _SIGN
            keys *= cards[:, None] >> _PLACES & 1
            return keys.argsort(axis=1)[:, :count].T.astype(np.int64, copy=False)
        dealt = np.empty((count, len(cards)), np.int64)
        for row in dealt:
            row[:] = self.draw(cards)
            cards = cards ^ 1 << row
        return dealt

    def shuffles(self, deck: Deck, count: int) -> list[bytearray]:
        """The whole deck in so many orders."""
        cards = np.tile(np.flatnonzero(deck.bits >> _PLACES & 1), (count, 1))
        dealt = np.random.Generator(self._bits).permuted(cards, axis=1).astype(np.uint8)
        orders, size = bytearray(dealt.data), len(deck)
        return [orders[start : start + size] for start in range(0, len(orders), size)]

    def pick_of_two(self, calls: CallSets) -> Flags:
        """Pick from each set of a question's two calls. True where the second is picked."""
        tosses = self._bits.random_raw((len(calls) + 7) // 8).view(np.uint8)[: len(calls)]
        second: Flags = (calls == 0b10) | (calls == 0b11) & (tosses > 127)
        return second

    def pick(self, calls: CallSets) -> Ints:
        """Pick one call at random from each set of equally good calls."""
        return tossed_call(calls, self.below(TOSS_SIDES, calls.size).reshape(calls.shape))
