"""The panel in which a teacher leaves out a lesson's parts and adds questions."""

from dataclasses import replace

import htpy as h

from busstur.base.errors import InputError
from busstur.school.outlines import outline
from busstur.ui.kit.controls import button, labelled, toggle
from busstur.ui.kit.page import Page
from busstur.ui.kit.visit import Visit
from busstur.ui.school.plans.adaptations import Adaptation, adapt, adaptation_of
from busstur.ui.school.plans.own_questions import QuestionEditor, Questions
from busstur.ui.school.plans.period import period_of


class LessonAdapter(Page):
    def __init__(self, visit: Visit, lesson: int) -> None:
        super().__init__(visit)
        self.lesson = lesson
        self.editor = QuestionEditor(
            visit, str(lesson), lambda: self.adaptation.questions, self._ask
        )

    @property
    def adaptation(self) -> Adaptation:
        return adaptation_of(self.visit.store, self.lesson)

    def _keep(self, adaptation: Adaptation) -> None:
        adapt(self.visit.store, self.lesson, adaptation)

    def _ask(self, questions: Questions) -> None:
        self._keep(replace(self.adaptation, questions=questions))

    def switch(self, part: str) -> None:
        names = [each.name for each in outline(self.lesson, self.t.language)]
        unwanted = set(self.adaptation.left_out) ^ {part}
        if unwanted.issuperset(names):
            raise InputError("Keep at least one part of the lesson.")
        left_out = tuple(name for name in names if name in unwanted)
        self._keep(replace(self.adaptation, left_out=left_out))
        # An earlier way back would undo this as well.
        self.visit.notice = None
        self.visit.announce(self._time())

    def restore(self) -> None:
        before = self.adaptation
        self._keep(Adaptation())
        self.editor.open(None)
        self.visit.tell(self.t("The lesson is as it was."), undo=lambda: self._keep(before))

    def _time(self) -> str:
        t, period = self.t, period_of(self.t, self.lesson, self.adaptation)
        minutes = sum(each.minutes for each in (*period.in_class, *period.later))
        said = t("These parts take about {n} minutes.", n=minutes)
        end = t("One period gets as far as “{part}”.", part=period.last.title)
        return f"{said} {end}" if period.later else said

    def render(self) -> h.Node:
        t, adaptation = self.t, self.adaptation
        switches = [
            toggle(title, name not in adaptation.left_out, self.setting(self.switch, name))
            for name, title, _ in outline(self.lesson, t.language)
        ]
        return h.section(".panel", {"data-id": f"adapt-{self.lesson}"})[
            h.h2[t("Adapt the lesson")],
            labelled(t("Parts to keep"), h.div(".options")[switches]),
            h.p(".muted")[self._time()],
            h.details(
                {"data-id": "own"}, open=bool(adaptation.questions) or self.editor.is_unfinished
            )[h.summary[t("Your own questions")], self.editor.render()],
            [
                h.p(".muted")[t("Pupils get your changes when you set the lesson as work.")],
                h.div(".row")[button(t("Back to the original"), self.tap(self.restore))],
            ]
            if adaptation != Adaptation()
            else None,
        ]
