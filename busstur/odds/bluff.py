"""The bluff pyramid: how likely a claim is to be true, and how often to bluff and to call.

The objective is the difference in penalties between the two players, from this one claim.
"""

from dataclasses import dataclass
from fractions import Fraction

from busstur.base.errors import CardError, InputError
from busstur.odds.hypergeometric import chance_of_any
from busstur.rules.claims import claim_penalties


@dataclass(frozen=True)
class Equilibrium:
    """Play that neither side can improve on alone. A player who holds the rank always claims."""

    # How often a player without the rank claims it, and how often a claim is called.
    bluff: Fraction
    call: Fraction
    # The share of all claims that are bluffs.
    bluff_share: Fraction
    # The claimer's average gain for each point that the row is worth.
    value: Fraction


def chance_holds(*, matching: int, unknown: int, hand: int, known: int = 0) -> Fraction:
    """The chance that a player holds the turned rank, before they say anything.

    `unknown` cards are those that you cannot place: `matching` of them have the rank, and `hand`
    of them are in that player's hand. `known` is how many of the rank you remember there.
    """
    if not (0 <= matching <= unknown and 0 <= hand <= unknown):
        raise CardError("There are too few unseen cards for that.")
    return Fraction(1) if known else chance_of_any(wanted=matching, deck=unknown, drawn=hand)


def chance_true(holds: Fraction, bluff: Fraction | None = None) -> Fraction:
    """The chance that a claim is true, by Bayes' rule.

    `bluff` is how often the claimer claims without the rank; by default, as in equilibrium.
    """
    bluff = equilibrium(holds).bluff if bluff is None else _chance(bluff)
    holds = _chance(holds)
    return holds / (holds + (1 - holds) * bluff) if holds else Fraction(0)


def calling_gain(true: Fraction, worth: int = 1) -> Fraction:
    """What calling gains over accepting, when the claim is true with this chance."""
    called = true * _gain(called=True, true=True) + (1 - true) * _gain(called=True, true=False)
    return worth * (_gain(called=False, true=True) - called)


def answer_cost(true: Fraction | int, *, called: bool, worth: int = 1) -> Fraction:
    """What the one who answers takes on average, when the claim is true with this chance."""
    if_true, if_false = (claim_penalties(worth, called=called, true=it)[1] for it in (True, False))
    return Fraction(true * if_true + (1 - true) * if_false)


def pays_to_call(true: Fraction | int) -> bool:
    """Whether calling costs fewer penalties than accepting, to a caller who counts their own."""
    return answer_cost(true, called=True) < answer_cost(true, called=False)


def equilibrium(holds: Fraction) -> Equilibrium:
    """Best play on one claim, when the claimer holds the rank with chance `holds`."""
    holds = _chance(holds)
    accepted = _gain(called=False, true=True)
    proved, caught = _gain(called=True, true=True), _gain(called=True, true=False)
    # Each side mixes so that the other gains nothing by either choice.
    call = accepted / (accepted - caught)
    bluff_share = (proved - accepted) / (proved - caught)
    if holds == 0:
        return Equilibrium(Fraction(0), Fraction(1), Fraction(1), Fraction(0))
    if 1 - holds <= bluff_share:
        # Even if everyone claims, too few claims are bluffs for a call to pay.
        return Equilibrium(Fraction(1), Fraction(0), 1 - holds, accepted)
    bluff = holds / (1 - holds) * bluff_share / (1 - bluff_share)
    return Equilibrium(bluff, call, bluff_share, holds * (call * proved + (1 - call) * accepted))


def _gain(*, called: bool, true: bool) -> Fraction:
    claimer, other = claim_penalties(1, called=called, true=true)
    return Fraction(other - claimer)


def _chance(value: Fraction) -> Fraction:
    if not 0 <= value <= 1:
        raise InputError("A chance must be from 0 to 1.")
    return Fraction(value)
