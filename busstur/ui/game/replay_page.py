"""The finished rounds again, move by move."""

import htpy as h

from busstur.engine.moves import NEXT_ROUND, PASS
from busstur.ui.game import prompts, story
from busstur.ui.game.game_page import GamePage
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.scene import Scene, result_scene
from busstur.ui.game.seats import seats
from busstur.ui.game.stage import stage
from busstur.ui.kit.controls import button, slider
from busstur.ui.kit.visit import Visit


class Replay(GamePage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.place = 0

    def _stops(self) -> list[int]:
        """How many moves have been made at each stop. A pass that changes nothing gets none."""
        game = self.game
        moves = [played.move for played in game.history]
        if not game.is_over:
            moves = moves[: max(at for at, move in enumerate(moves) if move == NEXT_ROUND)]
        return [0, *(made for made, move in enumerate(moves, 1) if move != PASS)]

    def show(self, place: int) -> None:
        self.place = place
        scene = self._scene(self._stops()[place])
        self.visit.announce(" ".join(map(str, story.lines(self.cast, scene.news))))

    def step(self, by: int) -> None:
        self.slide(str(self.place + by))

    def slide(self, value: str) -> None:
        if value in map(str, range(len(self._stops()))):
            self.show(int(value))

    def _scene(self, moves: int) -> Scene:
        position = self.game.at(max(moves - 1, 0))
        before = position.view(position.turn.seat if position.turn else None)
        if not moves:
            return Scene("turn", before)
        events = position.play(self.game.history[moves - 1].move)
        now = position.view(before.seat)
        if before.turn is None or now.turn is None:
            return Scene("turn", now, events)
        return result_scene(before, events, now)

    def draw(self, live: LiveGame) -> h.Node:
        if not self.finished_rounds:
            return self.unfinished()
        t, cast, stops = self.t, self.cast, self._stops()
        last = len(stops) - 1
        place = min(self.place, last)
        scene = self._scene(stops[place])
        back, onward = self.setting(self.step, -1), self.setting(self.step, 1)
        label = t("Move {n} of {total}", n=t.number(place), total=t.number(last))
        below = [
            h.div(".game-below")[
                story.news(cast, scene, place),
                h.div(".game-onward", {"data-id": "steps"})[
                    button(t("Previous move"), back, key="B", disabled=not place),
                    button(t("Next move"), onward, "primary", key="N", disabled=place == last),
                ],
            ],
            slider(label, range(len(stops)), place, self.change(self.slide)),
        ]
        return h.div(".split.game-table")[
            prompts.felt(cast, scene, stage(cast, scene), below),
            h.div(".stack")[
                seats(cast, scene.view),
                h.div(".row")[
                    self.link_to("game-review", t("Back to the review")),
                    self.link_to("game-table", t("Back to the table")),
                ],
            ],
        ]
