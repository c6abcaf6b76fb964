"""Many positions at once: drawing a card in each, merging those that are alike, adding up."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from busstur.odds.bus.lookups import Ints, first_card, number_of, position_keys
from busstur.odds.bus.steps import Outlook

# The numbers of the last cards turned, the newest first: an array of each, across the positions.
Turned = Sequence[Ints]
# For each position, its place in some other list. These are the longest arrays, so they are narrow.
Places = NDArray[np.int32]

# Work is done in parts, as it takes more memory than its answer, and small arrays are quicker.
_AT_A_TIME = 1 << 16


def parts(count: int, each: int = 1) -> list[slice]:
    """Cut `count` positions into slices, which are shorter the more numbers `each` needs."""
    most = max(_AT_A_TIME // max(each, 1), 1)
    return [slice(start, start + most) for start in range(0, max(count, 1), most)]


def draw_each(unseen: Ints, turned: Turned, followed: Ints, kinds: Ints) -> list[Ints]:
    """In each position, draw one card of each kind that is among its `followed` cards.

    It gives each draw's place in a flat array by position and kind, then the unseen cards after
    it, and then the numbers of the cards turned.
    """
    if len(unseen) > _AT_A_TIME:
        found = []
        for part in parts(len(unseen)):
            places, *drawn = draw_each(
                unseen[part], [each[part] for each in turned], followed[part], kinds
            )
            found.append([(places + part.start * len(kinds)).astype(np.int32), *drawn])
        return list(map(np.concatenate, zip(*found, strict=True)))
    piles = (followed[:, None] & kinds).ravel()
    [places] = (piles != 0).nonzero()
    position, card = places // len(kinds), first_card(piles[places])
    return [places, unseen[position] ^ card, number_of(card), *(each[position] for each in turned)]


def alike(unseen: Ints, turned: Turned, ahead: Outlook) -> tuple[Ints, Places]:
    """Merge positions that are alike: one from each group, and each position's group."""
    keys = np.concatenate(
        [
            position_keys(unseen[part], [cards[part] for cards in turned], ahead)
            for part in parts(len(unseen), 4)
        ]
    )
    like = _one_with_each(keys)
    del keys
    [one] = (like == np.arange(len(like), dtype=np.int32)).nonzero()
    place = np.empty_like(like)
    place[one] = np.arange(len(one))
    return one, place.take(like)


def _one_with_each(keys: Ints) -> Places:
    """For each key, the place of one that equals it: the same place for all that are equal."""
    # A hash table, which is quicker than sorting. Each key writes its place in the slot that its
    # remainder picks. Those that then find another key there try again, in a smaller table.
    lookup = np.empty(len(keys) | 1, np.int32)
    slots = (keys % len(lookup)).astype(np.intp, copy=False)
    lookup[slots] = np.arange(len(keys), dtype=np.int32)
    like = lookup.take(slots)
    del lookup, slots
    [again] = (keys.take(like) != keys).nonzero()
    if len(again):
        like[again] = again[_one_with_each(keys[again])]
    return like


def add_up(cards: Ints, kinds: Ints, after: Ints, where: Places) -> Ints:
    """Add up the worth of the cards that win each call in each position.

    `after` has one card's worth, by group of positions and kind. `where` has each one's group.
    """
    ways = np.empty((len(after), *cards.shape), after.dtype)
    after = np.ascontiguousarray(after.transpose(0, 2, 1))
    for call, sets in enumerate(np.ascontiguousarray(cards.T)):
        [met] = (kinds & np.bitwise_or.reduce(sets)).nonzero()
        worth = after[:, met]
        for part in parts(len(sets), 2 * len(met)):
            counts = np.bitwise_count(kinds[met, None] & sets[part])
            ways[:, part, call] = np.einsum("kp,tkp->tp", counts, worth.take(where[part], axis=2))
    return ways
