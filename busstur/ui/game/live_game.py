"""A game in front of people: what they are shown, and when the table moves on by itself."""

from collections.abc import Sequence

from busstur.bots.playing import bot_move, ride_for_me
from busstur.cards import Cards
from busstur.engine import Ask, Game, Move, View
from busstur.engine.events import Event, Gathered, Gave, PhaseBegan
from busstur.engine.moves import PASS
from busstur.tables.pace import goes_with_next, only_passes, refuse_hopeless, skip
from busstur.ui.game.cast import only_person
from busstur.ui.game.hindsight import Hindsight
from busstur.ui.game.scene import Scene, opening_scene, result_scene


class LiveGame:
    def __init__(self, game: Game, *, paused: bool = False, seat: int | None = None) -> None:
        self.game = game
        # At a shared table, whose phone this is.
        self.seat = seat
        self.hindsight = Hindsight()
        self._settle(paused=paused)

    def _settle(self, *, paused: bool = False) -> None:
        """Show the game as it stands."""
        # Scenes to be seen before the game's own turn.
        self.queue: list[Scene] = []
        self.news = _since_phase_began(self.game.last_events)
        # While paused, nothing happens until someone taps.
        self.paused = paused
        # The seat that has asked to see its cards.
        self._looking: int | None = None
        # The pyramid card, by its number, that all people pass on.
        self._passed_card: int | None = None
        # Hands that were dealt face down. They are shown when the pyramid is over, and not before.
        self._dealt: list[Cards] = []
        game = self.game
        if not game.rules.questions.asked and game.phase in ("pyramid", "driver"):
            self._dealt = [game.view(seat).dealt[seat] for seat in range(len(game.players))]

    @property
    def scene(self) -> Scene:
        if self.queue:
            return self.queue[0]
        return Scene("turn", self._view(), self.news)

    @property
    def events(self) -> Sequence[Event]:
        return self.game.events

    @property
    def is_automatic(self) -> bool:
        """Whether the next move is made without asking anyone."""
        game, turn = self.game, self.game.turn
        if turn is None:
            return False
        if game.is_played_by_bot(turn.seat):
            return True
        if PASS not in turn.moves:
            return False
        # With several people, skipping a forced pass would show who does not hold the rank.
        forced = len(turn.moves) == 1 and only_person(game.players) is not None
        return forced or self._passed_card == len(game.view().turned)

    @property
    def can_move(self) -> bool:
        """Whether a person may move now.

        A driver need not wait while a miss is shown, unless there are new cards to compare with.
        """
        turn = self.game.turn
        if turn is None or self.is_automatic:
            return False
        if not self.queue:
            return True
        shown, compares = self.scene.view, isinstance(turn, Ask) and turn.hand
        return not compares and bool(shown.rides and shown.turn and shown.turn.seat == turn.seat)

    @property
    def is_hidden(self) -> bool:
        """Whether the person to move has yet to ask for their cards."""
        game = self.game
        return self.can_move and game.phase == "pyramid" and self._view().seat is None

    @property
    def runs_on(self) -> bool:
        """Whether there is something to show next that needs nobody's say."""
        return self.queue[0].kind == "result" if self.queue else self.is_automatic

    def look(self) -> None:
        self._looking = self.game.turn.seat if self.game.turn else None

    def hide(self) -> None:
        self._looking = None

    def play(self, move: Move) -> None:
        """Make a person's move."""
        self.queue, self.paused = [], False
        self._make(move)
        if not self.queue and self.is_automatic and only_passes(self.game.last_events):
            self.step()

    def pass_for_all(self) -> None:
        """Pass on this pyramid card for every person. The bots still have their say."""
        self._passed_card = len(self.game.view().turned)
        self.step()

    def step(self) -> None:
        """Show the next thing: a scene that is waiting, or a bot's move."""
        self.paused = False
        seen = self.queue.pop(0) if self.queue else None
        if self.queue or (seen and seen.kind == "pick-up") or not self.is_automatic:
            return
        self._make(self._next_move())
        while not self.queue and self.is_automatic and goes_with_next(self.game):
            self._make(self._next_move())

    def skip(self) -> None:
        """Go to the next person's turn, or to the opening of the next phase."""
        self.paused = False
        self.queue = [scene for scene in self.queue if scene.kind != "result"]
        if not self.queue:
            skip(self.game, self.game.is_played_by_bot, lambda: self.is_automatic, self._pass_by)

    def skip_to_person(self) -> None:
        """Skip past the openings of phases too, until a person is to move or the round is over."""
        while self.queue or self.is_automatic:
            self.queue = []
            self.skip()

    def ride_for_me(self) -> None:
        game, own = self.game, self.game.turn and self.game.turn.seat
        refuse_hopeless(game, lambda seat: seat == own or game.is_played_by_bot(seat))
        ride_for_me(game)
        self._settle()

    def stop(self) -> None:
        self.game.stop()
        self._settle()

    def next_round(self) -> None:
        self.game.next_round()
        self._settle()

    def undo(self) -> None:
        self.game.undo()
        self._settle()
        self.paused = self.is_automatic

    def redo(self) -> None:
        self.game.redo()
        self._settle()

    def _view(self) -> View:
        game, seat = self.game, only_person(self.game.players)
        if seat is None and game.turn and game.turn.seat == self._looking:
            seat = self._looking
        return game.view(seat)

    def _next_move(self) -> Move:
        turn = self.game.turn
        assert turn is not None
        return bot_move(self.game) if self.game.is_played_by_bot(turn.seat) else PASS

    def _play(self, move: Move) -> Sequence[Event]:
        game, turn = self.game, self.game.turn
        assert turn is not None
        stood_in = game.is_played_by_bot(turn.seat) and not game.players[turn.seat].bot
        return game.play(move, auto=stood_in)

    def _pass_by(self) -> None:
        """Make the next move with no scene of its own."""
        phase, events = self.game.phase, self._play(self._next_move())
        if not only_passes(events):
            self.news = [*self.news, *events] if isinstance(events[0], Gave) else events
        self._open_phase(phase)

    def _make(self, move: Move) -> None:
        game, before = self.game, self._view()
        assert before.turn is not None
        events, now = self._play(move), game.view()
        told = [*(self.news if move.verb == "give" else ()), *_before_next_phase(events)]
        if self._needs_a_look(before, now, told):
            self.queue.append(result_scene(before, told, now))
        if now.phase == before.phase and not only_passes(events):
            self.news = told
        self._open_phase(before.phase)
        if not (now.turn and now.turn.seat == before.turn.seat and now.turned == before.turned):
            self._looking = None

    def _needs_a_look(self, before: View, now: View, told: Sequence[Event]) -> bool:
        """Whether the table has moved on from what this move showed."""
        if before.turn is None or now.turn is None or only_passes(told):
            return False
        if now.phase != before.phase:
            return True
        turned = Scene("turn", before, told).turned
        if turned is None or now.turn.kind == "give":
            return False
        gathered = now.phase == "questions" and any(isinstance(e, Gathered) for e in told)
        if now.phase == "driver" or gathered or Scene("turn", now, told).is_laid_out_again:
            return True
        # A person who has handed out has seen their card already.
        seen = before.turn.kind == "give" and not self.game.players[turned.seat].bot
        return now.turn.seat != turned.seat and not seen

    def _open_phase(self, phase_before: str) -> None:
        game = self.game
        if game.phase != phase_before:
            self.news = _since_phase_began(game.last_events)
            self._passed_card = self._looking = None
            if scene := opening_scene(game.view(), game.events, self._dealt):
                self.queue.append(scene)


def _before_next_phase(events: Sequence[Event]) -> Sequence[Event]:
    ends = (place for place, event in enumerate(events) if isinstance(event, PhaseBegan))
    return events[: next(ends, None)]


def _since_phase_began(events: Sequence[Event]) -> Sequence[Event]:
    """The events of the current phase. At the end of a round, those of its last phase."""
    starts = [
        place + 1
        for place, event in enumerate(events)
        if isinstance(event, PhaseBegan) and event.phase != "over"
    ]
    return events[max(starts, default=0) :]
