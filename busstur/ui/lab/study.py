"""What the lab's studies share: settings that live in the address, and work done in steps."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

import htpy as h

from busstur.rules import Rules
from busstur.ui.kit.charts import Figure, chart
from busstur.ui.kit.controls import button, panel, slider
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import progress_bar
from busstur.ui.kit.pickers import in_address
from busstur.ui.kit.rule_names import rule_sets
from busstur.ui.kit.rule_sets import choice_of_rules
from busstur.ui.kit.steps import RunningWork, Steps
from busstur.ui.kit.visit import Visit

_Result = TypeVar("_Result")


class Study(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._work: RunningWork[Any] | None = None
        self._said: dict[str, str] = {}
        # False while a result that is still changing is drawn.
        self._is_settled = True

    def pick_players(self, sizes: range, default: int) -> tuple[int, h.Node]:
        players = in_address(self, "players", sizes, min(default, sizes[-1]))
        label = self.t("Players at the table: {n}", n=players)
        return players, slider(label, sizes, players, self.change(self.remember, "players"))

    def pick_rules(self) -> tuple[Rules, h.Node]:
        """The rules and their picker. Only whole games with questions have seats to compare."""
        own = self.visit.rules
        offered = rule_sets(self.t, own if own.game == "full" and own.questions.asked else None)
        default = next((key for key, (_, rules) in offered.items() if rules == own), own.preset)
        names = {key: name for key, (name, _) in offered.items()}
        key = in_address(self, "set", names, default)
        control = choice_of_rules(
            self.t, names, key, lambda to: self.setting(self.remember, "set", to)
        )
        return offered[key][1], control

    def seed(self) -> int:
        return self.number_in_query("seed", range(10**9), 1)

    def worked_out(
        self,
        settings: Hashable,
        start: Callable[[], Steps[_Result]],
        draw: Callable[[_Result], h.Node],
    ) -> h.Node:
        """The result so far, and a progress bar. New settings start the work afresh."""
        if self._work is None or self._work.settings != settings:
            self._work = RunningWork(settings, start(), self._work.result if self._work else None)
        work = self._work
        self._is_settled = work.done == 1
        drawn = draw(work.result) if work.result else None
        self._is_settled = True
        return [drawn, self._progress(work)]

    def _progress(self, work: RunningWork[Any]) -> h.Node:
        """While there is work left: a bar, a way to stop, and the timer that drives it."""
        t = self.t
        if work.done == 1:
            return h.div(".lab-progress")
        label = t("Carry on") if work.stopped else t("Stop")
        return h.div(".lab-progress")[
            progress_bar(t, work),
            button(label, self.setting(self._stop, not work.stopped)),
            None if work.stopped else self.timer(0, self._advance),
        ]

    def say_once(self, topic: str, text: str) -> None:
        """Tell a screen reader of a result, once it has settled."""
        if self._is_settled and self._said.get(topic) != text:
            self._said[topic] = text
            self.visit.announce(text)

    def finding(self, text: str, tag: h.Node = None) -> h.Node:
        """The study's result in a sentence."""
        self.say_once("finding", text)
        return h.p(".lab-finding", {"data-focus": True}, tabindex="-1")[text, " ", tag]

    def charted(
        self, finding: str, drawing: Figure, rows: Sequence[Sequence[str]], tag: h.Node = None
    ) -> h.Node:
        return [self.finding(finding, tag), chart(self.t, drawing, finding, rows)]

    def layout(
        self, title: str, result: h.Node, controls: h.Node, *notes: str, more: h.Node = None
    ) -> h.Node:
        return [
            h.div(".lab-result")[panel(title, result)],
            h.div(".stack")[
                h.div(".panel")[controls],
                more,
                panel(self.t("How to read it"), [h.p[note] for note in notes]),
            ],
        ]

    def _advance(self) -> None:
        if self._work and not self._work.stopped:
            self._work.advance()

    def _stop(self, stopped: bool) -> None:
        if self._work:
            self._work.stopped = stopped
            if not self._work.done:
                self._work.result = None
