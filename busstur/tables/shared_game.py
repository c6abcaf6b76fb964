"""The game at a shared table: who is asked what, and what happens by itself."""

from itertools import zip_longest

from busstur.base.errors import MoveError
from busstur.bots.playing import bot_move
from busstur.engine import Game, Move, read_move
from busstur.engine.events import Claimed, Laid, PhaseBegan
from busstur.engine.moves import NEXT_ROUND, PASS, STOP
from busstur.engine.saves import SavedGame, continued, shuffles_and_moves
from busstur.tables import pace
from busstur.tables.polls import people_have_answered, poll_of, turns_ahead
from busstur.tables.record import HeldMove, TableRecord, TableRound

MOST_ROUNDS = 100


class SharedGame:
    """The game in a table's record. Methods change the record, and `store` writes the game there.

    `known` is an earlier reading of the same table, whose finished rounds need not be replayed.
    """

    def __init__(self, record: TableRecord, now: float, known: "SharedGame | None" = None) -> None:
        self.record, self.now = record, now
        if known and known.record.edition == record.edition:
            game, first = known.game, known.game.round
        else:
            game, first = Game(record.rules, [chair.player for chair in record.chairs]), 1
        if rounds := record.rounds[first - 1 :]:
            played = " ".join(each.shuffles for each in rounds), "".join(e.moves for e in rounds)
            saved = SavedGame(record.rules, [], "", *played, record.step, False, record.foreseen)
            game = continued(game, first, saved)
        self.game: Game = game

    def begin(self) -> None:
        self._pause(pace.PAUSE)

    def store(self) -> None:
        game, record = self.game, self.record
        kept = max(0, min(len(record.rounds), game.round) - 1)
        starts = game.round_starts[kept:]
        record.rounds[kept:] = [
            TableRound(*shuffles_and_moves(game, start, end))
            for start, end in zip_longest(starts, starts[1:])
        ]
        record.step, record.foreseen = game.step, game.foreseen

    def is_played_by_bot(self, seat: int) -> bool:
        chair = self.record.chairs[seat]
        return bool(chair.bot) or chair.is_away or chair.has_left_ride

    @property
    def looking(self) -> list[int]:
        """The people who are taking a last look at the hands. The pyramid waits for them."""
        return [seat for seat, chair in enumerate(self.record.chairs) if chair.is_looking]

    def pick_up(self, seat: int) -> None:
        if seat in self.looking:
            self.record.chairs[seat].is_looking = False
            self._pause(pace.PAUSE)

    def asked(self, seat: int) -> Game | None:
        """The game at the turn that this seat's phone is to answer now, if there is one."""
        game, chair = self.game, self.record.chairs[seat]
        if self.is_played_by_bot(seat) or self.looking:
            return None
        if self._is_asked_alone(seat):
            return game
        twin = None if chair.has_answered else self._twin_at(seat)
        if twin:
            for held in chair.answer:
                twin.play(held.move)
        return twin

    def on_its_way(self, seat: int) -> list[Laid | Claimed]:
        """What the seat's whole answer will lay or claim, once its turn comes."""
        chair = self.record.chairs[seat]
        moves = [move for held in chair.answer if (move := read_move(held.move)) != PASS]
        twin = self._twin_at(seat) if chair.has_answered and moves else None
        events = [event for move in moves for event in twin.play(move)] if twin else []
        return [event for event in events if isinstance(event, Laid | Claimed)]

    def waiting_for(self) -> list[int]:
        """The people who have something to answer. One who is half-way looks like any other."""
        if self.looking:
            return self.looking
        chairs = self.record.chairs
        seats = {seat for seat, _ in turns_ahead(self.game) if not chairs[seat].has_answered}
        seats |= set(filter(self._is_asked_alone, range(len(chairs))))
        return sorted(seat for seat in seats if not self.is_played_by_bot(seat))

    def position(self, seat: int) -> str:
        """A name for what the seat is asked. It stays the same while only the others answer."""
        made, is_alone = len(self._own_moves(seat)), self._is_asked_alone(seat)
        return f"{self.handing_out(seat)} {made} {is_alone}"

    def handing_out(self, seat: int) -> str:
        """A name for the seat's turn that is the same for all the gifts of one handing out."""
        won = sum(move.verb != "give" for move in self._own_moves(seat))
        return f"{self.record.edition} {self.game.round} {poll_of(self.game)} {won}"

    def play(self, seat: int, move: Move, position: str) -> None:
        """A person's move. If it names another position than theirs, nothing happens."""
        asked, chair = self.asked(seat), self.record.chairs[seat]
        if asked is None or asked.turn is None or position != self.position(seat):
            return
        hinted, chair.hinted = chair.hinted, False
        if asked is self.game:
            self._make(move, hinted=hinted)
        else:
            self._hold(seat, asked, move, hinted)
            # Nobody need wait for a pause to see their own move.
            if self.game.turn and self.game.turn.seat == seat:
                self._move_on()
        self.catch_up()

    def is_due(self, now: float) -> bool:
        """Whether a bot's move, or an answer that has waited, is to be made."""
        wait = (self.record.due - now) * 1000
        # A wait longer than any pause means that the clock has been set back.
        return not 0 < wait < 3 * pace.OPENING_PAUSE and self.runs_on

    @property
    def runs_on(self) -> bool:
        turn = self.game.turn
        if turn is None or self.looking:
            return False
        has_answered = self.record.chairs[turn.seat].has_answered and turn.kind != "answer"
        return has_answered or self.is_played_by_bot(turn.seat)

    def catch_up(self) -> None:
        if self.is_due(self.now):
            self._move_on()

    def skip(self) -> None:
        pace.skip(self.game, self.is_played_by_bot, lambda: self.runs_on, self._move_on)

    def leave_ride(self, seat: int) -> None:
        if self.game.phase == "bus" and seat in self.game.drivers:
            self.record.chairs[seat].has_left_ride = True
            self.skip()

    def stop(self) -> None:
        if self.game.can_stop:
            self._make(STOP)

    def next_round(self) -> None:
        if self.game.round >= MOST_ROUNDS:
            raise MoveError("A game can have at most {n} rounds. Start a new one.", n=MOST_ROUNDS)
        self._make(NEXT_ROUND)
        self._ask_afresh()

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo or any(chair.has_answered for chair in self.record.chairs)

    def undo(self) -> None:
        """Take back a person's last choice. What everyone answers at once is taken back for all."""
        game = self.game
        if game.can_undo and not any(chair.has_answered for chair in self.record.chairs):
            game.undo()
        while game.can_undo and people_have_answered(game):
            game.undo()
        self._ask_afresh()
        if game.turn and game.hinted:
            self.record.chairs[game.turn.seat].hinted = True
        self.record.edition += 1
        self.record.undone = self._moment
        self._pause(pace.OPENING_PAUSE)

    @property
    def is_undone(self) -> bool:
        """Whether the game still stands where an undo left it."""
        return self.record.undone == self._moment

    def hand_over(self, seat: int) -> None:
        """Give the seat to a new person. Its moves so far no longer count as skill."""
        game = self.game
        game.players = tuple(chair.player for chair in self.record.chairs)
        game.restart(
            [
                (move, "auto" if turn and turn.seat == seat else helped)
                for turn, move, helped in game.history
            ]
        )
        self.record.rounds.clear()
        self.record.edition += 1

    @property
    def _moment(self) -> str:
        return f"{self.game.round} {poll_of(self.game) or len(self.game.history)}"

    def _twin_at(self, seat: int) -> Game | None:
        return next((twin for ahead, twin in turns_ahead(self.game) if ahead == seat), None)

    def _ask_afresh(self) -> None:
        for chair in self.record.chairs:
            chair.forget_answer()
            chair.has_left_ride = chair.is_looking = False

    def _is_asked_alone(self, seat: int) -> bool:
        turn = self.game.turn
        if turn is None or turn.seat != seat:
            return False
        return turn.kind == "answer" or poll_of(self.game) is None

    def _own_moves(self, seat: int) -> list[Move]:
        """The seat's moves in this round, including those that wait for their turn."""
        played = self.game.history[self.game.round_starts[-1].moves :]
        made = [move for turn, move, _ in played if turn and turn.seat == seat]
        return made + [read_move(held.move) for held in self.record.chairs[seat].answer]

    def _hold(self, seat: int, twin: Game, move: Move, hinted: bool) -> None:
        """Keep a move until the seat's answer is whole, or the wait would betray a second card."""
        chair, poll = self.record.chairs[seat], poll_of(twin)
        twin.play(move)
        chair.answer.append(HeldMove(str(move), hinted))
        turn = twin.turn
        if not (turn and turn.seat == seat and poll_of(twin) == poll):
            chair.has_answered = True
        elif turn.moves == (PASS,):
            self._hold(seat, twin, PASS, hinted=False)

    def _move_on(self) -> None:
        """Make the moves that need no person, up to the next thing that is worth a look."""
        while self.runs_on and self.game.turn:
            chair = self.record.chairs[self.game.turn.seat]
            if chair.has_answered and self.game.turn.kind != "answer":
                move, hinted = chair.answer.pop(0)
                chair.has_answered = bool(chair.answer)
                self._make(read_move(move), hinted=hinted)
            else:
                self._make(bot_move(self.game), auto=not chair.bot)
            if not pace.goes_with_next(self.game):
                return

    def _make(self, move: Move, *, hinted: bool = False, auto: bool = False) -> None:
        self.game.hinted = hinted
        events = self.game.play(move, auto=auto)
        usual = pace.PAUSE_ON_THE_BUS if self.game.phase == "bus" else pace.PAUSE
        begun = {event.phase for event in events if isinstance(event, PhaseBegan)}
        if "pyramid" in begun and self.game.rules.questions.asked:
            for seat, chair in enumerate(self.record.chairs):
                chair.is_looking = not self.is_played_by_bot(seat)
        if begun & {"pyramid", "bus"}:
            self._pause(usual + pace.OPENING_PAUSE)
        elif not pace.only_passes(events):
            self._pause(usual)

    def _pause(self, milliseconds: int) -> None:
        self.record.due = self.now + milliseconds / 1000
