"""Cards, the deck, and reading cards as people type them."""

from busstur.cards.deck import (
    ACE,
    DECK,
    DECKS,
    FULL_DECK,
    RANKS,
    SUITS,
    Card,
    Cards,
    CardSet,
    Deck,
    Suit,
    card_set,
    cards_in,
    shuffled,
)
from busstur.cards.reading import read_card, read_cards

__all__ = [
    "ACE",
    "DECK",
    "DECKS",
    "FULL_DECK",
    "RANKS",
    "SUITS",
    "Card",
    "CardSet",
    "Cards",
    "Deck",
    "Suit",
    "card_set",
    "cards_in",
    "read_card",
    "read_cards",
    "shuffled",
]
