"""A letter for each of the 52 cards, as stored games, progress and links spell them."""

from collections.abc import Iterable
from string import ascii_letters

from busstur.cards.deck import DECK, Card, Cards

CARD_FOR = dict(zip(ascii_letters, DECK, strict=True))
_LETTER_FOR = {card: letter for letter, card in CARD_FOR.items()}


def to_letters(cards: Iterable[Card]) -> str:
    return "".join([_LETTER_FOR[card] for card in cards])


def from_letters(letters: str) -> Cards:
    """The cards that these letters spell. Any other character raises KeyError."""
    return Cards([CARD_FOR[letter] for letter in letters])
