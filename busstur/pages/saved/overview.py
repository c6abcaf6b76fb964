"""The page for what this browser keeps: the backup, and what earlier people have left."""

from datetime import timedelta
from functools import partial
from time import time

import htpy as h
from babel.dates import format_timedelta

from busstur.i18n import Translator
from busstur.pages.classroom.desk import Desk
from busstur.pages.history import History
from busstur.pages.page import Page
from busstur.pages.saved import people
from busstur.pages.saved.backup import Work, restore_backup, work_in
from busstur.pages.saved.prompts import backup_button, next_person_button
from busstur.pages.visit import Visit
from busstur.present.controls import button, file_button, panel


class Backup(Page):
    """A panel, also on the progress page."""

    def restore(self, content: bytes) -> None:
        t, (new, differing) = self.t, restore_backup(self.visit, content)
        said = t("The backup is restored. It had nothing new.")
        if any(new):
            said = t("The backup is restored. New here: {things}.", things=_things(t, new))
        if differing:
            said += " " + t.plural(
                "{n} answer or count was different here, and stays as it is.",
                "{n} answers or counts were different here, and stay as they are.",
                differing,
            )
        self.visit.tell(said)

    def render(self) -> h.Node:
        t = self.t
        about = t(
            "Your progress, games and lesson answers are kept in this browser only, and a browser"
            " can clear them. One file holds them all, and carries them to another device."
        )
        private = t("It also opens your classes, so keep it away from pupils.")
        restore = file_button(t("Restore a backup"), self.upload(self.restore), ".json")
        return panel(
            t("Backup"),
            h.p[about, " ", private if self.visit.kept(Desk).codes else None],
            h.div(".row")[backup_button(self), restore],
        )


class Saved(Backup):
    def take_back(self, name: str) -> None:
        people.take_back(self.visit.store, name)
        self.visit.tell(self.t("It is back. Anything that was here has been put aside."))

    def delete(self, name: str) -> None:
        store, key = self.visit.store, people.ASIDE_PREFIX + name
        undo = partial(store.set, key, store.get(key))
        store.set(key, None)
        self.visit.tell(self.t("It has been deleted."), undo=undo)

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
            ),
        ]

    def _aside(self, name: str, aside: people.Aside) -> h.Element:
        t, theirs = self.t, Visit()
        theirs.store.mirror(aside.items)
        held = _things(t, work_in(aside.items, hands=History(theirs).progress.answered))
        age = timedelta(seconds=min(aside.since - time(), -1))
        when = format_timedelta(age, add_direction=True, locale=t.language)
        return h.div(".game-kept", {"data-id": name})[
            h.p[
                h.strong[t("Put aside {when}", when=when)],
                h.span(".muted")[held or t("Only settings")],
            ],
            button(t("Take it back"), self.tap(self.take_back, name)),
            button(t("Delete it"), self.tap(self.delete, name), "quiet"),
        ]


def _things(t: Translator, work: Work) -> str:
    named = (
        t.plural("{n} practice hand", "{n} practice hands", work.hands),
        t.plural("{n} game", "{n} games", work.games),
        t.plural("{n} lesson answer", "{n} lesson answers", work.lesson_answers),
        t.plural("{n} class experiment", "{n} class experiments", work.experiments),
        t("a game with a real deck"),
        t.plural("{n} person’s put-aside work", "{n} people’s put-aside work", work.asides),
        t.plural("{n} class", "{n} classes", work.classes),
    )
    return t.all_of(text for count, text in zip(work, named, strict=True) if count)
