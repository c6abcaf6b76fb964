"""The odds lab: one study at a time, with its settings in the address."""

import htpy as h

from busstur.ui.kit.page import Page
from busstur.ui.kit.tabs import tabs
from busstur.ui.kit.visit import Visit
from busstur.ui.lab.penalties_page import SeatStudy, SkillStudy
from busstur.ui.lab.pyramids_page import Bluff, Laying
from busstur.ui.lab.rides_page import Lengths, Simulation
from busstur.ui.lab.strategy_page import StrategyStudy
from busstur.ui.lab.study import Study

STUDIES: dict[str, type[Study]] = {
    "strategy": StrategyStudy,
    "seats": SeatStudy,
    "rides": Lengths,
    "simulation": Simulation,
    "pyramid": Laying,
    "bluff": Bluff,
    "skill": SkillStudy,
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
