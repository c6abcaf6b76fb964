"""A shared table on one phone: the usual table, with one seat's cards and that seat's moves."""

from collections.abc import Callable

import htpy as h

from busstur.base.errors import FileError, InputError
from busstur.engine import Move
from busstur.engine.events import Claimed, Laid
from busstur.tables import pace
from busstur.tables.shared_table import SharedTable
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.seating import COACH_KEY, preference_choice
from busstur.ui.game.shared.lobby import Lobby
from busstur.ui.game.shared.looking_back import save_finished_rounds
from busstur.ui.game.shared.seat_game import SeatGame
from busstur.ui.game.shared.seat_panels import SeatPanels
from busstur.ui.game.shared.sittings import Sitting, Sittings
from busstur.ui.game.table_page import TablePage
from busstur.ui.kit import words
from busstur.ui.kit.controls import Binding, button
from busstur.ui.kit.option_words import rules_summary
from busstur.ui.kit.panels import folded_panel, link_button
from busstur.ui.kit.visit import Visit

_RETRY_MS = 5000


class PhonePage(TablePage):
    sitting: Sitting
    lobby: Lobby
    panels: SeatPanels

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._is_seated = False
        # What was last said to a screen reader: the news, and the question.
        self._said: tuple[object, object] | None = None

    @property
    def live(self) -> SeatGame:
        assert self.sitting.live is not None
        return self.sitting.live

    @property
    def hides_hands(self) -> bool:
        """A shared table does not wait until each phone has shown each card."""
        return False

    @property
    def pace(self) -> str:
        return "follow"

    @property
    def coach_setting(self) -> str:
        table = self.sitting.table
        return super().coach_setting if table.record.allows_coach and table.chair else "off"

    @property
    def is_helped(self) -> bool:
        table = self.sitting.table
        return bool(table.record.foreseen or (table.chair and table.chair.hinted))

    def keep(self) -> None:
        """Tell the server that the coach has spoken. It has every move already."""
        self.sitting.change(SharedTable.note_hint)

    def act(self, action: Callable[..., object], *args: object) -> None:
        action(self.live, *args)

    def answer(self, move: Move, position: str) -> None:
        if self.live.can_move and position == self.live.position:
            self.move(move, self.game.step)

    def give(self, to: int, handing_out: object) -> None:
        if self.live.can_move:
            super().give(to, handing_out)

    def hint(self) -> None:
        if self.coach_setting != "off":
            super().hint()

    def save(self) -> None:
        save_finished_rounds(self.visit, self.sitting)

    def run_on(self, showing: int) -> None:
        if showing == self.live.showing:
            self.live.step()

    def render(self) -> h.Node:
        try:
            self._come_to_table()
        except InputError as error:
            return self._closed(error)
        sitting = self.sitting
        if sitting.failure:
            return self._closed(sitting.failure)
        self.redraw_when(sitting.refresh)
        if sitting.live is None:
            return self.lobby.render()
        self._say_what_is_new(sitting.live)
        state = {"data-id": "shared-game", "data-asks": self._who_is_asked(sitting.live)}
        return h.div(".stack.shared-game", state)[self.panels.requests(), self.draw(sitting.live)]

    def _who_is_asked(self, live: SeatGame) -> str:
        turn = live.shared.game.turn
        if live.can_move or (live.is_looking and not live.queue):
            return "you"
        is_poll = turn and turn.kind in ("lay", "claim", "vote")
        return "everyone" if is_poll and not live.queue else "another"

    def _come_to_table(self) -> None:
        """Join the table, and take the invitation out of the address, off screens and bookmarks."""
        visit, sittings = self.visit, self.visit.kept(Sittings)
        if invitation := visit.query.get("invitation"):
            visit.go("game-table", table=sittings.enter(invitation))
        sitting = sittings.at(self.name)
        if not self._is_seated or sitting is not self.sitting:
            self.sitting, self._is_seated = sitting, True
            self.lobby, self.panels = Lobby(visit, sitting), SeatPanels(visit, sitting)
            sitting.refresh()

    def try_again(self) -> None:
        self._is_seated = False

    def _closed(self, error: InputError) -> h.Element:
        t = self.t
        return h.section(".panel")[
            h.p(role="alert")[error.say(t)],
            h.div(".row")[link_button(t("Join a table"), self.link("together"), "primary")],
            self.timer(_RETRY_MS, self.try_again) if isinstance(error, FileError) else None,
        ]

    def _say_what_is_new(self, live: SeatGame) -> None:
        """Announce only what has changed, since others' answers redraw the page all the time."""
        scene, said = live.scene, self._said
        asking = scene.kind, live.can_move and live.position, live.game.is_over
        self._said = scene.news, asking
        if said and (said[0] is not scene.news or said[1] != asking):
            self._announce(live, is_news=said[0] is not scene.news)

    def _this_position(self) -> object:
        return self.live.position, self.live.can_move

    def _this_handing_out(self) -> object:
        live = self.live
        return None if live.seat is None else live.shared.handing_out(live.seat)

    def _bind_move(self, move: Move) -> Binding:
        if move.verb == "give":
            return super()._bind_move(move)
        return self.tap(self.answer, move, self.live.position)

    def _timer(self, live: LiveGame) -> h.Node:
        if not live.runs_on:
            return None
        pause = self._pause(live) if live.scene.kind == "result" else pace.OPENING_PAUSE
        return self.timer(pause, self.run_on, self.live.showing)

    def _controls(self, live: LiveGame) -> h.Node:
        if live.can_move:
            return self._brought_into_view(self._moves(live))
        if live.queue and not live.runs_on:
            onward = self._onward(live, self.tap(self.run_on, self.live.showing))
            return self._brought_into_view(onward)
        if self.live.is_looking and not live.queue:
            picking_up = self._onward(live, self.panels.does(SharedTable.pick_up))
            return self._brought_into_view(picking_up)
        if live.game.is_over:
            return self._after_round()
        t, shared = self.t, self.live.shared
        if live.queue or shared.game.phase == "bus":
            return None
        names = [self.cast.name(seat) for seat in shared.waiting_for()]
        waiting = t("Waiting for {names}.", names=t.all_of(names)) if names else None
        return h.div(".game-caption.shared-waiting", {"data-id": "waiting"})[
            [h.p[h.strong[self._promise(event)]] for event in self.live.on_its_way], h.p[waiting]
        ]

    def _promise(self, event: Laid | Claimed) -> str:
        t = self.t
        if isinstance(event, Laid):
            return t(
                "You lay the {card} when your turn comes.", card=words.card_name(t, event.card)
            )
        return t("You point at {whom} when your turn comes.", whom=self.cast.whom(event.at))

    def _brought_into_view(self, buttons: h.Node) -> h.Element:
        """Scrolls to the buttons, since a player who waits may have scrolled away from them."""
        asked = f"{self.live.position} {self.live.can_move}"
        return h.div(
            ".shared-moves", {"data-id": "asked", "data-show": asked, "data-urgent": True}
        )[buttons]

    def _after_round(self) -> h.Element:
        t, is_host = self.t, self.sitting.table.is_host
        again = self.panels.does(SharedTable.next_round, self.game.round)
        return h.div(".game-onward", {"data-id": "after-round"})[
            button(t("Next round"), again, "primary", key="N", focus=True) if is_host else None,
            self.link_to("game-review", t("Review the game")),
            None if is_host else h.p(".game-caption")[t("The host starts the next round.")],
        ]

    def _tools(self, live: LiveGame) -> h.Element:
        """The tool buttons. Each keeps its place, so that a late tap cannot land on another."""
        t, table, shared, does = self.t, self.sitting.table, self.live.shared, self.panels.does
        game, tools = shared.game, []
        if table.is_host:
            undo = does(SharedTable.undo, table.record.edition)
            tools.append(button(t("Undo"), undo, key="U", disabled=not shared.can_undo))
        tools += self._hint_button(live)
        riding = game.turn is not None and live.scene.view.phase == "bus"
        if riding and table.is_host and any(map(shared.is_played_by_bot, game.drivers)):
            skip = does(SharedTable.skip)
            tools.append(button(t("Skip ahead"), skip, key="S", disabled=not shared.runs_on))
        drives = riding and table.seat in game.drivers
        if drives:
            label, rest = t("Ride the rest for me"), does(SharedTable.leave_ride)
            tools.append(button(label, rest, key="R", disabled=not live.can_move))
        if game.can_stop and (riding or game.rules.game == "pub") and (table.is_host or drives):
            may_stop = table.is_host or live.can_move
            tools.append(button(t("Stop"), does(SharedTable.stop), disabled=not may_stop))
        return h.div(".game-tools", {"data-id": f"tools-{game.is_over}"})[tools]

    def _redo(self) -> h.Node:
        """There is no redo, as the others have seen the undo and may have moved since."""
        return None

    def _beside(self, live: LiveGame) -> h.Node:
        return [self.panels.watching(), super()._beside(live), self.panels.render()]

    def _menu(self) -> h.Element:
        t, table = self.t, self.sitting.table
        has_coach = table.record.allows_coach and table.chair
        save = button(t("Save the game"), self.setting(self.save))
        return folded_panel(
            t("Coach and rules"),
            "menu",
            preference_choice(self, COACH_KEY, t("Coach")) if has_coach else None,
            h.p(".muted")[rules_summary(t, table.record.rules)],
            h.div(".row")[self._links(), save if self.finished_rounds else None],
        )
