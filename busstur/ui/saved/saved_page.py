"""The page for what this browser keeps: the backup, and what earlier people have left."""

from datetime import timedelta
from functools import partial
from time import time

import htpy as h
from babel.dates import format_timedelta

from busstur.ui.kit import people
from busstur.ui.kit.controls import button, panel
from busstur.ui.kit.history import History
from busstur.ui.kit.saving_prompts import next_person_button
from busstur.ui.kit.visit import Visit
from busstur.ui.saved.backup import work_in
from busstur.ui.saved.backup_panel import BackupPanel, kinds_of_work


class SavedPage(BackupPanel):
    def take_back(self, name: str) -> None:
        people.take_back(self.visit.store, name)
        self.visit.tell(self.t("It is back. Anything that was here has been put aside."))

    def delete(self, key: str) -> None:
        store = self.visit.store
        parts = store.under(key)
        store.update(dict.fromkeys(parts))
        self.visit.tell(self.t("It has been deleted."), undo=partial(store.update, parts))

    def render(self) -> h.Node:
        t = self.t
        about = t(
            "The next person starts afresh, and what was here is put aside until someone takes it"
            " back or deletes it. The language, the rules and a teacher’s classes stay."
        )
        return h.div(".split")[
            super().render(),
            panel(
                t("Sharing this device"),
                h.p[about],
                h.div(".row")[next_person_button(self)],
                [self._aside(*each) for each in people.asides(self.visit.store).items()],
                [self._sealed(*each) for each in people.sealed_asides(self.visit.store).items()],
            ),
        ]

    def _aside(self, name: str, aside: people.Aside) -> h.Element:
        t, theirs = self.t, Visit()
        theirs.store.mirror(aside.items)
        held = kinds_of_work(t, work_in(aside.items, hands=History(theirs).progress.answered))
        back = button(t("Take it back"), self.tap(self.take_back, name))
        return self._row(people.ASIDE_PREFIX + name, aside.since, held or t("Only settings"), back)

    def _sealed(self, name: str, aside: people.SealedAside) -> h.Element:
        whose = self.t(
            "It comes back when number {n} in class {code} signs in.",
            n=aside.number,
            code=aside.class_code,
        )
        return self._row(people.SEALED_PREFIX + name, aside.since, whose)

    def _row(self, key: str, since: int, about: str, back: h.Node = None) -> h.Element:
        t, age = self.t, timedelta(seconds=min(since - time(), -1))
        when = format_timedelta(age, add_direction=True, locale=t.language)
        return h.div(".game-kept", {"data-id": key})[
            h.p[h.strong[t("Put aside {when}", when=when)], h.span(".muted")[about]],
            back,
            button(t("Delete it"), self.tap(self.delete, key), "quiet"),
        ]
