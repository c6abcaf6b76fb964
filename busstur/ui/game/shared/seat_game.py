"""A shared table's game as one phone follows it."""

from collections.abc import Callable, Sequence

from busstur.engine import Move, View
from busstur.engine.events import Event
from busstur.tables.pace import only_passes
from busstur.tables.shared_game import SharedGame
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.scene import opening_scene

# After more moves than this, as in a ride that was skipped, the phone shows only where they led.
_MOST_FOLLOWED = 40


class SeatGame(LiveGame):
    """While the seat has something to answer, `game` stands at that turn.

    The phone makes no move itself: it sends the seat's, and shows what the server has made.
    """

    def __init__(
        self, shared: SharedGame, seat: int | None, send: Callable[[Move, str], None]
    ) -> None:
        self._send = send
        # Rises whenever the felt shows something new, which gets a pause of its own.
        self.showing = 0
        super().__init__(shared.game, seat=seat)
        self._stand_at(shared)
        self._offer_last_look()

    def follow(self, shared: SharedGame, seat: int | None) -> None:
        old, new = self.shared, shared.game
        seen = len(old.game.history)
        is_same = (old.record.edition, old.game.round) == (shared.record.edition, new.round)
        has_missed = seat != self.seat or len(new.history) - seen > _MOST_FOLLOWED
        if has_missed or not is_same:
            self.game, self.seat = new, seat
            self._settle()
        elif len(new.history) > seen:
            self.game = new.at(seen)
            for played in new.history[seen:]:
                self._show(played.move)
        self._stand_at(shared)
        if has_missed:
            self._offer_last_look()

    @property
    def events(self) -> Sequence[Event]:
        return self.shared.game.events

    @property
    def is_automatic(self) -> bool:
        return not self._is_asked

    @property
    def is_hidden(self) -> bool:
        return False

    @property
    def runs_on(self) -> bool:
        """An opening waits for the tap of someone who is to move."""
        return bool(self.queue) and (self.queue[0].kind == "result" or not self._is_asked)

    def play(self, move: Move) -> None:
        self._send(move, self.position)

    def step(self) -> None:
        self.queue, self.showing = self.queue[1:], self.showing + 1

    def _stand_at(self, shared: SharedGame) -> None:
        asked = None if self.seat is None else shared.asked(self.seat)
        self.shared, self.game, self._is_asked = shared, asked or shared.game, asked is not None
        self.position = "" if self.seat is None else shared.position(self.seat)

    def _offer_last_look(self) -> None:
        """A phone that has been away gets it until its seat has answered the first card."""
        game, view = self.shared.game, self.shared.game.view()
        is_first_card = view.phase == "pyramid" and len(view.turned) == 1
        if self.seat is None or not (
            self._is_asked and is_first_card and game.rules.questions.asked
        ):
            return
        has_begun = self.shared.record.chairs[self.seat].answer
        if not has_begun and (scene := opening_scene(view, game.events)):
            self.queue = [scene]

    def _show(self, move: Move) -> None:
        """What has been waiting gives way, save a last look at the hands during the first card."""
        waiting, self.queue = self.queue, []
        self._make(move)
        if only_passes(self.game.last_events):
            self.queue = waiting
            return
        self.showing += 1
        if len(self.game.view().turned) == 1:
            self.queue[:0] = [scene for scene in waiting if scene.kind == "pick-up"]

    def _play(self, move: Move) -> Sequence[Event]:
        return self.game.play(move)

    def _view(self) -> View:
        return self.game.view(self.seat)
