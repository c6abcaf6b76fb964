"""A shared table's game as one phone follows it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from busstur.engine import Move, View
from busstur.engine.events import Claimed, Event, Laid
from busstur.tables.pace import only_passes
from busstur.tables.shared_game import SharedGame
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.scene import Scene, opening_scene

# After more moves than this, as in a ride that was skipped, the phone shows only where they led.
_MOST_FOLLOWED = 40


class SeatGame(LiveGame):
    """The game on one phone. While the seat has something to answer, `game` stands at that turn.

    The phone makes no move itself: it sends the seat's, and shows what the server has made.
    """

    def __init__(
        self, shared: SharedGame, seat: int | None, send: Callable[[Move, str], None]
    ) -> None:
        self._send = send
        # Rises whenever the felt shows something new, which gets a pause of its own.
        self.showing = 0
        self.on_its_way: list[Laid | Claimed] = []
        super().__init__(shared.game, seat=seat)
        self._stand_at(shared)

    def follow(self, shared: SharedGame, seat: int | None) -> None:
        old, new = self.shared, shared.game
        seen = len(old.game.history)
        is_same = (old.record.edition, old.game.round) == (shared.record.edition, new.round)
        has_missed = seat != self.seat or len(new.history) - seen > _MOST_FOLLOWED
        if has_missed or not is_same:
            self.game, self.seat = new, seat
            self._settle()
        elif len(new.history) > seen:
            self.game, self.on_its_way = new.at(seen), []
            for played in new.history[seen:]:
                self._show(played.move)
        self._stand_at(shared)

    @property
    def scene(self) -> Scene:
        return self._pick_up if self._pick_up and not self.queue else super().scene

    @property
    def is_looking(self) -> bool:
        """Whether this seat has yet to pick up its cards."""
        return self.seat in self.shared.looking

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
        """Whether the next scene comes by itself. An opening waits for the mover's tap."""
        return bool(self.queue) and (self.queue[0].kind == "result" or not self._is_asked)

    def play(self, move: Move) -> None:
        self._send(move, self.position)

    def step(self) -> None:
        self.queue, self.showing = self.queue[1:], self.showing + 1

    def _stand_at(self, shared: SharedGame) -> None:
        asked = None if self.seat is None else shared.asked(self.seat)
        self.shared, self.game, self._is_asked = shared, asked or shared.game, asked is not None
        self.position = "" if self.seat is None else shared.position(self.seat)
        self.on_its_way = [] if self.seat is None else shared.on_its_way(self.seat)
        # Whether the hands lie open is for the table to say, however far behind this phone is.
        sees_hands = self.is_looking or (self.seat is None and bool(shared.looking))
        if shared.game.phase == "pyramid":
            self.queue = [each for each in self.queue if sees_hands and each.kind == "result"]
        self._pick_up = opening_scene(shared.game.view(), self.events) if shared.looking else None
        if self._pick_up and not sees_hands:
            view = replace(self._pick_up.view, seat=self.seat, hands=self._view().hands)
            self._pick_up = replace(self._pick_up, view=view)

    def _show(self, move: Move) -> None:
        """Show a move that the server has made, in place of any scenes that are waiting."""
        waiting, self.queue = self.queue, []
        self._make(move)
        if only_passes(self.game.last_events):
            self.queue = waiting
        else:
            self.showing += 1

    def _play(self, move: Move) -> Sequence[Event]:
        return self.game.play(move)

    def _view(self) -> View:
        """The seat's view, in which a card that waits to be laid has already left the hand."""
        view = self.game.view(self.seat)
        laid = {event.card for event in self.on_its_way if isinstance(event, Laid)}
        hands = tuple(tuple(card for card in hand if card not in laid) for hand in view.hands)
        return replace(view, hands=hands) if laid else view
