"""What a search of a row must tell apart, and so how much work it is. None of it needs NumPy."""

from collections.abc import Iterable
from functools import lru_cache
from math import comb, factorial, inf, lcm, prod
from typing import NamedTuple

from busstur.cards import RANKS, SUITS, CardSet
from busstur.rules import RowBus
from busstur.rules.questions import Feature, Question, Ranking, winning_cards
from busstur.rules.strategies import Calling, CallLookup, counts_cards

# The cards that are still to be turned: the question about each, or None where it is free.
Steps = tuple[Question | None, ...]

# A card set is four runs of bits, one for each suit, with the red suits first.
ONE_SUIT = (1 << len(RANKS)) - 1
SUIT_SHIFTS = [len(RANKS) * place for place in range(len(SUITS))]
# The lowest bit of each run. Times a run, it copies that run to every suit.
ONE_RANK = sum(1 << shift for shift in SUIT_SHIFTS)

_SUIT_GROUPS: dict[Feature, int] = {"colour": 2, "suit": len(SUITS)}
# These favour no suit and no colour. Any other question about suits is searched without swaps.
_FAIR_TO_SUITS = Question.COLOUR, Question.SUIT, Question.HAVE_SUIT
# Sorting a position in among its likes takes about as long as settling this many last cards.
_WORK_TO_MERGE = 4
# So many positions to merge take up to about 2 GB.
_MOST_MERGED = 50_000_000
MOST_UNORDERED = 4


class Detail(NamedTuple):
    """How closely cards are told apart: by rank or not, and in 1, 2 or 4 groups of suits."""

    by_rank: bool
    suit_groups: int

    @classmethod
    def of(cls, steps: Iterable[Question | None]) -> "Detail":
        groups = [_SUIT_GROUPS.get(question.looks_at, 1) for question in steps if question]
        return cls(1 in groups, max(groups, default=1))

    def kinds(self, ranks: int) -> int:
        return self.suit_groups * (ranks if self.by_rank else 1)


class Outlook(NamedTuple):
    """What the remaining questions can tell apart, in the deck and in the cards turned."""

    deck: Detail
    # For each card that is still to be compared with, the newest first.
    turned: tuple[Detail, ...]
    # Whether the suits of a colour, or the two colours, can change places without effect.
    swaps_suits: bool
    # Whether no question is about colour, so that a red and a black suit can then do so too.
    ignores_colour: bool


def steps_of(bus: RowBus) -> Steps:
    return (None,) * bus.free_cards + tuple(map(bus.question, range(bus.length)))


def shares(question: Question | None) -> int:
    """A number that splits evenly among any equally good calls, so that counts stay whole."""
    return lcm(*range(1, len(question.calls) + 1)) if question else 1


def reach_back(steps: Steps) -> int:
    """How many of the cards before these steps they compare with."""
    return max([0, *(asked.compares - place for place, asked in enumerate(steps) if asked)])


def ranked_places(steps: Steps) -> list[int]:
    """The cards whose rank some question looks at."""
    return sorted(
        {
            place - back
            for place, asked in enumerate(steps)
            if asked and asked.looks_at not in _SUIT_GROUPS
            for back in range(asked.compares + 1)
        }
    )


def sides(steps: Steps) -> tuple[Steps, Steps]:
    """The row with only its questions about rank, and the row with only those about suits."""
    of_ranks = [asked if asked and asked.looks_at not in _SUIT_GROUPS else None for asked in steps]
    of_suits = [asked if asked and asked.looks_at in _SUIT_GROUPS else None for asked in steps]
    for side in of_ranks, of_suits:
        while side and side[-1] is None:
            side.pop()
    return tuple(of_ranks), tuple(of_suits)


def is_mirrored(steps: Steps, ranking: Ranking) -> bool:
    """Whether the row is won as often when the order of the ranks is reversed."""
    # An inclusive tie is higher but never lower.
    fair = {None, Question.INSIDE_OUTSIDE, None if ranking.inclusive else Question.HIGHER_LOWER}
    return fair.issuperset(steps)


def unordered_start(of_ranks: Steps, shared: int) -> int:
    """How many first cards have ranks that are never compared, so that their order is free."""
    return min(ranked_places(of_ranks)[0], shared - 1, MOST_UNORDERED)


def ranks_in(cards: CardSet) -> int:
    """A number with one bit for each rank that is among these cards."""
    cards |= cards >> SUIT_SHIFTS[2]
    return (cards | cards >> SUIT_SHIFTS[1]) & ONE_SUIT


def has_whole_ranks(cards: CardSet) -> bool:
    """Whether every rank that is there has all four suits."""
    return cards == ranks_in(cards) * ONE_RANK


@lru_cache(maxsize=256)
def is_pure_luck(question: Question, strategy: Calling, ranking: Ranking) -> bool:
    """Whether the call is made at random and cannot tie, so that any card wins as often."""
    if question.can_tie or counts_cards(strategy) or isinstance(strategy, CallLookup):
        return False
    if strategy == "guess":
        return True
    if question.compares:
        return False
    if question in _FAIR_TO_SUITS:
        return has_whole_ranks(ranking.deck.bits)
    return len({cards.bit_count() for cards in winning_cards(question, (), ranking).values()}) == 1


@lru_cache(maxsize=1024)
def outlook(steps: Steps, strategy: Calling, ranking: Ranking) -> Outlook:
    telling = {
        place: asked
        for place, asked in enumerate(steps)
        if asked and not is_pure_luck(asked, strategy, ranking)
    }
    turned = tuple(
        Detail.of(asked for place, asked in telling.items() if asked.compares - place > age)
        for age in range(reach_back(steps))
    )
    about_suits = [asked for asked in telling.values() if asked.looks_at in _SUIT_GROUPS]
    # `basic` calls by the whole deck, which a swap must then leave as it is.
    is_fair = strategy != "basic" or has_whole_ranks(ranking.deck.bits)
    # A user's lookup may favour any suit.
    is_fair &= not isinstance(strategy, CallLookup)
    swaps = all(is_fair and asked in _FAIR_TO_SUITS for asked in about_suits)
    looks_at = {asked.looks_at for asked in about_suits}
    return Outlook(Detail.of(telling.values()), turned, swaps, looks_at == {"suit"})


def search_work(
    steps: Steps, strategy: Calling, ranking: Ranking, deck: CardSet, *, or_part: bool = False
) -> float:
    """About the most cards that a search tries, or infinity if it would not fit in memory.

    `or_part` also allows for any part of the deck.
    """
    ranks, is_even = ranks_in(deck).bit_count(), has_whole_ranks(deck) and not or_part
    merged, last, positions = 0, 0, 1
    for drawn in range(1, len(steps)):
        ahead = outlook(steps[drawn:], strategy, ranking)
        kinds = ahead.deck.kinds(ranks)
        tried = positions * kinds
        if drawn + 1 < len(steps):
            merged += tried
        else:
            last = tried
        decks = min(
            _draws(drawn, kinds, ranks * len(SUITS) // kinds), comb(deck.bit_count(), drawn)
        )
        if is_even and ahead.swaps_suits:
            # Two colours can be ordered in two ways, and four suits within them in eight.
            orders = 2 ** (ahead.deck.suit_groups - 1)
            decks = decks // (factorial(len(SUITS)) if ahead.ignores_colour else orders) + 1
        hands = prod(
            min(detail.kinds(ranks), drawn - age) for age, detail in enumerate(ahead.turned[:drawn])
        )
        positions = min(tried, decks * hands)
    return merged * _WORK_TO_MERGE + last if merged <= _MOST_MERGED else inf


def _draws(drawn: int, piles: int, size: int) -> int:
    """In how many ways so many cards can be shared among piles of this size."""
    return sum(
        (-1) ** over * comb(piles, over) * comb(drawn - over * (size + 1) + piles - 1, piles - 1)
        for over in range(drawn // (size + 1) + 1)
    )
