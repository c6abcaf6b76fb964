"""Marks the pupils' Python again, in the sandbox of the teacher's browser and never on a server."""

import json
from collections import deque
from contextlib import suppress
from typing import NamedTuple

import htpy as h

from busstur.base.errors import InputError
from busstur.base.i18n import LANGUAGES
from busstur.school.coding.outcome import MOST_SECONDS, Outcome
from busstur.school.hand_ins import with_failed_try
from busstur.school.marks import Marks
from busstur.school.outlines import PythonTask
from busstur.school.set_tasks import tasks_in
from busstur.school.tries import RIGHT, Try
from busstur.ui.kit.controls import button
from busstur.ui.kit.page import Page
from busstur.ui.school.marks.marks_page import MarksPage


class _Claimed(NamedTuple):
    """Code that its pupil's browser has marked as right."""

    class_code: str
    pupil: int
    task: str
    latest: Try
    closing: str


def _claimed(marks: Marks) -> list[_Claimed]:
    closings = {
        (task.name, language): task.asked.closing
        for language in LANGUAGES
        for task in tasks_in(marks.work, language)
        if isinstance(task.asked, PythonTask)
    }
    code = marks.school_class.code
    return sorted(
        _Claimed(code, pupil, task.name, latest, closings[task.name, latest.language])
        for task in marks.tasks
        if isinstance(task.asked, PythonTask)
        for pupil, (*_, latest) in marks.answers_to(task)
        if latest.verdict == RIGHT and not marks.own_mark(pupil, task)
    )


class CodeCheck(Page):
    """The part of the grid's page that runs the pupils' code again."""

    def __init__(self, page: MarksPage) -> None:
        super().__init__(page.visit)
        self._page = page
        self._waiting: deque[_Claimed] = deque()
        # The code that has been run, and whether each passed. None if it never got to its end.
        self._done: list[tuple[_Claimed, bool | None]] = []

    def start(self) -> None:
        marks = self._page.marks
        self._waiting, self._done = deque(_claimed(marks) if marks else ()), []
        if not self._waiting:
            self.visit.tell(self.t("No pupil has solved a Python task yet."))

    def stop(self) -> None:
        self._waiting.clear()

    def take_result(self, _place: int, sent: str) -> None:
        """Take in a run's result. `_place` keeps one job's answer from counting for the next."""
        job, passed = self._waiting.popleft(), None
        with suppress(json.JSONDecodeError, RecursionError):
            match json.loads(sent):
                case {"outcome": dict(outcome)}:
                    passed = Outcome.read(outcome).is_right
                case {"halt": "unavailable"}:
                    self.stop()
                    raise InputError("Python could not be loaded. Try again in a while.")
        self._done.append((job, passed))
        if passed is False:
            self._page.teacher.change(
                job.class_code, lambda old: with_failed_try(old, job.pupil, job.task, job.latest.at)
            )
        if not self._waiting:
            self.visit.announce(self._report())

    def _report(self) -> str:
        t = self.t
        failed, unfinished = (
            ", ".join(dict.fromkeys(str(job.pupil) for job, passed in self._done if passed is end))
            for end in (False, None)
        )
        said = [
            t(
                "Solutions run again: {n}. Right here too: {right}.",
                n=len(self._done),
                right=sum(bool(passed) for _, passed in self._done),
            ),
            failed and t("Now marked as wrong, for these pupils: {numbers}.", numbers=failed),
            unfinished
            and t("Never finished, and left as marked, for these: {numbers}.", numbers=unfinished),
        ]
        return " ".join(filter(None, said))

    def render(self) -> h.Node:
        t, done = self.t, self._done
        if not self._waiting:
            return h.div(".row.no-print", {"data-id": "code-check"})[
                button(t("Check the Python again"), self.tap(self.start), focus=bool(done)),
                h.p[self._report()] if done else None,
            ]
        job = self._waiting[0]
        order = {
            "code": job.latest.text,
            "closing": job.closing,
            "language": job.latest.language,
            "seconds": MOST_SECONDS,
            # One pupil's code must not spoil the next one's check.
            "afresh": not done or done[-1][0].pupil != job.pupil,
        }
        place = {"data-id": f"job-{len(done)}", "data-code-job": json.dumps(order)}
        return h.div(".row.no-print", {"data-id": "code-check"})[
            h.progress(
                aria_label=t("Work done"), value=len(done), max=len(done) + len(self._waiting)
            ),
            button(t("Stop"), self.setting(self.stop), focus=True),
            h.span(place, self.change(self.take_result, len(done)), hidden=True),
        ]
