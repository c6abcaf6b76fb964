"""The tutorial's chapters, and how to open them."""

import htpy as h

from busstur.base import hosting
from busstur.school.syllabus import CHAPTERS, chapter_path
from busstur.ui.kit.controls import copy_button
from busstur.ui.kit.page import Page
from busstur.ui.school.notebook_tiles import notebook_tile


class Tutorial(Page):
    def render(self) -> h.Node:
        t = self.t
        lab = hosting.jupyterlab_beside(self.visit.address)
        paths = {chapter: chapter_path(chapter.number, t.language) for chapter in CHAPTERS}
        return h.div(".stack.lessons")[
            h.div(".split")[
                h.div(".stack")[
                    h.h2[t("Build the trainer yourself")],
                    h.p[
                        t(
                            "Seven short notebooks for anyone who knows a little Python. You go "
                            "from counting cards to an app of your own, with ipywidgets, SciPy and "
                            "plotly."
                        )
                    ],
                ],
                h.section(".panel.lessons-teacher")[
                    h.a(".button.primary", href=lab + paths[CHAPTERS[0]])[
                        t("Open it in JupyterLab")
                    ]
                    if lab
                    else self._command()
                ],
            ],
            h.ol(".tiles")[
                [notebook_tile(t, chapter, lab and lab + path) for chapter, path in paths.items()]
            ],
        ]

    def _command(self) -> h.Node:
        t = self.t
        command = f"busstur tutorial --lang {t.language}"
        return [
            h.p[
                t(
                    "On a computer where busstur is installed, this command gives you your own "
                    "copy and opens it in JupyterLab:"
                )
            ],
            h.div(".row")[h.code[command], copy_button(t("Copy"), command, t("Copied"))],
        ]
