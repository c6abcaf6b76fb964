"""The review: skill apart from luck, and every decision with its cost."""

import htpy as h

from busstur.coach.review import Review
from busstur.ui.game.game_page import ReviewPage
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.review import decision_item, split_chart, split_sum
from busstur.ui.kit.controls import button, choice, panel, stat
from busstur.ui.kit.visit import Visit

PAGE_SIZE = 30


class GameReview(ReviewPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.listed = PAGE_SIZE

    def show(self, parameter: str, value: str) -> None:
        self.visit.query[parameter], self.listed = value, PAGE_SIZE

    def list_more(self) -> None:
        self.listed += PAGE_SIZE

    def draw(self, live: LiveGame) -> h.Node:
        if not self.finished_rounds:
            return self.unfinished()
        t, judged = self.t, self.review
        return h.div(".stack.game-review")[
            h.div(".game-review-top")[
                self._pickers(),
                h.div(".row")[
                    self.link_to("game-replay", t("Watch the replay")),
                    self.link_to("game-table", t("Back to the table")),
                ],
            ],
            h.div(".split")[
                self._split(judged), h.div(".stack")[self._skill(judged), self._decisions(judged)]
            ],
        ]

    def _pickers(self) -> h.Node:
        t, cast = self.t, self.cast
        names = {seat: cast.name(seat) for seat in range(len(cast.players))}
        rounds = {"all": t("All rounds"), "last": t("Round {n}", n=self.finished_rounds[-1])}
        return [
            choice(
                t("Player"),
                names,
                self.seat,
                lambda seat: self.setting(self.show, "seat", str(seat)),
            )
            if len(names) > 1
            else None,
            choice(
                t("Look back at"),
                rounds,
                self.rounds,
                lambda which: self.setting(self.show, "rounds", which),
            )
            if len(self.finished_rounds) > 1
            else None,
        ]

    def _skill(self, judged: Review) -> h.Element:
        t, skill, mistakes = self.t, judged.skill(self.seat), self.to_retry
        right = t("{count} of {total}", count=skill.right, total=skill.decisions)
        return h.section(".panel")[
            h.h2[t("How well was it played?")],
            h.dl(".stats")[
                stat(t("Right without help"), right),
                stat(t("Mistakes"), t.number(len(judged.mistakes(self.seat)))),
                stat(t("With help"), t.number(skill.helped)),
            ],
            h.a(".button.primary", self.link_on("game-retry", mistakes[0]))[
                t.plural("Retry {n} mistake", "Retry {n} mistakes", len(mistakes))
            ]
            if mistakes
            else None,
        ]

    def _split(self, judged: Review) -> h.Node:
        t = self.t
        if self.game.rules.game == "ride":
            return None
        claims = any(each.turn.kind == "claim" for each in judged.decisions)
        about = (
            t(
                "Own penalties from the four questions and from caught bluffs, computed exactly. "
                "A bluff is expected to be called as often as best play calls it."
            )
            if claims
            else t("Own penalties on the four questions, computed exactly.")
        )
        return panel(
            t("Mistakes, or just luck?"),
            h.p(".muted")[self.cast.unit(about)],
            split_sum(t, judged.split(self.seat)),
            split_chart(self.cast, judged.splits),
        )

    def _decisions(self, judged: Review) -> h.Element:
        t, cast, decisions = self.t, self.cast, judged.of(self.seat)
        open_to_retry = {each.number for each in self.to_retry}
        items = [
            decision_item(
                cast,
                each,
                h.a(".button.plain", self.link_on("game-retry", each))[t("Retry")]
                if each.number in open_to_retry
                else None,
            )
            for each in decisions[: self.listed]
        ]
        about = t("A cost is how many penalties worse than the best move it is, on average.")
        return panel(
            t("Every decision"),
            h.p(".muted")[cast.unit(about) if decisions else t("There was nothing here to judge.")],
            h.ol(".game-decisions")[items],
            button(t("Show more decisions"), self.setting(self.list_more))
            if len(decisions) > self.listed
            else None,
        )
