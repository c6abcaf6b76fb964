"""A prediction that is locked at the start of a lesson, and looked at again near its end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import htpy as h

from busstur.lessons.part import Part
from busstur.lessons.pupil_line import pupil_line
from busstur.school.tries import SEEN
from busstur.ui.kit.controls import button
from busstur.ui.kit.page import Page
from busstur.ui.kit.saving_prompts import binder_note
from busstur.ui.kit.visit import Visit
from busstur.ui.school import prediction_view as view
from busstur.ui.school.lesson_rules import lesson_rules_note
from busstur.ui.school.work.lesson_answers import CHECKED, SavedAnswer
from busstur.ui.school.work.live import LiveLink


@dataclass(frozen=True)
class LessonPrediction:
    key: str
    question: str
    options: Sequence[str]
    right: int
    why: str


def lock_prediction(visit: Visit, saved: SavedAnswer, option: str) -> None:
    visit.kept(LiveLink).log(saved.task, option)
    saved.give(option)


def see_answer(visit: Visit, saved: SavedAnswer) -> None:
    if saved.answer is not None:
        visit.kept(LiveLink).log(saved.task, saved.answer, SEEN)
        saved.add_note(CHECKED)


class _Predicted(Part):
    def __init__(self, visit: Visit, prediction: LessonPrediction) -> None:
        super().__init__(visit)
        self.prediction, self.saved = prediction, SavedAnswer(visit.store, prediction.key)

    @property
    def locked(self) -> int | None:
        places = range(len(self.prediction.options))
        return next((place for place in places if str(place) == self.saved.answer), None)


class Predict(_Predicted):
    chosen: int | None = None

    def choose(self, place: int | None) -> None:
        self.chosen = place

    def lock(self) -> None:
        if self.chosen is None:
            self.visit.tell(self.t(view.PICK_FIRST))
            return
        lock_prediction(self.visit, self.saved, str(self.chosen))
        self.set("chosen", None)

    def summary(self) -> str:
        if self.locked is None:
            return ""
        return view.locked_words(self.t, self.prediction.options[self.locked])

    def render(self) -> h.Node:
        # Every lesson opens with its prediction, so what concerns the whole page stands here.
        return h.div(".stack")[
            binder_note(self),
            lesson_rules_note(self.t, self.visit.rules),
            self.panel(),
            pupil_line(self, is_first=True),
        ]

    def panel(self) -> h.Element:
        t, prediction = self.t, self.prediction
        below: h.Node
        if self.locked is None:
            back = put_back_button(self, self.saved)
            below = view.open_options(
                self, prediction.options, self.chosen, self.choose, self.lock, back
            )
        else:
            below = [
                view.locked_note(t, prediction.options[self.locked]),
                h.details(".muted.no-print")[
                    h.summary[t("Changed your mind?")],
                    button(t("Remove the prediction"), self.tap(self.saved.remove)),
                ],
            ]
        return view.prediction_panel(prediction.question, below)


def put_back_button(page: Page, saved: SavedAnswer) -> h.Node:
    if not saved.is_removed:
        return None
    return button(page.t("Put the prediction back"), page.tap(saved.put_back), "quiet", focus=True)


class Reveal(_Predicted):
    def reveal(self) -> None:
        if self.locked is None:
            self.visit.tell(self.t("Lock a prediction in the first part of the lesson first."))
        else:
            see_answer(self.visit, self.saved)

    def render(self) -> h.Node:
        t, prediction, locked = self.t, self.prediction, self.locked
        below: h.Node = view.check_button(self, self.reveal)
        if locked is not None and self.saved.note == CHECKED:
            yours, answer = prediction.options[locked], prediction.options[prediction.right]
            below = view.predicted_verdict(t, yours, answer, prediction.why)
        return h.div(".panel.lesson-predict")[
            h.p[prediction.question], below, self.visit.kept(LiveLink).render()
        ]


class PredictAndTry(Predict):
    """A prediction of its own before a widget, which stays shut until it is locked."""

    def __init__(
        self, visit: Visit, prediction: LessonPrediction, tool: Callable[[Visit], Page]
    ) -> None:
        super().__init__(visit, prediction)
        self.make_tool, self.answer = tool, Reveal(visit, prediction)
        self.tool: Page | None = None

    def render(self) -> h.Node:
        # Whoever predicts next gets a tool of their own.
        self.tool = None if self.locked is None else self.tool or self.make_tool(self.visit)
        return h.div(".stack")[
            self.panel(), [self.tool.render(), self.answer.render()] if self.tool else None
        ]
