"""The lessons keep their own rules, whichever the class plays by."""

import htpy as h

from busstur.i18n import Translator
from busstur.rules import Rules


def lesson_rules_note(t: Translator, rules: Rules) -> h.Node:
    """Where these rules give other chances than the ones that the lessons are written for."""
    differences = []
    if rules.ace == "low":
        differences.append(t("The ace is high in the lessons, though your rules have it low."))
    if rules.questions.ties == "redraw":
        differences.append(
            t("The same rank is a miss in the lessons, though your rules draw a new card.")
        )
    if not differences:
        return None
    return h.p(".lesson-rules")[" ".join([*differences, t("So the chances differ a little.")])]
