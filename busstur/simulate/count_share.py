"""Estimate a count's share of what `counting` gains.

The gains are far smaller than the luck of the cards. So the three strategies meet the same deals,
and each call is scored by its true chance, whichever card then comes.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from busstur.base.quantity import Estimate
from busstur.odds.arrays.calling import (
    compared,
    standing_cards,
    untied_cards,
    winners_by_call,
    with_card,
)
from busstur.odds.arrays.chance import TABLES, Chance, full_decks
from busstur.odds.bus.lookups import size
from busstur.rules import Rules
from busstur.rules.counts import Count
from busstur.rules.strategies import Tabulated, is_slow_count
from busstur.simulate.allowance import USUAL_TRIALS, Allowance
from busstur.simulate.estimates import student_95
from busstur.simulate.questions import SLOW_COUNT_TABLES, calls_at


def estimated_share(
    count: Count, rules: Rules, seat: int, players: int, trials: int | None, seed: int
) -> Estimate | None:
    """The share at a seat, counted from 1. None if `counting` gained nothing on any deal."""
    is_slow, chance = is_slow_count(count, rules.ranking), Chance(seed)
    allowance = Allowance(is_limited=is_slow and trials is None)
    batch, trials = SLOW_COUNT_TABLES if is_slow else TABLES, trials or USUAL_TRIALS
    # Of the two gains on each deal: their sums, and the sums of their products.
    done, sums, products = 0, np.zeros(2), np.zeros((2, 2))
    while done < trials and not allowance.is_spent_after(0):
        tables = min(batch, trials - done)
        basic, *others = _saved(
            chance, rules, seat - 1, players, ("basic", count, "counting"), tables
        )
        gains = np.array(others) - basic
        done, sums, products = done + tables, sums + gains.sum(axis=1), products + gains @ gains.T
    if not sums[1]:
        return None
    share = float(sums[0] / sums[1])
    # A ratio's error is that of the mean of (the count's gain − share × counting's).
    line = np.array([1, -share])
    error = np.sqrt(max(line @ products @ line, 0) * done / max(done - 1, 1)) / sums[1]
    margin = student_95(done - 1) * float(error) if done > 1 else float("inf")
    return Estimate(share, share - margin, min(share + margin, 1), done)


def _saved(
    chance: Chance,
    rules: Rules,
    seat: int,
    players: int,
    strategies: Sequence[Tabulated],
    tables: int,
) -> NDArray[np.float64]:
    """By strategy and table, the stakes that the seat can expect its right calls to save."""
    saved, ranking = np.zeros((len(strategies), tables)), rules.ranking
    unseen, hands = full_decks(tables, rules.deck), np.zeros((players, tables), np.int64)
    for who, place in rules.turns([seat] if rules.shuffles_each_turn else range(players)):
        question = rules.questions.asked[place]
        codes = compared(question, hands[who])
        standing = standing_cards(
            rules.questions.ties, untied_cards(question, ranking, codes), unseen
        )
        for row, strategy in zip(saved, strategies if who == seat else (), strict=False):
            calls = calls_at(strategy, rules, place, hands[who], unseen)
            lookups = enumerate(winners_by_call(question, ranking))
            winners = sum(cards.take(codes) * (calls >> call & 1) for call, cards in lookups)
            row += (
                size(unseen & winners)
                / np.bitwise_count(calls)
                / size(standing)
                * rules.questions.stakes[place]
            )
        cards = chance.draw(standing)
        unseen, hands[who] = unseen ^ 1 << cards, with_card(hands[who], cards)
    return saved
