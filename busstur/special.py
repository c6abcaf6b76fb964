"""All that the app asks of SciPy, which is three functions of `scipy.special`.

SciPy takes longer to load than all of busstur, so each function imports it when it is called.
"""

import math
from bisect import bisect_left
from functools import cache
from statistics import NormalDist

# From so many trials on, the normal limit stands in: it gives an interval's width to four digits,
# or its ends to one trial. Loading SciPy would add a quarter to the time of such a run.
MANY_TRIALS = 50_000
_NEARLY_NORMAL = 100


@cache
def ways(cards: int, drawn: int) -> int:
    """In how many ways `drawn` cards can be picked from `cards`."""
    from scipy.special import comb

    return int(comb(cards, drawn, exact=True))


def normal_quantile(share: float) -> float:
    return NormalDist().inv_cdf(share)


def student_quantile(share: float, freedom: int) -> float:
    if freedom >= MANY_TRIALS:
        return normal_quantile(share)
    from scipy.special import stdtrit

    return float(stdtrit(freedom, share))


def binomial_quantile(share: float, trials: int, chance: float) -> int:
    """The fewest hits that this share of all runs stay within."""
    mean = trials * chance
    variance = mean * (1 - chance)
    # Far out in a tail, even many trials give few hits, and those are not normal.
    if trials >= MANY_TRIALS and variance >= _NEARLY_NORMAL:
        return math.ceil(mean + normal_quantile(share) * math.sqrt(variance) - 0.5)
    from scipy.special import bdtr

    return bisect_left(range(trials), share, key=lambda hits: float(bdtr(hits, trials, chance)))
