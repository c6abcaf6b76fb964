"""A figure together with how it was obtained, so that an estimate is never shown as exact."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Exact:
    fraction: Fraction

    @property
    def value(self) -> float:
        return float(self.fraction)

    def as_json(self) -> dict[str, object]:
        return {"value": self.value, "exact": str(self.fraction)}


@dataclass(frozen=True)
class Solved:
    """Solved in floating point: no sampling error, but no fraction either."""

    value: float

    def as_json(self) -> dict[str, object]:
        return {"value": self.value}


@dataclass(frozen=True)
class Estimate:
    """Simulated, with a 95% interval."""

    value: float
    low: float
    high: float
    trials: int

    def as_json(self) -> dict[str, object]:
        return {"value": self.value, "interval": [self.low, self.high], "trials": self.trials}


Quantity = Exact | Solved | Estimate
