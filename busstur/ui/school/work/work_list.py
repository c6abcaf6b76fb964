"""On the class's page: the work that has been set, and today's lesson."""

import htpy as h

from busstur.school.set_tasks import tasks_in
from busstur.school.syllabus import LESSON_BY_NUMBER
from busstur.school.work import Work, lesson_as_work
from busstur.ui.kit.controls import panel
from busstur.ui.kit.page import Page
from busstur.ui.kit.people import signed_in
from busstur.ui.kit.pickers import in_address
from busstur.ui.kit.visit import Visit
from busstur.ui.school.task_names import work_name
from busstur.ui.school.work.class_work import ClassWork, HowFar, how_far
from busstur.ui.school.work.live import LiveLink
from busstur.ui.school.work.opened_work import lesson_href
from busstur.ui.school.work.signing_in import pupil_number, sign_out_button


class WorkList(Page):
    def __init__(self, visit: Visit, class_code: str) -> None:
        super().__init__(visit)
        self.class_work = ClassWork(visit.store, class_code)
        self.pupil = signed_in(visit.store, class_code)
        # A class's link names its lesson, and a work's link does not.
        number = in_address(self, "lesson", LESSON_BY_NUMBER, 0)
        self.lesson = lesson_as_work(number) if number else self.class_work.todays_lesson
        if self.pupil:
            visit.kept(LiveLink).exchange()
            if self.lesson:
                self.class_work.remember(self.lesson)

    def render(self) -> h.Node:
        t, works = self.t, self.class_work.set_work
        who = None
        if self.pupil:
            who = [
                h.div(".row.work-pupil")[pupil_number(t, self.pupil), sign_out_button(self)],
                self.visit.kept(LiveLink).render(),
            ]
        if not works:
            return who
        return panel(t("Work from your teacher"), who, h.ul(".work-list")[map(self._listed, works)])

    def _far(self, work: Work) -> HowFar | None:
        far = how_far(self.visit.store, tasks_in(work))
        return far if self.pupil and far.total else None

    def _listed(self, work: Work) -> h.Element:
        t, far = self.t, self._far(work)
        link = self.link("work", work=self.class_work.in_link(work))
        return h.li[
            h.div(".work-what")[h.h3[work_name(t, work)], far and h.p(".muted")[far.say(t)]],
            h.a(".button.plain" if far and far.is_done else ".button.primary", link)[
                t("Open the work")
            ],
        ]

    def today(self) -> h.Node:
        """The panel for today's lesson. It opens without signing in, as not all classes do that."""
        t, visit, work = self.t, self.visit, self.lesson
        if work is None or not visit.address:
            return None
        lesson, far = LESSON_BY_NUMBER[work.lessons[0].number], self._far(work)
        href = lesson_href(visit, lesson.number, work=work.name if self.pupil else "")
        label = t("Have a slip? Sign in, so that your teacher gets your answers")
        if far:
            label = t("Your answers: {count}", count=far.say(t))
        return panel(
            t("Today’s lesson"),
            h.h3[t(lesson.title)],
            h.p[t(lesson.summary)],
            h.a(".button.plain", href=href)[t("Open the lesson")],
            h.p[h.a(self.link("work", work=self.class_work.in_link(work)))[label]],
        )
