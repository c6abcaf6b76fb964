"""The finished rounds again, move by move."""

from bisect import bisect_left

import htpy as h

from busstur.engine.moves import PASS
from busstur.ui.game import prompts, story
from busstur.ui.game.game_page import QUICK_REVIEW_ROUNDS, GamePage
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.replay_stops import asides, stops
from busstur.ui.game.scene import Scene, result_scene
from busstur.ui.game.seats import seats
from busstur.ui.game.stage import stage
from busstur.ui.kit.controls import Binding, button, slider
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.visit import Visit


class Replay(GamePage):
    """Replays one round at a time, so that a step is as quick in a long game as in a short one."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.chosen_round: int | None = None
        self.place = 0
        self._known_stops: tuple[object, list[int]] = None, []

    @property
    def round(self) -> int:
        """The round that is shown. Until one is chosen, it is the one that the review opens on."""
        finished = self.finished_rounds
        if self.chosen_round and self.chosen_round in finished:
            return self.chosen_round
        return finished[0] if len(finished) <= QUICK_REVIEW_ROUNDS else finished[-1]

    def _stops(self, round: int) -> list[int]:
        if self._known_stops[0] != (key := (self.live, self.game.step, round)):
            self._known_stops = key, stops(self.game, round)
        return self._known_stops[1]

    def _open_where_asked(self) -> None:
        """Go to the round and the move that the address names, if any."""
        self.chosen_round = self.number_in_query("rounds", self.finished_rounds, self.round)
        move = self.number_in_query("move", range(len(self.game.history) + 1), 0)
        self.place = bisect_left(self._stops(self.round), move)

    def show(self, round: int, place: int) -> None:
        self.chosen_round, self.place = round, place
        scene = self._scene()
        first, last = self._asides(scene)
        told = map(str, story.lines(self.cast, scene.news))
        self.visit.announce(" ".join([*first, *told, *last]))

    def _asides(self, scene: Scene) -> tuple[list[str], list[str]]:
        if not self.place:
            return [], []
        played = self.game.history[self._stops(self.round)[self.place] - 1]
        return asides(self.cast, played, scene.news)

    def step(self, by: int) -> None:
        round, place = self.round, self.place + by
        if 0 <= place < len(self._stops(round)):
            self.show(round, place)
        elif round + by in self.finished_rounds:
            self.show(round + by, 0 if by > 0 else len(self._stops(round + by)) - 1)

    def slide(self, value: str) -> None:
        if value in map(str, range(len(self._stops(self.round)))):
            self.show(self.round, int(value))

    def slide_round(self, value: str) -> None:
        if value in map(str, self.finished_rounds):
            self.show(int(value), 0)

    def _scene(self) -> Scene:
        moves = self._stops(self.round)[self.place]
        position = self.game.at(moves - bool(self.place))
        before = position.view(position.turn.seat if position.turn else None)
        if not self.place:
            return Scene("turn", before)
        move = self.game.history[moves - 1].move
        events, now = position.play(move), position.view(before.seat)
        if move == PASS and now.phase == "pyramid" and now.turned != before.turned:
            return Scene("turn", position.view(now.turn.seat if now.turn else None), events)
        return result_scene(before, events, now) if now.turn else Scene("turn", now, events)

    def draw(self, live: LiveGame) -> h.Node:
        if not self.finished_rounds:
            return self.unfinished()
        if self.chosen_round is None:
            self._open_where_asked()
        t, cast, round, rounds = self.t, self.cast, self.round, self.finished_rounds
        last = len(self._stops(round)) - 1
        self.place = place = min(self.place, last)
        scene = self._scene()
        first, after = (
            [h.p(".game-caption")[said] for said in each] for each in self._asides(scene)
        )
        at_start, at_end = (round, place) == (rounds[0], 0), (round, place) == (rounds[-1], last)
        back, onward = self.setting(self.step, -1), self.setting(self.step, 1)
        label = t("Move {n} of {total}", n=t.number(place), total=t.number(last))
        below = [
            h.div(".game-below")[
                first,
                story.news(cast, scene, f"{round}-{place}"),
                after,
                h.div(".game-onward", {"data-id": "steps"})[
                    button(t("Previous move"), back, key="B", disabled=at_start),
                    button(t("Next move"), onward, "primary", key="N", disabled=at_end),
                ],
            ],
            slider(label, range(last + 1), place, self.change(self.slide)),
            slider(t("Round {n}", n=round), rounds, round, self.change(self.slide_round))
            if len(rounds) > 1
            else None,
        ]
        return h.div(".split.game-table")[
            prompts.felt(cast, scene, stage(cast, scene), below),
            h.div(".stack")[
                seats(cast, scene.view),
                h.div(".row")[
                    link_button(t("Back to the review"), self._back()),
                    self.link_to("game-table", t("Back to the table")),
                ],
            ],
        ]

    def _back(self) -> Binding:
        """A link to the review, with the seat and the rounds that it showed."""
        query = self.visit.query
        left = {"seat": query.get("seat", ""), "rounds": query.get("from", "")}
        return self.link("game-review", table=self.name, **{k: v for k, v in left.items() if v})
