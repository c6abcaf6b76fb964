"""Ways to say which card: tap it, tap its rank and suit, or type it."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil

import htpy as h
from markupsafe import Markup

from busstur.base.i18n import Translator
from busstur.cards import ACE, SUITS, Card, CardSet, Suit, cards_in
from busstur.cards.art import suit_icon
from busstur.cards.deck import BIT, SUIT_SIGNS
from busstur.rules.questions import Ranking
from busstur.ui.kit import words
from busstur.ui.kit.controls import Binding
from busstur.ui.kit.fields import AS_TYPED, Attributes, form, send_button, text_field


def deck_toggles(
    t: Translator,
    ranking: Ranking,
    seen: CardSet,
    bind: Callable[[Card, bool], Binding],
    *,
    held: CardSet = 0,
) -> h.Element:
    """The deck's cards, each a button that turns it from unseen to seen, or back.

    Those of them that are `held` stand out from the other cards seen.
    """
    cards = (Card(rank, suit) for suit in SUITS for rank in ranking.ranks)
    toggles = [
        _card_toggle(t, card, on, bool(held & BIT[card]), *bind(card, not on).items())
        for card in cards
        for on in [bool(seen & BIT[card])]
    ]
    return h.div(".entry-deck", style=f"--ranks:{len(ranking.ranks)}")[Markup("".join(toggles))]


@lru_cache(maxsize=256)
def _card_toggle(
    t: Translator, card: Card, on: bool, is_held: bool, *binding: tuple[str, str]
) -> Markup:
    toggle = h.button(
        {**dict(binding), "aria-pressed": str(on).lower(), "aria-label": words.card_name(t, card)},
        class_=[card.colour, {"held": is_held}],
        type="button",
    )
    sign = SUIT_SIGNS[card.suit] + "\N{VARIATION SELECTOR-15}"
    return Markup(toggle[words.rank_sign(t, card.rank), h.br, sign])


def rank_and_suit(
    t: Translator,
    ranking: Ranking,
    unseen: CardSet,
    picked: int | Suit | None,
    bind: Callable[[int | Suit], Binding],
) -> h.Element:
    """A card in two taps, in either order.

    A key that would give a card that is out is dimmed. It still works, as a quick tap may be
    meant for the frame that is on its way.
    """
    left = cards_in(unseen)

    def key(part: int | Suit, name: str, face: h.Node) -> h.Element:
        needed = {part} if picked is None or type(picked) is type(part) else {part, picked}
        out = not any(needed <= set(card) for card in left)
        return h.button(
            {**bind(part), "aria-pressed": str(part == picked).lower(), "aria-label": name},
            class_={"out": out},
            type="button",
        )[face]

    aces = [Card(ACE, suit) for suit in SUITS]
    return h.div(".entry-keys", style=f"--across:{ceil(len(ranking.ranks) / 2)}")[
        h.div(".ranks", {"aria-label": t("The card’s rank")}, role="group")[
            [key(n, words.rank_name(t, n), words.rank_sign(t, n)) for n in ranking.ranks]
        ],
        h.div(".suits", {"aria-label": t("The card’s suit")}, role="group")[
            [
                key(a.suit, words.call_name(t, a.suit), h.span(class_=a.colour)[suit_icon(a.suit)])
                for a in aces
            ]
        ],
    ]


def typing_form(t: Translator, binding: Binding, accepted: int, *, focus: bool = True) -> h.Element:
    """The field `cards`. It keeps what was typed until the count of `accepted` entries changes."""
    identity: Attributes = {"data-id": f"cards-{accepted}", "data-focus": focus and accepted > 0}
    example = t("7h, queen of spades")
    box = text_field(t("Or type the cards"), identity, AS_TYPED, name="cards", placeholder=example)
    return form(".entry-form", binding)[box, send_button(t("Add them"), "plain")]
