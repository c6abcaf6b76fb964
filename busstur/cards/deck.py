"""The 52 cards, and the decks that are made of them."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal, NamedTuple, get_args

Suit = Literal["hearts", "diamonds", "clubs", "spades"]
SUITS: tuple[Suit, ...] = get_args(Suit)
SUIT_SIGNS: dict[Suit, str] = {"hearts": "♥", "diamonds": "♦", "clubs": "♣", "spades": "♠"}

ACE = 14
RANKS = range(2, ACE + 1)
_LETTERS = {11: "J", 12: "Q", 13: "K", ACE: "A"}
_NAMES = {11: "jack", 12: "queen", 13: "king", ACE: "ace"}


class Card(NamedTuple):
    """A card. Its rank runs from 2 to 14 (the ace), wherever the rules place the ace.

    >>> card = read_card("Qh")
    >>> card.rank, str(card.suit), str(card.colour)
    (12, 'hearts', 'red')
    """

    rank: int
    suit: Suit

    @property
    def colour(self) -> Literal["red", "black"]:
        return "red" if self.suit in ("hearts", "diamonds") else "black"

    def __repr__(self) -> str:
        return f"{_LETTERS.get(self.rank, self.rank)}{SUIT_SIGNS[self.suit]}"

    def _repr_html_(self) -> str:
        return Cards([self])._repr_html_()


class Cards(tuple[Card, ...]):
    """Some cards in order. A notebook shows them as pictures.

    >>> Cards(card for card in DECK if card.rank == 14)
    A♥ A♦ A♣ A♠
    """

    def __repr__(self) -> str:
        return " ".join(map(repr, self))

    def _repr_html_(self) -> str:
        return f'<div style="display:flex;flex-wrap:wrap;gap:6px">{"".join(map(_face, self))}</div>'


def _face(card: Card) -> str:
    # Only a notebook needs the libraries for HTML.
    from busstur.cards.art import face

    sign, name = _LETTERS.get(card.rank, card.rank), _NAMES.get(card.rank, card.rank)
    return face(*card, card.colour, sign=str(sign), label=f"{name} of {card.suit}")


DECK = Cards(Card(rank, suit) for suit in SUITS for rank in RANKS)

# A set of cards with bit i standing for DECK[i], so that counting is one machine operation.
CardSet = int
BIT: dict[Card, CardSet] = {card: 1 << place for place, card in enumerate(DECK)}
FULL_DECK: CardSet = (1 << len(DECK)) - 1


def card_set(cards: Iterable[Card]) -> CardSet:
    bits = 0
    for card in cards:
        bits |= BIT[card]
    return bits


@cache
def of_rank(rank: int) -> CardSet:
    return card_set(Card(rank, suit) for suit in SUITS)


def cards_in(bits: CardSet) -> Cards:
    return Cards(card for card, bit in BIT.items() if bits & bit)


@dataclass(frozen=True)
class Deck:
    """The cards that a game is played with. Each keeps its bit and its letter among the 52."""

    bits: CardSet
    # Whether it was handed over card by card, and so is none of `DECKS`.
    is_own: bool = False

    @cached_property
    def cards(self) -> Cards:
        return cards_in(self.bits)

    @cached_property
    def ranks(self) -> tuple[int, ...]:
        return tuple(sorted({card.rank for card in self.cards}))

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __contains__(self, card: Card) -> bool:
        return bool(self.bits & BIT[card])

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards>"


def _from_rank(lowest: int) -> Deck:
    return Deck(card_set(card for card in DECK if card.rank >= lowest))


# The standard decks, by their number of cards.
DECKS = {len(deck): deck for deck in map(_from_rank, (2, 6, 7))}


def shuffled(seed: int | random.Random | None = None, deck: Deck = DECKS[52]) -> Cards:
    """A shuffled deck. The same seed gives the same order.

    >>> deck = shuffled(seed=1)
    >>> len(deck), deck == shuffled(seed=1)
    (52, True)
    """
    rng = seed if isinstance(seed, random.Random) else random.Random(seed)
    return Cards(rng.sample(deck.cards, len(deck)))
