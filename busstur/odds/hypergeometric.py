"""Chances for cards drawn without replacement, counted in whole numbers."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import prod

from busstur.base.errors import CardError
from busstur.base.special import ways

__all__ = ["chance_of", "chance_of_any", "draw_chance", "ways"]


def draw_chance(
    piles: Sequence[int], taken: Sequence[int], ways: Callable[[int, int], int] = ways
) -> Fraction:
    """The chance that a draw from the mixed piles takes just so many from each.

    Code that must not load SciPy passes `math.comb` as `ways`.
    """
    favourable = prod(ways(pile, count) for pile, count in zip(piles, taken, strict=True))
    return Fraction(favourable, ways(sum(piles), sum(taken))) if favourable else Fraction(0)


def chance_of(hits: int, *, wanted: int, deck: int, drawn: int = 1) -> Fraction:
    """The chance of exactly `hits` of the `wanted` cards among `drawn` from a deck.

    >>> chance_of(2, wanted=4, deck=52, drawn=2)
    Fraction(1, 221)
    """
    if not (0 <= wanted <= deck and 0 <= drawn <= deck):
        raise CardError(
            "There is no such draw: {drawn} cards from a deck of {deck}, with {wanted} wanted.",
            drawn=drawn,
            deck=deck,
            wanted=wanted,
        )
    return draw_chance((wanted, deck - wanted), (hits, drawn - hits))


def chance_of_any(*, wanted: int, deck: int, drawn: int = 1) -> Fraction:
    """The chance of at least one of the `wanted` cards among `drawn` from a deck.

    >>> chance_of_any(wanted=4, deck=52, drawn=2)  # An ace among two cards.
    Fraction(33, 221)
    """
    return 1 - chance_of(0, wanted=wanted, deck=deck, drawn=drawn)
