"""Which cards a seat may know of, from the rules of the game and not from the engine's views."""

import re

from busstur import Card
from busstur.cards import DECK
from busstur.i18n import ENGLISH
from busstur.ui.kit.words import card_name

_NAMES = {card_name(ENGLISH, card).lower(): card for card in DECK}
_NAMES |= {f'data-id="{card!r}"'.lower(): card for card in DECK}
_NAMED = re.compile(r"\b(?:" + "|".join(map(re.escape, _NAMES)) + ")")


def cards_named(text):
    """In English words, or as the identity of an element."""
    return {_NAMES[name] for name in _NAMED.findall(text.lower())}


def shown_to(game, seat):
    """Every card that has been face up in this round, and the seat's own."""
    fields = [field for event in game.events for field in event]
    nested = [card for field in fields if isinstance(field, tuple) for card in field]
    hands = game._state.hands
    if game.phase == "pyramid":
        hands = [] if seat is None else [hands[seat]]
    dealt = [card for hand in hands for card in hand]
    return {card for card in (*fields, *nested, *dealt) if isinstance(card, Card)}


def picked_up_by_others(game, seat):
    if game.phase != "pyramid":
        return set()
    return {card for at, hand in enumerate(game._state.hands) if at != seat for card in hand}
