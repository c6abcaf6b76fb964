"""How many attempts something takes: a ride on a bus, or the pub game."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import comb
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from busstur.base.errors import InputError

if TYPE_CHECKING:
    from busstur.odds.attempt_distributions import Distribution


class Percentiles(ABC):
    """A number of attempts, solved or simulated, read by the share of rides that are over."""

    @property
    def median(self) -> int:
        return self.quantile(0.5)

    def quantile(self, share: float) -> int:
        """The fewest attempts within which this share of all rides are over."""
        if not 0 < share < 1:
            raise InputError("The share must be above 0 and below 1.")
        return self._quantile(share)

    @property
    @abstractmethod
    def distribution(self) -> "Distribution":
        """The attempts as a frozen `scipy.stats` distribution, with `pmf`, `cdf` and so on."""

    @abstractmethod
    def _quantile(self, share: float) -> int: ...


@dataclass(frozen=True)
class Duration(Percentiles):
    """The distribution of a number of attempts.

    From a fresh deal, attempt 1, 2, 3, … is the last with the chances `finishes`, and is followed
    by another fresh deal with the chances `redeals`. Together they add up to 1.
    """

    finishes: tuple[Fraction, ...]
    redeals: tuple[Fraction, ...]

    @classmethod
    def geometric(cls, chance: Fraction) -> "Duration":
        """The duration when every attempt has a fresh deal, and so the same chance."""
        return cls((chance,), (1 - chance,))

    def __post_init__(self) -> None:
        if not any(self.finishes):
            raise InputError("With these cards, no attempt can succeed.")

    @property
    def first_try(self) -> Fraction:
        return self.finishes[0]

    @property
    def mean(self) -> Fraction:
        """The mean attempts: those that one deal lasts, times the deals that it takes."""
        return sum(self._reached, Fraction(0)) / sum(self.finishes)

    @property
    def distribution(self) -> "Distribution":
        from busstur.odds.attempt_distributions import from_functions, geometric

        if len(self._reached) == 1:
            return geometric(float(self.first_try))
        return from_functions(
            pmf=self._ending_at,
            cdf=lambda attempts: 1 - self._riding_after(attempts).sum(axis=-1),
            sf=lambda attempts: self._riding_after(attempts).sum(axis=-1),
            moment=lambda power: float(self._moment(power)),
        )

    def _quantile(self, share: float) -> int:
        enough = 1
        while self.more_than(enough) > 1 - share:
            enough *= 2
        # `bisect` stops at 2 ** 31 in the browser.
        too_few = enough // 2
        while (middle := (too_few + enough) // 2) > too_few:
            if self.more_than(middle) > 1 - share:
                too_few = middle
            else:
                enough = middle
        return enough

    def more_than(self, attempts: int) -> float:
        """The chance of needing more attempts than this."""
        return float(np.linalg.matrix_power(self._steps, max(attempts, 0))[0].sum())

    def chances(self, attempts: int) -> list[float]:
        """The chance of taking exactly 1, 2, 3, … attempts, up to this many."""
        return [float(chance) for chance in self._ending_at(np.arange(1, attempts + 1))]

    def _ending_at(self, attempts: NDArray[np.int64]) -> NDArray[np.float64]:
        ending = [float(a / b) for a, b in zip(self.finishes, self._reached, strict=False)]
        return np.asarray(self._riding_after(attempts - 1) @ ending)

    def _riding_after(self, attempts: NDArray[np.int64]) -> NDArray[np.float64]:
        """The chance of each state of the chain after each number of attempts, by squaring."""
        left, places = np.unique(attempts, return_inverse=True)
        power, riding = self._steps, np.zeros((len(left), len(self._steps)))
        riding[:, 0] = 1
        while left.any():
            riding[left % 2 == 1] @= power
            left, power = left // 2, power @ power
        return riding[places.reshape(np.shape(attempts))]

    def _moment(self, power: int) -> Fraction:
        """The mean of this power of the attempts. After a fresh deal, a whole ride is left."""
        lower = [self._moment(each) for each in range(power)]
        total = Fraction(0)
        for n, (finish, redeal) in enumerate(zip(self.finishes, self.redeals, strict=True), 1):
            again = sum(comb(power, k) * n ** (power - k) * lower[k] for k in range(power))
            total += finish * n**power + redeal * again
        return total / sum(self.finishes)

    @cached_property
    def _reached(self) -> list[Fraction]:
        """The chance that a deal lasts until its attempt 1, 2, 3, …"""
        ends = [sum(pair) for pair in zip(self.finishes, self.redeals, strict=True)]
        return [Fraction(sum(ends[k:])) for k in range(len(ends)) if any(ends[k:])]

    @cached_property
    def _steps(self) -> NDArray[np.float64]:
        """A Markov chain whose state is the number of attempts since the last fresh deal."""
        reached = self._reached
        steps = np.diag([float(b / a) for a, b in pairwise(reached)], k=1)
        steps[:, 0] = [float(a / b) for a, b in zip(self.redeals, reached, strict=False)]
        return steps
