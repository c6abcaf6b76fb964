"""Who has understood what: the grid for the teacher's own screen, and its form for the wall."""

import re

import htpy as h

from busstur.school.marks import Marks
from busstur.school.outlines import PythonTask
from busstur.ui.kit.controls import button
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.visit import Visit
from busstur.ui.school.marks import grid, marks_export
from busstur.ui.school.marks.code_check import CodeCheck
from busstur.ui.school.marks.findings import Findings
from busstur.ui.school.marks.hand_in_box import HandInBox
from busstur.ui.school.marks.marks_page import MarksPage
from busstur.ui.school.task_names import task_count, work_name

_EXPORTS = {"grid": marks_export.grid_file, "answers": marks_export.answers_file}


class Grid(MarksPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.findings = Findings(self)
        self.hand_ins, self.code_check = HandInBox(visit), CodeCheck(self)

    def export(self, kind: str) -> None:
        if marks := self.marks:
            whose = "-".join(re.findall(r"\w+", marks.school_class.label))
            name = f"busstur-{whose}-{marks.work.name}-{kind}.csv"
            self.visit.download(name, _EXPORTS[kind](self.t, marks))

    def open_cell(self, place: str) -> None:
        pupil, _, column = place.partition(" ")
        if (marks := self.marks) and column.isdecimal():
            tasks = dict(enumerate(marks.tasks, grid.PUPIL_COLUMNS))
            only = {"task": tasks[int(column)].name} if int(column) in tasks else {}
            self.visit.go("pupil-answers", work=marks.work.name, pupil=pupil, **only)

    def for_work(self, marks: Marks) -> h.Node:
        t, work = self.t, marks.work
        return [
            self.way_back(),
            self.heading(
                work_name(t, work),
                f"{task_count(t, len(marks.tasks))} · {self.begun_text(marks)}",
                link_button(t("Link"), self.about(work, "work-link")),
                link_button(t("Show on the projector"), self.about(work, "grid-wall")),
            ),
            self.hand_ins.render(),
            self._damage_note(marks),
            h.section(".panel", {"data-id": "marks"})[self._grid(marks)] if marks.tasks else None,
            self.findings.render(marks, with_links=True),
        ]

    def _damage_note(self, marks: Marks) -> h.Node:
        if not marks.damaged:
            return None
        return h.p(".notice.error")[
            self.t(
                "The stored answers of these pupils cannot be read: {numbers}. Open each pupil, "
                "delete the answers, and ask for a new hand-in.",
                numbers=", ".join(map(str, marks.damaged)),
            )
        ]

    def _grid(self, marks: Marks) -> h.Node:
        t, work = self.t, marks.work
        has_python = any(isinstance(task.asked, PythonTask) for task in marks.tasks)
        return [
            grid.legend(t, with_own=marks.has_own_marks),
            grid.grid(
                t,
                marks,
                lambda pupil: self.about(work, "pupil-answers", pupil=str(pupil)),
                lambda task: self.about(work, "task-answers", task=task),
                self.change(self.open_cell),
            ),
            h.p(".muted.no-print")[
                t(
                    "Open a pupil, a task or a square to see the answers and change a mark. The "
                    "arrow keys go from pupil to pupil, and from task to task."
                )
            ],
            h.p(".muted")[
                t(
                    "This is practice, and no secure exam: a pupil can get help, or find the "
                    "answers in the page."
                ),
                [" ", t("The mark on a Python task comes from the pupil’s own browser.")]
                if has_python
                else None,
            ],
            self.code_check.render() if has_python else None,
            h.div(".row.no-print")[
                button(t("Export the grid"), self.setting(self.export, "grid")),
                button(t("Export the answers"), self.setting(self.export, "answers")),
            ],
        ]


class GridWall(MarksPage):
    """The grid for the projector. It shows no pupil's number, code or words, and links to none."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.findings = Findings(self)

    def for_work(self, marks: Marks) -> h.Node:
        t = self.t
        return [
            self.way_back(),
            self.heading(work_name(t, marks.work), self.begun_text(marks)),
            h.section(".panel.marks-wall", {"data-id": "marks"})[
                grid.legend(t),
                grid.wall_grid(t, marks),
                h.p(".muted")[t("Each column is sorted by itself, so a row is not one pupil.")],
            ]
            if marks.tasks
            else None,
            self.findings.render(marks, with_links=False),
        ]
