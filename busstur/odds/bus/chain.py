"""`guess`, `basic` and lookups on a row whose questions are all about rank, without a search.

Their calls depend only on the compared cards, so an attempt is a chain with a short memory. All
that ties its far ends together is that k cards of a rank with n can be drawn in n(n-1)...(n-k+1)
ways. That product is also a sum over walks of k steps from level 0 and back, where a step from
level t weighs 1 if it goes up, n - 2t if it stays, and -t(n - t + 1) if it goes down. So each rank
has a level in place of a count, and the levels never add up to more than half the row.
"""

from fractions import Fraction
from math import perm, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from busstur.cards import CardSet
from busstur.odds.bus.lookups import RANK_SETS, Ints, fixed_choices, kinds_by, size, winners
from busstur.odds.bus.search import split_among
from busstur.odds.bus.steps import Steps, reach_back, shares
from busstur.rules.questions import Question, Ranking
from busstur.rules.strategies import Calling

_WRAP = 1 << 64
# Each rank's level is one digit of a number. No row is long enough to need a higher one.
_BASE = 16


def chain_chance(steps: Steps, strategy: Calling, ranking: Ranking, deck: CardSet) -> Fraction:
    """The chance of getting every question right, from any deck."""
    wins = [asked and uncounted_wins(asked, strategy, ranking, deck) for asked in steps]
    piles = [count for count in size(RANK_SETS & deck).tolist() if count]
    deals = perm(deck.bit_count(), len(steps)) * prod(map(shares, steps))
    ways = _ways(steps, wins, piles, np.uint64)
    if deals >= _WRAP:
        # Whole numbers give the last 64 bits, and floats are far nearer than the rest needs.
        ways += round((_ways(steps, wins, piles, np.float64) - ways) / _WRAP) * _WRAP
    return Fraction(ways, deals)


def uncounted_wins(question: Question, strategy: Calling, ranking: Ranking, deck: CardSet) -> Ints:
    """The shares of the calls that are right, by the kinds of the compared cards and the drawn."""
    kinds = kinds_by(question.looks_at) & deck
    split = split_among(fixed_choices(strategy, question, ranking), question)
    wins: Ints = np.einsum("hc,hck->hk", split, winners(question, ranking)[:, :, None] & kinds != 0)
    axes = question.compares + 1
    return wins.reshape((len(kinds),) * axes)[np.ix_(*[kinds != 0] * axes)]


def _ways(steps: Steps, wins: list[Any], piles: list[int], number: type[np.number[Any]]) -> int:
    units = _BASE ** np.arange(len(piles), dtype=np.int64)
    # Every way for the ranks' levels to add up to at most 0, 1, 2 and so on.
    up_to = [np.zeros(1, np.int64)]
    for _ in range(len(steps) // 2):
        up_to.append(np.union1d(up_to[-1], up_to[-1][:, None] + units))
    # An axis for the levels, and one for each card still to be compared with, the newest last.
    ways: NDArray[Any] = np.ones(1, number)
    levels = up_to[0]
    for drawn, lookup in enumerate(wins, 1):
        then, kept = up_to[min(drawn, len(steps) - drawn)], reach_back(steps[drawn:])
        held = list(range(1, ways.ndim))
        still_held = held[len(held) - max(kept - 1, 0) :]
        by_rank = []
        for rank, (unit, cards) in enumerate(zip(units, piles, strict=True)):
            right = np.ones((), number) if lookup is None else lookup[..., rank].astype(number)
            compared = held[len(held) - right.ndim :]
            won = np.einsum(ways, [0, *held], right, compared, [*still_held, 0])
            level = then // unit % _BASE
            up, stay, down = level > 0, cards - 2 * level, (level + 1) * (level - cards)
            total = np.zeros((*won.shape[:-1], len(then)), number)
            for back, weight in (-unit, up), (0, stay), (unit, down):
                source = np.searchsorted(levels, then + back) % len(levels)
                [to] = np.nonzero((levels[source] == then + back) & (weight != 0))
                total[..., to] += won[..., source[to]] * weight[to].astype(number)
            by_rank.append(np.moveaxis(total, -1, 0))
        ways, levels = np.stack(by_rank, axis=-1) if kept else np.sum(by_rank, axis=0), then
    return int(ways[0])
