"""How a seat's penalties are spread, and that as a `scipy.stats` distribution."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from busstur.odds.attempt_distributions import Distribution

# No simulated mean is so far off that it needs a steeper tilt, over the whole range of totals.
_STEEPEST = 50.0


def as_distribution(weights: Mapping[int, float | Fraction]) -> "Distribution":
    """From the chance, or the count, of each total."""
    from scipy.stats import rv_discrete

    whole = sum(weights.values())
    chances = [float(weight / whole) for weight in weights.values()]
    return rv_discrete(name="penalties", values=(list(weights), chances)).freeze()


def with_mean(counts: Mapping[int, int], mean: float) -> dict[int, float]:
    """The nearest weights to these counts that have a known mean: an exponential tilt."""
    from scipy.optimize import brentq

    totals, weights = np.array(list(counts)), np.array(list(counts.values()), float)
    if totals.min() < mean < totals.max():
        off = (totals - mean) / np.ptp(totals)
        tilt = brentq(lambda by: weights * np.exp(by * off) @ off, -_STEEPEST, _STEEPEST)
        weights *= np.exp(tilt * off)
    return dict(zip(counts, weights.tolist(), strict=True))
