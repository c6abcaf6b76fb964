"""What the lab's studies share: settings that live in the address, and work done in steps."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeVar

import htpy as h

from busstur.rules import Rules
from busstur.ui.kit.controls import button, choice, panel, slider
from busstur.ui.kit.page import Page
from busstur.ui.kit.rule_names import rule_sets
from busstur.ui.kit.rule_sets import choice_of_rules
from busstur.ui.kit.steps import RunningWork, Steps
from busstur.ui.kit.visit import Visit

_Value = TypeVar("_Value")
_Result = TypeVar("_Result")


class Study(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._work: RunningWork[Any] | None = None
        self._said: dict[str, str] = {}

    def put(self, name: str, value: object) -> None:
        self.visit.query[name] = str(value)

    def chosen(self, name: str, allowed: Iterable[_Value], default: _Value) -> _Value:
        asked = self.visit.query.get(name)
        return next((value for value in allowed if str(value) == asked), default)

    def pick(
        self, name: str, label: str, options: Mapping[_Value, str], default: _Value
    ) -> tuple[_Value, h.Node]:
        """A setting's value, and its row of buttons."""
        value = self.chosen(name, options, default)
        return value, choice(label, options, value, lambda to: self.setting(self.put, name, to))

    def pick_players(self, sizes: range, default: int) -> tuple[int, h.Node]:
        players = self.chosen("players", sizes, min(default, sizes[-1]))
        label = self.t("Players at the table: {n}", n=players)
        return players, slider(label, sizes, players, self.change(self.put, "players"))

    def pick_rules(self) -> tuple[Rules, h.Node]:
        """A whole game with questions, as only that has seats and skill to compare."""
        own = self.visit.rules
        offered = rule_sets(self.t, own if own.game == "full" and own.questions.asked else None)
        default = next((key for key, (_, rules) in offered.items() if rules == own), own.preset)
        names = {key: name for key, (name, _) in offered.items()}
        key = self.chosen("set", names, default)
        control = choice_of_rules(self.t, names, key, lambda to: self.setting(self.put, "set", to))
        return offered[key][1], control

    def seed(self) -> int:
        asked = self.visit.query.get("seed", "")
        return int(asked) if asked.isdecimal() and len(asked) < 10 else 1

    def work(self, settings: Hashable, start: Callable[[], Steps[_Result]]) -> RunningWork[_Result]:
        """The work for these settings. It starts afresh when they change."""
        if self._work is None or self._work.settings != settings:
            self._work = RunningWork(settings, start(), self._work.result if self._work else None)
        return self._work

    def progress(self, work: RunningWork[Any]) -> h.Node:
        """While there is work left: a bar, a way to stop, and the timer that drives it."""
        t = self.t
        if work.done == 1:
            return h.div(".lab-progress")
        label = t("Carry on") if work.stopped else t("Stop")
        return h.div(".lab-progress")[
            h.progress({"aria-label": t("Work done")}, value=f"{work.done:.2f}"),
            button(label, self.setting(self._stop, not work.stopped)),
            None if work.stopped else self.timer(0, self._advance),
        ]

    def say_once(self, topic: str, text: str) -> None:
        if self._said.get(topic) != text:
            self._said[topic] = text
            self.visit.announce(text)

    def finding(self, text: str, tag: h.Node = None, *, settled: bool = True) -> h.Node:
        """The study's result in a sentence. A screen reader hears it once it has settled."""
        if settled:
            self.say_once("finding", text)
        return h.p(".lab-finding", {"data-focus": True}, tabindex="-1")[text, " ", tag]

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
