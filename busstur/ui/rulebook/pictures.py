"""Cards laid out on a patch of felt, and the panels that they illustrate."""

from collections.abc import Sequence

import htpy as h

from busstur.cards import read_cards
from busstur.i18n import Translator
from busstur.ui.kit.cards import card_back, card_face


def topic(title: str, picture: h.Node, *paragraphs: h.Node) -> h.Element:
    text = [h.p[each] if isinstance(each, str) else each for each in paragraphs]
    return h.section(".panel")[h.h2[title], picture, text]


def topics(*panels: h.Node) -> h.Element:
    return h.div(".rulebook-topics")[panels]


def terms(*pairs: tuple[str, str]) -> h.Element:
    return h.dl(".rulebook-terms")[[h.div[h.dt[term], h.dd[meaning]] for term, meaning in pairs]]


def picture(caption: str, *rows: h.Node, small: bool = False) -> h.Element:
    return h.figure(".rulebook-picture.small" if small else ".rulebook-picture")[
        rows, h.figcaption[caption]
    ]


def row(t: Translator, cards: str, places: int = 0, *, small: bool = False) -> h.Element:
    """These cards face up, and face-down ones in the rest of the places."""
    faces = [card_face(t, card, small=small) for card in read_cards(cards)]
    backs = [h.span({"aria-hidden": "true"})[card_back(t)]] * (places - len(faces))
    return h.div(".rulebook-row")[faces, backs]


def pyramid(t: Translator, rows: int, turned: Sequence[str], *, worths: bool = True) -> h.Node:
    """`turned` has the face-up cards of each row, from the bottom."""
    faces = [*turned, *[""] * (rows - len(turned))]
    return [
        h.div(".rulebook-tier")[
            h.b[str(number)] if worths else None, row(t, cards, rows + 1 - number, small=True)
        ]
        for number, cards in reversed(list(enumerate(faces, 1)))
    ]
