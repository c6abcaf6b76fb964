"""Taking progress to another browser, and erasing it."""

import os
from collections.abc import Mapping

import htpy as h

from busstur.pages.history import PREFIX, History
from busstur.pages.page import Page
from busstur.pages.visit import Visit
from busstur.present.controls import button, file_button, panel

FILE_NAME = "busstur-progress.json"


def on_binder() -> bool:
    return any(name.startswith("BINDER_") for name in os.environ)


class Carry(Page):
    """A part of other pages."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.history = visit.kept(History)
        self.asking = self.erasing = False

    def save(self) -> None:
        self.visit.download(FILE_NAME, self.history.exported())

    def load(self, content: bytes) -> None:
        new = self.history.take_in(content)
        self.visit.tell(
            self.t.plural(
                "Progress loaded, with {n} new answer.",
                "Progress loaded, with {n} new answers.",
                new,
            )
        )

    def ask(self, asking: bool) -> None:
        self.asking = asking

    def erase(self) -> None:
        self.history.erase()
        self.asking, self.erasing = False, True
        # After a failed write, the browser can hold keys that this tab believes are gone.
        self.visit.store.fetch(PREFIX)
        self.visit.tell(self.t("Your progress has been erased."))

    def stored(self, items: Mapping[str, str | None]) -> None:
        if self.erasing:
            self.erasing = False
            self.history.erase()

    def render(self) -> h.Node:
        t = self.t
        unreadable = t("Some saved progress is damaged or from a newer version, and is left out.")
        return panel(
            t("Your progress is yours"),
            h.p[t("It is kept in this browser only. A file carries it over to another.")],
            h.p(".notice")[self._binder_warning()] if on_binder() else None,
            h.p(".notice")[unreadable] if self.history.has_unreadable else None,
            self._confirmation()
            if self.asking
            else self._buttons(
                button(t("Erase my progress"), self.tap(self.ask, True), "danger", focus=True)
            ),
        )

    def reminder(self) -> h.Node:
        """On Binder, where the browser's storage may not be there next time."""
        if not on_binder():
            return None
        return h.div(".panel", {"data-id": "carry"})[h.p[self._binder_warning()], self._buttons()]

    def _binder_warning(self) -> str:
        return self.t(
            "Binder’s address can change between visits, and saved progress does not follow."
            " Save it to a file before you leave, and load it next time."
        )

    def _buttons(self, *more: h.Node) -> h.Element:
        return h.div(".row", {"data-id": "carrying"})[
            button(self.t("Export progress"), self.setting(self.save)),
            file_button(
                self.t("Import progress"), self.upload(self.load), ".json,application/json"
            ),
            more,
        ]

    def _confirmation(self) -> h.Element:
        t = self.t
        return h.div(".row", {"data-id": "erasing"})[
            h.p(role="alert")[
                h.strong[t("Erase all your answers and results? It cannot be undone.")]
            ],
            button(t("No, keep it"), self.tap(self.ask, False), focus=True),
            button(t("Yes, erase it all"), self.tap(self.erase), "danger"),
        ]
