"""The lessons' tasks, by name. A card is its rank, from 2 to 14."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb

from busstur.base.i18n import mark
from busstur.cards import DECK, RANKS, SUITS
from busstur.odds.hypergeometric import draw_chance
from busstur.school.coding.task import CalculationTask, SimulationTask, Task
from busstur.school.coding.upper_tasks import UPPER_TASKS

_DECK = sorted(card.rank for card in DECK)
_FULL, _COPIES = len(_DECK), len(SUITS)
# All but your own four cards and the one that is turned in the pyramid.
_UNSEEN = _FULL - 5

_OWN_CARD = mark("Your own card is not in the deck. How many cards are left?")
_OWN_CARDS = mark("Both your cards are out of the deck. How many cards are left?")
_TIE_MISSES = mark("A card of the same rank is a miss.")
_PUT_BACK = mark("That is with replacement. A card that is drawn does not go back in the deck.")
_OPPOSITE = mark("That is the probability of the opposite. One step remains.")


def _above(card: int) -> int:
    return sum(rank > card for rank in _DECK)


def _below(card: int) -> int:
    return sum(rank < card for rank in _DECK)


def _inside(low: int, high: int) -> int:
    return sum(low < rank < high for rank in _DECK)


def _cost(missing: int, stake: int, tie_stakes: int = 2, cards: int = _FULL - 1) -> Fraction:
    return Fraction(stake * (missing + tie_stakes * (_COPIES - 1)), cards)


def _exactly(hits: int, wanted: int, deck: int, drawn: int) -> Fraction:
    return draw_chance((wanted, deck - wanted), (hits, drawn - hits), comb)


def _rising(deck: Sequence[int]) -> int:
    """The ways to draw a card and then a higher one."""
    counts = Counter(deck)
    return sum(counts[a] * counts[b] for a, b in product(counts, repeat=2) if b > a)


def _second_higher(deck: Sequence[int]) -> Fraction:
    return Fraction(_rising(deck), len(deck) * (len(deck) - 1))


def _back_with_you(players: int, passes: range) -> Fraction:
    return Fraction(sum(count % players == 0 for count in passes), len(passes))


_CHANCE_HIGHER = CalculationTask(
    lambda card: Fraction(_above(card), _FULL - 1),
    [(card,) for card in (*RANKS[-2::-1], RANKS[-1])],
    {
        _OWN_CARD: lambda card: Fraction(_above(card), _FULL),
        _TIE_MISSES: lambda card: 1 - Fraction(_below(card), _FULL - 1),
        mark("That is the probability of a lower card."): (
            lambda card: Fraction(_below(card), _FULL - 1)
        ),
        mark("That is the number of cards. Divide it by all the cards that are left."): _above,
    },
)

_CHANCE_INSIDE = CalculationTask(
    lambda low, high: Fraction(_inside(low, high), _FULL - 2),
    # Neighbours and pairs come last, as they are the exceptions.
    sorted(combinations_with_replacement(RANKS, 2), key=lambda two: (two[1] - two[0] - 2) % _FULL),
    {
        _OWN_CARDS: lambda low, high: Fraction(_inside(low, high), _FULL),
        mark("You hold two cards, so one more is out of the deck."): (
            lambda low, high: Fraction(_inside(low, high), _FULL - 1)
        ),
        _TIE_MISSES: lambda low, high: Fraction(_inside(low - 1, high + 1) - 2, _FULL - 2),
        mark("That is one rank too many. Count the ranks between the two cards."): (
            lambda low, high: Fraction(_COPIES * (high - low), _FULL - 2)
        ),
        mark("Nearly there! A pair has no cards between, and a probability is never negative."): (
            lambda low, high: Fraction(_COPIES * (high - low - 1), _FULL - 2)
        ),
    },
)

_TWO_REDS = CalculationTask(
    lambda reds, blacks: _exactly(2, reds, reds + blacks, 2),
    [*product((2, 3, 4, 5, _FULL // 2, 1, 0), (2, 3, 4, 5, _FULL // 2)), (2, 0), (1, 1)],
    {
        _PUT_BACK: lambda reds, blacks: Fraction(reds, reds + blacks) ** 2,
        mark("After the first card, the whole deck is one card smaller too."): (
            lambda reds, blacks: Fraction(reds * (reds - 1), (reds + blacks) ** 2)
        ),
        mark("After a red card, there is one red card fewer."): (
            lambda reds, blacks: Fraction(reds**2, (reds + blacks) * (reds + blacks - 1))
        ),
        mark("Both must happen, so multiply the probabilities."): (
            lambda reds, blacks: (
                Fraction(reds, reds + blacks) + Fraction(reds - 1, reds + blacks - 1)
            )
        ),
    },
)

_COST_OF_LOWER = CalculationTask(
    lambda card, stake: _cost(_above(card), stake),
    [(card, stake) for stake in range(1, 5) for card in reversed(RANKS)],
    {
        _OWN_CARD: lambda card, stake: _cost(_above(card), stake, cards=_FULL),
        mark("A card of the same rank costs double."): (
            lambda card, stake: _cost(_above(card), stake, tie_stakes=1)
        ),
        mark("A card of the same rank is a miss, and costs double."): (
            lambda card, stake: _cost(_above(card), stake, tie_stakes=0)
        ),
        mark("That is the cost of saying higher."): lambda card, stake: _cost(_below(card), stake),
    },
)

_OFF_THE_BUS = CalculationTask(
    lambda chance, attempts: 1 - (1 - chance) ** attempts,
    list(product((0.5, 0.1, 0.25, 0.02, 0.9, 0.0, 1.0), (2, 1, 3, 10, 50))),
    {
        _OPPOSITE: lambda chance, attempts: (1 - chance) ** attempts,
        mark("Adding up the attempts would pass 1. Find the probability of missing every time."): (
            lambda chance, attempts: chance * attempts
        ),
        mark("That is getting off at exactly the last attempt. Earlier ones count too."): (
            lambda chance, attempts: chance * (1 - chance) ** (attempts - 1)
        ),
        mark("That is succeeding every time. Once is enough."): (
            lambda chance, attempts: chance**attempts
        ),
    },
)

_SIMULATE_HIGHER = SimulationTask(
    _second_higher,
    [([2, 3],), ([5, 5],), ([2, 2, 3],), ([2, 2, 2, 2, 14],), (_DECK,)],
    {
        _PUT_BACK: lambda deck: Fraction(_rising(deck), len(deck) ** 2),
        _TIE_MISSES: lambda deck: 1 - _second_higher(deck),
        mark("Draw from the deck that the function is given."): lambda deck: _second_higher(_DECK),
    },
)

_AT_LEAST_ONE = CalculationTask(
    lambda matching, cards: 1 - _exactly(0, matching, _UNSEEN, cards),
    [(matching, cards) for cards in range(1, 7) for matching in (1, 2, 3, 0)],
    {
        _OPPOSITE: lambda matching, cards: _exactly(0, matching, _UNSEEN, cards),
        _PUT_BACK: lambda matching, cards: 1 - (1 - Fraction(matching, _UNSEEN)) ** cards,
        mark("Count only the cards that you cannot see."): (
            lambda matching, cards: 1 - _exactly(0, matching, _FULL, cards)
        ),
        mark("That is exactly one. Two or more count too."): (
            lambda matching, cards: _exactly(1, matching, _UNSEEN, cards)
        ),
        mark("That counts a hand with two matches twice. Start with the probability of none."): (
            lambda matching, cards: Fraction(matching * cards, _UNSEEN)
        ),
    },
)

_CLAIM_IS_TRUE = CalculationTask(
    lambda has, tells, bluffs: has * tells / (has * tells + (1 - has) * bluffs),
    list(product((0.5, 0.2, 0.9), (1.0, 0.5, 0.8), (0.5, 0.0, 1.0, 0.1))),
    {
        mark("That is the share of true claims among all deals. Divide by all the claims."): (
            lambda has, tells, bluffs: has * tells
        ),
        mark("Robin can only bluff without the rank."): (
            lambda has, tells, bluffs: has * tells / (has * tells + bluffs)
        ),
        mark("Robin does not always tell, even with the rank."): (
            lambda has, tells, bluffs: has / (has + (1 - has) * bluffs)
        ),
    },
)

_SIMULATE_BOMB = SimulationTask(
    lambda players, fewest, most: _back_with_you(players, range(fewest, most + 1)),
    [(2, 1, 2), (3, 1, 3), (3, 3, 4), (4, 1, 3), (2, 2, 4), (4, 3, 8), (5, 3, 8)],
    {
        mark("The highest number of passes must be possible too."): (
            lambda players, fewest, most: _back_with_you(players, range(fewest, most))
        ),
        mark("That assumes that the bomb is fair. Draw the number of passes."): (
            lambda players, fewest, most: Fraction(1, players)
        ),
    },
)

TASKS: dict[str, Task] = {
    "chance-higher": _CHANCE_HIGHER,
    "chance-inside": _CHANCE_INSIDE,
    "two-reds": _TWO_REDS,
    "cost-of-lower": _COST_OF_LOWER,
    "off-the-bus": _OFF_THE_BUS,
    "simulate-higher": _SIMULATE_HIGHER,
    "at-least-one": _AT_LEAST_ONE,
    "claim-is-true": _CLAIM_IS_TRUE,
    "simulate-bomb": _SIMULATE_BOMB,
    **UPPER_TASKS,
}
