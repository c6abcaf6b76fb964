"""A prediction on the screen, as the lessons and an author's own widget both draw it."""

from collections.abc import Callable, Sequence

import htpy as h
from markupsafe import Markup, escape

from busstur.base.i18n import Translator, mark
from busstur.ui.kit.controls import button
from busstur.ui.kit.page import Page
from busstur.ui.school.exercise_view import explained_verdict

PICK_FIRST = mark("Pick one of the answers first.")
_LOCKED = mark("Your prediction is locked: {answer}")
_COMPARED = mark("You predicted: {yours}. The answer: {answer}.")


def prediction_panel(question: str, below: h.Node) -> h.Element:
    return h.div(".panel.lesson-predict")[h.div(".lesson-ask")[question], below]


def open_options(
    page: Page,
    options: Sequence[str],
    chosen: int | None,
    choose: Callable[[int | None], object],
    lock: Callable[[], object],
    beside: h.Node = None,
) -> h.Node:
    names: dict[int | None, str] = dict(enumerate(options))
    return [
        page.picker(page.t("What do you think?"), names, chosen, choose),
        h.div(".row")[button(page.t("Lock my prediction"), page.tap(lock), "primary"), beside],
    ]


def locked_words(t: Translator, answer: str) -> str:
    return t(_LOCKED, answer=answer)


def locked_note(t: Translator, answer: str) -> h.Element:
    said = _typeset(t, _LOCKED, answer=answer)
    return h.p(".lesson-locked", {"data-focus": True}, tabindex="-1")[said]


def check_button(page: Page, reveal: Callable[[], object]) -> h.Element:
    return button(page.t("Check my prediction"), page.tap(reveal), "primary")


def predicted_verdict(t: Translator, yours: str, answer: str, why: str) -> h.Element:
    said = _typeset(t, _COMPARED, yours=yours, answer=answer)
    verdict = explained_verdict(escape(yours) == escape(answer), said, why)
    return h.div({"data-focus": True}, tabindex="-1")[verdict]


def _typeset(t: Translator, sentence: str, **options: str) -> Markup:
    """A sentence in which an option keeps its formulas. Plain text is escaped."""
    return escape(t(sentence, **{name: f"{{{name}}}" for name in options})).format(**options)
