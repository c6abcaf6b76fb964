"""A question's odds after earlier ties were drawn again, summed over the deck's shapes.

`chances` gives None unless both `_is_within_reach` and `_is_symmetric` hold.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, permutations, product
from math import comb, factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from busstur.cards import SUITS, Card, cards_in
from busstur.odds.calls_made import calls_made
from busstur.odds.shapes import Draw, Held, Shape, cards_left, decks_after, reshaped
from busstur.rules.questions import Question, Ranking, winning_cards
from busstur.rules.strategies import Calling

# The work grows fast with the cards that are held at once. One hand's worth can be followed through
# the whole deck, and a small table through its first cards.
_FEW_HELD = 3
_SMALL_TABLE, _FIRST_CARDS = 3, 12


class _Split(NamedTuple):
    """How a hand divides the deck between the first of two calls and the second."""

    # How many ranks, or suits, make the first call right. A rank that ties is on neither side.
    first: int
    # For each held rank: how many of its cards are not held, and how many win the first call.
    held: tuple[tuple[int, int], ...]
    # The calls that the strategy makes, or none if it first counts what is left.
    called: tuple[int, ...]


def chances(
    turns: Sequence[tuple[int, Question]], strategy: Calling, ranking: Ranking
) -> tuple[Fraction, Fraction] | None:
    """On the last of these turns, the chances of a right call and that only ties are left."""
    draws = _draws(turns)
    hands, asked = map(set, zip(*turns, strict=True))
    if _is_within_reach(draws, len(hands)) and all(_is_symmetric(each, ranking) for each in asked):
        return _chances(turns[-1][1], draws, strategy, ranking)
    return None


def _draws(turns: Sequence[tuple[int, Question]]) -> tuple[Draw, ...]:
    """The cards before the last turn, each held for as long as it bears on that turn."""
    compared: list[list[int]] = []
    for turn, (seat, question) in enumerate(turns):
        hand = [earlier for earlier in range(turn) if turns[earlier][0] == seat]
        matters = question.can_tie or turn == len(turns) - 1
        compared.append(hand[len(hand) - question.compares :] if matters else [])
    last_use = {card: turn for turn, cards in enumerate(compared) for card in cards}
    draws = []
    held: list[int] = []
    for turn, cards in enumerate(compared[:-1]):
        held.append(turn)
        kept = tuple(place for place, card in enumerate(held) if last_use.get(card, 0) > turn)
        draws.append(Draw(tuple(map(held.index, cards)), kept))
        held = [held[place] for place in kept]
    return tuple(draws)


def _is_within_reach(draws: Sequence[Draw], hands: int) -> bool:
    is_small = hands <= _SMALL_TABLE and len(draws) < _FIRST_CARDS
    return is_small or all(len(draw.still_held) <= _FEW_HELD for draw in draws)


@cache
def _is_symmetric(question: Question, ranking: Ranking) -> bool:
    """Whether the deck has whole ranks, and the question is of a kind that shapes can answer.

    That is: about suits, or about ranks with just the compared ones tying. And it has two calls,
    unless it is about the suit alone.
    """
    deck = ranking.deck
    if len(deck) != len(SUITS) * len(deck.ranks):
        return False
    if _is_about_suits(question):
        return len(question.calls) == 2 or not question.compares
    if len(question.calls) != 2 or question.can_tie != bool(question.compares):
        return False
    for ranks in product(deck.ranks, repeat=question.compares):
        winners = winning_cards(question, [Card(rank, SUITS[0]) for rank in ranks], ranking)
        if {card.rank for card in cards_in(deck.bits - sum(winners.values()))} != set(ranks):
            return False
    return True


def _is_about_suits(question: Question) -> bool:
    return question.looks_at in ("suit", "colour")


@lru_cache(maxsize=1024)
def _chances(
    question: Question, draws: tuple[Draw, ...], strategy: Calling, ranking: Ranking
) -> tuple[Fraction, Fraction]:
    decks = decks_after(draws, len(ranking.deck.ranks))
    settled: Counter[tuple[Shape, Held]] = Counter()
    for (shape, held), weight in decks.items():
        if not question.can_tie:
            settled[shape, held] += weight
        elif cards_left(shape):
            # It makes no difference how many cards are sent back.
            settled[shape, Held(held.ranks, ())] += weight
    chance = _one_of_two if len(question.calls) == 2 else _on_the_suit
    # Adding fractions is slow, and they have few denominators.
    wins: Counter[int] = Counter()
    for (shape, held), weight in settled.items():
        for right, possible in chance(question, shape, held, strategy, ranking):
            wins[possible] += weight * right
    win = sum(Fraction(right, possible) for possible, right in wins.items())
    return Fraction(win, decks.total()), 1 - Fraction(settled.total(), decks.total())


def _one_of_two(
    question: Question, shape: Shape, held: Held, strategy: Calling, ranking: Ranking
) -> Iterator[tuple[int, int]]:
    """Numerators and denominators that add up to the chance of a right call on these decks."""
    cards, splits = (
        cards_left(shape) + sum(held.left),
        _splits(question, held.ranks, strategy, ranking),
    )
    cases = splits.total() * cards
    for split, hands in splits.items():
        if _is_about_suits(question):
            decks = _in_suits(shape, split.first)
            for (suits, winning), left in zip(split.held, held.left, strict=True):
                decks = np.convolve(decks, _in_one_rank(suits, winning, left))
        else:
            decks = _in_ranks(shape)[split.first]
        right, every = (_payoffs(cards, split.called) @ decks).tolist()
        yield hands * right, cases * every


@cache
def _splits(
    question: Question, ranks: tuple[int, ...], strategy: Calling, ranking: Ranking
) -> Counter[_Split]:
    """How many hands with this pattern of ranks split the deck in each way."""
    deck, different = ranking.deck, len(set(ranks))
    if _is_about_suits(question):
        hands = [
            [Card(deck.ranks[rank], suit) for rank, suit in zip(ranks, suits, strict=True)]
            for suits in product(SUITS, repeat=len(ranks))
        ]
    else:
        hands = [
            [Card(real[rank], SUITS[ranks[:place].count(rank)]) for place, rank in enumerate(ranks)]
            for real in permutations(deck.ranks, different)
        ]
    found: Counter[_Split] = Counter()
    for hand in hands:
        if len(set(hand)) < len(hand):
            continue
        first = cards_in(winning_cards(question, hand, ranking)[question.calls[0]])
        called = calls_made(question, hand, strategy, ranking)
        if not _is_about_suits(question):
            found[_Split(len({card.rank for card in first}), (), called)] += 1
            continue
        rest = [{Card(rank, suit) for suit in SUITS} - {*hand} for rank in deck.ranks[:different]]
        held = tuple((len(cards), len(cards.intersection(first))) for cards in rest)
        found[_Split(len({card.suit for card in first}), held, called)] += 1
    return found


@cache
def _payoffs(cards: int, called: tuple[int, ...]) -> NDArray[np.int64]:
    """The winning cards, and the calls that share them, when 0, 1, 2, … suit the first call."""
    first = np.arange(cards + 1, dtype=np.int64)
    sides = np.array([first, cards - first])
    winning = sides[list(called)].sum(axis=0) if called else sides.max(axis=0)
    return np.array([winning, np.full_like(winning, len(called) or 1)])


@lru_cache(maxsize=4096)
def _in_ranks(shape: Shape) -> NDArray[np.int64]:
    """The ways to pick so many ranks (the row) with so many cards in all (the column)."""
    if not cards_left(shape):
        return np.array([[comb(shape[0], ranks)] for ranks in range(shape[0] + 1)], np.int64)
    left = max(left for left, count in enumerate(shape) if count)
    others = _in_ranks(reshaped(shape, left))
    picks = np.zeros((len(others) + 1, cards_left(shape) + 1), np.int64)
    picks[:-1, :-left] = others
    picks[1:, left:] += others
    return picks


@cache
def _in_suits(shape: Shape, suits: int) -> NDArray[np.int64]:
    """How many decks of this shape have 0, 1, 2, … cards in some given suits."""
    if not cards_left(shape):
        return np.ones(1, np.int64)
    left, rest = _one_rank_off(shape)
    return np.convolve(_in_suits(rest, suits), _in_one_rank(len(SUITS), suits, left))


@cache
def _in_one_rank(suits: int, given: int, left: int) -> NDArray[np.int64]:
    """The ways for `left` cards of a rank to lie in `suits`, with 0, 1, 2, … in the given ones."""
    ways = [comb(given, n) * comb(suits - given, left - n) for n in range(left + 1)]
    return np.array(ways, np.int64)


def _on_the_suit(
    question: Question, shape: Shape, _: Held, strategy: Calling, ranking: Ranking
) -> Iterator[tuple[int, int]]:
    """The chance of naming the suit right on these decks, as a numerator and a denominator."""
    sides = _suits_by_call(question, ranking)
    if called := calls_made(question, (), strategy, ranking):
        yield sum(len(sides[call]) for call in called), len(called) * len(SUITS)
        return
    decks = _suit_counts(shape)
    best = sum(n * _most_winning(sides, counts) for counts, n in decks.items())
    yield best, decks.total() * factorial(len(SUITS)) * cards_left(shape)


@cache
def _suits_by_call(question: Question, ranking: Ranking) -> tuple[frozenset[int], ...]:
    winners = map(cards_in, winning_cards(question, (), ranking).values())
    return tuple(frozenset(SUITS.index(card.suit) for card in cards) for cards in winners)


@cache
def _suit_counts(shape: Shape) -> Counter[tuple[int, ...]]:
    """How many decks of this shape have these numbers of cards in the suits, in some order."""
    if not cards_left(shape):
        return Counter({(0,) * len(SUITS): 1})
    left, rest = _one_rank_off(shape)
    found: Counter[tuple[int, ...]] = Counter()
    for counts, decks in _suit_counts(rest).items():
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
def _most_winning(sides: tuple[frozenset[int], ...], counts: tuple[int, ...]) -> int:
    """The most cards that one call wins with, summed over which suit has which count."""
    return sum(
        max([sum([order[suit] for suit in side]) for side in sides])
        for order in permutations(counts)
    )


def _one_rank_off(shape: Shape) -> tuple[int, Shape]:
    """The cards left of some rank, and the shape of the other ranks that have any."""
    left = next(left for left, count in enumerate(shape) if left and count)
    return left, (0, *reshaped(shape, left)[1:])
