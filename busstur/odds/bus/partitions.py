"""`basic` or a lookup on a row that asks about both ranks and suits, without a search.

The calls depend only on the compared cards. So if a card could come twice, the winning deals would
be a sum over ranks times a sum over suits. Deals with repeats are then taken out by inclusion and
exclusion, over every way to partition the places into groups that have the same card.

Only places whose rank is compared are partitioned. A partition's *code* has a digit for each: the
latest earlier place in its group, counted from 1, or else 0.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations
from math import factorial, perm, prod
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from busstur.cards import RANKS, SUITS, CardSet
from busstur.odds.bus.chain import uncounted_wins
from busstur.odds.bus.lookups import Ints, digits
from busstur.odds.bus.steps import Steps, is_mirrored, ranked_places, ranks_in, shares, sides
from busstur.rules.questions import Question, Ranking
from busstur.rules.strategies import Calling, CallLookup

# The shares of a question's calls that are right, and the places that are its axes.
_Lookup = tuple[Ints, list[int]]
_Floats = NDArray[np.float64]
# The orders of this many open groups are made by one half, and the rest by the other.
_ORDERED_BY_SECOND_HALF = 3
_AT_A_TIME = 1 << 16


class _Half(NamedTuple):
    """A partition of half a row. Its *open* groups go on in the other half."""

    code: int
    # Joining two open groups adds the product of their links to the code.
    links: tuple[int, ...]
    # By the ranks of the shared places, as one axis, and by that of each open group.
    ways: _Floats


def partitions_chance(steps: Steps, strategy: Calling, ranking: Ranking, deck: CardSet) -> Fraction:
    """The chance of getting every question right, from a deck whose ranks have all four suits."""
    ranked, ranks = ranked_places(steps), ranks_in(deck).bit_count()
    order = ranked + [place for place in range(len(steps)) if place not in ranked]
    of_ranks, of_suits = (
        [
            (
                _wins(asked, strategy, ranking, deck),
                [order.index(each) for each in range(place - asked.compares, place + 1)],
            )
            for place, asked in enumerate(side)
            if asked
        ]
        for side in sides(steps)
    )
    times = np.ones(ranks, np.int64)
    # `basic` favours no suit, and no end of the ranks. A lookup may.
    is_even = not isinstance(strategy, CallLookup)
    if is_even and is_mirrored(sides(steps)[0], ranking):
        heights = np.array([ranking.height(rank) for rank in sorted(ranking.ranks)])
        times += np.sign(np.sign(heights - heights[:, None]).sum(axis=1))
    by_ranks = _sums_over_ranks(of_ranks, len(ranked), times)
    by_suits, weights = _sums_over_suits(of_suits, len(steps), len(ranked), ranks, is_even)
    ways = 0
    for start in range(0, len(weights), _AT_A_TIME):
        part = slice(start, start + _AT_A_TIME)
        ways += (weights[part].astype(object) * by_suits[part]) @ by_ranks[part]
    return Fraction(ways, perm(deck.bit_count(), len(steps)) * prod(map(shares, steps)))


def _wins(question: Question, strategy: Calling, ranking: Ranking, deck: CardSet) -> Ints:
    """The shares of right calls by kind of card, with each colour split into its suits."""
    wins = uncounted_wins(question, strategy, ranking, deck)
    if question.looks_at == "colour":
        return wins[np.ix_(*[digits("colour")[:: len(RANKS)]] * wins.ndim)]
    return wins


def _sums_over_suits(
    lookups: list[_Lookup], places: int, ranked: int, ranks: int, is_even: bool
) -> tuple[Ints, Ints]:
    """Each partition's sum over suits and its weight in inclusion and exclusion, by code."""
    # Suits that are even are numbered in the order met.
    # For each length: the runs, and where each suit leads.
    runs, onward = [np.zeros((0, 1), np.int8)], []
    for _ in range(places):
        new = runs[-1].max(axis=0, initial=-1)[:, None] + 1
        is_run = (np.arange(len(SUITS)) <= new) | (not is_even)
        onward.append(is_run.cumsum().reshape(is_run.shape) - 1)
        run, suit = is_run.nonzero()
        runs.append(np.vstack([runs[-1].take(run, axis=1), suit.astype(np.int8)]))
    sums, most = np.ones(runs[-1].shape[1], np.int64), len(SUITS) ** places
    for wins, at in lookups:
        sums *= wins[tuple(runs[-1][at])]
        most *= int(wins.max())
    for place in reversed(range(ranked, places)):
        most *= ranks
        if most > np.iinfo(np.int64).max:
            sums = sums.astype(object)
        # Where the rank is never looked at, any card that is left of the suit will do.
        sums *= ranks - (runs[place + 1][:place] == runs[place + 1][place]).sum(axis=0)
        sums = sums[onward[place]].sum(axis=1)
    # A column for each way to group the places that are done. `after` has a row for every other
    # place: how many of those done are in its group.
    codes, weights = np.zeros(1, np.int64), np.ones(1, np.int64)
    sums, after = sums[:, None], np.zeros((ranked, 1), np.int8)
    for place in reversed(range(ranked)):
        parts = [(codes, weights, after[:place], sum(sums[each] for each in onward[place].T))]
        for earlier, suit in enumerate(runs[place]):
            [free] = np.nonzero(after[earlier] == 0)
            joined = after[:place].take(free, axis=1)
            joined[earlier] = after[place, free] + 1
            code = codes[free] + (earlier + 1) * factorial(place)
            same = sums[onward[place][np.arange(len(suit)), suit]].take(free, axis=1)
            parts.append((code, -weights[free] * joined[earlier], joined, same))
        codes, weights, after, sums = map(np.hstack, zip(*parts, strict=True))
    in_order = np.argsort(codes)
    return sums[0, in_order], weights[in_order]


def _sums_over_ranks(lookups: list[_Lookup], places: int, times: Ints) -> Ints:
    """Each partition's sum over ranks, found by cutting the row in two overlapping halves.

    The first shared place takes one rank at a time, and that rank counts so many `times`.
    """
    splits = [
        range(min([cut - 1, *(at[0] for _, at in lookups if at[-1] >= cut)]), cut)
        for cut in range(1, places + 1)
    ]
    shared = min(splits, key=lambda each: 3**each.stop + 3 ** (places - each.start))
    early = [(wins, at) for wins, at in lookups if at[-1] < shared.stop]
    late = lookups[len(early) :]
    codes: dict[object, Ints] = {}
    sums: dict[object, Any] = defaultdict(int)
    for rank in np.flatnonzero(times).tolist():
        firsts = _halves(early, range(shared.stop), shared, rank, len(times), is_first=True)
        seconds = _halves(late, range(shared[0], places), shared, rank, len(times), is_first=False)
        for sort in firsts.keys() & seconds.keys():
            codes[sort], ways = _joined(firsts[sort], seconds[sort])
            sums[sort] += times[rank] * ways.astype(np.int64)
    return np.hstack([sums[sort] for sort in codes])[np.argsort(np.hstack([*codes.values()]))]


def _halves(
    lookups: list[_Lookup], places: range, shared: range, rank: int, ranks: int, *, is_first: bool
) -> dict[tuple[int, ...], list[_Half]]:
    """A half's partitions, sorted by how they group the shared places and how many are open."""
    own = [place for place in places if place not in shared]
    axes, one = [*shared, *own], slice(rank, rank + 1)
    whole = np.ones((1, *[ranks] * (len(axes) - 1)))
    for wins, at in lookups:
        lookup = wins[tuple(one if place == shared[0] else slice(None) for place in at)]
        spread = lookup.reshape(lookup.shape + (1,) * (len(axes) - len(at)))
        whole *= np.moveaxis(spread, range(len(at)), [axes.index(place) for place in at])
    found = defaultdict(list)
    for groups in _partitions(len(axes)):
        code, links, latest = 0, dict[int, int](), dict[int, int]()
        for place, group in sorted(zip(axes, groups, strict=True)):
            if is_first or place not in shared:
                code += latest.get(group, 0) * factorial(place)
            links[group] = place + 1 if is_first else links.get(group, factorial(place))
            latest[group] = place + 1
        part = whole[(slice(None), *(slice(None) if group else one for group in groups[1:]))]
        # An index that is given twice makes `einsum` keep to where the two are the same.
        part = np.einsum(cast(Any, part), groups, sorted(links))
        free = tuple(range(max(groups[: len(shared)]) + 1, len(links)))
        ways = {free: part.reshape(-1, *[ranks] * len(free))}
        for count in reversed(range(len(free) + 1)):
            for kept in combinations(free, count):
                if closed := set(free) - set(kept):
                    wider = tuple(sorted((*kept, min(closed))))
                    ways[kept] = ways[wider].sum(axis=1 + wider.index(min(closed)))
                half = _Half(code, tuple(links[group] for group in kept), ways[kept])
                found[*groups[: len(shared)], count].append(half)
    return dict(found)


def _joined(firsts: list[_Half], seconds: list[_Half]) -> tuple[Ints, _Floats]:
    """The codes and sums of every two halves, with their open groups paired in every way."""
    count = len(firsts[0].links)
    split = max(count - _ORDERED_BY_SECOND_HALF, 0)
    orders = list(permutations(range(count)))
    left = _reordered(
        firsts, [each for each in orders if list(each[split:]) == sorted(each[split:])]
    )
    right = _reordered(seconds, [each for each in orders if each[:split] == orders[0][:split]])
    ways = np.zeros((len(left), len(right)))
    # A slice at a time, so that little is copied at once.
    for row in np.ndindex(left[0].ways.shape[: 1 + split]):
        a, b = (
            np.array([h.ways[row] for h in side]).reshape(len(side), -1) for side in (left, right)
        )
        ways += a @ b.T
    a, b = (
        np.array([(half.code, *half.links) for half in side], np.int64) for side in (left, right)
    )
    return (a[:, :1] + b[:, 0] + a[:, 1:] @ b[:, 1:].T).ravel(), ways.ravel()


def _reordered(halves: list[_Half], orders: list[tuple[int, ...]]) -> list[_Half]:
    return [
        _Half(code, tuple(links[i] for i in order), ways.transpose(0, *(i + 1 for i in order)))
        for code, links, ways in halves
        for order in orders
    ]


def _partitions(places: int) -> Iterator[list[int]]:
    """Each place's group, with the groups numbered in the order met."""
    for groups in _partitions(places - 1) if places > 1 else [[]]:
        for group in range(len(set(groups)) + 1):
            yield [*groups, group]
