"""Running means and shares in constant memory, each with a 95% interval."""

import math
import secrets
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from busstur.base.errors import whole_number
from busstur.base.quantity import Estimate
from busstur.base.special import normal_quantile, student_quantile

MAX_TRIALS = 100_000_000
MAX_SEED = 2**63 - 1
# A 95% interval leaves out this share on each side.
TAIL = 0.025
_Z = normal_quantile(1 - TAIL)


def check_trials(trials: int, most: int = MAX_TRIALS) -> int:
    return whole_number(trials, range(1, most + 1), "trials")


def check_seed(seed: int | None) -> int:
    """The seed that was given, or a fresh one that is short enough to type again."""
    return (
        secrets.randbelow(10**9)
        if seed is None
        else whole_number(seed, range(0, MAX_SEED + 1), "seed")
    )


def share(hits: int, trials: int) -> Estimate:
    """Wilson's interval, which stays honest at a share of 0 or 1 and with few trials."""
    hits, trials, z2 = int(hits), int(trials), _Z**2
    centre = (hits + z2 / 2) / (trials + z2)
    margin = _Z * math.sqrt(hits * (trials - hits) / trials + z2 / 4) / (trials + z2)
    low = centre - margin if hits else 0.0
    high = centre + margin if hits < trials else 1.0
    return Estimate(hits / trials, low, high, trials)


def student_95(freedom: int) -> float:
    """How many standard errors a 95% interval reaches to each side."""
    return student_quantile(1 - TAIL, freedom)


@dataclass
class Share:
    """How often something has happened so far."""

    hits: int = 0
    trials: int = 0

    def add(self, happened: ArrayLike) -> None:
        """Count one truth value, or an array of them."""
        self.hits += int(np.count_nonzero(happened))
        self.trials += np.size(happened)

    def estimate(self) -> Estimate:
        return share(self.hits, self.trials)


@dataclass
class Mean:
    """The mean so far of whole-number scores that lie from `least` to `most`."""

    least: float = 0.0
    most: float = math.inf
    trials: int = 0
    mean: float = 0.0
    squares: float = 0.0

    def add(self, values: ArrayLike) -> None:
        """Take in one value, or an array of them."""
        batch = np.asarray(values, dtype=float)
        if not batch.size:
            return
        mean = float(batch.mean())
        shift, trials = mean - self.mean, self.trials + batch.size
        self.squares += float(np.square(batch - mean).sum())
        self.squares += shift**2 * self.trials * batch.size / trials
        self.mean += shift * batch.size / trials
        self.trials = trials

    @property
    def variance(self) -> float:
        return self.squares / max(self.trials - 1, 1)

    def estimate(self) -> Estimate:
        margin = self._margin()
        low, high = max(self.mean - margin, self.least), min(self.mean + margin, self.most)
        return Estimate(self.mean, low, high, self.trials)

    def _margin(self) -> float:
        if self.squares:
            return student_95(self.trials - 1) * math.sqrt(self.variance / self.trials)
        # Equal values show no spread, yet this share of all trials could still be different.
        unmet = 1 - math.pow(2 * TAIL, 1 / self.trials)
        if math.isfinite(self.most - self.least):
            return unmet * (self.most - self.least)
        return max(abs(self.mean), 1) * unmet / (1 - unmet)
