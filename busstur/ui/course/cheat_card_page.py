"""The whole course on one printed page, for the visitor's rules."""

import htpy as h

from busstur.training.course import GIVING, STEPS
from busstur.training.course_rules import course_rules
from busstur.training.giving import thumb_holds
from busstur.ui.course.count_rules import counts_section
from busstur.ui.course.names import terms_lines
from busstur.ui.course.teachings import lesson
from busstur.ui.kit.controls import print_button
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.page import Page
from busstur.ui.kit.strategy_chart import strategy_chart


class CheatCard(Page):
    def render(self) -> h.Node:
        t, rules = self.t, self.visit.rules
        sections = [self._section(step) for step in STEPS if step != GIVING or thumb_holds(rules)]
        return h.div(".stack")[
            h.article(".panel.training-cheat")[
                h.div(".training-run")[
                    h.h2[t("Cheat card")],
                    h.div(".no-print")[print_button(t("Print the card"))],
                ],
                terms_lines(t, rules),
                h.div(".columns")[
                    h.div(".stack")[sections[:-2]],
                    h.div(".stack")[strategy_chart(t, rules), sections[-2:]],
                ],
                counts_section(t, course_rules(rules)),
            ],
            h.p(".row.training-links.no-print")[h.a(self.link("course"))[t("Course")]],
        ]

    def _section(self, step: str) -> h.Element:
        rule, why, *_ = lesson(self.t, step, course_rules(self.visit.rules))
        return h.section[h.h3[title(self.t, step)], h.p[h.strong[rule], " ", " ".join(why)]]
