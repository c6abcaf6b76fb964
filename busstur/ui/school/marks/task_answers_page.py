"""Everyone's answers to one task."""

from collections.abc import Sequence

import htpy as h

from busstur.school.marks import Marks
from busstur.school.set_tasks import DrillHand, Generated, SetTask
from busstur.school.tries import Try
from busstur.ui.school.marks.answer_views import question_view, tries_view
from busstur.ui.school.marks.grid import shown, standing_tag
from busstur.ui.school.marks.marks_page import MarksPage
from busstur.ui.school.task_names import pupil_name, task_names


class TaskAnswers(MarksPage):
    def for_work(self, marks: Marks) -> h.Node:
        t, work, names = self.t, marks.work, [task.name for task in marks.tasks]
        wanted = self.visit.query.get("task", next(iter(names), ""))
        if wanted not in names:
            return [self.way_back(work), h.p(".notice")[t("This work has no such task.")]]
        place = names.index(wanted)
        task = marks.tasks[place]
        answers = [self._answer(marks, place, *each) for each in marks.answers_to(task)]
        neighbours = [
            h.a(".button.plain", self.about(work, "task-answers", task=other))[label]
            for label, step in ((t("Previous task"), -1), (t("Next task"), 1))
            for other in [names[(place + step) % len(names)]]
        ]
        return [
            self.way_back(work),
            self.heading(
                task_names(t, marks.tasks)[place].whole,
                t("{n} of {total} have begun", n=len(answers), total=len(marks.pupils)),
                neighbours,
            ),
            h.div(".stack", {"data-id": task.name})[
                None
                if _differs(task)
                else h.div(".panel")[question_view(t, task, marks.school_class.code, 0)],
                h.div(".marks-answers")[answers]
                if answers
                else h.p(".school-empty")[t("No answers yet.")],
            ],
        ]

    def _answer(self, marks: Marks, place: int, pupil: int, tries: Sequence[Try]) -> h.Node:
        t, task = self.t, marks.tasks[place]
        link = self.about(marks.work, "pupil-answers", pupil=str(pupil))
        tag = standing_tag(shown(t, marks, pupil, task, marks.rows[pupil][place]))
        return h.section(".panel", {"data-id": str(pupil)})[
            h.div(".school-views")[h.h3[h.a(link)[pupil_name(t, pupil)]], tag],
            question_view(t, task, marks.school_class.code, pupil) if _differs(task) else None,
            tries_view(t, task, tries),
            self.mark_changer(marks, pupil, task),
        ]


def _differs(task: SetTask) -> bool:
    """From pupil to pupil."""
    return isinstance(task.asked, Generated | DrillHand)
