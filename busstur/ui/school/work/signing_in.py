"""Signing in with the number and the code on a slip."""

from contextlib import suppress

import htpy as h

from busstur.base import hosting
from busstur.base.errors import FileError, InputError
from busstur.base.i18n import Translator
from busstur.base.pupil_codes import PupilCode, read_pupil_code
from busstur.school.database import Database
from busstur.ui.kit import people
from busstur.ui.kit.controls import Binding, button
from busstur.ui.kit.fields import (
    CAPITALS,
    ENTER_MOVES_ON,
    form,
    number_field,
    send_button,
    text_field,
)
from busstur.ui.kit.page import Page
from busstur.ui.kit.store import Store
from busstur.ui.kit.visit import Visit
from busstur.ui.school.work.try_log import take_in_items


def open_sealed_work(store: Store) -> None:
    """Bring back what was put aside for the slip that is signed in."""
    for items in people.unseal(store):
        take_in_items(store, items)


def pupil_number(t: Translator, pupil: PupilCode) -> str:
    return t("Number {n} in class {code}", n=pupil.number, code=pupil.class_code)


def sign_out_button(page: Page) -> h.Element:
    return button(page.t("Not you? Sign out"), page.tap(people.next_person, page.visit), "quiet")


class SignIn(Page):
    def __init__(self, visit: Visit, class_code: str) -> None:
        super().__init__(visit)
        self.class_code = class_code
        # A good code, while its pupil is asked about the work that is here.
        self._waiting: PupilCode | None = None

    def sign_in(self, fields: dict[str, str]) -> None:
        store, code = self.visit.store, self._read(fields)
        if people.signed_in(store) is None and people.personal_items(store):
            self._waiting = code
        else:
            self._enter(code, keeping=False)

    def answer(self, is_mine: bool) -> None:
        if self._waiting:
            self._enter(self._waiting, keeping=is_mine)

    def correct(self, fields: dict[str, str]) -> None:
        """Put right a number or a code that got past the check letters. The work stays."""
        store, code = self.visit.store, self._read(fields)
        old = people.signed_in(store)
        if not old or (old.number != code.number and old.letters != code.letters):
            raise InputError("That is another pupil’s slip. Sign out first.")
        people.sign_in(store, code)
        open_sealed_work(store)
        self.visit.tell(self.t("Your slip is corrected, and your answers are still here."))

    def _read(self, fields: dict[str, str]) -> PupilCode:
        code = read_pupil_code(self.class_code, fields.get("number", ""), fields.get("code", ""))
        if path := hosting.database_path():
            # A failing database stops no one. The code is checked when the answers arrive.
            with suppress(FileError):
                Database(path).check(code)
        return code

    def _enter(self, code: PupilCode, *, keeping: bool) -> None:
        store = self.visit.store
        if not keeping:
            people.put_aside(store)
        people.sign_in(store, code)
        open_sealed_work(store)
        self.visit.announce(self.t("You are signed in as number {n}.", n=code.number))

    def render(self) -> h.Node:
        t = self.t
        if self._waiting:
            return self._whose()
        about = t(
            "Type the number and the code on the slip from your teacher. You give no name: your "
            "teacher sees your answers, your tries and your Python code by your number."
        )
        return h.section(".panel.work-sign-in", {"data-id": "sign-in"})[
            h.h2[t("Sign in with your slip")],
            h.p[about],
            self._form(self.submit(self.sign_in), t("Sign in")),
        ]

    def correction(self) -> h.Element:
        t = self.t
        return h.details({"data-id": "correction"})[
            h.summary[t("Typed your slip wrongly?")],
            h.div(".stack")[
                h.p(".muted")[t("Type it again. Your answers stay.")],
                self._form(self.submit(self.correct), t("Correct my slip")),
            ],
        ]

    def _form(self, binding: Binding, label: str) -> h.Element:
        # Not a password box, which the browser would offer to keep for the next pupil.
        return form(".field-row.work-slip", binding, ENTER_MOVES_ON)[
            number_field(self.t("Your pupil number"), name="number", spellcheck="false"),
            text_field(self.t("Code on your slip"), CAPITALS, name="code", autocorrect="off"),
            send_button(label),
        ]

    def _whose(self) -> h.Element:
        t = self.t
        about = t(
            "Someone has answered or played in this browser without a slip. If it was you, it "
            "becomes part of your work. If not, it is put aside, under Backup."
        )
        return h.section(".panel.work-sign-in", {"data-id": "whose"})[
            h.h2({"data-focus": True}, tabindex="-1")[t("Is the earlier work here yours?")],
            h.p[about],
            h.div(".row")[
                button(t("Yes, it is mine"), self.tap(self.answer, True)),
                button(t("No, it is someone else’s"), self.tap(self.answer, False)),
            ],
        ]
