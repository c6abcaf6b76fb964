"""The tasks that are answered on the work page: generated exercises and the teacher's own."""

from collections.abc import Sequence
from contextlib import suppress

import htpy as h

from busstur.base.errors import InputError
from busstur.base.i18n import Language
from busstur.base.pupil_codes import PupilCode
from busstur.school.exercises.marking import Exercise
from busstur.school.set_tasks import Generated, SetTask, verdict_of
from busstur.school.work import OwnQuestion
from busstur.ui.kit.fields import form, send_button, text_field
from busstur.ui.kit.page import Page
from busstur.ui.kit.visit import Visit
from busstur.ui.school.exercise_view import Reply, exercise_form, reply_to
from busstur.ui.school.work.lesson_answers import NOT_CHECKED, keeps_typed, unchecked
from busstur.ui.school.work.live import LiveLink
from busstur.ui.school.work.try_log import tries_at

MAX_TYPED = 300


class WorkAnswers(Page):
    def __init__(self, visit: Visit, pupil: PupilCode, tasks: Sequence[SetTask]) -> None:
        super().__init__(visit)
        self.pupil, self.tasks = pupil, tasks
        # Why the latest answer to a task was no try.
        self.refused: dict[str, str] = {}
        self._exercises: dict[tuple[Generated, Language], Exercise] = {}
        for name, _, asked in tasks:
            typed = unchecked(visit.store, name, self._latest(name))
            if typed and isinstance(asked, OwnQuestion):
                self.keep(name, typed)
            elif typed:
                self.refused[name] = self.t(NOT_CHECKED)

    def check(self, name: str, asked: Generated, fields: dict[str, str]) -> None:
        if text := self._typed(name, fields):
            reply = reply_to(self.visit, self._exercise(asked), text)
            if isinstance(reply, str):
                self.refused[name] = reply
            else:
                self.visit.kept(LiveLink).log(name, text, verdict_of(reply))

    def save(self, name: str, fields: dict[str, str]) -> None:
        if text := self._typed(name, fields):
            self.visit.kept(LiveLink).log(name, text)
            self.visit.announce(self._saved(text))

    def keep(self, name: str, typed: str) -> None:
        """Save what stands in the box as the answer, also if the pupil goes on without saving."""
        if typed.strip() not in ("", self._latest(name)):
            self.save(name, {"answer": typed})

    def _latest(self, name: str) -> str:
        tries = tries_at(self.visit.store, name)
        return tries[-1].text if tries else ""

    def _typed(self, name: str, fields: dict[str, str]) -> str:
        t, text = self.t, fields.get("answer", "").strip()
        self.refused.pop(name, None)
        if 0 < len(text) <= MAX_TYPED:
            return text
        too_long = t("An answer has room for {n} characters.", n=MAX_TYPED)
        self.refused[name] = too_long if text else t("Type an answer first.")
        self.visit.announce(self.refused[name])
        return ""

    def _exercise(self, asked: Generated) -> Exercise:
        key = asked, self.t.language
        if key not in self._exercises:
            self._exercises[key] = asked.exercise(self.t, self.pupil.class_code, self.pupil.number)
        return self._exercises[key]

    def render(self) -> h.Node:
        return [
            h.div({"data-id": name})[
                self._generated(number, name, asked) if isinstance(asked, Generated) else None,
                self._own(number, name, asked) if isinstance(asked, OwnQuestion) else None,
            ]
            for number, (name, _, asked) in enumerate(self.tasks, 1)
        ]

    def _generated(self, number: int, name: str, asked: Generated) -> h.Element:
        exercise, tries = self._exercise(asked), tries_at(self.visit.store, name)
        reply: Reply | None = self.refused.get(name)
        if tries and not reply:
            with suppress(InputError):
                reply = exercise.mark(self.t, tries[-1].text, tries[-1].language)
        return exercise_form(
            self.t,
            exercise,
            {**self.submit(self.check, name, asked), **keeps_typed(name)},
            number=number,
            answer=tries[-1].text if tries else "",
            reply=reply,
            tried_again=len(tries) > 1,
        )

    def _own(self, number: int, name: str, question: OwnQuestion) -> h.Element:
        t, answer = self.t, self._latest(name)
        keeping = self.change(self.keep, name)
        box = text_field(t("Your answer"), keeping, name="answer", value=answer)
        said = h.p(".work-saved")[self._saved(answer)] if answer else None
        binding = {**self.submit(self.save, name), **keeps_typed(name), "aria-label": question.text}
        return form(".panel.lesson-exercise.work-own", binding)[
            h.p(".lesson-ask")[h.b(".lesson-number")[number], h.span[question.text]],
            h.div(".lesson-answer")[box, send_button(t("Save the answer"))],
            h.p(".notice")[self.refused[name]] if name in self.refused else said,
        ]

    def _saved(self, answer: str) -> str:
        return self.t("Saved: “{answer}”. Your teacher marks this one.", answer=answer)
