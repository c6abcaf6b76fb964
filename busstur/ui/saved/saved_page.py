"""The page for what this browser keeps: the backup, and what earlier people have left."""

from datetime import timedelta
from functools import partial
from time import time

import htpy as h
from babel.dates import format_timedelta

from busstur.base.i18n import Translator
from busstur.ui.kit import people
from busstur.ui.kit.controls import button, file_button, panel
from busstur.ui.kit.history import History
from busstur.ui.kit.page import Page
from busstur.ui.kit.saving_prompts import backup_button, next_person_button
from busstur.ui.kit.uploads import LARGEST_FILE
from busstur.ui.kit.visit import Visit
from busstur.ui.saved.backup import WorkCount, restore_backup, work_in
from busstur.ui.school.teachers_classes import TeachersClasses


class SavedPage(Page):
    def restore(self, content: bytes) -> None:
        t, (new, differing) = self.t, restore_backup(self.visit, content)
        said = t("The backup is restored. It had nothing new.")
        if any(new):
            said = t("The backup is restored. New here: {things}.", things=_kinds_of_work(t, new))
        if differing:
            said += " " + t.plural(
                "{n} answer or count was different here, and stays as it is.",
                "{n} answers or counts were different here, and stay as they are.",
                differing,
            )
        self.visit.tell(said)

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
            self._backup(),
            panel(
                t("Sharing this device"),
                h.p[about],
                h.div(".row")[next_person_button(self)],
                [self._aside(*each) for each in people.asides(self.visit.store).items()],
                [self._sealed(*each) for each in people.sealed_asides(self.visit.store).items()],
            ),
        ]

    def _backup(self) -> h.Node:
        t = self.t
        about = t(
            "Your progress, games and lesson answers are kept in this browser only, and a browser"
            " can clear them. One file holds them all, and carries them to another device."
        )
        private = t("It also opens your classes, so keep it away from pupils.")
        sealed = t("Your school work in it opens only when you sign in with your slip.")
        others = t("Work that has been put aside is not in it.")
        upload = {**self.upload(self.restore), "data-most": str(LARGEST_FILE)}
        restore = file_button(t("Restore a backup"), upload)
        return panel(
            t("Backup"),
            h.p[about, " ", private if self.visit.kept(TeachersClasses).codes else None],
            h.p[sealed] if people.signed_in(self.visit.store) else None,
            h.p[others] if self.visit.store.under(people.ALL_ASIDE) else None,
            h.div(".row")[backup_button(self), restore],
        )

    def _aside(self, name: str, aside: people.Aside) -> h.Element:
        t, theirs = self.t, Visit()
        theirs.store.mirror(aside.items)
        held = _kinds_of_work(t, work_in(aside.items, hands=History(theirs).progress.answered))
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


def _kinds_of_work(t: Translator, work: WorkCount) -> str:
    named = (
        t.plural("{n} practice hand", "{n} practice hands", work.hands),
        t.plural("{n} game", "{n} games", work.games),
        t.plural("{n} lesson answer", "{n} lesson answers", work.lesson_answers),
        t.plural("{n} class experiment", "{n} class experiments", work.experiments),
        t("a game with a real deck"),
        t.plural("{n} person’s put-aside work", "{n} people’s put-aside work", work.asides),
        t.plural("{n} class", "{n} classes", work.classes),
        t.plural("{n} answer in set work", "{n} answers in set work", work.set_answers),
        t("work that opens when its pupil signs in"),
        t.plural("{n} adapted lesson", "{n} adapted lessons", work.adaptations),
        t.plural("{n} quiz answer", "{n} quiz answers", work.quiz_answers),
    )
    return t.all_of(text for count, text in zip(work, named, strict=True) if count)
