"""How a seat's penalties are spread, and that as a `scipy.stats` distribution."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from busstur.odds.attempt_distributions import Distribution

# No simulated mean is so far off that it needs a steeper tilt, over the whole range of totals.
_STEEPEST = 50.0
_HALVINGS = 60


def as_distribution(weights: Mapping[int, float | Fraction]) -> "Distribution":
    """A `scipy.stats` distribution, from the chance or the count of each total."""
    from busstur.odds.attempt_distributions import from_chances

    whole = sum(weights.values())
    return from_chances("penalties", {total: float(n / whole) for total, n in weights.items()})


def with_mean(counts: Mapping[int, int], mean: float) -> dict[int, float]:
    """The nearest weights to these counts that have a known mean: an exponential tilt."""
    totals, weights = np.array(list(counts)), np.array(list(counts.values()), float)
    if totals.min() < mean < totals.max():
        off = (totals - mean) / np.ptp(totals)
        tilt = 0.0
        for halvings in range(1, _HALVINGS):
            tilt -= np.sign(weights * np.exp(tilt * off) @ off) * _STEEPEST / 2**halvings
        weights *= np.exp(tilt * off)
    return dict(zip(counts, weights.tolist(), strict=True))
