"""The rules of both games and every variant."""

import htpy as h

from busstur.i18n import mark
from busstur.ui.kit.page import Page
from busstur.ui.kit.tabs import tabs
from busstur.ui.rulebook import decisions, games, questions, variants

PARTS = {
    "questions": (mark("The four questions"), questions.the_questions),
    "norwegian": (mark("Norwegian Busstur"), games.norwegian),
    "swedish": (mark("Swedish Bussen"), games.swedish),
    "variants": (mark("Variants"), variants.variants),
    "decisions": (mark("The fine print"), decisions.decisions),
}


class Rulebook(Page):
    def show(self, part: str) -> None:
        self.visit.query["part"] = part
        self.visit.announce(self.t(PARTS[part][0]))

    def render(self) -> h.Node:
        t, asked = self.t, self.visit.query.get("part", "")
        shown = asked if asked in PARTS else next(iter(PARTS))
        names = {part: t(name) for part, (name, _) in PARTS.items()}
        return h.div(".stack.rulebook")[
            tabs(t("Parts of the rules"), names, shown, lambda part: self.setting(self.show, part)),
            h.div(".stack", {"data-id": shown})[PARTS[shown][1](t)],
        ]
