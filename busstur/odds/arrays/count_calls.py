"""A running count's calls at many tables at once, by the weights of `TagPiles`."""

from functools import lru_cache
from math import prod

import numpy as np

from busstur.odds.arrays.calling import highest, winners_by_call
from busstur.odds.arrays.chance import CallSets, Ints
from busstur.odds.bus.lookups import size
from busstur.rules.counts import Count
from busstur.rules.questions import Question, Ranking
from busstur.rules.tag_piles import TagPiles, tag_piles

_LARGEST_INT = 2**63 - 1


def count_calls_at(
    count: Count, question: Question, ranking: Ranking, codes: Ints, unseen: Ints, held: Ints
) -> CallSets:
    """The likeliest calls at each table. `held` is the set of cards in the hand."""
    piles, rest = tag_piles(count, ranking), ranking.deck.bits & ~held
    by_pile = [pile & rest for pile in piles.cards]
    weights = _told(by_pile, unseen) if piles.are_told else _inferred(piles, held, rest & ~unseen)
    scores = []
    for lookup in winners_by_call(question, ranking):
        winners = lookup.take(codes)
        score = np.zeros_like(unseen)
        for pile, weight in zip(by_pile, weights, strict=True):
            score += weight * size(pile & winners)
        scores.append(score)
    return highest(scores)


def _told(by_pile: list[Ints], unseen: Ints) -> list[Ints]:
    """The share of each pile that is left, over a common denominator."""
    sizes = [np.maximum(size(pile), 1).astype(np.int64) for pile in by_pile]
    whole = prod(sizes)
    return [size(pile & unseen) * (whole // n) for pile, n in zip(by_pile, sizes, strict=True)]


def _inferred(piles: TagPiles, held: Ints, out: Ints) -> list[Ints]:
    kind = np.int64 if max(piles.codes) * len(piles.deck) <= _LARGEST_INT else object
    hands, sums = np.zeros_like(held), np.zeros(len(held), kind)
    for pile, (code, cards) in zip(piles.cards, piles.stock, strict=True):
        hands = hands * (cards + 1) + size(pile & held)
        sums += size(pile & out).astype(kind) * code
    rows = map(_packed_weights, [piles] * len(held), hands.tolist(), sums.tolist())
    return list(np.frombuffer(b"".join(rows), np.int64).reshape(-1, len(piles.cards)).T)


@lru_cache(maxsize=1 << 16)
def _packed_weights(piles: TagPiles, hand: int, code: int) -> bytes:
    held: list[int] = []
    for cards in reversed(piles.sizes):
        hand, own = divmod(hand, cards + 1)
        held.insert(0, own)
    return np.array(piles.inferred_weights(held, code), np.int64).tobytes()
