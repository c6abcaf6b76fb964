"""`guess` and `basic` on a row of any questions, without a search.

Their calls depend only on the compared cards. So if a card could come twice, the winning deals
would be a sum over ranks times a sum over suits. Deals with repeats are then taken out by inclusion
and exclusion, over every way to partition the places into groups that have the same card.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import factorial, perm, prod
from typing import Any

import numpy as np

from busstur.cards import SUITS, CardSet
from busstur.odds.bus_search import best_of, shares, split_among
from busstur.odds.bus_steps import Steps, ranked_places, ranks_in
from busstur.odds.bus_tables import RANK_SETS, Ints, basic_counts, kinds_by, winners
from busstur.rules.questions import Question, Ranking
from busstur.rules.strategies import Strategy


def uncounted_chance(steps: Steps, strategy: Strategy, ranking: Ranking, deck: CardSet) -> Fraction:
    """The chance of getting every question right, from a deck whose ranks have all four suits."""
    ranked, ranks = ranked_places(steps), ranks_in(deck).bit_count()
    suits = np.indices((len(SUITS),) * len(steps), sparse=True)
    by_suits, by_ranks = np.ones((len(SUITS),) * len(steps), np.int64), []
    for place, asked in enumerate(steps):
        if asked:
            wins = _wins(asked, strategy, ranking, deck)
            places = range(place - asked.compares, place + 1)
            if kinds_by(asked.looks_at) is RANK_SETS:
                by_ranks.append((wins, [ranked.index(each) for each in places]))
            else:
                by_suits *= wins[tuple(suits[each] * len(wins) // len(SUITS) for each in places)]
    # Where the rank is never looked at, any card that is left of the suit will do.
    others = [place for place in range(len(steps)) if place not in ranked]
    for done, place in enumerate(others):
        by_suits *= ranks - sum(suits[place] == suits[each] for each in ranked + others[:done])
    by_suits, ways = by_suits.sum(axis=tuple(others)), 0
    for groups in _partitions(len(ranked)):
        # An index that is given twice makes `einsum` keep to where the two are the same.
        tables: list[Any] = [x for wins, at in by_ranks for x in (wins, [groups[i] for i in at])]
        times = prod((-1) ** (n - 1) * factorial(n - 1) for n in Counter(groups).values())
        of_ranks = int(np.einsum(*tables, [], optimize=True))
        ways += of_ranks and times * of_ranks * int(np.einsum(by_suits, groups, []))
    return Fraction(ways, perm(deck.bit_count(), len(steps)) * prod(map(shares, steps)))


def _wins(question: Question, strategy: Strategy, ranking: Ranking, deck: CardSet) -> Ints:
    """The shares of the calls that are right, by the kinds of the compared cards and the drawn."""
    kinds, counts = kinds_by(question.looks_at) & deck, basic_counts(question, ranking)
    split = split_among(best_of(counts if strategy == "basic" else 0 * counts), question)
    wins: Ints = np.einsum("hc,hck->hk", split, winners(question, ranking)[:, :, None] & kinds != 0)
    axes = question.compares + 1
    return wins.reshape((len(kinds),) * axes)[np.ix_(*[kinds != 0] * axes)]


def _partitions(places: int) -> Iterator[list[int]]:
    """Each place's group, with the groups numbered in the order met."""
    for groups in _partitions(places - 1) if places > 1 else [[]]:
        for group in range(len(set(groups)) + 1):
            yield [*groups, group]
