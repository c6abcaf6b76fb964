"""Cards on a page, named in the reader's language."""

from collections.abc import Iterable
from functools import cache

import htpy as h
from markupsafe import Markup

from busstur.base.i18n import Translator
from busstur.cards import Card, art
from busstur.ui.kit import words


@cache
def card_face(t: Translator, card: Card, *, small: bool = False) -> Markup:
    sign, label = words.rank_sign(t, card.rank), words.card_name(t, card)
    return art.face(*card, card.colour, sign=sign, label=label, small=small)


@cache
def card_back(t: Translator) -> Markup:
    return art.back(t("face-down card"))


def turning_card(t: Translator, card: Card | None, key: str) -> h.Element:
    """A face-down card that flips when it is drawn again, under the same key, with its face."""
    return h.div(".turning.turned" if card else ".turning", {"data-id": key})[
        h.div(".back", {"aria-hidden": "true" if card else None})[card_back(t)],
        h.div(".front")[card_face(t, card) if card else None],
    ]


def small_cards(t: Translator, cards: Iterable[Card]) -> h.Element:
    return h.div(".small-cards")[[card_face(t, card, small=True) for card in cards]]
