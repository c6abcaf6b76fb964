"""Exercises that mark themselves, with a hint for each usual wrong answer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import htpy as h

from busstur.base.errors import InputError
from busstur.lessons.part import Part
from busstur.lessons.pupil_line import pupil_line
from busstur.school.exercises.marking import Exercise, Marked
from busstur.school.set_tasks import verdict_of
from busstur.ui.kit import controls
from busstur.ui.kit.people import TYPED_PREFIX
from busstur.ui.kit.visit import Visit
from busstur.ui.school.exercise_view import exercise_form, reply_to
from busstur.ui.school.work.lesson_answers import (
    NOT_CHECKED,
    SavedAnswer,
    keeps_typed,
    typed_in,
    unchecked,
)
from busstur.ui.school.work.live import LiveLink

__all__ = ["Exercise", "Exercises"]


class Exercises(Part):
    """A list of exercises. Each answer is saved as typed, along with its language."""

    def __init__(self, visit: Visit, prefix: str, exercises: Sequence[Exercise]) -> None:
        super().__init__(visit)
        self.exercises = exercises
        self.saved = [SavedAnswer(visit.store, prefix + exercise.name) for exercise in exercises]
        self.tried_again: set[int] = set()
        # Why what stands in a box has no mark.
        self.unreadable = {
            place: self.t(NOT_CHECKED)
            for place, saved in enumerate(self.saved)
            if unchecked(visit.store, saved.task, saved.answer)
        }
        # The boxes are made anew when this changes, so that nothing half typed is left in them.
        self.clearings = 0

    def marked(self, place: int) -> Marked | None:
        text, note = self.saved[place].answer or "", self.saved[place].note
        with suppress(InputError):
            return self.exercises[place].mark(self.t, text, typed_in(text, note))
        return None

    def check(self, place: int, fields: dict[str, str]) -> None:
        text = fields.get("answer", "").strip()
        self.unreadable.pop(place, None)
        reply = reply_to(self.visit, self.exercises[place], text)
        if isinstance(reply, str):
            self.unreadable[place] = reply
            return
        if self.saved[place].answer:
            self.tried_again.add(place)
        self.visit.kept(LiveLink).log(self.saved[place].task, text, verdict_of(reply))
        self.saved[place].give(text, self.t.language)

    def clear(self) -> None:
        for saved in self.saved:
            saved.remove()
            self.visit.store.set(TYPED_PREFIX + saved.task, None)
        self._start_afresh()

    def put_back(self) -> None:
        for saved in self.saved:
            saved.put_back()

    def stored(self, items: Mapping[str, str | None]) -> None:
        if any(saved.key in items and saved.answer is None for saved in self.saved):
            self._start_afresh()

    def _start_afresh(self) -> None:
        self.tried_again, self.unreadable = set(), {}
        self.clearings += 1

    def render(self) -> h.Node:
        t, marks = self.t, [self.marked(place) for place in range(len(self.exercises))]
        solved = sum(marked.right for marked in marks if marked)
        back = controls.button(
            t("Put my answers back"), self.tap(self.put_back), "quiet", focus=not any(marks)
        )
        clear = controls.button(t("Clear my answers"), self.tap(self.clear), "quiet")
        return h.div(".stack")[
            [self._exercise(place, marked) for place, marked in enumerate(marks)],
            h.div(".row.lesson-spread")[
                h.strong[t("Solved: {count} of {total}", count=solved, total=len(marks))],
                back if any(saved.is_removed for saved in self.saved) else None,
                clear if any(saved.answer for saved in self.saved) else None,
            ],
            pupil_line(self),
        ]

    def _exercise(self, place: int, marked: Marked | None) -> h.Element:
        return exercise_form(
            self.t,
            self.exercises[place],
            {**self.submit(self.check, place), **keeps_typed(self.saved[place].task)},
            number=place + 1,
            answer=self.saved[place].answer or "",
            reply=self.unreadable.get(place, marked),
            tried_again=place in self.tried_again,
            box_id=f"answer-{self.clearings}",
        )
