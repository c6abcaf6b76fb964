"""A figure together with how it was obtained, so that an estimate is never shown as exact."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

# A fraction with a larger denominator tells a reader nothing.
_READABLE = 10**12


class _Figure:
    """The base of all figures: each acts as its value, and prints how it was obtained."""

    how: ClassVar[str]

    if TYPE_CHECKING:

        @property
        def value(self) -> float: ...

    @property
    def detail(self) -> str:
        """The fraction or the interval, where there is one to read."""
        return ""

    @property
    def source(self) -> str:
        return f"{self.how}: {self.detail}" if self.detail else self.how

    def __float__(self) -> float:
        return float(self.value)

    def __int__(self) -> int:
        return int(float(self))

    def __round__(self, digits: int | None = None) -> float:
        return round(float(self), digits)

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)

    def __repr__(self) -> str:
        return f"{self:.6g} ({self.source})"


@dataclass(frozen=True, repr=False)
class Exact(_Figure):
    how = "exact"

    fraction: Fraction

    @property
    def value(self) -> float:
        return float(self.fraction)

    @property
    def detail(self) -> str:
        return str(self.fraction) if self.fraction.denominator < _READABLE else ""

    def as_json(self) -> dict[str, object]:
        return {"value": self.value, "exact": str(self.fraction)}


@dataclass(frozen=True, repr=False)
class Solved(_Figure):
    """A figure solved in floating point: no sampling error, but no exact fraction either."""

    how = "computed"

    value: float

    def as_json(self) -> dict[str, object]:
        return {"value": self.value}


@dataclass(frozen=True, repr=False)
class Estimate(_Figure):
    """A simulated figure, with its 95% interval."""

    how = "estimate"

    value: float
    low: float
    high: float
    trials: int

    @property
    def detail(self) -> str:
        return f"{self.low:.5g} to {self.high:.5g}"

    def as_json(self) -> dict[str, object]:
        return {"value": self.value, "interval": [self.low, self.high], "trials": self.trials}


Quantity = Exact | Solved | Estimate


def how_obtained(figures: Iterable[Quantity]) -> str:
    """How the least exact of these figures was obtained."""
    kinds = {type(figure) for figure in figures}
    return next((kind for kind in (Estimate, Solved) if kind in kinds), Exact).how
