"""Cards to pick, and cards to look at."""

from collections.abc import Mapping
from typing import Any

import htpy as h
import traitlets

from busstur.base.errors import whole_number
from busstur.cards import DECK, Card, Cards, card_set, read_cards
from busstur.cards.reading import TypedCards, refuse_more_than
from busstur.rules import Rules
from busstur.ui.kit import words
from busstur.ui.kit.card_entry import deck_toggles, typing_form
from busstur.ui.kit.cards import card_back, card_face, small_cards
from busstur.ui.kit.controls import button
from busstur.ui.kit.page import Page
from busstur.widgets.small import CardsWidget, Reading, cards_trait, refusing


def _count_trait(name: str, least: int, default: int) -> Reading[int]:
    allowed = range(least, len(DECK) + 1)
    return Reading(lambda n, _: default if n is None else whole_number(n, allowed, name), default)


class CardPicker(CardsWidget):
    """A widget to tap or type cards from the deck. `value` has them, oldest first.

    When `limit` cards are picked, the oldest gives way to the next.

    >>> picker = CardPicker(limit=2)
    >>> picker.value = "4h Qs"
    >>> picker.value
    4♥ Q♠
    """

    value: Reading[Cards] = cards_trait()
    limit = _count_trait("limit", 1, len(DECK))
    description = Reading(lambda text, _: "" if text is None else str(text), "")
    _piles = ("value",)
    _typed = 0

    def __init__(self, value: TypedCards = (), **traits: Any) -> None:
        super().__init__(value=value, **traits)

    def check(self, changed: str, rules: Rules, piles: Mapping[str, Cards]) -> None:
        super().check(changed, rules, piles)
        refuse_more_than(self.limit, piles["value"])

    @traitlets.validate("limit")
    def _has_room(self, proposal: Any) -> object:
        with refusing(self.lang):
            refuse_more_than(proposal.value, self.value)
        return proposal.value

    def draw(self, page: Page) -> h.Node:
        t, picked = self.t, self.value
        return h.div(".panel.part-picker", {"aria-label": self.description or None}, role="group")[
            h.div(".row")[
                h.b[self.description or t("Pick cards")],
                button(t("Clear"), page.setting(self._take, Cards()), disabled=not picked),
            ],
            deck_toggles(
                t,
                self.rules.ranking,
                card_set(picked),
                lambda card, on: page.setting(self._tap, card, on),
            ),
            # Under the deck, which must not move under a finger as they fill a line.
            small_cards(t, picked),
            typing_form(t, page.submit(self._type), self._typed),
        ]

    def _tap(self, card: Card, on: bool) -> None:
        if on:
            self._add(Cards([card]))
        else:
            self._take(Cards(each for each in self.value if each != card))

    def _type(self, form: dict[str, str]) -> None:
        self._add(read_cards(form.get("cards", ""), self.lang))
        self._typed += 1

    def _add(self, cards: Cards) -> None:
        refuse_more_than(self.limit, cards)
        kept = [card for card in self.value if card not in cards]
        self._take(Cards([*kept, *cards][-self.limit :]))

    def _take(self, cards: Cards) -> None:
        self.value = cards
        self.app.visit.notice = None
        self.app.visit.announce(words.card_names(self.t, cards))


class HandView(CardsWidget):
    """A widget that shows a `hand` on the felt, followed by `face_down` backs.

    >>> HandView("4h Qs", face_down=1).hand
    4♥ Q♠
    """

    hand = cards_trait()
    face_down = _count_trait("face_down", 0, 0)
    _piles = ("hand",)
    _value_from = "hand"

    def __init__(self, hand: TypedCards = (), **traits: Any) -> None:
        super().__init__(hand=hand, **traits)

    def draw(self, page: Page) -> h.Node:
        t = self.t
        cards = [card_face(t, card) for card in self.hand] + [card_back(t)] * self.face_down
        return h.div(".felt.part-hand")[cards or h.p[t("No cards")]]
