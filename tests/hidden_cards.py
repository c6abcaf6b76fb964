"""Which cards a seat may know of, from the rules of the game and not from the engine's views."""

import re

from busstur import Card
from busstur.base.i18n import ENGLISH
from busstur.cards import DECK
from busstur.ui.kit.words import card_name

_NAMES = {card_name(ENGLISH, card).lower(): card for card in DECK}
_NAMES |= {f'data-id="{card!r}"'.lower(): card for card in DECK}
_NAMED = re.compile(r"\b(?:" + "|".join(map(re.escape, _NAMES)) + ")")


def cards_named(text):
    """In English words, or as the identity of an element."""
    return {_NAMES[name] for name in _NAMED.findall(text.lower())}


def shown_to(game, seat, since=0):
    """The seat's own cards, and those that have been face up, from this move of the game on."""
    shown, held = set(), set()
    for position in game.replay(since):
        fields = [field for event in position.events for field in event]
        nested = [card for field in fields if isinstance(field, tuple) for card in field]
        shown |= {card for card in (*fields, *nested) if isinstance(card, Card)}
        hands = position._state.hands
        # The hands are shown when the pyramid is over, even if the bus then takes the cards.
        if position.phase != "pyramid":
            shown |= held
        elif seat is not None:
            shown |= set(hands[seat])
        held = {card for hand in hands for card in hand}
    return shown


def picked_up_by_others(game, seat):
    if game.phase != "pyramid":
        return set()
    return {card for at, hand in enumerate(game._state.hands) if at != seat for card in hand}
