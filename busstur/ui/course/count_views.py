"""The counting trainer's parts: the run of cards, the keys for a count, and the recount."""

from collections.abc import Callable, Sequence
from typing import Literal

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards import ACE, SUITS, Card
from busstur.cards.art import suit_icon
from busstur.rules import RowBus
from busstur.training.count_round import (
    WIDEST_COUNT,
    CallVerdict,
    CountRound,
    CountVerdict,
    ShownCard,
)
from busstur.training.count_slips import Sums
from busstur.ui.course.count_words import own_card_text, sums_text, turn_text
from busstur.ui.kit import words
from busstur.ui.kit.cards import card_back, card_face
from busstur.ui.kit.controls import Binding, button
from busstur.ui.kit.panels import signed

# How the cards are dealt: by the clock, at a press, or at a press and read aloud.
Way = Literal["timed", "untimed", "spoken"]
_LEAD_IN_MS = 800
# The keys for -1 to -9 lie under those for 1 to 9.
_MINUS_KEYS = "QWERTYUIO"


def card_run(t: Translator, played: CountRound, way: Way, pause: Binding, name: str) -> h.Node:
    """The cards up to the next stop. The browser shows them one at a time (`dealing.js`)."""
    if not played.run:
        return None
    timed = way == "timed"
    hint = t("Tap the card to pause") if timed else t("Tap the card for the next")

    def beat(face: h.Node, caption: str, ms: int, say: str = "") -> h.Element:
        timing = {"data-ms": ms if timed else None, "data-say": say if way == "spoken" else None}
        return h.span(timing, hidden=True)[
            h.strong[caption],
            h.span(".face")[face],
            h.span(".waiting")[t("Paused. Tap to go on.")],
            h.small[hint],
        ]

    def dealt(shown: ShownCard) -> h.Element:
        caption = _caption(t, played, shown)
        say = f"{words.card_name(t, shown.card)}. {caption if shown.call else ''}"
        return beat(card_face(t, shown.card), caption, played.score.pace, say)

    # A moment to look up from the keys, or to hear the verdict.
    has_lead_in = way == "spoken" or (timed and not played.run[0].call)
    label = t("Pause the cards") if timed else t("Next card")
    return h.button(
        ".count-run",
        {**(pause if timed else {}), "data-id": name, "data-own": "", "aria-label": label},
        type="button",
    )[beat(card_back(t), "", _LEAD_IN_MS) if has_lead_in else None, map(dealt, played.run)]


def _caption(t: Translator, played: CountRound, shown: ShownCard) -> str:
    if not shown.call:
        return turn_text(t, played, shown.turn, shown.place)
    text = own_card_text(t, shown)
    if shown.redrawn:
        return t("Shuffled back: {cards}.", cards=words.card_names(t, shown.redrawn)) + " " + text
    if played.level == "keep" and shown.outcome != "win":
        return text + " " + t("This card is replaced.")
    return text


def hand_of(
    t: Translator, cards: Sequence[Card], compared: int = 0, *, ends_face_down: bool = False
) -> h.Element:
    """Cards in a row. If the last few are `compared` with the next, the others are smaller."""
    earlier = len(cards) - compared if compared else 0
    return h.div(".count-hand")[
        [
            h.span(class_={"earlier": at < earlier})[card_face(t, card)]
            for at, card in enumerate(cards)
        ],
        h.div[card_back(t)] if ends_face_down else None,
    ]


def row_places(played: CountRound, place: int) -> h.Element:
    """The row face down, with the place that is being called."""
    bus = played.rules.bus
    assert isinstance(bus, RowBus)
    return h.div(".count-row", {"aria-hidden": "true"})[
        [h.span(class_={"here": at == place})[at + 1] for at in range(bus.length)]
    ]


def number_keys(t: Translator, bind: Callable[[int], Binding]) -> h.Element:
    def key(n: int) -> h.Element:
        shortcut = None if abs(n) > len(_MINUS_KEYS) else _MINUS_KEYS[-n - 1] if n < 0 else str(n)
        return button(signed(t, n, 0), bind(n), key=shortcut)

    sizes = range(1, WIDEST_COUNT + 1)
    return h.div(".count-keys.signed")[
        [key(n) for n in sizes], h.div(".zero")[key(0)], [key(-n) for n in sizes]
    ]


def tally_keys(
    t: Translator, most: int, typed: Sequence[int], bind: Callable[[int], Binding], back: Binding
) -> h.Node:
    """The four tallies as far as they are given, and a key for each number up to `most`."""
    slots = [
        h.span(class_={"here": place == len(typed)})[
            _suit_sign(t, place), typed[place] if place < len(typed) else "?"
        ]
        for place in range(len(SUITS))
    ]
    keys = [button(str(n), bind(n), key=str(n) if n < 10 else None) for n in range(most + 1)]
    rub_out = button("⌫", {**back, "aria-label": t("Take back the last number")})
    return [h.div(".count-tallies")[slots], h.div(".count-keys")[keys, rub_out]]


def _suit_sign(t: Translator, place: int) -> h.Element:
    ace = Card(ACE, SUITS[place])
    name = h.span(".unseen")[words.call_name(t, ace.suit)]
    return h.span(class_=ace.colour)[suit_icon(ace.suit), name]


def recounted(t: Translator, verdict: CountVerdict | CallVerdict) -> h.Node:
    """The cards since the count was last shown, dealt again with the count under each."""
    marks = not all(each.slip for each in verdict.cards)

    def after(card: Card, sums: Sums) -> h.Node:
        if len(sums) == 1:
            return signed(t, sums[0], 0)
        place = SUITS.index(card.suit)
        return [_suit_sign(t, place), sums[place]]

    return [
        h.p[t("From {count}:", count=sums_text(t, verdict.before))],
        h.ol(".count-again")[
            [
                h.li(class_={"suspect": marks and slip}, style=f"--place:{place}")[
                    card_face(t, card, small=True),
                    h.b[after(card, sums)],
                    h.span(".unseen")[t("marked")] if marks and slip else None,
                ]
                for place, (card, sums, slip) in enumerate(verdict.cards)
            ]
        ],
    ]
