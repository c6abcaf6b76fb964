"""The four questions, one player after another, when ties are drawn again.

The cards on the table are then no random draw, since hands avoid pairs. But redrawing favours no
rank and no suit. So it is enough to follow the deck's *shape*: how many ranks have 0, 1, 2, 3 and
4 cards left. Which ranks those are, and which suits, is then at random.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import factorial, lcm

import numpy as np
from numpy.typing import NDArray

from busstur.cards import SUITS, Card, CardSet, cards_in
from busstur.odds.hypergeometric import ways
from busstur.rules.questions import Question, Ranking, question_at, winning_cards
from busstur.rules.strategies import Strategy, strategy_calls

Shape = tuple[int, ...]
# The shape of the ranks that do not tie, and the cards left of each rank that does.
State = tuple[Shape, tuple[int, ...]]


def has_whole_ranks(deck: CardSet) -> bool:
    return deck.bit_count() == len(SUITS) * len(_ranks(deck))


def can_always_settle(question: Question, seen: int, deck: CardSet) -> bool:
    """Whether a card that does not tie is sure to be left."""
    return deck.bit_count() - seen > question.compares * (len(SUITS) - 1)


@cache
def chances(
    seen: int, strategy: Strategy, ranking: Ranking, deck: CardSet
) -> tuple[Fraction, Fraction]:
    """After `seen` cards, the chances of a right call and that only tying cards are left."""
    question, states = question_at(seen), _states(seen, len(_ranks(deck)))
    shapes: Counter[Shape] = Counter()
    for (shape, _), weight in states.items():
        if _cards(shape):
            shapes[shape] += weight
    if not shapes:
        return Fraction(0), Fraction(1)
    stuck = 1 - Fraction(shapes.total(), states.total())
    if strategy == "counting":
        win = sum(
            weight * _counting(question, shape, ranking, deck) for shape, weight in shapes.items()
        )
        return Fraction(win, states.total()), stuck
    return (1 - stuck) * _without_counting(question, strategy, ranking, deck), stuck


@cache
def _states(seen: int, ranks: int) -> Counter[State]:
    """How the deck can be after `seen` cards, with weights in proportion to the chances."""
    if not seen:
        return Counter({((0,) * len(SUITS) + (ranks,), ()): 1})
    before = _states(seen - 1, ranks)
    scale = lcm(*(_cards(shape) or sum(tying) for shape, tying in before))
    compared = question_at(seen).compares
    after: Counter[State] = Counter()
    for (shape, tying), weight in before.items():
        if not _cards(shape):
            # Only tying cards are left, so the tie stands.
            for place, left in enumerate(tying):
                held = (*tying[:place], left - 1, *tying[place + 1 :])
                if left:
                    after[_state(shape, held, compared)] += weight * left * scale // sum(tying)
        for left, count in enumerate(shape):
            if left and count:
                state = _state(_with(shape, left, -1), (*tying, left - 1), compared)
                after[state] += weight * left * count * scale // _cards(shape)
    return after


def _state(shape: Shape, held: tuple[int, ...], compared: int) -> State:
    """The state for the next question: the hand's ranks tie only if it compares them."""
    if compared:
        return shape, held
    for left in held:
        shape = _with(shape, left, 1)
    return shape, ()


def _counting(question: Question, shape: Shape, ranking: Ranking, deck: CardSet) -> Fraction:
    """The chance that the likeliest call is right, over all decks of this shape."""
    cards = _cards(shape)
    if not question.compares:
        suits = _suit_counts(shape)
        best = sum(count * _most_winning(question, left) for left, count in suits.items())
        return Fraction(best, suits.total() * factorial(len(SUITS)) * cards)
    sides, picks = _smaller_sides(question, ranking, deck), _picks(shape)
    on_one_side = np.arange(picks.shape[1])
    larger = (picks @ np.maximum(on_one_side, cards - on_one_side)).tolist()
    total = sum(Fraction(n * larger[ranks], ways(sum(shape), ranks)) for ranks, n in sides.items())
    return Fraction(total, sides.total() * cards)


def _without_counting(
    question: Question, strategy: Strategy, ranking: Ranking, deck: CardSet
) -> Fraction:
    if not question.compares:
        return Fraction(1, len(question.calls))
    shares = []
    for hand, sides in _hands(question, ranking, deck):
        calls = strategy_calls(strategy, question, hand, deck, ranking)
        right = sum(len(sides[call]) for call in calls)
        shares.append(Fraction(right, len(calls) * sum(map(len, sides.values()))))
    return Fraction(sum(shares), len(shares))


@cache
def _hands(
    question: Question, ranking: Ranking, deck: CardSet
) -> list[tuple[tuple[Card, ...], dict[str, set[int]]]]:
    """Each hand of different ranks, with the ranks that make each call right."""
    cards = [Card(rank, SUITS[0]) for rank in _ranks(deck)]
    return [
        (
            hand,
            {
                call: _ranks(won & deck)
                for call, won in winning_cards(question, hand, ranking).items()
            },
        )
        for hand in combinations(cards, question.compares)
    ]


@cache
def _smaller_sides(question: Question, ranking: Ranking, deck: CardSet) -> Counter[int]:
    """How many hands leave so many ranks on the smaller side."""
    return Counter(min(map(len, sides.values())) for _, sides in _hands(question, ranking, deck))


def _picks(shape: Shape) -> NDArray[np.int64]:
    """The ways to pick so many ranks (the row) with so many cards in all (the column)."""
    picks = np.zeros((sum(shape) + 1, _cards(shape) + 1), np.int64)
    picks[0, 0] = 1
    for left, count in enumerate(shape):
        for _ in range(count):
            picks[1:, left:] += picks[:-1, : picks.shape[1] - left]
    return picks


@cache
def _suit_counts(shape: Shape) -> Counter[tuple[int, ...]]:
    """How many decks of this shape have these numbers of cards in the suits, in some order."""
    if not _cards(shape):
        return Counter({(0,) * len(SUITS): 1})
    left = next(left for left, count in enumerate(shape) if left and count)
    found: Counter[tuple[int, ...]] = Counter()
    for counts, decks in _suit_counts((0, *_with(shape, left, -1)[1:])).items():
        for more in _with_one_more_rank(counts, left):
            found[more] += decks
    return found


@cache
def _with_one_more_rank(counts: tuple[int, ...], left: int) -> list[tuple[int, ...]]:
    return [
        tuple(sorted(count + (suit in suits) for suit, count in enumerate(counts)))
        for suits in combinations(range(len(SUITS)), left)
    ]


@cache
def _most_winning(question: Question, counts: tuple[int, ...]) -> int:
    """The most cards that one call wins with, summed over which suit has which count."""
    together = len(SUITS) // len(question.calls)
    return sum(
        max(sum(order[first : first + together]) for first in range(0, len(SUITS), together))
        for order in permutations(counts)
    )


def _ranks(cards: CardSet) -> set[int]:
    return {card.rank for card in cards_in(cards)}


@cache
def _cards(shape: Shape) -> int:
    return sum(left * count for left, count in enumerate(shape))


@cache
def _with(shape: Shape, left: int, change: int) -> Shape:
    return (*shape[:left], shape[left] + change, *shape[left + 1 :])
