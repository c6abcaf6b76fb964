"""Cards laid out on a patch of felt, and the panels that they illustrate."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import assert_never

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards import read_cards
from busstur.rules import Bus, LineBus, PilesBus, PyramidBus, PyramidRules, RowBus
from busstur.ui.kit import controls
from busstur.ui.kit.cards import card_back, card_face

# Every deck has these, and the first two end no climb.
EXAMPLE_CARDS = ("7h", "9s", "Qd", "8c", "Ks", "10h", "Jc", "Ad", "9d", "7c")
# A phone has room for this many in a row.
_LARGE_CARDS = 6


def topic(title: str, picture: h.Node, *paragraphs: h.Node) -> h.Element:
    text = [h.p[each] if isinstance(each, str) else each for each in paragraphs]
    return h.section(".panel")[h.h2[title], picture, text]


def topics(*panels: h.Node, lead: str = "") -> h.Node:
    return [h.p(".rulebook-lead")[lead] if lead else None, h.div(".rulebook-topics")[panels]]


def terms(*pairs: tuple[str, str]) -> h.Element:
    return controls.terms(".rulebook-terms", pairs)


def picture(caption: str, *rows: h.Node, small: bool = False) -> h.Element:
    return h.figure(".rulebook-picture.small" if small else ".rulebook-picture")[
        rows, h.figcaption[caption]
    ]


def row(t: Translator, cards: str, places: int = 0, *, small: bool = False) -> h.Element:
    """These cards face up, and face-down ones in the rest of the places."""
    faces = [card_face(t, card, small=small) for card in read_cards(cards)]
    backs = [h.span({"aria-hidden": "true"})[card_back(t)]] * (places - len(faces))
    return h.div(".rulebook-row")[faces, backs]


def tiers(
    t: Translator, widths: Sequence[int], turned: Sequence[str], labels: Sequence[int] = ()
) -> h.Node:
    """Rows from the bottom. `turned` has the face-up cards of each, and `labels` its number."""
    rows = zip_longest(widths, turned[: len(widths)], labels)
    # The widest row decides the size of every card.
    size = f"--card: min(2em, {10 / max(widths):.2f}em)"
    return [
        h.div(".rulebook-tier", style=size)[
            h.b[str(label)] if label else None, row(t, cards or "", width, small=True)
        ]
        for width, cards, label in reversed(list(rows))
    ]


def pyramid_picture(t: Translator, pyramid: PyramidRules) -> h.Element:
    rows = tiers(t, range(pyramid.rows, 0, -1), ["7s Jd 9c"], pyramid.row_worths)
    return picture(t("Each row’s worth"), rows, small=True)


def bus_picture(t: Translator, bus: Bus) -> h.Element:
    match bus:
        case RowBus():
            free = " ".join(EXAMPLE_CARDS[: bus.free_cards])
            caption = t("The face-up cards are turned free") if free else t("The row to call")
            size = bus.free_cards + bus.length
            return picture(caption, row(t, free, size, small=size > _LARGE_CARDS))
        case PyramidBus():
            rows = tiers(t, bus.rows, EXAMPLE_CARDS[:2])
            return picture(t("One card in each row, from the bottom"), rows, small=True)
        case LineBus():
            cards = row(t, " ".join(EXAMPLE_CARDS[:2][: bus.length]), bus.length, small=True)
            return picture(t("One card at a time, with no calls"), cards)
        case PilesBus():
            tops = row(t, " ".join(EXAMPLE_CARDS[: bus.length]), small=bus.length > _LARGE_CARDS)
            return picture(t("The top card of each pile"), tops)
        case _:
            assert_never(bus)
