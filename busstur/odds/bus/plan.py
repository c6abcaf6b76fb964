"""Picks the method for a row, from where each one applies and how much work it would take."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import comb, factorial, prod
from typing import NamedTuple

from busstur.cards import RANKS, SUITS, CardSet
from busstur.odds.bus.steps import (
    Steps,
    has_whole_ranks,
    is_mirrored,
    is_pure_luck,
    outlook,
    ranked_places,
    ranks_in,
    reach_back,
    search_work,
    shares,
    sides,
    steps_of,
    unordered_start,
)
from busstur.rules import RowBus
from busstur.rules.bus import RIDE_LENGTHS
from busstur.rules.questions import Ranking
from busstur.rules.strategies import Calling, CallLookup, counts_cards

# Any row of so few cards is quick to search, which saves working that out.
_FEW_CARDS = 4
# What the other methods take before they get going.
_WORK_TO_START = 50_000
_USUAL_ROW = steps_of(RowBus(length=RIDE_LENGTHS[-1]))
_TWO_ROUNDS_OR_MORE = (8, 9, 10)
# About the most runs of ranks that are left after a call on their order.
_SHARE_WON = 0.75
# A pattern has a bit for each pair of places, and they must fit in an int64.
_LONGEST_PATTERN = 10
_MOST_SHARED = 2


class RowMethod(NamedTuple):
    """A method's estimated work, and a function that runs it."""

    work: float
    chance: Callable[[], Fraction]


@lru_cache(maxsize=256)
def plan(steps: Steps, strategy: Calling, ranking: Ranking, deck: CardSet) -> RowMethod:
    """The method with the least work. Calls that are pure luck are divided out first."""
    luck, kept = 1, steps[:0]
    for asked in reversed(steps):
        by_luck = asked is not None and is_pure_luck(asked, strategy, ranking)
        luck *= len(asked.calls) if asked and by_luck else 1
        # A card that is called by luck is as good as free. It need not be drawn unless it is
        # compared with, or counted.
        if (asked and not by_luck) or reach_back(kept) or counts_cards(strategy):
            kept = (None if by_luck else asked, *kept)
    if not kept:
        return RowMethod(0, lambda: Fraction(1, luck))
    best = min(_plans(kept, strategy, ranking, deck), key=lambda each: each.work)
    return RowMethod(best.work, lambda: best.chance() / luck)


def work_to_search(steps: Steps, strategy: Calling, ranking: Ranking, deck: CardSet) -> float:
    return search_work(steps, strategy, ranking, deck) if len(steps) > _FEW_CARDS else 0


def _plans(steps: Steps, strategy: Calling, ranking: Ranking, deck: CardSet) -> Iterator[RowMethod]:
    def by_search() -> Fraction:
        from busstur.odds.bus.search import Search

        return Search(steps, strategy, ranking).expected(deck)[0]

    def by_chain() -> Fraction:
        from busstur.odds.bus.chain import chain_chance

        return chain_chance(steps, strategy, ranking, deck)

    def by_partitions() -> Fraction:
        from busstur.odds.bus.partitions import partitions_chance

        return partitions_chance(steps, strategy, ranking, deck)

    def by_patterns() -> Fraction:
        from busstur.odds.bus.patterns import counting_chance

        return counting_chance(steps, ranking, deck)

    def by_sets() -> Fraction:
        from busstur.odds.bus.long import LongRow

        return LongRow(len(steps), strategy == "optimal", ranking, deck).chance()

    yield RowMethod(work_to_search(steps, strategy, ranking, deck), by_search)
    if len(steps) <= _FEW_CARDS:
        return
    (of_ranks, of_suits), is_whole = sides(steps), has_whole_ranks(deck)
    shared = min(len(of_ranks), len(of_suits))
    if not counts_cards(strategy):
        if not of_suits:
            yield RowMethod(_chain_work(steps, deck), by_chain)
        elif shared and _has_partitions(steps, strategy, ranking, deck):
            yield RowMethod(_partitions_work(steps, strategy, deck), by_partitions)
        return
    if is_whole and strategy == "counting" and 0 < shared <= _LONGEST_PATTERN:
        yield RowMethod(_patterns_work(of_ranks, shared, ranking, deck), by_patterns)
    if is_whole and len(steps) in _TWO_ROUNDS_OR_MORE and steps == _USUAL_ROW[: len(steps)]:
        # Its largest lookup has every set of seven cards, up to a swap of the colours.
        yield RowMethod(comb(deck.bit_count(), 7) // 2 + 3_000_000, by_sets)


def _chain_work(steps: Steps, deck: CardSet) -> float:
    """The size of `chain`'s arrays: every spread of levels, for every compared hand."""
    ranks = ranks_in(deck).bit_count()
    lookups = (
        comb(ranks + min(drawn, len(steps) - drawn), ranks)
        * ranks ** max(reach_back(steps[drawn:]), 1)
        for drawn in range(1, len(steps))
    )
    return 3 * (sum(lookups) + _WORK_TO_START)


def _has_partitions(steps: Steps, strategy: Calling, ranking: Ranking, deck: CardSet) -> bool:
    """Whether `partitions` applies: suits are alike, few cards are compared, floats suffice."""
    ahead, (of_ranks, _) = outlook(steps, "basic", ranking), sides(steps)
    # A lookup has every run of suits counted apart, so only the deck must treat them alike.
    is_lookup = isinstance(strategy, CallLookup)
    is_fair = has_whole_ranks(deck) if is_lookup else ahead.swaps_suits and ahead.ignores_colour
    is_fair &= deck == ranking.deck.bits
    about_rank = [asked for asked in of_ranks if asked]
    most = len(RANKS) ** (len(ranked_places(steps)) - 1) * prod(map(shares, about_rank))
    return is_fair and all(asked.compares <= _MOST_SHARED for asked in about_rank) and most < 2**53


def _partitions_work(steps: Steps, strategy: Calling, deck: CardSet) -> float:
    """The work of `partitions`: its runs of suits, its partitions, and its halves' arrays."""
    ranks, ranked = ranks_in(deck).bit_count(), len(ranked_places(steps))
    runs = 4 ** len(steps) * (factorial(len(SUITS)) if isinstance(strategy, CallLookup) else 1)
    work: float = runs / 4 + 5**ranked / 2 + ranks**ranked / 80_000
    return work + 10 * _WORK_TO_START


def _patterns_work(of_ranks: Steps, shared: int, ranking: Ranking, deck: CardSet) -> float:
    """The work of `patterns`: its runs of ranks, their positions, and its pairs of patterns."""
    ranks, unordered = ranks_in(deck).bit_count(), unordered_start(of_ranks, shared)
    runs: float = comb(ranks + unordered - 1, unordered) * ranks ** (shared - unordered)
    runs *= prod(_SHARE_WON for asked in of_ranks[: shared - 1] if asked and asked.can_tie)
    runs /= 2 if is_mirrored(of_ranks, ranking) else 1
    positions = search_work(of_ranks, "counting", ranking, deck)
    return runs / 3 + 2 * positions + 40 * factorial(shared) + _WORK_TO_START
