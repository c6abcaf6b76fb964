"""The questions and the deck's symmetries as NumPy arrays of card sets, for the row bus."""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from busstur.cards import DECK, RANKS, SUITS, Card, card_set
from busstur.rules.questions import CALLS, CARDS_COMPARED, Ace, Question, height, right_call

Ints = NDArray[np.int64]

# A card set is four runs of bits, one for each suit, with the red suits first.
_ONE_SUIT = (1 << len(RANKS)) - 1
_SHIFTS = [len(RANKS) * place for place in range(len(SUITS))]
RANK_SETS: Ints = sum(1 << shift for shift in _SHIFTS) << np.arange(len(RANKS))
SUIT_SETS: Ints = _ONE_SUIT << np.array(_SHIFTS)


def size(cards: Ints) -> Ints:
    return np.bitwise_count(cards).astype(np.int64)


def compared_code(compared: Sequence[Card]) -> int:
    """The ranks of the compared cards as one number: the row to read in `winners`."""
    code = 0
    for card in compared:
        code = code * len(RANKS) + RANKS.index(card.rank)
    return code


@cache
def winners(question: Question, ace: Ace) -> Ints:
    """The winning cards of a full deck: a row for each compared code, a column for each call."""
    calls, compared = CALLS[question], CARDS_COMPARED[question]
    if not compared:
        right = [(card, right_call(question, (), card, ace)) for card in DECK]
        return np.array([[card_set(card for card, won in right if won == call) for call in calls]])
    # All that matters is whether each compared card is below, level with or above the drawn one.
    samples = [Card(rank, SUITS[0]) for rank in RANKS[:3]]
    rights = [
        right_call(question, hand, samples[1], ace) for hand in product(samples, repeat=compared)
    ]
    wins = np.array([[right == call for right in rights] for call in calls])
    heights = np.array([height(rank, ace) for rank in RANKS])
    side = cases = np.sign(heights[:, None] - heights) + 1
    for _ in range(compared - 1):
        cases = (cases[:, None] * len(samples) + side).reshape(-1, len(RANKS))
    table: Ints = (wins[:, cases] @ RANK_SETS).T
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
