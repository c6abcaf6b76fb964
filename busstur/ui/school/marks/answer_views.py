"""The question that a pupil had and their tries at it, as the teacher reads them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never, cast

import htpy as h

from busstur.base.i18n import Translator
from busstur.rules.questions import Call
from busstur.school.exercises.marking import Exercise
from busstur.school.outlines import Poll, PythonTask
from busstur.school.set_tasks import DrillHand, Generated, SetTask
from busstur.school.tries import RIGHT, SEEN, Try
from busstur.school.work import OwnQuestion
from busstur.ui.kit import words
from busstur.ui.kit.asking import move_name, position, prompt, solution_text
from busstur.ui.kit.cards import small_cards
from busstur.ui.school.marks.findings import pitfall_named


def question_view(t: Translator, task: SetTask, class_code: str, pupil: int) -> h.Node:
    """The question that this pupil had, with its answer."""
    match asked := task.asked:
        case Exercise():
            return _exercise(t, asked)
        case Generated():
            return _exercise(t, asked.exercise(t, class_code, pupil))
        case DrillHand():
            hand = asked.hand(class_code, pupil)
            return [
                h.p[prompt(t, hand)],
                h.div(".marks-hand")[position(t, hand)],
                h.p(".muted")[solution_text(t, hand)],
            ]
        case Poll():
            return [h.p[asked.question], _key(t, asked.options.get(asked.right, ""))]
        case PythonTask():
            note = t("The mark on a Python task comes from the pupil’s own browser.")
            return [h.p[h.code[f"{asked.function}()"]], h.p(".muted")[note]]
        case OwnQuestion():
            return [h.p[asked.text], _key(t, asked.answer)]
        case _:
            assert_never(asked)


def _key(t: Translator, answer: str) -> h.Node:
    return h.p(".muted")[t("The answer: {answer}.", answer=answer.rstrip("."))] if answer else None


def _exercise(t: Translator, exercise: Exercise) -> h.Node:
    return [
        h.p[exercise.question],
        small_cards(t, exercise.cards) if exercise.cards else None,
        h.details[h.summary[t("Show the solution")], exercise.solution],
    ]


def answer_text(t: Translator, task: SetTask, given: Try) -> str:
    """What was typed, or the words on what was pressed."""
    # Half an emoji would stop the whole page from being sent.
    text = given.text.encode(errors="replace").decode()
    if isinstance(task.asked, Poll):
        return task.asked.options.get(text, text)
    if isinstance(task.asked, DrillHand):
        with suppress(KeyError):
            return words.call_name(t, cast(Call, text))
        with suppress(KeyError):
            return move_name(t, text)
    return text


def tries_view(t: Translator, task: SetTask, tries: Sequence[Try]) -> h.Node:
    """A pupil's tries at a task, the earliest first."""
    return h.ul(".marks-tries")[[_try(t, task, each) for each in tries]] if tries else None


def _try(t: Translator, task: SetTask, given: Try) -> h.Element:
    text, pitfall = answer_text(t, task, given), pitfall_named(t, given.verdict, task)
    verdict: h.Node = None
    if given.verdict == SEEN:
        verdict = h.span(".muted")[t("Then saw the answer")]
    elif given.verdict == RIGHT:
        verdict = h.span(".tag.good")[t("That is right")]
    elif given.verdict:
        verdict = [
            h.span(".tag.bad")[t("Wrong answer")],
            pitfall and h.span(".muted")[pitfall.words],
        ]
    if not text:
        return h.li[h.span(".muted")[t("An earlier try, which is not kept")], verdict]
    if isinstance(task.asked, PythonTask):
        return h.li[verdict, h.pre(".marks-code")[h.code[text]]]
    return h.li[h.b[text], verdict]
