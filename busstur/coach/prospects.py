"""What a move does to the two things that a player cares about: the bus, and penalties in all."""

from fractions import Fraction
from typing import NamedTuple

from busstur.base.quantity import Estimate, Exact, Quantity
from busstur.odds.binomial import Z_95

# A Fraction where it is exact.
Figure = Fraction | float
# The margin, in standard errors. With so many comparisons, 2 would often blame mere chance.
_MARGIN = 3


class Added(NamedTuple):
    """How much a move adds, against the best. A difference within the margin may be chance."""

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
    # The penalties of the whole round, with a ride counted at its mean cost.
    penalties: Quantity
    added_risk: Added
    added_penalties: Added
    is_best: bool

    @property
    def cost(self) -> Added:
        """The penalties that the move adds, or none if it trades a higher risk for fewer."""
        added = self.added_penalties
        return added if added.value >= 0 else added._replace(value=added.value - added.value)

    @property
    def is_clearly_worse(self) -> bool:
        """Whether the move is clearly worse in risk or penalties, and clearly better in neither."""
        clear = [each.value for each in (self.added_risk, self.added_penalties) if each.is_clear]
        return bool(clear) and min(clear) > 0
