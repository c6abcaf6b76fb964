"""Where a teacher drops or pastes hand-ins, and reads what became of each."""

from collections.abc import Sequence

import htpy as h

from busstur.base.errors import InputError, excerpt
from busstur.school.classes import SchoolClass
from busstur.school.collecting import MAX_PASTED, FileText, Receipt, Refusal, collected, texts_in
from busstur.ui.kit.controls import file_button
from busstur.ui.kit.fields import Attributes, form, send_button, text_area
from busstur.ui.kit.page import ChosenFiles, Page
from busstur.ui.kit.visit import Visit
from busstur.ui.school.task_names import pupil_name
from busstur.ui.school.teachers_classes import TeachersClasses

_LONGEST_NAME = 250


class HandInBox(Page):
    """A part of a page. It takes hand-ins for any of the class's work."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._teacher = visit.kept(TeachersClasses)
        self._receipt: Receipt | None = None
        # The box is replaced by an empty one when its text has been taken in.
        self._pastes = 0

    def add_files(self, code: str, files: ChosenFiles) -> None:
        self._take(code, texts_in(files))

    def add_pasted(self, code: str, fields: dict[str, str]) -> None:
        text = fields.get("pasted", "")
        if not text.strip():
            raise InputError("Paste the pupils’ texts first.")
        if len(text) >= MAX_PASTED:
            raise InputError("That is too much text at once. Paste fewer at a time.")
        receipt = self._take(code, [FileText("", text)])
        self._pastes += bool(receipt.new or receipt.repeats)

    def _take(self, code: str, texts: Sequence[FileText]) -> Receipt:
        self._receipt, receipts = None, []

        def with_texts(old: SchoolClass) -> SchoolClass:
            new, receipt = collected(old, self._teacher.secret(code), texts)
            receipts.append(receipt)
            return new

        self._teacher.change(code, with_texts)
        self._receipt = receipts[0]
        self.visit.announce(self._counts(self._receipt))
        return self._receipt

    def _counts(self, receipt: Receipt) -> str:
        return self.t(
            "New: {new}. Repeats: {repeats}. Not read: {refused}.",
            new=len(receipt.new),
            repeats=len(receipt.repeats),
            refused=len(receipt.refused),
        )

    def render(self) -> h.Node:
        t, code = self.t, self._teacher.code
        label = t("Drop the pupils’ files or a .zip here, or choose them")
        drop = file_button(label, self.uploads(self.add_files, code), ".marks-drop")
        limits: Attributes = {"rows": 3, "maxlength": MAX_PASTED, "spellcheck": "false"}
        box = text_area(t("The pupils’ texts, any number"), "", limits, name="pasted")
        paste = form(".stack", self.submit(self.add_pasted, code))[
            h.div({"data-id": str(self._pastes)})[box],
            h.div[send_button(t("Read the texts"), "plain")],
        ]
        # On a server most answers come by themselves.
        if self._teacher.on_server:
            ways = h.details[h.summary[t("Hand-ins from elsewhere")], h.div(".stack")[drop, paste]]
        else:
            ways = h.div[drop, h.details[h.summary[t("Or paste their texts")], paste]]
        return h.div(".no-print", {"data-id": "hand-ins"})[ways, self._report()]

    def _report(self) -> h.Node:
        t, receipt = self.t, self._receipt
        if receipt is None:
            return None
        repeats = ", ".join(map(str, sorted(set(receipt.repeats))))
        shown = {"data-id": "receipt", "data-show": self._counts(receipt)}
        return h.div(".panel.marks-receipt", shown)[
            h.p[h.strong[self._counts(receipt)]],
            h.ul[[self._refusal(each) for each in receipt.refused]] if receipt.refused else None,
            h.p(".muted")[t("These pupils’ repeats held nothing new: {numbers}.", numbers=repeats)]
            if repeats
            else None,
        ]

    def _refusal(self, refusal: Refusal) -> h.Element:
        t, (name, pupil, cause) = self.t, refusal
        source = excerpt(name, _LONGEST_NAME) or t("Pasted text")
        whose = source if pupil is None else f"{source} ({pupil_name(t, pupil)})"
        return h.li[h.b[whose], ": ", cause.say(t)]
