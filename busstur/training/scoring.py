"""Scoring an estimate."""

from fractions import Fraction

CLOSE_ENOUGH = Fraction(5, 100)


def brier(said: Fraction, true: Fraction) -> Fraction:
    """The Brier score, averaged over the cards that can come. The true chance scores lowest."""
    return true * (1 - said) ** 2 + (1 - true) * said**2
