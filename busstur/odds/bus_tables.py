"""The questions and the deck's symmetries as NumPy arrays of card sets, for the row bus."""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from busstur.cards import DECK, RANKS, SUITS, Card, cards_in
from busstur.cards.deck import BIT
from busstur.rules.questions import Feature, Question, Ranking, right_call, stand_in, winning_cards

Ints = NDArray[np.int64]

# A card set is four runs of bits, one for each suit, with the red suits first.
_ONE_SUIT = (1 << len(RANKS)) - 1
_SHIFTS = [len(RANKS) * place for place in range(len(SUITS))]
RANK_SETS: Ints = sum(1 << shift for shift in _SHIFTS) << np.arange(len(RANKS))
SUIT_SETS: Ints = _ONE_SUIT << np.array(_SHIFTS)


def size(cards: Ints) -> Ints:
    return np.bitwise_count(cards).astype(np.int64)


@cache
def kinds_by(feature: Feature) -> Ints:
    """The 52 cards as sets that this feature cannot tell apart. A card's set is its *digit*."""
    kinds: dict[Card, int] = {}
    for card in DECK:
        alike = stand_in(card, feature)
        kinds[alike] = kinds.get(alike, 0) | BIT[card]
    return np.array(list(kinds.values()))


@cache
def digits(feature: Feature) -> Ints:
    """Each card's place in `kinds_by`."""
    found: Ints = (kinds_by(feature)[:, None] >> np.arange(len(DECK)) & 1).argmax(axis=0)
    return found


def compared_code(question: Question, compared: Sequence[Card]) -> int:
    """The digits of the compared cards as one number: the row to read in `winners`."""
    code, feature = 0, question.looks_at
    for card in compared:
        code = code * len(kinds_by(feature)) + int(digits(feature)[DECK.index(card)])
    return code


@cache
def winners(question: Question, ranking: Ranking) -> Ints:
    """The winning cards of the whole deck: a row for each compared code, a column for each call."""
    calls, compared = question.calls, question.compares
    if question.looks_at != "order":
        kinds = [cards_in(int(kind))[0] for kind in kinds_by(question.looks_at)] if compared else []
        hands = product(kinds, repeat=compared)
        return np.array([list(winning_cards(question, hand, ranking).values()) for hand in hands])
    # All that matters is whether each compared card is below, level with or above the drawn one.
    samples = [Card(rank, SUITS[0]) for rank in RANKS[:3]]
    rights = [
        right_call(question, hand, samples[1], ranking)
        for hand in product(samples, repeat=compared)
    ]
    wins = np.array([[right == call for right in rights] for call in calls])
    heights = np.array([ranking.height(rank) for rank in RANKS])
    side = cases = np.sign(heights[:, None] - heights) + 1
    for _ in range(compared - 1):
        cases = (cases[:, None] * len(samples) + side).reshape(-1, len(RANKS))
    table: Ints = (wins[:, cases] @ RANK_SETS).T & ranking.deck.bits
    return table


def kinds_of_card(asked: Sequence[Question]) -> Ints:
    """Sets of cards that these questions cannot tell apart: a row for each rank."""
    if "suit" in asked:
        return RANK_SETS[:, None] & SUIT_SETS
    if "colour" in asked:
        return RANK_SETS[:, None] & (SUIT_SETS[::2] | SUIT_SETS[1::2])
    return RANK_SETS[:, None]


def canonical_decks(decks: Ints, asked: Sequence[Question]) -> Ints:
    """Swap suits about, so that decks that are alike to these questions become the same deck."""
    a, b, c, d = (decks >> shift & _ONE_SUIT for shift in _SHIFTS)
    if "suit" in asked:
        a, b, c, d = np.maximum(a, b), np.minimum(a, b), np.maximum(c, d), np.minimum(c, d)
    else:
        # Of each rank, only the number of red and of black cards matters.
        a, b, c, d = a | b, a & b, c | d, c & d
    if "suit" not in asked and "colour" not in asked:
        # Of each rank, only the number of cards matters.
        a, b, c, d = a | c, b | d | (a & c), (b | d) & a & c, b & d
    red, black = a | b << _SHIFTS[1], c | d << _SHIFTS[1]
    tidied: Ints = np.maximum(red, black) | np.minimum(red, black) << _SHIFTS[2]
    return tidied
