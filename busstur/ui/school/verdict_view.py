"""What is said of a pupil's code, as the lessons and an author's own check both show it."""

import htpy as h

from busstur.base.i18n import Translator
from busstur.school.coding.outcome import Outcome, Verdict
from busstur.ui.kit.controls import with_code
from busstur.ui.kit.felt import verdict_box


def verdict_boxes(t: Translator, outcome: Outcome) -> h.Node:
    return [
        h.div[verdict_box(good, headline, with_code(text))]
        for good, headline, text in _said(t, outcome)
    ]


def spoken_verdicts(t: Translator, outcome: Outcome) -> list[str]:
    return [f"{headline} {text}".replace("`", "") for _, headline, text in _said(t, outcome)]


def _said(t: Translator, outcome: Outcome) -> list[tuple[bool, str, str]]:
    def verdict(each: Verdict) -> tuple[bool, str, str]:
        return each.passed, t("Right!") if each.passed else t("Not yet."), each.text

    said = [*map(verdict, outcome.checks)]
    if error := outcome.error:
        # An error in a check is that check's verdict too, and one box tells both.
        case = f"{said.pop()[2]} " if said and not said[-1][0] else ""
        where = t("Look at line {n}.", n=error.line) if error.line else t("Not yet.")
        said.append((False, where, case + error.text))
    return said
