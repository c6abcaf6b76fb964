"""One pupil's answers to a piece of work, with the questions that they had."""

import htpy as h

from busstur.school.marks import Marks, tally
from busstur.school.set_tasks import SetTask
from busstur.school.tries import Standing
from busstur.ui.school.marks.answer_views import question_view, tries_view
from busstur.ui.school.marks.grid import shown, standing_tag
from busstur.ui.school.marks.marks_page import MarksPage
from busstur.ui.school.task_names import TaskName, pupil_name, task_names, work_name


class PupilAnswers(MarksPage):
    """With `task` in the address, only that one."""

    def delete_answers(self, code: str, pupil: int) -> None:
        self.teacher.change(code, lambda old: old.with_answers(pupil, {}))
        self.visit.tell(self.t("The answers of pupil {n} have been deleted.", n=pupil))

    def for_work(self, marks: Marks) -> h.Node:
        t, work, pupils = self.t, marks.work, marks.pupils
        pupil = self.number_in_query("pupil", range(1, 1000), pupils[0])
        if pupil not in pupils:
            return [self.way_back(work), h.p(".notice")[t("The class has no pupil {n}.", n=pupil)]]
        row = marks.rows[pupil]
        tasks = list(zip(marks.tasks, task_names(t, marks.tasks), row, strict=True))
        only = [each for each in tasks if each[0].name == self.visit.query.get("task")]
        begun = [each for each in tasks if each[2] != "not-begun"]
        counts = t("Solved: {right}. Begun: {begun} of {n}.", **tally(row)._asdict(), n=len(row))
        return [
            self.way_back(work),
            self.heading(
                pupil_name(t, pupil),
                f"{work_name(t, work)} · {counts}",
                self._neighbours(marks, pupil),
            ),
            h.div(".marks-answers", {"data-id": f"pupil-{pupil}"})[
                [self._answer(marks, pupil, *each) for each in only or begun]
            ],
            h.p[
                h.a(self.about(work, "pupil-answers", pupil=str(pupil)))[
                    t("All the pupil’s answers")
                ]
            ]
            if only
            else None,
            None if only or begun else h.p(".school-empty")[t("No answers yet.")],
            self._deleter(marks, pupil),
        ]

    def _neighbours(self, marks: Marks, pupil: int) -> h.Node:
        t, pupils = self.t, marks.pupils
        only = {name: text for name, text in self.visit.query.items() if name == "task"}
        return [
            h.a(".button.plain", self.about(marks.work, "pupil-answers", pupil=str(other), **only))[
                label
            ]
            for label, step in ((t("Previous pupil"), -1), (t("Next pupil"), 1))
            for other in [pupils[(pupils.index(pupil) + step) % len(pupils)]]
        ]

    def _answer(
        self, marks: Marks, pupil: int, task: SetTask, name: TaskName, standing: Standing
    ) -> h.Node:
        t, link = self.t, self.about(marks.work, "task-answers", task=task.name)
        tag = standing_tag(shown(t, marks, pupil, task, standing))
        return h.section(".panel", {"data-id": task.name})[
            h.div(".school-views")[h.h3[h.a(link)[name.whole]], tag],
            question_view(t, task, marks.school_class.code, pupil),
            tries_view(t, task, marks.tries(pupil, task)),
            self.mark_changer(marks, pupil, task),
        ]

    def _deleter(self, marks: Marks, pupil: int) -> h.Node:
        t, found = self.t, marks.school_class
        if pupil not in found.handed_in:
            return None
        warning = t(
            "Delete the answers of pupil {n} to all the class’s work? The pupil’s own browser "
            "still has them, so they come back when the pupil next opens the work or hands in.",
            n=pupil,
        )
        return h.div(".row.no-print")[
            self.risky(t("Delete the answers"), warning, self.delete_answers, found.code, pupil)
        ]
