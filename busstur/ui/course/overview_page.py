"""The course's front page: the way on in the course, and today's practice."""

import htpy as h

from busstur.training.course import next_stage
from busstur.ui.course.days import today_panel
from busstur.ui.course.names import terms_lines
from busstur.ui.course.route import stage_list
from busstur.ui.course.welcome import welcome
from busstur.ui.kit.history import History
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import folded_panel, link_button
from busstur.ui.kit.registry import PAGES
from busstur.ui.kit.rule_sets import rule_set_choice

_OTHER_PAGES = "payoff", "count", "speed", "progress", "cheat-card"


class Course(Page):
    def render(self) -> h.Node:
        t, progress = self.t, self.visit.kept(History).progress
        stages = stage_list(t, progress, lambda stage: self.link("stage", stage=stage))
        others = [link_button(t(PAGES[name].title), self.link(name)) for name in _OTHER_PAGES]
        course = h.div(".stack")[
            welcome(self, progress, leads_to_practice=False),
            folded_panel(t("All steps and tests"), "stages", stages),
        ]
        practice = h.div(".stack")[today_panel(self, progress), h.div(".row")[others]]
        return h.div(".stack")[
            h.div(".split")[[course, practice] if next_stage(progress) else [practice, course]],
            h.div(".panel")[rule_set_choice(self), terms_lines(t, self.visit.rules)],
        ]
