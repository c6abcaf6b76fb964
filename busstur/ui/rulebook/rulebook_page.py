"""The rules of every game and variant, and of the visitor's own table."""

from collections.abc import Callable

import htpy as h

from busstur.base.i18n import mark
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.pickers import in_address
from busstur.ui.kit.tabs import tabs
from busstur.ui.rulebook import buses, decisions, games, questions, tables, variants

PARTS: dict[str, tuple[str, Callable[[Page], h.Node]]] = {
    "questions": (mark("The four questions"), lambda page: questions.the_questions(page.t)),
    "norwegian": (mark("Norwegian Busstur"), lambda page: games.norwegian(page.t)),
    "swedish": (mark("Swedish Bussen"), lambda page: games.swedish(page.t)),
    "table": (mark("Your table"), tables.own_table),
    "variants": (mark("Variants"), lambda page: variants.variants(page.t)),
    "buses": (mark("Buses"), lambda page: buses.buses(page.t)),
    "elsewhere": (mark("Elsewhere"), lambda page: tables.other_presets(page.t)),
    "decisions": (mark("The fine print"), lambda page: decisions.decisions(page.t)),
}


class Rulebook(Page):
    def show(self, part: str) -> None:
        self.visit.query["part"] = part
        self.visit.announce(self.t(PARTS[part][0]))

    def _way_back(self) -> h.Element:
        link = self.link("game-table", table=self.visit.query["table"])
        return h.div(".row.no-print")[link_button(self.t("Back to the table"), link, "primary")]

    def render(self) -> h.Node:
        t, shown = self.t, in_address(self, "part", PARTS, "questions")
        names = {part: t(name) for part, (name, _) in PARTS.items()}
        return h.div(".stack.rulebook")[
            self._way_back() if "table" in self.visit.query else None,
            tabs(t("Parts of the rules"), names, shown, lambda part: self.setting(self.show, part)),
            h.div(".stack", {"data-id": shown})[PARTS[shown][1](self)],
        ]
