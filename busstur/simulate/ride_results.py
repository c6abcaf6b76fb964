"""What a number of simulated rides add up to."""

from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from busstur.base.quantity import Estimate
from busstur.base.results import Result, Row, figure_rows
from busstur.base.special import binomial_quantile
from busstur.odds.arrays.chance import Ints
from busstur.odds.duration import Percentiles
from busstur.rules import LineBus, Rules
from busstur.rules.strategies import AnyStrategy
from busstur.simulate.deals import RideBatch
from busstur.simulate.estimates import TAIL, Mean, Share, share

if TYPE_CHECKING:
    from busstur.odds.attempt_distributions import Distribution

# The tail that is reported beside the median.
LONG_RIDES = 0.9


@dataclass(frozen=True, eq=False)
class RideLengths(Percentiles):
    """The distribution of the attempts in a ride, read as the exact `Duration` is."""

    # How many rides took 0, 1, 2, … attempts.
    counts: Ints = field(default_factory=lambda: np.zeros(2, np.int64))

    def plus(self, attempts: Ints) -> "RideLengths":
        counts = np.bincount(attempts, minlength=len(self.counts)).astype(np.int64, copy=False)
        counts[: len(self.counts)] += self.counts
        return RideLengths(counts)

    @property
    def rides(self) -> int:
        return int(self.counts.sum())

    @property
    def distribution(self) -> "Distribution":
        """The observed shares. A ride that outgrew the deck counts with the attempts it got."""
        from busstur.odds.attempt_distributions import observed

        return observed(self.counts)

    def _quantile(self, share: float) -> int:
        return self._in_order(share * self.rides)

    def quantile_estimate(self, share: float) -> Estimate | None:
        """A quantile of the attempts with its interval, or None if there are too few rides."""
        value, rides = self.quantile(share), self.rides
        # How many of the rides fall short of the true quantile is binomial.
        low = binomial_quantile(TAIL, rides, share)
        high = binomial_quantile(1 - TAIL, rides, share) + 1
        if low <= 0 or high > rides:
            return None
        return Estimate(value, self._in_order(low), self._in_order(high), rides)

    def more_than(self, attempts: int) -> float:
        """The share of the rides that needed more attempts than this."""
        return int(self.counts[max(attempts, 0) + 1 :].sum()) / self.rides

    def chances(self, attempts: int) -> list[float]:
        """The shares that took exactly 1, 2, 3, … attempts, up to this many."""
        met = [count / self.rides for count in self.counts[1 : max(attempts, 0) + 1].tolist()]
        return met + [0.0] * (attempts - len(met))

    def _in_order(self, place: float) -> int:
        return int(np.searchsorted(self.counts.cumsum(), place))


@dataclass(frozen=True, eq=False, repr=False)
class BusEstimate(Result):
    """Simulated rides. One that outgrows the deck counts with the attempts that it got."""

    rules: Rules
    strategy: AnyStrategy
    seed: int
    lengths: RideLengths = field(default_factory=RideLengths)
    _attempts: Mean = field(default_factory=lambda: Mean(least=1))
    _penalties: Mean = field(default_factory=Mean)
    _longest: Mean = field(default_factory=lambda: Mean(least=1))
    _finished: Share = field(default_factory=Share)

    def plus(self, rides: RideBatch) -> "BusEstimate":
        """The estimate that also rests on these rides."""
        attempts, penalties = copy(self._attempts), copy(self._penalties)
        longest, finished = copy(self._longest), copy(self._finished)
        attempts.add(rides.attempts)
        penalties.add(rides.penalties)
        finished.add(rides.finished)
        if rides.longest is not None:
            longest.add(rides.longest)
        lengths = self.lengths.plus(rides.attempts)
        return BusEstimate(
            self.rules, self.strategy, self.seed, lengths, attempts, penalties, longest, finished
        )

    @property
    def trials(self) -> int:
        return self._attempts.trials

    @property
    def first_try(self) -> Estimate:
        return share(self.lengths.counts[1], self.trials)

    @property
    def attempts(self) -> Estimate:
        return self._attempts.estimate()

    @property
    def penalties(self) -> Estimate:
        return self._penalties.estimate()

    @property
    def finish(self) -> Estimate:
        """The share that ever finish. Only a growing bus falls short of all."""
        return self._finished.estimate()

    @property
    def longer_ride(self) -> Estimate | None:
        """On the bus for two, the attempts of whoever rides the longest."""
        return self._longest.estimate() if self._longest.trials else None

    def figures(self) -> dict[str, Estimate]:
        if isinstance(self.rules.bus, LineBus):
            return {"penalties": self.penalties}
        if self.rules.bus.growing:
            return {"first_try": self.first_try, "finish": self.finish}
        figures = {
            "first_try": self.first_try,
            "attempts": self.attempts,
            "penalties": self.penalties,
            "median": self.lengths.quantile_estimate(0.5),
            "nine_in_ten": self.lengths.quantile_estimate(LONG_RIDES),
            "longer_ride": self.longer_ride,
        }
        return {name: figure for name, figure in figures.items() if figure}

    def as_json(self) -> dict[str, object]:
        figures = {name: figure.as_json() for name, figure in self.figures().items()}
        return {**figures, "seed": self.seed}

    def _rows(self) -> list[Row]:
        return figure_rows(self.figures())

    def __repr__(self) -> str:
        figures = self.figures().items() if self.trials else ()
        shown = ", ".join(f"{name} ≈ {figure.value:.4g}" for name, figure in figures)
        return f"<{self.trials} simulated rides: {shown}>"
