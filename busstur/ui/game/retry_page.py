"""A game's mistakes again, each on the table as it stood, the costliest first."""

import htpy as h

from busstur.coach.review import Decision
from busstur.engine import Move, View
from busstur.ui.game import coaching, prompts
from busstur.ui.game.judging_page import ReviewPage
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.portion import Portion
from busstur.ui.game.scene import Scene
from busstur.ui.game.seats import seats
from busstur.ui.game.stage import stage
from busstur.ui.kit.controls import button
from busstur.ui.kit.felt import Tone, remark
from busstur.ui.kit.panels import dead_end, link_button
from busstur.ui.kit.visit import Visit


class Retry(ReviewPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.answer: Move | None = None
        self.portion = Portion()

    @property
    def place(self) -> int:
        numbers = [str(each.number) for each in self.to_retry]
        wanted = self.visit.query.get("move", "")
        return numbers.index(wanted) if wanted in numbers else 0

    def answer_with(self, move: Move) -> None:
        self.answer = move
        self.visit.announce(" ".join(self._verdict(self.to_retry[self.place], move)))

    def next_mistake(self) -> None:
        self.visit.query["move"], self.answer = str(self.to_retry[self.place + 1].number), None
        self.portion.chosen = None

    def draw(self, live: LiveGame) -> h.Node:
        return self.judged_or_progress(live) if self.finished_rounds else self.unfinished()

    def draw_judged(self, live: LiveGame) -> h.Node:
        t, cast, mistakes = self.t, self.cast, self.to_retry
        back = link_button(t("Back to the review"), self.link_on("game-review"))
        if not mistakes:
            return dead_end(t("There is no mistake to retry."), back)
        decision = mistakes[self.place]
        view = self._view(decision)
        if self.answer and self.answer not in decision.advice.costs:
            self.answer = None
        scene, answer = Scene("turn", view), self.answer
        below = [
            h.div(".game-below")[self._after(decision, answer) if answer else self._moves(view)],
            h.div(".game-tools")[
                h.span[t("Mistake {n} of {total}", n=self.place + 1, total=len(mistakes))], back
            ],
        ]
        return h.div(".split.game-table")[
            prompts.felt(cast, scene, stage(cast, scene), below),
            h.div(".stack")[
                coaching.grounds(cast, decision.turn, decision.advice, answer) if answer else None,
                seats(cast, view),
            ],
        ]

    def _view(self, decision: Decision) -> View:
        return self.game.at(decision.number).view(decision.seat)

    def _moves(self, view: View) -> h.Node:
        return prompts.choices(
            self, self.cast, view, lambda move: self.tap(self.answer_with, move), self.portion
        )

    def _after(self, decision: Decision, answer: Move) -> h.Node:
        t, last = self.t, self.place + 1 == len(self.to_retry)
        label = t("Done retrying") if last else t("Next mistake")
        onward = self.link_on("game-review") if last else self.tap(self.next_mistake)
        verdict = self._verdict(decision, answer)
        tone: Tone = "bad" if decision.advice.is_mistake(answer) else "good"
        return [
            remark(tone, *verdict, ".game-news", "remark"),
            h.div(".game-onward")[
                button(label, {"data-do": onward["data-do"]}, "primary", key="N", focus=True)
            ],
        ]

    def _verdict(self, decision: Decision, move: Move) -> tuple[str, str]:
        t, advice = self.t, decision.advice
        why = " ".join(coaching.explained(self.cast, self._view(decision), advice, move))
        return t("That is a mistake.") if advice.is_mistake(move) else t("That is sound play."), why
