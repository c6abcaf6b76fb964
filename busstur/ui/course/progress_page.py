"""What the player has learnt, and what to practise next."""

import htpy as h

from busstur.training import drills
from busstur.training.course import FINAL, STEPS, is_done
from busstur.training.progress import MASTERY_ANSWERS, Progress
from busstur.training.schedule import days_to_review
from busstur.ui.course import graphs
from busstur.ui.course.count_panel import counting_panel
from busstur.ui.course.rating_panel import rating_panel
from busstur.ui.course.welcome import welcome
from busstur.ui.kit.confirmation import Confirmation
from busstur.ui.kit.controls import data_table, panel
from busstur.ui.kit.drill_names import mistake_name, title
from busstur.ui.kit.history import History
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button, out_of, stats
from busstur.ui.kit.saving_prompts import backup_button
from busstur.ui.kit.visit import Visit


class ProgressPage(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.history = visit.kept(History)
        self.confirmation = Confirmation(self)

    def erase(self) -> None:
        self.visit.tell(self.t("Your progress has been erased."), undo=self.history.erase())

    def render(self) -> h.Node:
        t, progress, keeping = self.t, self.history.progress, self._keeping()
        has_rows = progress.rows("rated") or progress.rows("counted")
        if not (progress.answered or progress.open_mistakes or has_rows):
            empty = h.section(".panel.training-hero")[
                h.h2[t("Nothing to show yet")],
                h.p[t("Play a few hands, and your progress appears here.")],
                link_button(title(t, "today"), self.link("today"), "primary"),
            ]
            shown = empty, rating_panel(self, progress)
            return h.div(".split")[h.div(".stack")[shown], h.div(".stack")[keeping]]
        counted = t(
            "How many of your latest answers were right, up to {n} a skill. Obvious calls do not"
            " count.",
            n=MASTERY_ANSWERS,
        )
        mastery = panel(
            t("Mastery by skill"), h.p(".muted")[counted], graphs.mastery_chart(t, progress)
        )
        counting = link_button(t("Count the cards"), self.link("count"))
        return h.div(".split")[
            h.div(".stack")[
                welcome(self, progress) if is_done(progress, FINAL) else None,
                rating_panel(self, progress, self._losses(progress)),
                counting_panel(t, progress, h.div(".row")[counting]),
                self._totals(progress),
                self._advice(progress),
                mastery,
            ],
            h.div(".stack")[self._errors(progress), graphs.calibration_panel(t, progress), keeping],
        ]

    def _keeping(self) -> h.Element:
        t = self.t
        unreadable = t("Some saved progress is damaged or from a newer version, and is left out.")
        about = t(
            "Your progress, games and lesson answers are kept in this browser only, and a browser"
            " can clear them. One file holds them all, and carries them to another device."
        )
        restore = link_button(t("Restore a backup"), self.link("saved"))
        warning, yes = (
            t("Erase all your practice hands and course results?"),
            t("Yes, erase it all"),
        )
        erasing = self.confirmation.button(
            t("Erase my progress"), warning, self.erase, yes=yes, focus=True
        )
        return h.div(".stack", {"data-id": "keeping"})[
            panel(t("Backup"), h.p[about], h.div(".row")[backup_button(self), restore]),
            h.p(".notice")[unreadable] if self.history.has_unreadable else None,
            h.div(".row", {"data-id": "erasing"})[erasing],
        ]

    def _totals(self, progress: Progress) -> h.Element:
        t, passed = self.t, sum(is_done(progress, step) for step in STEPS)
        return stats(
            (t("Answers given"), t.number(progress.answered)),
            (t("Steps passed"), out_of(t, passed, len(STEPS))),
            (t("Mistakes to retry"), t.number(len(progress.open_mistakes))),
        )

    def _advice(self, progress: Progress) -> h.Element:
        t, skill = self.t, drills.most_needed(progress)
        days = days_to_review(progress, skill)
        if not all(progress.recent(skill)):
            why = t("This is where your latest mistakes are.")
        elif days == 0:
            why = t("It is due for review.")
        else:
            why = t("You have practised this least.")
        return panel(
            t("Practise next: {name}", name=title(t, skill)),
            h.p[why],
            h.div(".row")[
                link_button(t("Practise it now"), self.link("drill", drill=skill), "primary"),
                link_button(title(t, "today"), self.link("today")),
            ],
        )

    def _losses(self, progress: Progress) -> h.Node:
        t, drawing = self.t, graphs.loss_chart(self.t, progress)
        note = t("Zero is perfect. Selected hands are harder, so they have a line of their own.")
        heading = t("Expected penalties lost per close call")
        folded = h.details({"data-id": "losses"})[h.summary[heading], h.p(".muted")[note], drawing]
        return folded if drawing else None

    def _errors(self, progress: Progress) -> h.Element:
        t = self.t
        rows = [[mistake_name(t, mistake), t.number(n)] for mistake, n in progress.errors]
        heading = t("Where you go wrong")
        return panel(
            heading,
            h.p(".muted")[
                t("The best calls from a full deck. A badge stays until you call that hand right.")
            ],
            graphs.errors_chart(t, progress, self.visit.rules),
            data_table([[t("Likely mistake"), t("Times made")], *rows], heading) if rows else None,
        )
