"""Worksheets, tests and their keys, for printing."""

import htpy as h

from busstur.classroom.scores import read_count
from busstur.classroom.worksheets import worksheet
from busstur.errors import whole_number
from busstur.i18n import mark
from busstur.ui.kit.controls import choice, field, print_button
from busstur.ui.school.class_page import TeacherPage
from busstur.ui.school.worksheet import key_page, pupil_pages

# Each number's label, range and usual value.
_NUMBERS = {
    "versions": (mark("Number of versions"), range(1, 41), 2),
    "first": (mark("First version"), range(1, 100_000), 1),
}


class Worksheets(TeacherPage):
    def set_number(self, name: str, typed: str) -> None:
        label, allowed, _ = _NUMBERS[name]
        count = read_count(typed, label)
        self.remember(name, whole_number(count, allowed, self.t(label)))

    def number(self, name: str) -> int:
        return self.number_in_query(name, *_NUMBERS[name][1:])

    def content(self) -> h.Node:
        t, rules, first = self.t, self.rules, self.number("first")
        show = "keys" if self.visit.query.get("show") == "keys" else "sheets"
        draw = key_page if show == "keys" else pupil_pages
        versions = range(first, first + self.number("versions"))
        return [
            h.div(".school-tools.no-print")[
                choice(
                    t("What to print"),
                    {"sheets": t("For pupils"), "keys": t("Answer keys")},
                    show,
                    lambda each: self.setting(self.remember, "show", each),
                ),
                [self._number_field(name) for name in _NUMBERS],
                self.rules_in_use(),
                print_button(t("Print")),
            ],
            h.div(".school-papers")[[draw(t, worksheet(n, rules), rules) for n in versions]],
        ]

    def _number_field(self, name: str) -> h.Node:
        label, allowed, _ = _NUMBERS[name]
        binding = self.change(self.set_number, name)
        limits = {"min": allowed[0], "max": allowed[-1]}
        box = h.input(binding, limits, type="number", name=name, value=self.number(name))
        return field(self.t(label), box)
