"""The course's front page: its stages, and the drills."""

import htpy as h

from busstur.base.i18n import mark
from busstur.training import course
from busstur.training.course import DAILY
from busstur.training.progress import Progress
from busstur.training.schedule import days_to_review
from busstur.training.skills import SKILLS
from busstur.ui.course.names import score, terms_lines
from busstur.ui.course.route import list_item, stage_list
from busstur.ui.course.welcome import welcome
from busstur.ui.kit.controls import panel
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.history import History
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.rule_sets import rule_set_choice

_DRILLS = {
    "weak": ("◎", mark("Close calls, reversals and whatever you tend to miss")),
    "rating": ("★", mark("See where you stand among the bots")),
    "retry": ("↻", mark("The very same hands, from full games too")),
    DAILY: ("☼", mark("The same for everyone, with a result to share")),
    "winners": ("#", mark("How many cards are on your side?")),
    "chance": ("%", mark("See how well your feeling matches the odds")),
    "memory": ("?", mark("The cards are shown, and then hidden")),
    "speed": ("»", mark("Against the clock, if you like")),
}


class Course(Page):
    def render(self) -> h.Node:
        t, progress = self.t, self.visit.kept(History).progress
        return h.div(".split")[
            h.div(".stack")[
                welcome(self, progress),
                stage_list(t, progress, lambda stage: self.link("stage", stage=stage)),
            ],
            h.div(".stack")[
                h.div(".panel")[rule_set_choice(self), terms_lines(t, self.visit.rules)],
                panel(
                    t("Drills"),
                    h.ul(".training-list")[[self._drill(progress, name) for name in _DRILLS]],
                ),
                h.div(".row")[
                    link_button(t("My progress"), self.link("progress")),
                    link_button(t("Cheat card"), self.link("cheat-card")),
                ],
            ],
        ]

    def _drill(self, progress: Progress, name: str) -> h.Element:
        t, (sign, text), tag = self.t, _DRILLS[name], None
        link = self.link("speed") if name == "speed" else self.link("drill", drill=name)
        if name == DAILY:
            link, run = self.link("stage", stage=DAILY), course.saved_run(progress, DAILY)
            tag = score(t, run.result) if run and run.is_over else None
        elif name == "retry" and progress.open_mistakes:
            tag = t.number(len(progress.open_mistakes))
        elif name == "weak" and any(days_to_review(progress, skill) == 0 for skill in SKILLS):
            tag = t("Review due")
        return list_item(link, sign, title(t, name), t(text), tag)
