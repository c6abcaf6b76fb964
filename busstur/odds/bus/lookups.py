"""The questions and the deck's symmetries as NumPy arrays of card sets, for the row bus."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import cast

import numpy as np
from numpy.typing import NDArray

from busstur.cards import DECK, RANKS, SUITS, Card
from busstur.odds.bus.steps import ONE_RANK, ONE_SUIT, SUIT_SHIFTS, Detail, Outlook
from busstur.rules.questions import Feature, Question, Ranking
from busstur.rules.strategies import Calling, CallLookup, counts_cards

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
# The numbers of the cards in many hands: a row for each hand, the oldest card first.
Hands = NDArray[np.uint8]

# Shifting the four twos left by one gives the four threes, and so on.
RANK_SETS: Ints = ONE_RANK << np.arange(len(RANKS), dtype=np.int64)
# Shifting the hearts left by a whole run gives the diamonds, and so on.
SUIT_SETS: Ints = ONE_SUIT << np.array(SUIT_SHIFTS, np.int64)
# The suits of a colour are neighbours.
_COLOUR_SETS: Ints = SUIT_SETS[::2] | SUIT_SETS[1::2]
# A card's number is its place in `DECK`, and so also its bit in a card set.
_SUIT_OF, _RANK_OF = np.divmod(np.arange(len(DECK), dtype=np.int64), len(RANKS))
_EACH_SUIT: Ints = np.arange(len(SUITS), dtype=np.int64)[:, None]
_RUN_SHIFTS = _EACH_SUIT * len(RANKS)
# By the number of groups, the moves that sort a rank's cards: to which suits, and from how far.
_IN_COLOURS = SUIT_SETS[0] | SUIT_SETS[2], SUIT_SHIFTS[1]
_POOLING = {
    4: [],
    2: [_IN_COLOURS],
    1: [_IN_COLOURS, (_COLOUR_SETS[0], SUIT_SHIFTS[2]), (SUIT_SETS[1], SUIT_SHIFTS[1])],
}


def size(cards: Ints) -> Ints:
    """How many cards each set has: its bits that are 1."""
    return np.bitwise_count(cards).astype(np.int64)


def first_card(cards: Ints) -> Ints:
    """Each set's lowest card alone. Negating a number flips every bit above that one."""
    return cards & -cards


def number_of(card: Ints) -> Ints:
    """The number of a set's only card: taking 1 away turns on just the bits below it."""
    return cast(Ints, np.bitwise_count(card - 1))


def kinds_by(feature: Feature) -> Ints:
    """The 52 cards grouped by colour, by suit or by rank. Each group is a *kind* of card."""
    return _COLOUR_SETS if feature == "colour" else SUIT_SETS if feature == "suit" else RANK_SETS


def digits(feature: Feature) -> Ints:
    """Each card's *digit*: the place of its kind in `kinds_by`."""
    return _SUIT_OF // 2 if feature == "colour" else _SUIT_OF if feature == "suit" else _RANK_OF


def compared_codes(
    question: Question, turned: Sequence[Ints] | Sequence[int] | Hands
) -> Ints | int:
    """The compared cards' digits joined into one number, which is the row to read in `winners`.

    `turned` has the numbers of the last cards, the newest first. Each may be an array of many.
    """
    code: Ints | int = 0
    for age in reversed(range(question.compares)):
        code = code * len(kinds_by(question.looks_at)) + digits(question.looks_at)[turned[age]]
    return code


def compared_code(question: Question, hand: Sequence[Card]) -> int:
    """The row to read in `winners` for one hand."""
    return int(compared_codes(question, [*map(DECK.index, reversed(hand))]))


@cache
def winners(question: Question, ranking: Ranking) -> Ints:
    """The winning cards of the whole deck: a row for each compared code, a column for each call."""
    kinds, compared = kinds_by(question.looks_at), question.compares
    if question.looks_at == "order":
        # All that matters is whether each compared card is below, level with or above the drawn.
        held, drawn = DECK[:3], DECK[1:2]
        heights = np.array([ranking.height(rank) for rank in RANKS])
        side = cases = np.sign(heights[:, None] - heights) + 1
        for _ in range(compared - 1):
            cases = (cases[:, None] * len(held) + side).reshape(-1, len(RANKS))
    else:
        # A kind's highest bit is its last card, which stands for them all.
        held = drawn = tuple(DECK[kind.bit_length() - 1] for kind in kinds.tolist())
        cases = np.arange(len(kinds) ** (compared + 1)).reshape(-1, len(kinds))
    hands = product(held, repeat=compared)
    rights = [question.judge(hand, card, ranking) for hand in hands for card in drawn]
    wins = np.array([[right == call for right in rights] for call in question.calls])
    # Kinds share no card, so adding the winning ones up joins them.
    lookup: Ints = (wins[:, cases] @ kinds).T & ranking.deck.bits
    return lookup


@cache
def basic_counts(question: Question, ranking: Ranking) -> Ints:
    """How many cards win each call if only the compared ones are out, by code and call."""
    lookup, kinds = winners(question, ranking), kinds_by(question.looks_at)
    counts, codes = size(lookup), np.arange(len(lookup))
    for _ in range(question.compares):
        codes, digit = np.divmod(codes, len(kinds))
        # A compared card would have won a call if its kind has a bit in common with the winners.
        counts -= lookup & kinds[digit, None] != 0
    return counts


@lru_cache(maxsize=256)
def fixed_choices(strategy: Calling, question: Question, ranking: Ranking) -> Bools:
    """Whether a strategy that counts no cards makes each call, by compared code and call."""
    assert not counts_cards(strategy)
    if isinstance(strategy, CallLookup):
        calls = np.frombuffer(strategy.of(question), np.uint8)
        return np.eye(len(question.calls), dtype=np.bool_)[calls]
    counts = basic_counts(question, ranking) * (strategy == "basic")
    chosen: Bools = counts == counts.max(axis=1, keepdims=True)
    return chosen


@cache
def kinds_of_card(detail: Detail) -> Ints:
    """The 52 cards, grouped with those that cannot be told apart in this much detail."""
    # Each group is so many whole runs of bits.
    groups: Ints = SUIT_SETS.reshape(detail.suit_groups, -1).sum(axis=1)
    return (RANK_SETS[:, None] & groups).ravel() if detail.by_rank else groups


def position_keys(unseen: Ints, turned: Sequence[Ints], ahead: Outlook) -> Ints:
    """A number for each position, shared only by positions that are alike for what lies ahead.

    `turned` has the numbers of the last cards, the newest first.
    """
    decks, moves, places = _pooled(unseen, ahead.deck), None, None
    keeps_suits = any(detail.suit_groups > 1 for detail in ahead.turned)
    if ahead.swaps_suits and ahead.ignores_colour:
        decks, places = _suits_in_order(decks)
    elif ahead.swaps_suits and ahead.deck.suit_groups > 1:
        decks, moves = _sorted_suits(decks, ahead.deck, tell_moves=keeps_suits)
    if not ahead.turned:
        return decks
    hands, count = np.zeros(len(decks), np.int64), 1
    for cards, detail in zip(turned, ahead.turned, strict=False):
        if detail.by_rank:
            hands = hands * len(RANKS) + _RANK_OF[cards]
        if detail.suit_groups > 1:
            suits = _SUIT_OF[cards]
            if places is not None:
                suits = places[suits, np.arange(len(suits))]
            elif moves is not None:
                # A suit's low bit says which it is of its colour, and its high bit which colour.
                suits = suits ^ np.where(suits < 2, *moves)
            hands = hands * detail.suit_groups + suits * detail.suit_groups // len(SUITS)
        count *= detail.kinds(len(RANKS))
    if count > 1 << 64 - len(DECK):
        # Too many hands for the spare bits of an int64.
        hands = hands.astype(object)
    # The hand goes in the bits above the deck's.
    return hands << len(DECK) | decks


def _runs(decks: Ints) -> Ints:
    # Shifting a run down and masking off the rest gives one suit's ranks.
    return decks >> _RUN_SHIFTS & ONE_SUIT


def _pooled(decks: Ints, detail: Detail) -> Ints:
    """Move each kind's cards to its lowest bits, so that decks alike in this detail are equal."""
    if not detail.by_rank:
        kinds = kinds_of_card(detail)[:, None]
        # Only the number of cards matters: so many low bits.
        counted: Ints = (first_card(kinds) * ((1 << size(decks & kinds)) - 1)).sum(axis=0)
        return counted
    for suits, distance in _POOLING[detail.suit_groups]:
        # A card moves to the earlier suit if its rank is missing there.
        moved = decks >> distance & ~decks & suits
        decks = decks ^ (moved | moved << distance)
    return decks


def _suits_in_order(decks: Ints) -> tuple[Ints, Ints]:
    """The decks with all four suits sorted, and where each suit went in each deck."""
    runs = _runs(decks)
    # The suit's number goes below its run, so that no two are equal.
    marked = runs * len(SUITS) + _EACH_SUIT
    places = (marked[:, None] < marked).sum(axis=1)
    return (runs << places * len(RANKS)).sum(axis=0), places


def _sorted_suits(
    decks: Ints, detail: Detail, *, tell_moves: bool
) -> tuple[Ints, tuple[Ints, Ints] | None]:
    """Swap suits about, so that decks that differ only by such swaps become the same deck.

    The moves are the bits that this flips in a red and in a black suit's number.
    """
    within: tuple[Bools | int, Bools | int] = 0, 0
    if detail.suit_groups == len(SUITS):
        a, b, c, d = _runs(decks)
        within = (b > a, d > c) if tell_moves else within
        red = np.maximum(a, b) | np.minimum(a, b) << SUIT_SHIFTS[1]
        black = np.maximum(c, d) | np.minimum(c, d) << SUIT_SHIFTS[1]
    else:
        red, black = decks & _COLOUR_SETS[0], decks >> SUIT_SHIFTS[2]
    # The runs are put side by side again, with the larger colour first.
    alike: Ints = np.maximum(red, black) | np.minimum(red, black) << SUIT_SHIFTS[2]
    if not tell_moves:
        return alike, None
    between = 2 * (black > red)
    return alike, (between + within[0], between + within[1])
