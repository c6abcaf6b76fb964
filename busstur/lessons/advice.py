"""What people say about the game: judge a claim, test it, and then read the verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import htpy as h

from busstur.base.i18n import mark
from busstur.lessons.experiment import Experiment
from busstur.lessons.part import Part
from busstur.lessons.prediction import (
    lock_prediction,
    put_back_button,
    see_answer,
)
from busstur.lessons.pupil_line import pupil_line
from busstur.ui.kit.controls import button
from busstur.ui.kit.page import Page
from busstur.ui.kit.visit import Visit
from busstur.ui.school.lesson_rules import lesson_rules_note
from busstur.ui.school.prediction_view import predicted_verdict
from busstur.ui.school.work.lesson_answers import CHECKED, SavedAnswer

Verdict = Literal["true", "partly", "false"]
VERDICTS: dict[Verdict, str] = {
    "true": mark("It holds"),
    "partly": mark("It partly holds"),
    "false": mark("It does not hold"),
}


@dataclass(frozen=True)
class Claim:
    text: str
    verdict: Verdict
    why: str
    # What to do to find out, and the widget to do it with.
    task: str
    tool: Callable[[Visit], Page] | None = field(default=None, repr=False)


class FolkAdvice(Part):
    def __init__(self, visit: Visit, prefix: str, claims: Sequence[Claim]) -> None:
        super().__init__(visit)
        self.claims = claims
        self.saved = [
            SavedAnswer(visit.store, f"{prefix}claim-{place}") for place in range(len(claims))
        ]
        self.place = next((place for place in range(len(claims)) if not self.is_done(place)), 0)
        self.tools: dict[int, Page] = {}

    def belief(self, place: int) -> Verdict | None:
        return next((verdict for verdict in VERDICTS if verdict == self.saved[place].answer), None)

    def is_done(self, place: int) -> bool:
        return self.belief(place) is not None and self.saved[place].note == CHECKED

    def lock(self, place: int, belief: Verdict) -> None:
        lock_prediction(self.visit, self.saved[place], belief)

    def reveal(self, place: int) -> None:
        see_answer(self.visit, self.saved[place])

    def summary(self) -> str:
        return self.claims[self.place].text

    def render(self) -> h.Node:
        t, claim, belief = self.t, self.claims[self.place], self.belief(self.place)
        saved = self.saved[self.place]
        # Whoever predicts next gets a tool of their own.
        self.tools = {place: tool for place, tool in self.tools.items() if self.belief(place)}
        below: h.Node = h.div(".row")[
            [
                button(t(name), self.tap(self.lock, self.place, each))
                for each, name in VERDICTS.items()
            ],
            put_back_button(self, saved),
        ]
        if belief:
            said = t("Your prediction is locked: {answer}", answer=t(VERDICTS[belief]))
            below = [
                h.p(".lesson-locked", {"data-focus": True}, tabindex="-1")[said],
                h.p[claim.task],
                self._tool(claim),
                self._verdict(claim, belief),
            ]
        done = [self.is_done(place) for place in range(len(self.claims))]
        numbers = {n: f"{n + 1} ✓" if is_done else str(n + 1) for n, is_done in enumerate(done)}
        return h.div(".panel.lesson-advice")[
            lesson_rules_note(t, self.visit.rules),
            h.div(".stack", {"data-id": f"claim-{self.place}"})[
                h.p(".lesson-quote", {"data-focus": True}, tabindex="-1")[claim.text], below
            ],
            self.options(t("Claim number"), "place", numbers),
            h.strong[t("Claims checked: {count} of {total}", count=sum(done), total=len(done))],
            pupil_line(self, is_first=True),
        ]

    def _tool(self, claim: Claim) -> h.Node:
        if claim.tool and self.place not in self.tools:
            self.tools[self.place] = claim.tool(self.visit)
        tool = self.tools.get(self.place)
        if isinstance(tool, Experiment):
            tool.shows_exact = self.is_done(self.place)
        return tool.render() if tool else None

    def _verdict(self, claim: Claim, belief: Verdict) -> h.Node:
        t, saved, following = self.t, self.saved[self.place], self.place + 1
        if not self.is_done(self.place):
            return button(t("Show the verdict"), self.tap(self.reveal, self.place), "primary")
        return [
            predicted_verdict(t, t(VERDICTS[belief]), t(VERDICTS[claim.verdict]), claim.why),
            h.div(".row")[
                button(t("Next claim"), self.tap(self.set, "place", following), "primary")
                if following < len(self.claims)
                else None,
                button(t("Remove the prediction"), self.tap(saved.remove), "quiet"),
            ],
        ]
