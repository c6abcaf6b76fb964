"""A prediction that is locked at the start of a lesson, and looked at again near its end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import htpy as h

from busstur.lessons.part import Part
from busstur.pages.page import Page
from busstur.pages.visit import Visit
from busstur.present.classroom.lesson_rules import lesson_rules_note
from busstur.present.controls import button
from busstur.present.table import verdict_box


@dataclass
class Prediction:
    key: str
    question: str
    options: Sequence[str]
    right: int
    why: str
    locked: int | None = field(default=None, repr=False)


class Predict(Part):
    def __init__(self, visit: Visit, prediction: Prediction) -> None:
        super().__init__(visit)
        self.prediction = prediction
        self.chosen: int | None = None
        places = {str(place): place for place in range(len(prediction.options))}
        prediction.locked = places.get(visit.store.get(prediction.key) or "")

    def lock(self, place: int | None) -> None:
        self.prediction.locked, self.chosen = place, None
        self.visit.store.set(self.prediction.key, None if place is None else str(place))
        self.visit.announce(self.summary())

    def lock_chosen(self) -> None:
        if self.chosen is None:
            self.visit.tell(self.t("Pick one of the answers first."))
        else:
            self.lock(self.chosen)

    def summary(self) -> str:
        if self.prediction.locked is None:
            return ""
        answer = self.prediction.options[self.prediction.locked]
        return self.t("Your prediction is locked: {answer}", answer=answer)

    def render(self) -> h.Node:
        return h.div(".stack")[lesson_rules_note(self.t, self.visit.rules), self.panel()]

    def panel(self) -> h.Element:
        t, prediction = self.t, self.prediction
        below: h.Node
        if prediction.locked is None:
            below = [
                self.options(
                    t("What do you think?"), "chosen", dict(enumerate(prediction.options))
                ),
                button(t("Lock my prediction"), self.tap(self.lock_chosen), "primary"),
            ]
        else:
            below = [
                h.p(".lesson-locked", {"data-focus": True}, tabindex="-1")[self.summary()],
                h.details(".muted.no-print")[
                    h.summary[t("Is this someone else’s prediction?")],
                    button(t("Remove the prediction"), self.tap(self.lock, None)),
                ],
            ]
        return h.div(".panel.lesson-predict")[h.p(".lesson-ask")[prediction.question], below]


class Reveal(Part):
    def __init__(self, visit: Visit, prediction: Prediction) -> None:
        super().__init__(visit)
        self.prediction = prediction
        self.locked: int | None = None

    def reveal(self) -> None:
        self.locked = self.prediction.locked
        if self.locked is None:
            self.visit.tell(self.t("Lock a prediction at the top of the lesson first."))

    def render(self) -> h.Node:
        t, prediction = self.t, self.prediction
        below: h.Node = button(t("Check my prediction"), self.tap(self.reveal), "primary")
        if self.locked is not None:
            said = t(
                "You predicted: {yours}. The answer: {answer}.",
                yours=prediction.options[self.locked],
                answer=prediction.options[prediction.right],
            )
            below = h.div({"data-focus": True}, tabindex="-1")[
                verdict_box(self.locked == prediction.right, said, prediction.why)
            ]
        return h.div(".panel.lesson-predict")[h.p[prediction.question], below]


class PredictAndTry(Predict):
    """A prediction of its own before a widget, which stays shut until it is locked."""

    def __init__(self, visit: Visit, prediction: Prediction, tool: Callable[[Visit], Page]) -> None:
        super().__init__(visit, replace(prediction))
        self.tool, self.answer = tool(visit), Reveal(visit, self.prediction)

    def lock(self, place: int | None) -> None:
        super().lock(place)
        self.answer.locked = None

    def render(self) -> h.Node:
        locked = self.prediction.locked is not None
        return h.div(".stack")[
            self.panel(), [self.tool.render(), self.answer.render()] if locked else None
        ]
