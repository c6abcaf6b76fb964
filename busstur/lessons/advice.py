"""What people say about the game: judge a claim, test it, and then read the verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import htpy as h

from busstur.i18n import mark
from busstur.lessons.experiment import Experiment
from busstur.lessons.part import Part
from busstur.pages.page import Page
from busstur.pages.visit import Visit
from busstur.present.classroom.lesson_rules import lesson_rules_note
from busstur.present.controls import button
from busstur.present.table import verdict_box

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


class Advice(Part):
    def __init__(self, visit: Visit, prefix: str, claims: Sequence[Claim]) -> None:
        super().__init__(visit)
        self.prefix, self.claims = prefix, claims
        self.place = 0
        self.tools: dict[int, Page] = {}
        self.revealed: set[int] = set()

    def belief(self, place: int) -> Verdict | None:
        stored = self.visit.store.get(f"{self.prefix}claim-{place}")
        return next((verdict for verdict in VERDICTS if verdict == stored), None)

    def believe(self, verdict: Verdict | None) -> None:
        self.visit.store.set(f"{self.prefix}claim-{self.place}", verdict)
        self.revealed.discard(self.place)

    def reveal(self) -> None:
        self.revealed.add(self.place)

    def summary(self) -> str:
        return self.claims[self.place].text

    def render(self) -> h.Node:
        t, claim, belief = self.t, self.claims[self.place], self.belief(self.place)
        below: h.Node = h.div(".row")[
            [button(t(name), self.tap(self.believe, each)) for each, name in VERDICTS.items()]
        ]
        if belief:
            said = t("Your prediction is locked: {answer}", answer=t(VERDICTS[belief]))
            below = [
                h.p(".lesson-locked", {"data-focus": True}, tabindex="-1")[said],
                h.p[claim.task],
                self._tool(claim),
                self._verdict(claim, belief),
            ]
        numbers = {place: str(place + 1) for place in range(len(self.claims))}
        return h.div(".panel.lesson-advice")[
            lesson_rules_note(t, self.visit.rules),
            h.div(".stack", {"data-id": f"claim-{self.place}"})[
                h.p(".lesson-quote", {"data-focus": True}, tabindex="-1")[claim.text], below
            ],
            self.options(t("Claim number"), "place", numbers),
        ]

    def _tool(self, claim: Claim) -> h.Node:
        if claim.tool and self.place not in self.tools:
            self.tools[self.place] = claim.tool(self.visit)
        tool = self.tools.get(self.place)
        if isinstance(tool, Experiment):
            tool.shows_exact = self.place in self.revealed
        return tool.render() if tool else None

    def _verdict(self, claim: Claim, belief: Verdict) -> h.Node:
        t, following = self.t, self.place + 1
        if self.place not in self.revealed:
            return button(t("Show the verdict"), self.tap(self.reveal), "primary")
        headline = t(
            "You predicted: {yours}. The answer: {answer}.",
            yours=t(VERDICTS[belief]),
            answer=t(VERDICTS[claim.verdict]),
        )
        return [
            h.div({"data-focus": True}, tabindex="-1")[
                verdict_box(belief == claim.verdict, headline, claim.why)
            ],
            h.div(".row")[
                button(t("Next claim"), self.tap(self.set, "place", following), "primary")
                if following < len(self.claims)
                else None,
                button(t("Remove the prediction"), self.tap(self.believe, None), "quiet"),
            ],
        ]
