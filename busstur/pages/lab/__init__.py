"""The odds lab: one study at a time, with its settings in the address."""

import htpy as h

from busstur.pages.lab.penalties import Seats, Skill
from busstur.pages.lab.pyramids import Bluff, Laying
from busstur.pages.lab.rides import Lengths, Simulation
from busstur.pages.lab.strategy import StrategyStudy
from busstur.pages.lab.study import Study
from busstur.pages.page import Page
from busstur.pages.visit import Visit
from busstur.present.tabs import tabs

STUDIES: dict[str, type[Study]] = {
    "strategy": StrategyStudy,
    "seats": Seats,
    "rides": Lengths,
    "simulation": Simulation,
    "pyramid": Laying,
    "bluff": Bluff,
    "skill": Skill,
}


class Lab(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.studies = {name: study(visit) for name, study in STUDIES.items()}

    def show(self, name: str) -> None:
        self.visit.query["study"] = name

    def render(self) -> h.Node:
        t, asked = self.t, self.visit.query.get("study", "")
        shown = asked if asked in STUDIES else next(iter(STUDIES))
        names = {name: t(study.name) for name, study in STUDIES.items()}
        return h.div(".stack.lab")[
            tabs(t("What to explore"), names, shown, lambda name: self.setting(self.show, name)),
            h.div(".split", {"data-id": shown})[self.studies[shown].render()],
        ]
