"""The table: a whole game, from the first card to the last."""

from functools import lru_cache

import htpy as h

from busstur.coach.advice import bears_on_round
from busstur.engine import Move
from busstur.engine.moves import PASS
from busstur.rules import NORWEGIAN, SWEDISH
from busstur.rules.files import rules_link
from busstur.tables.pace import PAUSE, PAUSE_ON_THE_BUS
from busstur.ui.game import coaching, prompts, story
from busstur.ui.game.bus_stage import Climb
from busstur.ui.game.face_down import safe_to_tell
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.rated_moves import RatedMoves
from busstur.ui.game.scene import Scene, of_phase
from busstur.ui.game.seating import hands_choice, preference_choices
from busstur.ui.game.seats import ladder_points, seats, standings
from busstur.ui.game.stage import stage
from busstur.ui.game.table_actions import TableActions
from busstur.ui.kit.controls import Binding, button
from busstur.ui.kit.felt import remark
from busstur.ui.kit.option_words import rules_summary
from busstur.ui.kit.panels import folded_panel, link_button

_LOGGED_EVENTS = 120
# Cached, since making the link takes a fifth of a frame's time.
_rules_link = lru_cache(maxsize=8)(rules_link)


class TablePage(TableActions):
    has_links = True

    def draw(self, live: LiveGame) -> h.Node:
        self._follow_game(live)
        cast, game, scene = self.cast, live.game, self.scene
        below = [
            h.div(".game-below", {"data-id": "below"})[
                self._remark(live) or story.news(cast, scene, game.step),
                self._controls(live),
            ],
            self._tools(live),
            self._redo() if game.can_redo else None,
        ]
        # While a driver's miss is still in view, the question is already the next one.
        asked = Scene("turn", game.view()) if live.queue and live.can_move else scene
        return h.div(".split.game-table", {"data-step": str(game.step)})[
            prompts.felt(cast, asked, stage(cast, scene, self._climb(live)), below),
            h.div(".stack")[self._beside(live)],
            self._timer(live),
            self.visit.kept(RatedMoves).timer(self, can_move=live.can_move),
        ]

    def _beside(self, live: LiveGame) -> h.Node:
        scene, turn, advice = self.scene, live.game.turn, self.advice
        return [
            coaching.grounds(self.cast, turn, advice, self.doubted) if turn and advice else None,
            self._score(scene),
            self._menu(),
            self._log(scene),
        ]

    def _score(self, scene: Scene) -> h.Element:
        cast, game = self.cast, self.game
        if game.rules.game == "ladder":
            return ladder_points(cast, game, self.finished_rounds)
        return standings(cast, game) if game.is_over else seats(cast, scene.view, game.totals)

    def _bind_move(self, move: Move) -> Binding:
        if move.verb != "give":
            return self.tap(self.move, move, self.game.step)
        return self.portion.bind(self, self.give, move.target)

    def _climb(self, live: LiveGame) -> Climb | None:
        turn = live.game.turn
        if not (turn and turn.kind == "climb" and live.can_move):
            return None
        row = live.game.view().rides[0].place
        return Climb(row, lambda position: self._bind_move(Move("turn", position)))

    def _timer(self, live: LiveGame) -> h.Node:
        if not live.runs_on or live.paused or self.pace == "tap":
            return None
        return self.timer(self._pause(live), self.run_on, self._acts)

    def _pause(self, live: LiveGame) -> int:
        return PAUSE_ON_THE_BUS if live.scene.view.phase == "bus" else PAUSE

    def _remark(self, live: LiveGame) -> h.Node:
        turn = live.game.turn
        if self.advice is None or turn is None:
            return None
        return remark("hint", *self._advice_words(turn, self.advice), ".game-news", "remark")

    def _controls(self, live: LiveGame) -> h.Node:
        if live.is_hidden:
            return self._curtain(live)
        if live.can_move:
            return self._moves(live)
        if live.game.is_over:
            return self._after_round()
        if live.runs_on and not live.paused and self.pace != "tap":
            return None
        return self._onward(live, self.tap(self.act, LiveGame.step))

    def _onward(self, live: LiveGame, binding: Binding) -> h.Element:
        t = self.t
        labels = {"pick-up": t("Pick up the cards"), "driver": t("Board the bus")}
        label = labels.get(live.scene.kind) or t("Carry on")
        onward = button(label, binding, "primary", key="N", focus=True)
        return h.div(".game-onward", {"data-id": "onward"})[onward]

    def _moves(self, live: LiveGame) -> h.Node:
        turn = live.game.turn
        assert turn is not None
        view = live.game.view(turn.seat)
        return prompts.choices(self, self.cast, view, self._bind_move, self.portion)

    def _curtain(self, live: LiveGame) -> h.Element:
        """Hides the next person's hand. No repeated press can show it: its button has no focus."""
        t, turn = self.t, live.game.turn
        assert turn is not None
        name, look = self.cast.name(turn.seat), self.tap(self.act, LiveGame.look)
        return h.div(".game-curtain", {"data-id": f"curtain-{turn.seat}"})[
            h.p[t("Pass the device to {name}.", name=name)],
            button(t("Show my cards"), {**look, "data-secret": ""}, "primary", key="V"),
            [
                button(t("Pass"), self._bind_move(PASS), key="P"),
                button(t("We all pass"), self.tap(self.act, LiveGame.pass_for_all), key="A"),
            ]
            if PASS in turn.moves
            else None,
        ]

    def _after_round(self) -> h.Element:
        t, again = self.t, self.tap(self.act, LiveGame.next_round)
        label = t("Play again") if self.game.rules.game == "ladder" else t("Next round")
        return h.div(".game-onward", {"data-id": "after-round"})[
            button(label, again, "primary", key="N", focus=True),
            self.link_to("game-review", t("Review the game")) if self.has_links else None,
        ]

    def _tools(self, live: LiveGame) -> h.Element:
        """The tool buttons. Each keeps its place, so that a late tap cannot land on another."""
        t, game, turn = self.t, live.game, live.game.turn
        undo, skip = self.setting(self.undo), self.setting(self.skip)
        tools = [button(t("Undo"), undo, key="U", disabled=not game.can_undo)]
        tools += self._hint_button(live)
        shared = sum(not player.bot for player in game.players) > 1
        passed_round = shared and live.scene.view.phase == "pyramid"
        shown = passed_round and live.can_move and not live.is_hidden
        if passed_round:
            hide = self.setting(self.hide)
            tools.append(button(t("Hide my cards"), hide, key="X", disabled=not shown))
        riding = live.scene.view.phase == "bus"
        playing = game.drivers if riding else range(len(game.players))
        if turn and any(map(game.is_played_by_bot, playing)):
            can_skip = live.runs_on and self.may_skip
            tools.append(button(t("Skip ahead"), skip, key="S", disabled=not can_skip))
        if turn and riding and not all(map(game.is_played_by_bot, game.drivers)):
            rest = self.tap(self.act, LiveGame.ride_for_me)
            label = t("Ride the rest for me")
            tools.append(button(label, rest, key="R", disabled=not live.can_move))
        if game.can_stop and (riding or game.rules.game == "pub"):
            tools.append(button(t("Stop"), self.tap(self.act, LiveGame.stop)))
        return h.div(".game-tools", {"data-id": f"tools-{game.is_over}", "data-show": shown})[tools]

    def _hint_button(self, live: LiveGame) -> list[h.Element]:
        t, turn = self.t, live.game.turn
        if not turn or self.coach_setting == "off" or turn.kind in ("climb", "line"):
            return []
        open_turn = live.can_move and not live.is_hidden and self.advice is None
        has_advice = turn.kind in ("call", "ladder") or bears_on_round(turn, live.game.rules)
        judged = open_turn and has_advice
        return [button(t("Hint"), self.setting(self.hint), key="H", disabled=not judged)]

    def _redo(self) -> h.Node:
        """The redo button. It stands below the tools, so that they keep their places."""
        redo = button(
            self.t("Bring back what was undone"), self.tap(self.act, LiveGame.redo), key="Y"
        )
        return h.div(".game-tools", {"data-id": "redo"})[redo]

    def _log(self, scene: Scene) -> h.Node:
        """This phase's events. Earlier phases and a kept row are for the players to remember."""
        phase = "questions" if scene.kind == "pick-up" else scene.view.phase
        if scene.kind == "pick-up" and not scene.shows_every_hand:
            return None
        if phase == "bus" and story.keeps_its_row(self.game.rules):
            return None
        events = of_phase(self.live.events, phase)[-_LOGGED_EVENTS:]
        return story.log(self.cast, safe_to_tell(scene, events))

    def _menu(self) -> h.Element:
        t, new_game = self.t, link_button(self.t("New game"), self.link("game"))
        save = button(t("Save the game"), self.setting(self.save))
        return folded_panel(
            t("Coach, pace and saving"),
            "menu",
            preference_choices(self),
            hands_choice(self, self.game.rules),
            h.p(".muted")[rules_summary(t, self.game.rules)],
            h.div(".row")[save, [self._links(), new_game] if self.has_links else None],
        )

    def _links(self) -> h.Node:
        t, rules = self.t, self.game.rules
        part = rules.preset if rules in (NORWEGIAN, SWEDISH) else "table"
        played = {} if rules.deck.is_own else {"played": _rules_link(rules)}
        rulebook = self.link("rules", part=part, table=self.name, **played)
        return [
            self.link_to("game-review", t("Review the game")) if self.finished_rounds else None,
            link_button(t("Read the rules"), rulebook),
        ]
