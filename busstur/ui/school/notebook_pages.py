"""The two lists of notebooks: the school's lessons, and the tutorial with its labs."""

import htpy as h

from busstur.base import hosting
from busstur.base.i18n import Translator
from busstur.school.syllabus import (
    LABS,
    LESSONS,
    TUTORIAL,
    Lesson,
    Series,
    lesson_link,
    template_path,
)
from busstur.ui.kit.controls import copy_button
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.people import signed_in
from busstur.ui.kit.registry import is_offered


def _notebook_list(
    title: str, about: h.Node, aside: h.Node, tiles: h.Node, *below: h.Node
) -> h.Node:
    return h.div(".stack.lessons")[
        h.div(".split")[
            h.div(".stack")[h.h2[title], about],
            h.section(".panel.lessons-teacher")[aside] if aside else None,
        ],
        h.ol(".tiles")[tiles],
        below,
    ]


def _tile(t: Translator, lesson: Lesson, href: str | None, *below: h.Node) -> h.Element:
    title = t(lesson.title)
    return h.li(".panel")[
        h.h3[h.b(".lesson-number")[lesson.number], h.a(href=href)[title] if href else title],
        h.p(".muted")[t(lesson.summary)],
        below,
    ]


class Lessons(Page):
    def render(self) -> h.Node:
        t, pupil = self.t, signed_in(self.visit.store)
        code = self.visit.query.get("class", pupil.class_code if pupil else "")
        in_class = "class" in self.visit.query
        to_class = h.a(
            ".button.primary" if pupil else ".button.plain",
            self.link("class", **({"class": code} if code else {})),
        )[t("Back to your class") if code else t("Join with a class code")]
        to_practice = link_button(t("Practise a topic"), self.link("practice"))
        to_teacher = h.a(".button.plain" if pupil else ".button.primary", self.link("teacher"))
        to_tutorial = h.p[h.a(self.link("tutorial"))[t("Build the trainer yourself")]]
        about = t(
            "Eleven short lessons. In each you predict, play, count and simulate, and then find "
            "out why. Lessons 1 to 6 suit lower secondary school, 7 and 8 go further, and 9 to 11 "
            "are for upper secondary."
        )
        offer = t("Lesson plans, worksheets and the whole class’s results in one chart.")
        return _notebook_list(
            t("Probability with a deck of cards"),
            [h.p[about], h.div(".row")[to_class, to_practice]],
            None if in_class else [h.p[offer], to_teacher[t("Open the teacher’s page")]],
            map(self._lesson_tile, LESSONS),
            to_tutorial if is_offered("tutorial") and not in_class else None,
        )

    def _lesson_tile(self, lesson: Lesson) -> h.Element:
        t, path = self.t, lesson_link(lesson.number, self.t.language)
        # JupyterLab gives the app no address, so there the notebook is opened by its name.
        if not self.visit.address:
            return _tile(t, lesson, None, h.code[path])
        return _tile(t, lesson, path + self.visit.href("").rstrip("?"))


class Tutorial(Page):
    def render(self) -> h.Node:
        t, lab = self.t, hosting.jupyterlab_beside(self.visit.address)

        def link(series: Series, number: int) -> str | None:
            return lab and lab + series.path(number, t.language)

        def tiles(series: Series) -> h.Node:
            return [_tile(t, each, link(series, each.number)) for each in series.parts]

        about = t(
            "Seven short notebooks for anyone who knows a little Python. You go from counting "
            "cards to an app of your own, with ipywidgets, SciPy and plotly."
        )
        to_lab = h.a(".button.primary", href=link(TUTORIAL, 1))
        template = template_path(t.language)
        about_labs = t(
            "Three notebooks of about 45 minutes each, for students who have done the first three "
            "chapters. They lie in the folder {folder}, beside the tutorial.",
            folder=LABS.folder,
        )
        return _notebook_list(
            t("Build the trainer yourself"),
            h.p[about],
            to_lab[t("Open it in JupyterLab")] if lab else self._command(),
            tiles(TUTORIAL),
            h.h2[t("Statistics labs")],
            h.p[about_labs],
            h.ol(".tiles")[tiles(LABS)],
            h.p[
                t("To write a lesson of your own, start from this notebook:"),
                " ",
                h.a(href=lab + template)[template] if lab else h.code[template],
            ],
        )

    def _command(self) -> h.Node:
        t, command = self.t, f"busstur tutorial --lang {self.t.language}"
        about = t(
            "On a computer where busstur is installed, this command gives you your own copy and "
            "opens it in JupyterLab:"
        )
        copy = copy_button(t("Copy"), command, t("Copied"))
        return [h.p[about], h.div(".row")[h.code[command], copy]]
