"""The panel that saves and restores a backup."""

import htpy as h

from busstur.base.i18n import Translator
from busstur.ui.kit.controls import file_button, panel
from busstur.ui.kit.page import Page
from busstur.ui.kit.people import ALL_ASIDE, signed_in
from busstur.ui.kit.saving_prompts import backup_button
from busstur.ui.kit.uploads import LARGEST_FILE
from busstur.ui.saved.backup import WorkCount, restore_backup
from busstur.ui.school.teachers_classes import TeachersClasses


class BackupPanel(Page):
    def restore(self, content: bytes) -> None:
        t, (new, differing) = self.t, restore_backup(self.visit, content)
        said = t("The backup is restored. It had nothing new.")
        if any(new):
            said = t("The backup is restored. New here: {things}.", things=kinds_of_work(t, new))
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
        sealed = t("Your school work in it opens only when you sign in with your slip.")
        others = t("Work that has been put aside is not in it.")
        upload = {**self.upload(self.restore), "data-most": str(LARGEST_FILE)}
        restore = file_button(t("Restore a backup"), upload)
        return panel(
            t("Backup"),
            h.p[about, " ", private if self.visit.kept(TeachersClasses).codes else None],
            h.p[sealed] if signed_in(self.visit.store) else None,
            h.p[others] if self.visit.store.under(ALL_ASIDE) else None,
            h.div(".row")[backup_button(self), restore],
        )


def kinds_of_work(t: Translator, work: WorkCount) -> str:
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
    )
    return t.all_of(text for count, text in zip(work, named, strict=True) if count)
