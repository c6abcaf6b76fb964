"""The whole strategy at once: the best call for every rank, and for every pair of ranks."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from busstur.cards import FULL_DECK, Card, Cards, CardSet, cards_in
from busstur.odds.calls import Odds
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.questions import Call, Question

# One rank for higher or lower; two, the smaller number first, for inside or outside.
Ranks = tuple[int, ...]
CHARTED = Question.HIGHER_LOWER, Question.INSIDE_OUTSIDE


class Cell(NamedTuple):
    """The calls with the fewest expected penalties, and their chance of winning."""

    best: tuple[Call, ...]
    win: Fraction


def ranks_of(*ranks: int) -> Ranks:
    return tuple(sorted(ranks))


@lru_cache(maxsize=64)
def strategy_cells(rules: Rules = NORWEGIAN, unseen: CardSet = FULL_DECK) -> Mapping[Ranks, Cell]:
    """A cell for each hand that can be dealt from the deck's unseen cards, with one to draw."""
    deck = rules.deck
    seen, left = cards_in(deck.bits & ~unseen), cards_in(deck.bits & unseen)
    by_rank = {rank: [card for card in left if card.rank == rank] for rank in deck.ranks}
    cells = {}
    for question in CHARTED:
        for ranks in combinations_with_replacement(deck.ranks, question.compares):
            hand = _hand(ranks, by_rank)
            if len(hand) == len(ranks) < len(left):
                odds = Odds(question, hand, seen, rules)
                cells[ranks] = Cell(odds.best, odds.best_chance)
    return cells


def shifted(rules: Rules, unseen: CardSet) -> set[Ranks]:
    """The hands whose best call is not that of a full deck."""
    usual, cells = strategy_cells(rules), strategy_cells(rules, unseen)
    return {ranks for ranks, cell in cells.items() if cell.best != usual[ranks].best}


def _hand(ranks: Ranks, by_rank: Mapping[int, list[Card]]) -> Cards:
    """Some unseen cards of these ranks. Any will do, as suits are not compared."""
    return Cards(card for rank in set(ranks) for card in by_rank[rank][: ranks.count(rank)])
