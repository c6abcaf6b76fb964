"""A card's place on the felt, and the marks that it can have."""

from functools import cache

import htpy as h
from markupsafe import Markup

from busstur.base.i18n import Translator
from busstur.cards import Card
from busstur.engine import Ask
from busstur.engine.events import Called
from busstur.rules.questions import compared_cards
from busstur.ui.game.scene import Scene
from busstur.ui.kit.cards import card_back, card_face

EMPTY_SLOT = Markup(h.div(".game-slot.empty"))


@cache
def slot(t: Translator, card: Card | None, marks: str = "", *, small: bool = True) -> Markup:
    """A card in its place. A new card is a new element, which is what sets off its flip."""
    face = card_face(t, card, small=small) if card else card_back(t)
    return Markup(h.div({"data-id": repr(card)}, class_=f"game-slot {marks}")[face])


def marks_on(scene: Scene, card: Card | None) -> str:
    """The CSS classes that say whether this card has just won or missed, or is compared with."""
    turned, turn = scene.turned, scene.view.turn
    marks = []
    if turned and turned.card == card and not scene.is_laid_out_again:
        won = turned.outcome == "win" if isinstance(turned, Called) else not turned.penalty
        marks.append("won" if won else "missed")
    if isinstance(turn, Ask) and card in compared_cards(turn.question, turn.hand):
        marks.append("compared")
    return " ".join(marks)
