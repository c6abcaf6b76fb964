"""What a seat can work out in a pyramid, from its view and from the cards that it recalls."""

import random
from fractions import Fraction
from functools import lru_cache

from busstur.cards import FULL_DECK, Cards, CardSet, card_set
from busstur.cards.deck import of_rank
from busstur.engine import Choice, View
from busstur.odds.bluff import chance_holds, chance_true
from busstur.odds.lay import LayOdds, lay_odds


def recalled(view: View, memory: float) -> CardSet:
    """The others' cards that this seat recalls. What it forgets stays forgotten all round."""
    return _recalled(view.dealt, view.seat, memory)


@lru_cache(maxsize=64)
def _recalled(dealt: tuple[Cards, ...], seat: int | None, memory: float) -> CardSet:
    rng = random.Random(f"{seat} {dealt}")
    others = (card for holder, hand in enumerate(dealt) if holder != seat for card in hand)
    return card_set(card for card in others if rng.random() < memory)


def lay_or_hold(view: View, memory: CardSet) -> LayOdds:
    """The odds of laying and of holding, for a seat that recalls these cards in other hands."""
    in_hands = card_set(card for hand in view.dealt for card in hand)
    unseen = view.unseen | in_hands & ~memory & ~card_set(view.hand + view.laid)
    worth, *later = (place.worth for place in view.pyramid[len(view.turned) - 1 :])
    matching = (unseen & of_rank(view.turned[-1].rank)).bit_count()
    return lay_odds(worth, later, matching=matching, unseen=unseen.bit_count())


def holds_rank(view: View) -> bool:
    return any(card.rank == view.turned[-1].rank for card in view.hand)


def seems_to_hold(view: View, seat: int, memory: CardSet = 0) -> Fraction:
    """The chance that `seat` holds the turned rank, to someone who recalls these cards.

    A seat that asks about itself gets the chance as the others see it.
    """
    rank = of_rank(view.turned[-1].rank)
    placed = card_set(view.laid) | (0 if seat == view.seat else card_set(view.hand))
    in_hands = card_set(card for hand in view.dealt for card in hand) & ~placed
    theirs = card_set(view.dealt[seat]) & in_hands & memory
    unknown = view.unseen | in_hands & ~memory
    return chance_holds(
        matching=(unknown & rank).bit_count(),
        unknown=unknown.bit_count(),
        hand=len(view.hands[seat]) - theirs.bit_count(),
        known=(theirs & rank).bit_count(),
    )


def claim_is_true(view: View) -> Fraction | None:
    """The chance that the claim that waits is true, to someone who recalls every face-up card."""
    if not isinstance(view.turn, Choice) or view.turn.claimer is None:
        return None
    return chance_true(seems_to_hold(view, view.turn.claimer, FULL_DECK))
