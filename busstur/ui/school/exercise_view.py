"""One exercise on the screen, as lessons, practice, set work and the widget all draw it."""

import htpy as h

from busstur.base.errors import InputError
from busstur.base.i18n import Translator
from busstur.school.exercises.marking import Exercise, Marked
from busstur.ui.kit.cards import small_cards
from busstur.ui.kit.controls import Binding
from busstur.ui.kit.felt import verdict_box
from busstur.ui.kit.fields import AS_TYPED, Attributes, form, send_button, text_field
from busstur.ui.kit.visit import Visit

# An answer's mark, or why it could not be read.
Reply = Marked | str


def reply_to(visit: Visit, exercise: Exercise, text: str) -> Reply:
    """Marks a newly typed answer, and has a screen reader say how it went."""
    t = visit.t
    try:
        marked = exercise.mark(t, text)
    except InputError as error:
        unreadable = error.say(t) if text else t("Type an answer first.")
        visit.announce(unreadable)
        return unreadable
    visit.announce(f"{_headline(t, marked)}. {marked.comment}")
    return marked


def exercise_form(
    t: Translator,
    exercise: Exercise,
    submit: Binding,
    *,
    number: int | None = None,
    answer: str = "",
    reply: Reply | None = None,
    tried_again: bool = False,
    box_id: str = "answer",
    focus: bool = False,
) -> h.Element:
    """An exercise with its field `answer`. A new `box_id` empties the field."""
    label = t("Fraction, decimal or percentage") if exercise.is_chance else t("Your number")
    identity: Attributes = {"data-id": box_id, "data-focus": focus}
    stuck = tried_again and exercise.solution and isinstance(reply, Marked) and not reply.right
    return form(".panel.lesson-exercise", submit, {"aria-label": exercise.question})[
        h.div(".lesson-ask")[h.b(".lesson-number")[number] if number else None, exercise.question],
        small_cards(t, exercise.cards) if exercise.cards else None,
        h.div(".lesson-answer")[
            text_field(label, identity, AS_TYPED, name="answer", value=answer),
            send_button(t("Check the answer")),
        ],
        _said(t, reply),
        h.details[h.summary[t("Show the solution")], exercise.solution] if stuck else None,
    ]


def explained_verdict(good: bool, headline: str, text: str) -> h.Node:
    """The box holds one paragraph, so an author's longer text stands below it."""
    if getattr(text, "is_block", False):
        return [verdict_box(good, headline), text]
    return verdict_box(good, headline, text)


def _said(t: Translator, reply: Reply | None) -> h.Node:
    # Said beside the field, since a notice at the top of the page may be out of sight.
    if isinstance(reply, str):
        return h.p(".notice")[reply]
    return reply and explained_verdict(reply.right, _headline(t, reply), reply.comment)


def _headline(t: Translator, marked: Marked) -> str:
    return t("That is right") if marked.right else t("Not quite")
