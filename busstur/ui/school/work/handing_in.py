"""How a pupil's answers reach the teacher: by themselves, or as a file or a text."""

from collections.abc import Iterator
from hashlib import sha256

import htpy as h

from busstur.base.pupil_codes import PupilCode
from busstur.school.hand_ins import hand_in_text
from busstur.school.set_tasks import tasks_in
from busstur.school.tries import Tries
from busstur.ui.kit.controls import button, copy_button, panel
from busstur.ui.kit.fields import text_area
from busstur.ui.kit.page import Page
from busstur.ui.kit.people import HANDED_IN_KEY
from busstur.ui.kit.visit import Visit
from busstur.ui.school.work.class_work import ClassWork
from busstur.ui.school.work.live import LiveLink
from busstur.ui.school.work.try_log import tries_at


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _file_name(code: PupilCode) -> str:
    return f"busstur-{code.class_code}-{code.number:02}.txt"


class HandingIn(Page):
    """The panel for handing in. A hand-in holds all the class's work, so the latest is enough."""

    def __init__(self, visit: Visit, class_work: ClassWork, code: PupilCode) -> None:
        super().__init__(visit)
        self.class_work, self.code = class_work, code
        self._shows_text = False
        # The digest of a hand-in that newer answers have left behind. It never catches up.
        self._outdated: str | None = None

    def _tasks(self) -> Iterator[str]:
        return (task.name for work in self.class_work.all_work for task in tasks_in(work))

    def _tries(self) -> Tries:
        store = self.visit.store
        return {
            task: tries for task in sorted({*self._tasks()}) if (tries := tries_at(store, task))
        }

    def _current_text(self, last: str | None) -> str:
        """The text of the last hand-in, or "" if there are newer answers."""
        if last not in (None, self._outdated):
            if last == _digest(text := hand_in_text(self.code, self._tries())):
                return text
            self._outdated = last
        return ""

    def hand_in(self) -> None:
        if not (tries := self._tries()):
            self.visit.tell(self.t("There is nothing to hand in yet. Answer something first."))
            return
        text = hand_in_text(self.code, tries)
        self.visit.download(_file_name(self.code), f"{text}\n".encode())
        self.visit.store.set(HANDED_IN_KEY, _digest(text))
        self._shows_text, self._outdated = True, None
        self.visit.announce(self._what_to_do())

    def render(self) -> h.Node:
        t, live = self.t, self.visit.kept(LiveLink)
        seen = h.p(".muted")[
            t(
                "Your teacher sees your answers, your tries and your Python code, by your number. "
                "Other pupils do not."
            )
        ]
        if live.has_arrived:
            arrived = t("Your answers reach your teacher by themselves. You need not hand in.")
            return panel(t("To your teacher"), h.p[arrived], seen)
        last = self.visit.store.get(HANDED_IN_KEY)
        is_current = bool(text := self._current_text(last))
        state = t("Your teacher gets your answers when you hand them in.")
        if is_current:
            state = t("You have no new answers since your last hand-in.")
        elif last:
            state = t("You have new answers since your last hand-in. Hand in again.")
        is_due = not is_current and any(tries_at(self.visit.store, task) for task in self._tasks())
        hand_in = button(t("Hand in"), self.tap(self.hand_in), "primary" if is_due else "plain")
        return panel(
            t("To your teacher"),
            self._text(text) if is_current and self._shows_text else h.p[h.strong[state]],
            h.div(".row")[hand_in],
            h.p(".muted")[t("You can hand in as often as you like. Nothing counts twice.")],
            seen,
        )

    def _what_to_do(self) -> str:
        return self.t(
            "One step left: send the file {name} to your teacher, the way you usually hand in. "
            "It is among your downloads. Or send this text in its place.",
            name=_file_name(self.code),
        )

    def _text(self, text: str) -> h.Element:
        t = self.t
        return h.div(".stack.work-hand-in", {"data-id": _digest(text), "data-show": True})[
            h.p[h.strong[self._what_to_do()]],
            text_area(t("Your hand-in as text"), text, readonly=True, rows=3),
            h.div(".row")[copy_button(t("Copy the text"), text, t("The text is copied."))],
        ]
