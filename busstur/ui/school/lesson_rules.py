"""The lessons keep their own rules, whichever the class plays by."""

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards import DECKS
from busstur.rules import Rules
from busstur.rules.questions import USUAL_QUESTIONS


def lesson_rules_note(t: Translator, rules: Rules) -> h.Node:
    """A note on how these rules differ from those that the lessons are written for, if they do."""
    differences = []
    if rules.deck != DECKS[52]:
        differences.append(
            t("The lessons use all 52 cards, though your rules use {n}.", n=len(rules.deck))
        )
    if rules.questions.asked != USUAL_QUESTIONS:
        differences.append(t("The lessons ask the usual four questions, though your rules do not."))
    if rules.ranking.inclusive:
        differences.append(
            t("The same rank is a miss in the lessons, though your rules count it as higher.")
        )
    if rules.ace == "low":
        differences.append(t("The ace is high in the lessons, though your rules have it low."))
    if rules.questions.ties == "redraw":
        differences.append(
            t("The same rank is a miss in the lessons, though your rules draw a new card.")
        )
    if not differences:
        return None
    return h.p(".lesson-rules")[" ".join([*differences, t("So the chances differ a little.")])]
