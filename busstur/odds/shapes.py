"""What the deck is like after some questions whose ties were drawn again.

The cards on the table are then no random draw, since hands avoid pairs. But redrawing favours no
rank and no suit. So it is enough to follow the deck's *shape*, which is how many ranks have 0, 1,
2, 3 and 4 cards left, and apart from it the ranks of the cards that will still be compared with.
Which ranks those are, and which suits, is then at random.
"""

from collections import Counter
from functools import cache, lru_cache
from math import lcm
from typing import NamedTuple

from busstur.cards import SUITS

Shape = tuple[int, ...]


class Held(NamedTuple):
    """The cards that will still be compared with, oldest first."""

    # Each card's rank, numbered from 0 in the order met.
    ranks: tuple[int, ...]
    # How many unseen cards each of those ranks has.
    left: tuple[int, ...]


class Draw(NamedTuple):
    """What drawing one card involves: which held cards it ties with, and which stay held.

    Both are places among the held cards, where the drawn one comes last.
    """

    ties_with: tuple[int, ...]
    still_held: tuple[int, ...]


@lru_cache(maxsize=128)
def decks_after(draws: tuple[Draw, ...], ranks: int) -> Counter[tuple[Shape, Held]]:
    """The shape of the ranks that are not held, and those that are. Weights are in proportion."""
    if not draws:
        return Counter({((0,) * len(SUITS) + (ranks,), Held((), ())): 1})
    *_, draw = draws
    before = decks_after(draws[:-1], ranks)
    ways = {(shape, held): _ways_on(shape, held, draw) for shape, held in before}
    possible = {state: sum(cards for cards, _ in each) for state, each in ways.items()}
    scale = lcm(*possible.values())
    after: Counter[tuple[Shape, Held]] = Counter()
    for state, weight in before.items():
        for_each_card = weight * (scale // possible[state])
        for cards, then in ways[state]:
            after[then] += for_each_card * cards
    return after


@cache
def cards_left(shape: Shape) -> int:
    return sum(left * count for left, count in enumerate(shape))


def _ways_on(shape: Shape, held: Held, draw: Draw) -> list[tuple[int, tuple[Shape, Held]]]:
    """Each kind of card that can stand: how many there are, and what it leads to."""
    ways = []
    for left, count in enumerate(shape):
        if left and count:
            then, released = _after(held, len(held.left), left, draw.still_held)
            ways.append((left * count, (reshaped(shape, left, released), then)))
    tying = {held.ranks[place] for place in draw.ties_with}
    ranks = [rank for rank, left in enumerate(held.left) if left]
    untied = [rank for rank in ranks if rank not in tying]
    # A tie stands when only tying cards are left.
    for rank in untied if ways or untied else ranks:
        then, released = _after(held, rank, held.left[rank], draw.still_held)
        ways.append((held.left[rank], (reshaped(shape, None, released), then)))
    return ways


@lru_cache(maxsize=2**14)
def _after(held: Held, rank: int, had: int, kept: tuple[int, ...]) -> tuple[Held, tuple[int, ...]]:
    """What is held after a card of this rank, and the cards left of each rank that is let go."""
    left = {**dict(enumerate(held.left)), rank: had - 1}
    ranks = [(*held.ranks, rank)[place] for place in kept]
    met = list(dict.fromkeys(ranks))
    then = Held(tuple(map(met.index, ranks)), tuple(map(left.pop, met)))
    return then, tuple(sorted(left.values()))


@lru_cache(maxsize=2**14)
def reshaped(shape: Shape, taken: int | None, added: tuple[int, ...] = ()) -> Shape:
    """The shape less one rank with `taken` cards left, plus a rank for each count in `added`."""
    return tuple(count - (left == taken) + added.count(left) for left, count in enumerate(shape))
