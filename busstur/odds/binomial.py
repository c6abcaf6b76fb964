"""The number of hits in independent trials that all have the same chance."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, comb, erfc, exp, floor, fsum, sqrt, tau

from busstur.base.special import binomial_mass

# School books ask for so many expected hits, and misses, before the normal curve is used.
_FEWEST_EXPECTED = 5
# A 95% interval reaches so many standard errors to each side, as school books round it.
Z_95 = Fraction("1.96")


@dataclass(frozen=True)
class Binomial:
    """A binomial distribution. Only `exactly` gives a fraction, as floats are quicker."""

    trials: int
    chance: Fraction

    @property
    def mean(self) -> Fraction:
        return self.trials * self.chance

    @property
    def variance(self) -> Fraction:
        return self.mean * (1 - self.chance)

    @property
    def deviation(self) -> float:
        return sqrt(self.variance)

    @property
    def is_nearly_normal(self) -> bool:
        return min(self.mean, self.trials - self.mean) >= _FEWEST_EXPECTED

    def exactly(self, hits: int) -> Fraction:
        misses = self.trials - hits
        return comb(self.trials, hits) * self.chance**hits * (1 - self.chance) ** misses

    def mass(self, hits: int) -> float:
        return binomial_mass(hits, self.trials, float(self.chance))

    def around_mean(self, deviations: float) -> range:
        reach = deviations * self.deviation
        return range(
            max(floor(self.mean - reach), 0), min(ceil(self.mean + reach), self.trials) + 1
        )

    def at_least(self, hits: int) -> float:
        """Sums the tail away from the mean, until the terms are too small to show in a float."""
        reach = ceil(10 * self.deviation) + 30
        if hits > self.mean:
            return fsum(map(self.mass, range(hits, self.trials + 1)[:reach]))
        return 1 - fsum(map(self.mass, range(hits)[-reach:]))

    def z_score(self, hits: float) -> float:
        return (hits - float(self.mean)) / self.deviation

    def normal_density(self, hits: float) -> float:
        return exp(-(self.z_score(hits) ** 2) / 2) / (self.deviation * sqrt(tau))

    def normal_at_least(self, hits: int) -> float:
        """The normal approximation to `at_least`, with the continuity correction."""
        return erfc(self.z_score(hits - 0.5) / sqrt(2)) / 2


def margin_of_error(hits: int, trials: int) -> float:
    """How far the textbook's 95% interval for a chance reaches to each side of the share."""
    return Z_95 * sqrt(hits * (trials - hits) / trials**3)
