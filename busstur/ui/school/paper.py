"""An A4 sheet, on the screen and in print."""

import htpy as h

from busstur.i18n import Translator
from busstur.rules import Rules
from busstur.ui.kit import words
from busstur.ui.kit.cards import bus_icon


def paper(title: str, kind: str, *content: h.Node) -> h.Element:
    return h.article(".school-paper")[
        h.div(".school-masthead")[bus_icon(), h.h2[title], h.span[kind]], content
    ]


def rules_line(t: Translator, rules: Rules) -> h.Element:
    redrawn = rules.questions.ties == "redraw"
    return h.p(".school-rules")[
        t("One deck of 52 cards, no jokers."),
        f" {words.ace_rule(t, rules.ace)}. ",
        t("A card of the same rank is drawn again, so it is not counted.")
        if redrawn
        else t("A card of the same rank wins for neither call."),
    ]
