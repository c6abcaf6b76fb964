"""An A4 paper, on the screen and in print."""

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards.art import bus_icon
from busstur.rules import Rules
from busstur.ui.kit import words


def paper(title: str, kind: str, *content: h.Node) -> h.Element:
    return h.article(".school-paper")[_masthead(title, kind), content]


def long_paper(title: str, kind: str, *content: h.Node) -> h.Element:
    """A paper that runs over as many pages as it needs, with its heading on each."""
    return h.article(".school-paper.paper-long")[h.div[_masthead(title, kind)], h.div[content]]


def _masthead(title: str, kind: str) -> h.Element:
    return h.div(".school-masthead")[bus_icon(), h.h2[title], h.span[kind]]


def beside_cards(text: h.Node, cards: h.Node) -> h.Element:
    return h.div(".school-ask")[h.p[text], cards]


def edition(t: Translator, version: str, class_label: str) -> str:
    """The version and the class, by which a teacher finds a paper's answer key again."""
    return f"{version} · {t('Class {code}', code=class_label)}" if class_label else version


def rules_line(t: Translator, rules: Rules) -> h.Element:
    redrawn = rules.questions.ties == "redraw"
    return h.p(".school-rules")[
        t("One deck of 52 cards, no jokers."),
        f" {words.ace_rule(t, rules.ace)}. ",
        t("A card of the same rank is drawn again, so it is not counted.")
        if redrawn
        else t("A card of the same rank wins for neither call."),
    ]
