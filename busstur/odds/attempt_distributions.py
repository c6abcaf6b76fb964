"""A number of attempts, or of penalties, as a frozen `scipy.stats` distribution.

SciPy's statistics are slow to load, so import this module only when one is asked for.
"""

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from busstur.base.errors import InputError

try:
    from scipy import stats
except ModuleNotFoundError as error:
    raise InputError("A distribution needs SciPy, which Python in the browser lacks.") from error

if TYPE_CHECKING:
    from scipy.stats._distn_infrastructure import rv_discrete_frozen

Distribution: TypeAlias = "rv_discrete_frozen[Any, Any]"
Counts = NDArray[np.int64]
Chances = NDArray[np.float64]
ByAttempts = Callable[[Counts], Chances]

_NEARLY_ALL = 1 - 1e-15
_TERMS_AT_ONCE = 100_000
# Every ride is over long before this, and it still fits in 64 bits.
_FAR_OUT = 2**62


def geometric(chance: float) -> Distribution:
    # SciPy's own divides by zero where the first attempt is sure to succeed.
    return stats.geom(chance) if chance < 1 else observed(np.array([0, 1]))


def observed(counts: Counts) -> Distribution:
    """The distribution of simulated rides, from how many took 0, 1, 2, … attempts."""
    # `rv_discrete(values=…)` compares every argument with every length: gigabytes on a long row.
    met, rides, over = np.flatnonzero(counts), counts.sum(), counts.cumsum()
    return from_functions(
        pmf=lambda attempts: counts[attempts] / rides,
        cdf=lambda attempts: over.take(attempts, mode="clip") / rides,
        sf=lambda attempts: (rides - over[attempts]) / rides,
        moment=lambda power: float(met.astype(float) ** power @ counts[met] / rides),
        most=int(met[-1]),
    )


def from_functions(
    *,
    pmf: ByAttempts,
    cdf: ByAttempts,
    sf: ByAttempts,
    moment: Callable[[int], float],
    most: float = math.inf,
) -> Distribution:
    """The distribution on 1 to `most` with these chances, and these means of its powers."""

    # Freezing builds a new instance from SciPy's own arguments, so the class holds the functions.
    # It takes any further argument of a method for a shape parameter, so these have none.
    class Attempts(stats.rv_discrete):
        def _pmf(self, attempts: Any) -> Chances:
            return pmf(_whole(attempts))

        def _cdf(self, attempts: Any) -> Chances:  # type: ignore[override]
            return cdf(_whole(attempts))

        def _sf(self, attempts: Any) -> Chances:  # type: ignore[override]
            return sf(_whole(attempts))

        def _ppf(self, shares: Any) -> Counts:  # type: ignore[override]
            return _fewest_attempts(cdf, np.asarray(shares))

        def _munp(self, power: Any) -> float:  # type: ignore[override]
            return moment(int(power))

        def _entropy(self) -> Any:
            return stats.entropy(pmf(np.arange(int(self._ppf(_NEARLY_ALL))) + 1))

        def expect(self, *args: Any, **options: Any) -> Any:
            # SciPy's sum gives up after 1,000 terms, or at a gap between two simulated rides.
            terms = int(self._ppf(_NEARLY_ALL))
            at_once = terms if math.isfinite(most) else min(terms, _TERMS_AT_ONCE)
            return super().expect(*args, **{"maxcount": 3 * terms, "chunksize": at_once, **options})

    return Attempts(a=1, b=most, name="attempts").freeze()


def _whole(attempts: Any) -> Counts:
    return np.asarray(np.minimum(attempts, _FAR_OUT)).astype(np.int64)


def _fewest_attempts(cdf: ByAttempts, shares: Chances) -> Counts:
    """Where `cdf` first reaches each share, found one binary digit at a time."""
    step, largest = 1, shares.max(initial=0)
    while cdf(np.array(2 * step)) < largest:
        step *= 2
    too_few = np.zeros(shares.shape, np.int64)
    while step:
        too_few += step * (cdf(too_few + step) < shares)
        step //= 2
    return too_few + 1


def from_chances(name: str, chances: Mapping[int, float]) -> Distribution:
    return stats.rv_discrete(name=name, values=(list(chances), list(chances.values()))).freeze()
