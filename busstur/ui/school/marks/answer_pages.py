"""The pages where a teacher reads and marks answers: one pupil's, or everyone's to one task."""

import htpy as h

from busstur.school.hand_ins import with_own_mark
from busstur.school.marks import Marks, tally
from busstur.school.outlines import Poll
from busstur.school.own_marks import OwnVerdict
from busstur.school.set_tasks import DrillHand, Generated, SetTask
from busstur.ui.kit.controls import choice
from busstur.ui.kit.panels import link_button
from busstur.ui.school.marks.answer_views import question_view, tries_view
from busstur.ui.school.marks.grid import shown, standing_tag
from busstur.ui.school.marks.marks_page import MarksPage
from busstur.ui.school.task_names import pupil_name, task_names, work_name


class _AnswersPage(MarksPage):
    def give_mark(self, code: str, pupil: int, task: str, verdict: OwnVerdict, seen: int) -> None:
        self.teacher.change(code, lambda old: with_own_mark(old, pupil, task, verdict, seen))

    def _mark_changer(self, marks: Marks, pupil: int, task: SetTask) -> h.Node:
        t, tries, own = self.t, marks.tries(pupil, task), marks.own_mark(pupil, task)
        if not tries or isinstance(task.asked, Poll):
            return None
        options: dict[OwnVerdict, str] = {
            "": t("Automatic"),
            "right": t("Correct"),
            "wrong": t("Incorrect"),
        }
        answer = marks.school_class.code, pupil, task.name
        since = t("The pupil has answered again since you marked this. Your mark still counts.")
        return h.div(".marks-own.no-print")[
            choice(
                t("Mark"),
                options,
                own.verdict if own else "",
                lambda verdict: self.setting(self.give_mark, *answer, verdict, tries[-1].at),
            ),
            h.p[h.strong[since]] if marks.is_answered_since(pupil, task) else None,
        ]

    def answer_panel(
        self, marks: Marks, pupil: int, place: int, title: h.Node, key: str, *, asks: bool = True
    ) -> h.Element:
        """A pupil's tries at the task in this place, under its question if `asks`."""
        t, task = self.t, marks.tasks[place]
        tag = standing_tag(shown(t, marks, pupil, task, marks.rows[pupil][place]))
        return h.section(".panel", {"data-id": key})[
            h.div(".school-views")[h.h3[title], tag],
            question_view(t, task, marks.school_class.code, pupil) if asks else None,
            tries_view(t, task, marks.tries(pupil, task)),
            self._mark_changer(marks, pupil, task),
        ]


class PupilAnswers(_AnswersPage):
    """One pupil's answers: all that they have begun, or the task that the address names."""

    def delete_answers(self, code: str, pupil: int) -> None:
        self.teacher.change(code, lambda old: old.with_answers(pupil, {}))
        self.visit.tell(self.t("The answers of pupil {n} have been deleted.", n=pupil))

    def for_work(self, marks: Marks) -> h.Node:
        t, work, pupils = self.t, marks.work, marks.pupils
        pupil = self.number_in_query("pupil", range(1, 1000), pupils[0])
        if pupil not in pupils:
            return [self.way_back(work), h.p(".notice")[t("The class has no pupil {n}.", n=pupil)]]
        row = marks.rows[pupil]
        names, wanted = task_names(t, marks.tasks), self.visit.query.get("task")
        only = [place for place, task in enumerate(marks.tasks) if task.name == wanted]
        begun = [place for place, standing in enumerate(row) if standing != "not-begun"]
        counts = t("Solved: {right}. Begun: {begun} of {n}.", **tally(row)._asdict(), n=len(row))
        return [
            self.way_back(work),
            self.heading(
                pupil_name(t, pupil),
                f"{work_name(t, work)} · {counts}",
                self._neighbours(marks, pupil),
            ),
            h.div(".marks-answers", {"data-id": f"pupil-{pupil}"})[
                [self._answer(marks, pupil, n, names[n].whole) for n in only or begun]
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
            link_button(label, self.about(marks.work, "pupil-answers", pupil=str(other), **only))
            for label, step in ((t("Previous pupil"), -1), (t("Next pupil"), 1))
            for other in [pupils[(pupils.index(pupil) + step) % len(pupils)]]
        ]

    def _answer(self, marks: Marks, pupil: int, place: int, title: str) -> h.Node:
        name = marks.tasks[place].name
        link = h.a(self.about(marks.work, "task-answers", task=name))[title]
        return self.answer_panel(marks, pupil, place, link, name)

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


class TaskAnswers(_AnswersPage):
    def for_work(self, marks: Marks) -> h.Node:
        t, work, names = self.t, marks.work, [task.name for task in marks.tasks]
        wanted = self.visit.query.get("task", next(iter(names), ""))
        if wanted not in names:
            return [self.way_back(work), h.p(".notice")[t("This work has no such task.")]]
        place = names.index(wanted)
        task = marks.tasks[place]
        # Whether each pupil had a question of their own.
        differs = isinstance(task.asked, Generated | DrillHand)
        answers = [self._answer(marks, n, place, differs) for n, _ in marks.answers_to(task)]
        neighbours = [
            link_button(label, self.about(work, "task-answers", task=other))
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
                if differs
                else h.div(".panel")[question_view(t, task, marks.school_class.code, 0)],
                h.div(".marks-answers")[answers]
                if answers
                else h.p(".school-empty")[t("No answers yet.")],
            ],
        ]

    def _answer(self, marks: Marks, pupil: int, place: int, differs: bool) -> h.Node:
        link = self.about(marks.work, "pupil-answers", pupil=str(pupil))
        title = h.a(link)[pupil_name(self.t, pupil)]
        return self.answer_panel(marks, pupil, place, title, str(pupil), asks=differs)
