"""The Swedish pyramid: lay a matching card now, or hold it for a higher row?

Everywhere, `later` is the worth of each card still face down, in the order that they are turned.
They are a random draw from the `unseen` cards, of which `matching` have the held rank.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from busstur.base.errors import CardError
from busstur.odds.hypergeometric import chance_of_any


@dataclass(frozen=True)
class LayOdds:
    """The odds of laying or holding one card. The aim is to hand out most, not to avoid driving."""

    # Penalties handed out: now, or on average by holding and then laying at the best moment.
    lay: Fraction
    hold: Fraction
    # The chances that the rank turns up in a higher row, and that holding never sheds the card.
    higher: Fraction
    stuck: Fraction

    @property
    def should_lay(self) -> bool:
        """Whether laying hands out at least as much as holding. It also sheds the card."""
        return self.lay >= self.hold


def chance_higher(worth: int, later: Sequence[int], *, matching: int, unseen: int) -> Fraction:
    """The chance that the held rank turns up on a card that is worth more than `worth`."""
    if not (0 <= matching <= unseen and len(later) <= unseen):
        raise CardError("There are too few unseen cards for that.")
    return chance_of_any(wanted=matching, deck=unseen, drawn=sum(each > worth for each in later))


def lay_odds(worth: int, later: Sequence[int], *, matching: int, unseen: int) -> LayOdds:
    """Compare laying on a card of `worth` with holding. Several cards of one rank go together."""
    higher = chance_higher(worth, later, matching=matching, unseen=unseen)
    hold, stuck = _holding(tuple(later), matching, unseen)
    return LayOdds(Fraction(worth), hold, higher, stuck)


@lru_cache(maxsize=4096)
def _holding(later: tuple[int, ...], matching: int, unseen: int) -> tuple[Fraction, Fraction]:
    """What a held card hands out on average, and the chance that it stays in the hand."""
    if not later or not matching:
        return Fraction(0), Fraction(1)
    hit = Fraction(matching, unseen)
    on_hit = _holding(later[1:], matching - 1, unseen - 1)
    if later[0] >= on_hit[0]:
        on_hit = Fraction(later[0]), Fraction(0)
    if hit == 1:
        return on_hit
    on_other = _holding(later[1:], matching, unseen - 1)
    return hit * on_hit[0] + (1 - hit) * on_other[0], hit * on_hit[1] + (1 - hit) * on_other[1]
