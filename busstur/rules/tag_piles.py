"""What a running count can know of the cards that are left.

The cards with one tag form a pile. The other cards out are taken as a random draw from the piles,
so a card's weight is the number of draws that have the known size and sum and leave it behind.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import comb, inf, lcm

from busstur.base.errors import InputError
from busstur.cards import Card, CardSet, Deck, card_set
from busstur.rules.counts import Count, count_for
from busstur.rules.questions import Call, Question, Ranking, winning_cards

# How many sizes and sums a draw from half of the deck may have: in all, and times the piles.
# A call looks at each once for every pile.
MOST_SUMS, _MOST_LOOKS = 50_000, 600_000
_FEW_PILES = 3

# A draw's size and sums in one number, which rises with the size. Those of its cards add up to it.
Code = int
# Some piles: the code of one card of each, and its number of cards.
Stock = tuple[tuple[Code, int], ...]


class TagPiles:
    """A deck, sorted by a count's tags."""

    def __init__(self, count: Count, deck: Deck) -> None:
        by_tag: dict[tuple[int, ...], CardSet] = {}
        for card in deck.cards:
            by_tag[count.tallies(card)] = by_tag.get(count.tallies(card), 0) | card_set([card])
        tags = sorted(by_tag)
        self.deck = deck
        self.cards = tuple(by_tag[tag] for tag in tags)
        self.sizes = self.among(deck.bits)
        # A code has `unit` once for each card.
        self.codes, self.unit = _codes(tags, len(deck))
        self.stock: Stock = tuple(zip(self.codes, self.sizes, strict=True))
        # Whether the sums tell how many cards each pile has left, as with a tally for each.
        self.are_told = any(map(_are_like_digits, (self.stock, self.stock[::-1])))
        # Draws are counted in two halves, which have far fewer sums than the whole.
        middle = sum(2 * cards <= len(deck) for cards in accumulate(self.sizes))
        self._halves = slice(middle), slice(middle, None)
        most = min(MOST_SUMS, _MOST_LOOKS // len(tags))
        for half in () if self.are_told else self._halves:
            if draws_by_code(self.stock[half], most) is None:
                raise InputError(
                    "These tags have too many different sums: over {n} in half of the deck. "
                    "Use fewer tags or smaller numbers.",
                    n=lambda t: t.number(most),
                )

    @property
    def is_quick(self) -> bool:
        """Whether its calls can be made by the million: the weights are plain, or few."""
        return self.are_told or len(self.cards) <= _FEW_PILES

    def among(self, cards: CardSet) -> tuple[int, ...]:
        """How many of these cards are in each pile."""
        return tuple([(pile & cards).bit_count() for pile in self.cards])

    def weights(self, held: Sequence[int], out: Sequence[int]) -> tuple[int, ...]:
        """The weight of a card of each pile, given the cards of each in the hand and seen."""
        sizes = [size - own for size, own in zip(self.sizes, held, strict=True)]
        if self.are_told or not any(out):
            whole = lcm(*filter(None, sizes))
            return tuple(n and (n - gone) * whole // n for n, gone in zip(sizes, out, strict=True))
        return self.inferred_weights(held, sum(map(int.__mul__, self.codes, out)))

    def inferred_weights(self, held: Sequence[int], code: Code) -> tuple[int, ...]:
        """The weights where the piles are not told, given the code of the other cards out."""
        return tuple(
            self._draws((*held[:pile], own + 1, *held[pile + 1 :]), code) if own < size else 0
            for pile, (own, size) in enumerate(zip(held, self.sizes, strict=True))
        )

    def _draws(self, without: tuple[int, ...], code: Code) -> int:
        """How many draws have this code, when so many cards of each pile are set aside."""
        tables = [_draws_without(self.stock[half], without[half]) for half in self._halves]
        few, many = sorted(tables, key=len)
        return sum([ways * many[code - part] for part, ways in few.items() if code - part in many])


@lru_cache(maxsize=64)
def tag_piles(count: str | Count, ranking: Ranking) -> TagPiles:
    return TagPiles(count_for(count, ranking), ranking.deck)


def call_weights(
    count: str | Count, question: Question, hand: Sequence[Card], unseen: CardSet, ranking: Ranking
) -> tuple[dict[Call, int], int]:
    """The weight of the cards that make each call right, and that of all which may come next."""
    piles, held = tag_piles(count, ranking), card_set(hand)
    rest = ranking.deck.bits & ~held
    weights = piles.weights(piles.among(held), piles.among(rest & ~unseen))

    def weigh(cards: CardSet) -> int:
        return sum(map(int.__mul__, weights, piles.among(cards & rest)))

    winners = winning_cards(question, hand, ranking)
    return {call: weigh(cards) for call, cards in winners.items()}, weigh(rest)


def count_calls(
    count: str | Count, question: Question, hand: Sequence[Card], unseen: CardSet, ranking: Ranking
) -> tuple[Call, ...]:
    """The calls that are likeliest, as far as the count can know."""
    weights, _ = call_weights(count, question, hand, unseen, ranking)
    most = max(weights.values())
    return tuple(call for call, weight in weights.items() if weight == most)


def draws_by_code(stock: Stock, most: int, below: float = inf) -> dict[Code, int] | None:
    """How many draws have each code below a limit, in order. None if the codes are over `most`."""
    draws = {0: 1}
    for code, size in stock:
        before, draws = draws, {}
        for taken in range(size + 1):
            added, choices = taken * code, comb(size, taken)
            for known, ways in before.items():
                if (total := known + added) < below:
                    draws[total] = draws.get(total, 0) + ways * choices
            if len(draws) > most:
                return None
    return dict(sorted(draws.items()))


@lru_cache(maxsize=48)
def _draws_without(stock: Stock, without: tuple[int, ...]) -> dict[Code, int]:
    if not any(without):
        return draws_by_code(stock, MOST_SUMS) or {}
    pile = max(pile for pile, cards in enumerate(without) if cards)
    with_it = _draws_without(stock, (*without[:pile], without[pile] - 1, *without[pile + 1 :]))
    # A draw either leaves that card, or takes it along with a smaller draw that leaves it.
    draws: dict[Code, int] = {}
    card = stock[pile][0]
    for code, ways in with_it.items():
        if leaving := ways - draws.get(code - card, 0):
            draws[code] = leaving
    return draws


def _codes(tags: Sequence[tuple[int, ...]], cards: int) -> tuple[tuple[Code, ...], int]:
    """Each tally is a digit, in a base so wide that no sum carries, and the size is the first."""
    codes, unit = [1] * len(tags), 1
    for tally in zip(*tags, strict=True):
        least, base = min(tally), (max(tally) - min(tally)) * cards + 1
        codes = [code * base + each - least for code, each in zip(codes, tally, strict=True)]
        unit *= base
    return tuple(codes), unit


def _are_like_digits(stock: Stock) -> bool:
    """Whether a card's step from the first pile outweighs those of all the cards before it."""
    steps = [abs(code - stock[0][0]) for code, _ in stock]
    before = accumulate(step * size for step, (_, size) in zip(steps, stock, strict=True))
    return all(map(int.__gt__, steps[1:], before))
