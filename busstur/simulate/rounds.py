"""The rest of a round as figures: exact where every way can be played, and otherwise estimates.

The coach and `lay_risk` both take their figures from here, so they agree on every position.
"""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from busstur.base.quantity import Estimate, Exact, Quantity
from busstur.bots.playout.dice import Chances, Dice, RandomWays, every_way
from busstur.bots.playout.driver import exact_share
from busstur.bots.playout.endings import Endings, work
from busstur.engine import View
from busstur.simulate.estimates import Mean

# In the steps of `work`, of which a million take about 12 ms. The clock has no say, so that the
# same view always gets the same advice.
_HINT_WORK = 6_000_000
_WAYS = range(30, 20_001)
HINT_SEED = 0


def affordable_ways(view: View, moves: int, effort: float = 1) -> int:
    """In how many ways each of so many moves can be played out, in `effort` times a hint's time."""
    return min(max(int(effort * _HINT_WORK / work(view) / moves), _WAYS[0]), _WAYS[-1])


def played_out(
    play: Callable[[Dice], Endings], ways: int, seed: int = HINT_SEED
) -> tuple[Endings, bool]:
    """The endings of every way if there are at most `ways`, else of a sample. True means every."""
    if endings := every_way(play, ways):
        return endings, True
    return play(RandomWays(ways, seed)), False


def risk_of_riding(rides: Chances, view: View, is_exact: bool) -> Quantity:
    """The mean of one seat's `Endings.rides` after one move."""
    if not is_exact:
        return mean_of(rides, most=1)
    shares, counts = (each.tolist() for each in np.unique(rides, return_counts=True))
    parts = (exact_share(share, view) * count for share, count in zip(shares, counts, strict=True))
    return Exact(sum(parts, Fraction(0)) / len(rides))


def mean_of(values: Chances, least: float = 0, most: float = math.inf) -> Estimate:
    mean = Mean(least, most)
    mean.add(values)
    return mean.estimate()
