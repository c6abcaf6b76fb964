"""The finished rounds again, move by move."""

import htpy as h

from busstur.engine.moves import GO_ON, NEXT_ROUND, PASS
from busstur.ui.game import prompts, story
from busstur.ui.game.game_page import QUICK_REVIEW_ROUNDS, GamePage
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.scene import Scene, result_scene
from busstur.ui.game.seats import seats
from busstur.ui.game.stage import stage
from busstur.ui.kit.controls import button, slider
from busstur.ui.kit.visit import Visit

_UNSEEN_MOVES = PASS, GO_ON, NEXT_ROUND


class Replay(GamePage):
    """A round at a time, so that a step costs the same however long the game is."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.chosen_round: int | None = None
        self.place = 0

    @property
    def round(self) -> int:
        """At first, the round that the review opens on."""
        finished = self.finished_rounds
        if self.chosen_round and self.chosen_round in finished:
            return self.chosen_round
        return finished[0] if len(finished) <= QUICK_REVIEW_ROUNDS else finished[-1]

    def _stops(self, round: int) -> list[int]:
        """How many moves have been made at each stop. A move that shows nothing gets none."""
        game = self.game
        start = game.round_starts[round - 1].moves
        end = game.round_starts[round].moves if round < game.round else len(game.history)
        played = enumerate(game.history[start:end], start + 1)
        return [start, *(made for made, each in played if each.move not in _UNSEEN_MOVES)]

    def show(self, round: int, place: int) -> None:
        self.chosen_round, self.place = round, place
        self.visit.announce(" ".join(map(str, story.lines(self.cast, self._scene().news))))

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
        events = position.play(self.game.history[moves - 1].move)
        now = position.view(before.seat)
        return result_scene(before, events, now) if now.turn else Scene("turn", now, events)

    def draw(self, live: LiveGame) -> h.Node:
        if not self.finished_rounds:
            return self.unfinished()
        t, cast, round, rounds = self.t, self.cast, self.round, self.finished_rounds
        last = len(self._stops(round)) - 1
        self.place = place = min(self.place, last)
        scene = self._scene()
        at_start, at_end = (round, place) == (rounds[0], 0), (round, place) == (rounds[-1], last)
        back, onward = self.setting(self.step, -1), self.setting(self.step, 1)
        label = t("Move {n} of {total}", n=t.number(place), total=t.number(last))
        below = [
            h.div(".game-below")[
                story.news(cast, scene, f"{round}-{place}"),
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
                    self.link_to("game-review", t("Back to the review")),
                    self.link_to("game-table", t("Back to the table")),
                ],
            ],
        ]
