"""The plans: the three weeks, the opening experiment and each lesson."""

from abc import abstractmethod

import htpy as h

from busstur.base.hosting import lesson_address
from busstur.base.i18n import mark
from busstur.school.syllabus import LESSONS
from busstur.school.work import SetLesson
from busstur.ui.kit.controls import copy_button, dropdown, field, print_button
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.people import signed_in
from busstur.ui.kit.pickers import address_choice, in_address
from busstur.ui.kit.visit import Visit
from busstur.ui.school.class_page import TeacherPage
from busstur.ui.school.lesson_rules import lesson_rules_note
from busstur.ui.school.plans.adaptations import Adaptation
from busstur.ui.school.plans.adapting import LessonAdapter
from busstur.ui.school.plans.experiment_plan import PLANS, experiment_plan
from busstur.ui.school.plans.lesson_plan import plan_paper
from busstur.ui.school.plans.period import kept_parts, period_of
from busstur.ui.school.plans.weeks import EXPERIMENT, OPENING_PERIOD, SCHOOL_STAGES, weeks_paper
from busstur.ui.school.task_names import lesson_name
from busstur.ui.school.work.class_work import classes_that_set
from busstur.ui.school.work.opened_work import lesson_href, parts_to_leave

_NUMBERS = {str(lesson.number): lesson.number for lesson in LESSONS}
_ORIGIN = mark(
    "Among adults, Busstur is known as a drinking game, and some pupils will recognise it. "
    "Here a penalty is only a point, and nothing that pupils see mentions where it comes from."
)


class _Planning(TeacherPage):
    under = "plan"

    @abstractmethod
    def papers(self) -> h.Node: ...

    def content(self) -> h.Node:
        t = self.t
        if withheld := self.plans_withheld():
            return withheld
        as_pupil = signed_in(self.visit.store) or self.visit.query.get("class")
        origin = h.details(".no-print", {"data-id": "origin"})[
            h.summary[t("For the teacher only")], h.p[t(_ORIGIN)]
        ]
        return [self.papers(), origin if self.teacher.codes and not as_pupil else None]


class Weeks(_Planning):
    def papers(self) -> h.Node:
        t, usual = self.t, self._stage_of_class()
        names = {name: t(each.title) for name, each in SCHOOL_STAGES.items()}
        stage, stages = address_choice(self, "stage", t("Three weeks of probability"), names, usual)
        return [
            h.div(".school-tools.no-print")[stages, print_button(t("Print"))],
            h.div(".school-papers")[weeks_paper(t, SCHOOL_STAGES[stage], self.tab)],
        ]

    def _stage_of_class(self) -> str:
        lower = SCHOOL_STAGES["lower"].lessons
        return "upper" if self.found and self.found.lesson not in lower else "lower"


class Plan(_Planning):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._adapters = {number: LessonAdapter(visit, number) for number in _NUMBERS.values()}

    @property
    def shown(self) -> str:
        """A lesson's number, or the experiment."""
        query = self.visit.query
        if query.get("lesson") in (*_NUMBERS, EXPERIMENT):
            return query["lesson"]
        return str(self.found.lesson) if self.found and "minutes" not in query else EXPERIMENT

    def set_as_work(self, number: int) -> None:
        self._adapters[number].editor.finish()
        self.visit.notice = None
        self.visit.go("set-work", lesson=str(number), **self.carried())

    def papers(self) -> h.Node:
        shown = self.shown
        return self._experiment() if shown == EXPERIMENT else self._lesson(_NUMBERS[shown])

    def _tools(self, *more: h.Node) -> h.Element:
        t = self.t
        names = {EXPERIMENT: t("Opening period: {title}", title=t(OPENING_PERIOD.title))}
        names |= {name: lesson_name(t, number) for name, number in _NUMBERS.items()}
        chooser = dropdown(names, self.shown, self.change(self.remember, "lesson"))
        return h.div(".school-tools.plan-tools.no-print")[
            field(t("Lesson plan"), chooser),
            h.a(".plan-to-weeks", self.tab("weeks"))[t("The three weeks")],
            more,
            print_button(t("Print")),
        ]

    def _experiment(self) -> h.Node:
        t = self.t
        label = t("Length of the lesson")
        lengths = {each: t("{n} minutes", n=each) for each in PLANS}
        minutes, length = address_choice(self, "minutes", label, lengths, min(PLANS))
        return [
            self._tools(length, self.rules_in_use()),
            h.div(".school-papers")[experiment_plan(t, minutes, self.rules)],
        ]

    def _lesson(self, number: int) -> h.Node:
        t, adapter = self.t, self._adapters[number]
        if classes_that_set(self.visit.store, number) - {*self.teacher.codes}:
            withheld = t(
                "This lesson has been opened as set work in this browser. Its plan holds the "
                "answers, so it is for that class’s teacher."
            )
            return [self._tools(), h.p(".panel")[withheld]]
        adaptation = adapter.adaptation
        set_work = {
            **self.tab("set-work", lesson=str(number)),
            **self.tap(self.set_as_work, number),
        }
        return [
            self._tools(),
            h.div(".plan-desk")[
                h.div(".stack.no-print")[
                    h.div(".row")[link_button(t("Set this lesson as work"), set_work)],
                    self._pupils_link(number, adaptation),
                    adapter.render(),
                    lesson_rules_note(t, self.rules),
                ],
                plan_paper(t, number, adaptation, self.tab),
            ],
        ]

    def _pupils_link(self, number: int, adaptation: Adaptation) -> h.Node:
        t, visit = self.t, self.visit
        # JupyterLab gives the app no address.
        if not visit.address:
            return None
        *earlier, _ = kept_parts(t, number, adaptation)
        last = period_of(t, number, adaptation).last
        stops = {"": t("The whole lesson")} | {
            f"{number}.{part.name}": t("{part} (one period)", part=part.title)
            if part is last
            else part.title
            for part in earlier
        }
        stop = in_address(self, "stop", stops, "")
        leave = parts_to_leave(SetLesson(number, adaptation.left_out))
        own = lesson_href(visit, number, leave=leave, stop=stop)
        path, query = own.split("?", 1)
        shared = lesson_address(path, f"?{query}", self.teacher.address, visit.address)
        chooser = dropdown(stops, stop, self.change(self.remember, "stop"))
        return h.section(".panel.plan-link")[
            field(t("The link stops after"), chooser),
            h.div(".row")[
                copy_button(t("Copy the pupils’ link"), shared, t("Copied")),
                h.a(".button.plain", href=own)[t("See it as pupils do")],
            ],
        ]
