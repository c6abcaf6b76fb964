"""The binomial coefficient, and the quantiles that a simulation's intervals need.

SciPy takes longer to load than all of busstur, and Python in the browser has none. So it is
imported only when `ways` is called, and the quantiles are written out.
"""

import math
from functools import cache, lru_cache
from statistics import NormalDist

# From so many trials on, the normal limit gives a binomial quantile to one trial.
MANY_TRIALS = 50_000
_NEARLY_NORMAL = 100
# From so many degrees of freedom on, the series gives a 95% interval's width to twelve digits.
MUCH_FREEDOM = 300
_NEWTON_STEPS = 20


@cache
def ways(cards: int, drawn: int) -> int:
    """In how many ways `drawn` cards can be picked from `cards`."""
    try:
        from scipy.special import comb
    except ModuleNotFoundError:
        return math.comb(cards, drawn) if 0 <= drawn <= cards else 0
    return int(comb(cards, drawn, exact=True))


def normal_quantile(share: float) -> float:
    return NormalDist().inv_cdf(share)


@lru_cache(maxsize=MUCH_FREEDOM)
def student_quantile(share: float, freedom: int) -> float:
    if freedom >= MUCH_FREEDOM:
        # Fisher's series in 1 / freedom.
        z = normal_quantile(share)
        terms = (
            z,
            (z**3 + z) / 4,
            (5 * z**5 + 16 * z**3 + 3 * z) / 96,
            (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
            (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
        )
        return math.fsum(term / freedom**power for power, term in enumerate(terms))
    # With t = √freedom · tan(angle), the angle's density is a power of its cosine.
    angle, power = 0.0, freedom - 1
    wanted = (2 * share - 1) * _area_under_cosine(math.pi / 2, power)
    for _ in range(_NEWTON_STEPS):
        angle += (wanted - _area_under_cosine(angle, power)) / math.cos(angle) ** power
    return math.sqrt(freedom) * math.tan(angle)


def _area_under_cosine(angle: float, power: int) -> float:
    """The integral of this power of the cosine from 0, by parts."""
    sine, cosine = math.sin(angle), math.cos(angle)
    area = sine if power % 2 else angle
    for each in range(2 + power % 2, power + 1, 2):
        area = (cosine ** (each - 1) * sine + (each - 1) * area) / each
    return area


def binomial_mass(hits: int, trials: int, chance: float) -> float:
    """The chance of just so many hits, for a chance between 0 and 1."""
    misses = trials - hits
    orders = math.lgamma(trials + 1) - math.lgamma(hits + 1) - math.lgamma(misses + 1)
    return math.exp(orders + hits * math.log(chance) + misses * math.log1p(-chance))


def binomial_quantile(share: float, trials: int, chance: float) -> int:
    """The fewest hits that this share of all runs stay within."""
    mean = trials * chance
    variance = mean * (1 - chance)
    # Far out in a tail, even many trials give few hits, and those are not normal.
    if trials >= MANY_TRIALS and variance >= _NEARLY_NORMAL:
        return math.ceil(mean + normal_quantile(share) * math.sqrt(variance) - 0.5)
    # Fewer hits than this are too unlikely to show in a float.
    fewest, within = max(int(mean - 9 * math.sqrt(variance)) - 30, 0), 0.0
    for hits in range(fewest, trials):
        within += binomial_mass(hits, trials, chance)
        if within >= share:
            return hits
    return trials
