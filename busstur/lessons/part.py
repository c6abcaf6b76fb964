"""What the lessons' widgets share."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

import htpy as h

from busstur.base.i18n import Translator
from busstur.rules import RowBus, house_rules
from busstur.rules.strategies import Strategy
from busstur.ui.kit.charts import GREY, Figure, chart, figure
from busstur.ui.kit.controls import button, slider
from busstur.ui.kit.page import Page
from busstur.ui.kit.traces import scatter
from busstur.ui.kit.visit import Visit

_Value = TypeVar("_Value")

# The prose is written for these rules, whichever the visitor plays by in the app.
RULES = house_rules("norwegian", ties="single")
BUS = RowBus()


class Part(Page):
    """One widget of a lesson, with controls that set its attributes."""

    def slider(self, label: str, name: str, values: range, shown: str = "") -> h.Element:
        value = getattr(self, name)
        shown = shown or self.t.number(value)
        binding = {**self.change(self._slide, name, values), "aria-valuetext": shown}
        return slider(f"{label}: {shown}", values, value, binding)

    def options(self, label: str, name: str, options: Mapping[_Value, str]) -> h.Element:
        return self.picker(label, options, getattr(self, name), self.set, name)

    def set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.visit.announce(self.summary())

    def summary(self) -> str:
        """What the widget shows now, in a sentence."""
        return ""

    def chart(
        self, traces: Sequence[Figure], rows: Sequence[Sequence[h.Node]] = (), **layout: object
    ) -> h.Element:
        """A chart that the summary describes. `rows` fill its data table."""
        return chart(self.t, figure(self.t, traces, **layout), self.summary(), rows)

    def summed_up(self, *content: h.Node, classes: str = "") -> h.Element:
        """A panel that ends with the summary in bold."""
        return h.div(f".panel{classes}")[content, h.p[h.strong[self.summary()]]]

    def _slide(self, name: str, values: range, typed: str) -> None:
        if typed in map(str, values):
            self.set(name, int(typed))


class Simulated(Part):
    """A simulation of a size that the pupil picks. Picking it again gives new cards."""

    size: int

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.simulate(visit.rng.getrandbits(32))

    @abstractmethod
    def simulate(self, seed: int) -> None: ...

    def run(self, size: int) -> None:
        self.size = size
        self.simulate(self.visit.rng.getrandbits(32))
        self.visit.announce(self.summary())

    def sizes(self, label: str, *sizes: int) -> h.Element:
        names = {size: self.t.number(size) for size in sizes}
        return h.div(".lesson-choices")[
            self.picker(label, names, self.size, self.run),
            button(self.t("Run it again"), self.setting(self.run, self.size), "primary"),
        ]


def clear_chance(length: int, strategy: Strategy = "counting") -> Fraction:
    """The chance of getting a whole row right at the first attempt."""
    from busstur.odds.bus import first_try

    return first_try(length, strategy)


def exact_line(t: Translator, end: int, chance: float) -> Figure:
    """A dashed line across a chart of percentages, from 0 to `end`."""
    dashed = {"color": GREY, "dash": "dash"}
    return scatter([0, end], [100 * chance] * 2, name=t("Exact value"), line=dashed)


def equation(*parts: h.Node) -> h.Element:
    return h.p(".lesson-equation")[[[h.span[part], " "] for part in parts]]


def over(top: object, bottom: object) -> h.Element:
    """A fraction as it is written at school."""
    return h.span(".lesson-over")[h.span[str(top)], h.span(".unseen")["/"], h.span[str(bottom)]]
