"""The list of lessons, and the way to the teacher's page."""

import htpy as h

from busstur.school.syllabus import LESSONS, Lesson, lesson_link
from busstur.ui.kit.page import Page
from busstur.ui.kit.people import signed_in
from busstur.ui.kit.registry import is_offered
from busstur.ui.school.notebook_tiles import notebook_tile


class Lessons(Page):
    def render(self) -> h.Node:
        t, pupil = self.t, signed_in(self.visit.store)
        code = self.visit.query.get("class", pupil.class_code if pupil else "")
        to_class = h.a(
            ".button.primary" if pupil else ".button.plain",
            self.link("class", **({"class": code} if code else {})),
        )[t("Back to your class") if code else t("Join with a class code")]
        teachers_look = ".button.plain" if pupil else ".button.primary"
        return h.div(".stack.lessons")[
            h.div(".split")[
                h.div(".stack")[
                    h.h2[t("Probability with a deck of cards")],
                    h.p[
                        t(
                            "Eleven short lessons. In each you predict, play, count and simulate, "
                            "and then find out why. Lessons 1 to 6 suit lower secondary school, "
                            "7 and 8 go further, and 9 to 11 are for upper secondary."
                        )
                    ],
                    h.div(".row")[
                        to_class,
                        h.a(".button.plain", self.link("practice"))[t("Practise a topic")],
                    ],
                ],
                h.section(".panel.lessons-teacher")[
                    h.p[t("Lesson plans, worksheets and the whole class’s results in one chart.")],
                    h.a(teachers_look, self.link("teacher"))[t("Open the teacher’s page")],
                ],
            ],
            h.ol(".tiles")[map(self._tile, LESSONS)],
            h.p[h.a(self.link("tutorial"))[t("Build the trainer yourself")]]
            if is_offered("tutorial")
            else None,
        ]

    def _tile(self, lesson: Lesson) -> h.Element:
        t, path = self.t, lesson_link(lesson.number, self.t.language)
        # JupyterLab gives the app no address, so there the notebook is opened by its name.
        if not self.visit.address:
            return notebook_tile(t, lesson, None, h.code[path])
        return notebook_tile(t, lesson, path + self.visit.href("").rstrip("?"))
