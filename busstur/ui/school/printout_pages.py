"""The lesson plans, for printing."""

import htpy as h

from busstur.ui.kit.controls import choice, print_button
from busstur.ui.school.class_page import TeacherPage
from busstur.ui.school.plan import PLANS, plan


class Plan(TeacherPage):
    def content(self) -> h.Node:
        t = self.t
        minutes = max(PLANS) if self.visit.query.get("minutes") == str(max(PLANS)) else min(PLANS)
        return [
            h.div(".school-tools.no-print")[
                choice(
                    t("Length of the lesson"),
                    {each: t("{n} minutes", n=each) for each in PLANS},
                    minutes,
                    lambda each: self.setting(self.remember, "minutes", each),
                ),
                self.rules_in_use(),
                print_button(t("Print")),
            ],
            h.div(".school-papers")[
                plan(t, minutes, self.rules, with_origin="class" not in self.visit.query)
            ],
        ]
