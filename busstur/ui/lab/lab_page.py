"""The odds lab: one study at a time, with its settings in the address."""

from pkgutil import resolve_name
from typing import NamedTuple

import htpy as h

from busstur.base.i18n import mark
from busstur.ui.kit.page import Page
from busstur.ui.kit.pickers import in_address
from busstur.ui.kit.positions import ANALYSIS
from busstur.ui.kit.tabs import tabs
from busstur.ui.kit.visit import Visit
from busstur.ui.lab.study import Study


class ListedStudy(NamedTuple):
    """A study in the menu. It is imported when first shown, as all but the first need NumPy."""

    name: str
    source: str

    def load(self) -> type[Study]:
        study: type[Study] = resolve_name(f"busstur.ui.lab.{self.source}")
        return study


STUDIES = {
    "strategy": ListedStudy(mark("Best play"), "strategy_page:StrategyStudy"),
    "seats": ListedStudy(mark("Seats"), "penalties_page:SeatStudy"),
    "rides": ListedStudy(mark("Ride length"), "rides_page:Lengths"),
    "simulation": ListedStudy(mark("Simulate rides"), "rides_page:Simulation"),
    "pyramid": ListedStudy(mark("Lay or hold"), "pyramids_page:Laying"),
    "bluff": ListedStudy(mark("Bluffing"), "pyramids_page:Bluff"),
    "skill": ListedStudy(mark("Skill or luck"), "penalties_page:SkillStudy"),
}


class Lab(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.studies: dict[str, Study] = {}

    def render(self) -> h.Node:
        t, shown = self.t, in_address(self, "study", STUDIES, "strategy")
        if shown not in self.studies:
            self.studies[shown] = STUDIES[shown].load()(self.visit)
        names = {name: t(study.name) for name, study in STUDIES.items()}
        label = t("What to explore")
        analysis = h.a(".toggle", self.link(ANALYSIS))[t("Analyse a position")]
        return h.div(".stack.lab")[
            tabs(
                label,
                names,
                shown,
                lambda name: self.setting(self.remember, "study", name),
                analysis,
            ),
            h.div(".split", {"data-id": shown})[self.studies[shown].render()],
        ]
