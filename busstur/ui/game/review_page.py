"""The review: the decisions that cost most, and folded away the luck, the risks and the rest."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import htpy as h

from busstur.coach.advice import odds_of
from busstur.coach.review import Decision, Review
from busstur.engine import Ask
from busstur.odds.ladder import ladder_worth
from busstur.ui.game.comparison import assumptions
from busstur.ui.game.judging_page import ReviewPage
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.replay_stops import stops
from busstur.ui.game.review import (
    decision_item,
    points_sum,
    rest_of_total,
    skill_by_kind,
    split_chart,
    split_sum,
)
from busstur.ui.game.risk_chart import risk_panel
from busstur.ui.game.seats import prizes_in
from busstur.ui.kit.controls import Binding, button, dropdown, field, panel
from busstur.ui.kit.panels import folded_panel, link_button, out_of, stats
from busstur.ui.kit.positions import analysis_link
from busstur.ui.kit.visit import Visit

PAGE_SIZE, COSTLIEST = 30, 3


class GameReview(ReviewPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.listed = PAGE_SIZE

    def show(self, parameter: str, value: object) -> None:
        self.visit.query[parameter], self.listed = str(value), PAGE_SIZE

    def list_more(self) -> None:
        self.listed += PAGE_SIZE

    @property
    def charted_round(self) -> int | None:
        rules = self.game.rules
        picks_a_driver = rules.game == "full" and len(self.game.players) > rules.bus.drivers
        return self.rounds[-1] if picks_a_driver else None

    def draw(self, live: LiveGame) -> h.Node:
        if not self.finished_rounds:
            return self.unfinished()
        t = self.t
        return h.div(".stack.game-review")[
            h.div(".game-review-top", {"data-id": "pickers"})[self._pickers()],
            self.judged_or_progress(live),
            h.div(".row", {"data-id": "onward"})[
                link_button(t("Watch the replay"), self._replay(self.rounds[0])),
                self.link_to("game-table", t("Back to the table")),
            ],
        ]

    def draw_judged(self, live: LiveGame) -> h.Node:
        judged = self.review
        folded = self._skill(judged), self._split(judged), self._risks(live)
        return h.div(".split")[
            self._costliest(judged), h.div(".stack")[folded, self._decisions(judged)]
        ]

    def _costliest(self, judged: Review) -> h.Element:
        t, mistakes, to_retry = self.t, judged.mistakes(self.seat), self.to_retry
        if not mistakes:
            has_chosen = any(each.is_judged for each in judged.of(self.seat))
            return panel(
                t("No mistakes") if has_chosen else t("There was nothing here to judge."),
                h.p[t("The coach found no decision that was clearly worse than the best.")]
                if has_chosen
                else None,
            )
        return panel(
            t("What cost most"),
            h.ol(".game-moves.game-costliest")[self._items(mistakes[:COSTLIEST])],
            h.p(".muted")[self.cast.unit(self._what_a_cost_is())],
            link_button(
                t.plural("Retry {n} mistake", "Retry {n} mistakes", len(to_retry)),
                self.link_on("game-retry", to_retry[0]),
                "primary",
            )
            if to_retry
            else None,
        )

    def _replay(self, round: int, move: int = 0) -> Binding:
        where = {"rounds": str(round), "move": str(move)}
        way_back = {"seat": str(self.seat), "from": self.rounds_name}
        return self.link("game-replay", table=self.name, **where, **way_back)

    def _risks(self, live: LiveGame) -> h.Element | None:
        if (round := self.charted_round) is None:
            return None
        curve, replay = live.hindsight.round(live.game, round).curve, partial(self._replay, round)
        return risk_panel(self.cast, curve, stops(live.game, round), self.seat, replay)

    def _pickers(self) -> h.Node:
        t, cast = self.t, self.cast
        names = {seat: cast.name(seat) for seat in range(len(cast.players))}
        rounds = {"all": t("All rounds")} | {
            str(round): t("Round {n}", n=round) for round in reversed(self.finished_rounds)
        }
        players = self.picker(t("Player"), names, self.seat, self.show, "seat")
        listed = dropdown(rounds, self.rounds_name, self.change(self.show, "rounds"))
        return [
            players if len(names) > 1 else None,
            field(t("Look back at"), listed) if len(self.finished_rounds) > 1 else None,
        ]

    def _skill(self, judged: Review) -> h.Element:
        t, skill = self.t, judged.skill(self.seat)
        right = out_of(t, skill.right, skill.decisions)
        return folded_panel(
            t("How well was it played?"),
            "skill",
            stats(
                (t("Right without help"), right),
                (t("Mistakes"), t.number(len(judged.mistakes(self.seat)))),
                (t("With help"), t.number(skill.helped)),
            ),
            skill_by_kind(self.cast, judged, self.seat) if self._has_playouts(judged) else None,
            h.p(".muted")[assumptions(self.cast)] if self.charted_round else None,
        )

    def _has_playouts(self, judged: Review) -> bool:
        return any(each.advice.objective == "round" for each in judged.of(self.seat))

    def _split(self, judged: Review) -> h.Element | None:
        t = self.t
        if self.game.rules.game == "ladder":
            return self._points(judged)
        # Nobody answered a question or bluffed: a lone ride, or a pyramid where cards are laid.
        if not any(map(any, judged.splits)):
            return None
        sources = [t("Own penalties on the questions, computed exactly.")]
        if any(each.turn.kind == "claim" for each in judged.decisions):
            sources = (
                [
                    t("Own penalties from the questions and from caught bluffs, computed exactly."),
                    t("The hands were face up, so best play would call every bluff."),
                ]
                if self.game.rules.questions.asked
                else [
                    t("Own penalties from caught bluffs, computed exactly."),
                    t("A bluff is expected to be called as often as best play calls it."),
                ]
            )
        scores = self.game.round_scores
        return folded_panel(
            t("Mistakes, or just luck?"),
            "luck",
            h.p(".muted")[self.cast.unit(" ".join(sources))],
            split_sum(t, judged.split(self.seat)),
            rest_of_total(self.cast, [scores[round - 1][self.seat] for round in self.rounds]),
            split_chart(self.cast, judged.splits),
        )

    def _points(self, judged: Review) -> h.Element:
        t, game, rounds = self.t, self.game, self.rounds
        expected = ladder_worth(game.rules) * len(rounds)
        lost = sum((each.cost for each in judged.decisions if each.is_judged), Fraction())
        return folded_panel(
            t("Mistakes, or just luck?"),
            "luck",
            h.p(".muted")[t("The points on the ladder, computed exactly.")],
            points_sum(t, expected, Fraction(lost), sum(prizes_in(game, rounds))),
        )

    def _items(self, decisions: Sequence[Decision]) -> list[h.Element]:
        game, cast, hindsight = self.game, self.cast, self.live.hindsight
        open_to_retry = {each.number for each in self.to_retry}
        return [
            decision_item(
                cast,
                each,
                hindsight.round(game, each.round).pyramid_cards.get(each.number),
                self._links(each, can_retry=each.number in open_to_retry),
                names_round=len(self.rounds) > 1,
            )
            for each in decisions
        ]

    def _links(self, decision: Decision, *, can_retry: bool) -> h.Node:
        turn, links = decision.turn, []
        if isinstance(turn, Ask):
            links.append(analysis_link(self, odds_of(turn, self.game.rules)))
        if can_retry:
            links.append(h.a(self.link_on("game-retry", decision))[self.t("Retry")])
        return h.div(".links")[links] if links else None

    def _what_a_cost_is(self) -> str:
        t = self.t
        if self.game.rules.game == "ladder":
            return t("A cost is how many points worse than the best move it is, on average.")
        return t("A cost is how many penalties worse than the best move it is, on average.")

    def _decisions(self, judged: Review) -> h.Node:
        t, cast, decisions = self.t, self.cast, judged.of(self.seat)
        if not decisions:
            return None
        about = self._what_a_cost_is()
        if self._has_playouts(judged):
            about += " " + t("One with ± is simulated, and no mistake if it is within that margin.")
        if self.charted_round and cast.rules.driver.pick == "most-cards":
            about += " " + t("Cards pick the driver, so whom you give to is not judged.")
        return folded_panel(
            t("Every decision"),
            "decisions",
            h.p(".muted")[cast.unit(about)],
            h.ol(".game-moves.game-decisions")[self._items(decisions[: self.listed])],
            button(t("Show more decisions"), self.setting(self.list_more))
            if len(decisions) > self.listed
            else None,
        )
