"""What a move does to the two things that a player cares about: the bus, and penalties in all."""

from fractions import Fraction
from typing import NamedTuple

from busstur.base.quantity import Estimate, Exact, Quantity
from busstur.odds.binomial import Z_95

# A Fraction where it is exact.
Figure = Fraction | float
# In standard errors. Several moves are compared in two ways, so two would blame chance too often.
_MARGIN = 3


class Added(NamedTuple):
    """How much more than after the best move. A difference within the margin may be chance."""

    value: Figure
    # The standard error, and the playouts behind it.
    error: float
    trials: int

    @property
    def margin(self) -> float:
        return _MARGIN * self.error

    @property
    def quantity(self) -> Quantity:
        if isinstance(value := self.value, Fraction):
            return Exact(value)
        reach = Z_95 * self.error
        return Estimate(value, value - reach, value + reach, self.trials)

    @property
    def is_clear(self) -> bool:
        return abs(float(self.value)) > self.margin


class Prospect(NamedTuple):
    risk: Quantity
    # The whole round's, with a ride at its mean.
    penalties: Quantity
    added_risk: Added
    added_penalties: Added
    is_best: bool

    @property
    def cost(self) -> Added:
        """The added penalties, and none where a higher risk comes with fewer."""
        added = self.added_penalties
        return added if added.value >= 0 else added._replace(value=added.value - added.value)

    @property
    def is_clearly_worse(self) -> bool:
        """A move that is clearly worse in one way and clearly better in the other is not."""
        clear = [each.value for each in (self.added_risk, self.added_penalties) if each.is_clear]
        return bool(clear) and min(clear) > 0
