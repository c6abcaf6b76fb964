"""A shared table as one phone deals with it: who sits where, and who may do what."""

from dataclasses import replace

from busstur.base.errors import InputError, RulesError
from busstur.engine import Move, Player
from busstur.engine.players import name_key
from busstur.rules import Rules
from busstur.rules.table import check_table, table_sizes
from busstur.tables.record import Chair, Knock, TableRecord
from busstur.tables.shared_game import SharedGame

MOST_CHAIRS = MOST_KNOCKS = 13
# How long a host has to refuse someone who asks to take over.
HOST_SECONDS = 60


class SharedTable:
    """A table as the phone with `key_hash` sees it. A tap that comes too late does nothing."""

    def __init__(
        self,
        record: TableRecord,
        key_hash: str,
        now: float,
        revision: int = 0,
        known: SharedGame | None = None,
    ) -> None:
        self.record, self.key_hash, self.now, self.revision = record, key_hash, now, revision
        self.shared = SharedGame(record, now, known) if record.rounds else None
        self.is_closed = False

    @property
    def is_host(self) -> bool:
        return self.key_hash == self.record.host_hash

    @property
    def seat(self) -> int | None:
        chairs = enumerate(self.record.chairs)
        return next((seat for seat, chair in chairs if chair.key_hash == self.key_hash), None)

    @property
    def chair(self) -> Chair | None:
        return None if self.seat is None else self.record.chairs[self.seat]

    @property
    def has_knocked(self) -> bool:
        return any(knock.key_hash == self.key_hash for knock in self.record.knocks)

    @property
    def room(self) -> int:
        return min(MOST_CHAIRS, table_sizes(self.record.rules)[-1])

    def is_due(self, now: float) -> bool:
        heir_is_due = self.record.heir is not None and now >= self.record.heir_due
        return heir_is_due or bool(self.shared and self.shared.is_due(now))

    def catch_up(self) -> None:
        """Do what has fallen due. Whichever kernel is first does it, and the rest find it done."""
        record = self.record
        if record.heir and self.now >= record.heir_due:
            record.host_hash, record.heir = record.heir.key_hash, None
        if self.shared:
            self.shared.catch_up()

    # What anyone with the invitation may do.

    def sit_down(self, typed_name: str) -> None:
        """Take a seat, or once the game has begun ask the host for one."""
        record, name = self.record, Player(typed_name).name
        if not name_key(name):
            raise InputError("Type a name, so that the others can tell who you are.")
        if self.chair or self.has_knocked:
            return
        if self.shared is None:
            self._seat(Chair(name, key_hash=self.key_hash))
        elif len(record.knocks) < MOST_KNOCKS:
            record.knocks.append(Knock(name, self.key_hash))
        else:
            raise InputError("Too many are waiting for a seat. Ask the host to answer them.")

    def withdraw(self) -> None:
        self.record.knocks = [k for k in self.record.knocks if k.key_hash != self.key_hash]

    # What a player may do, for their own seat.

    def play(self, move: Move, position: str) -> None:
        if self.shared and self.seat is not None:
            self.shared.play(self.seat, move, position)

    def pick_up(self) -> None:
        if self.shared and self.seat is not None:
            self.shared.pick_up(self.seat)

    def note_hint(self) -> None:
        if self.chair:
            self.chair.hinted = True

    def leave_ride(self) -> None:
        if self.shared and self.seat is not None:
            self.shared.leave_ride(self.seat)

    def ask_to_host(self) -> None:
        if self.chair and not self.is_host and not self.record.heir:
            self.record.heir = Knock(self.chair.name, self.key_hash)
            self.record.heir_due = self.now + HOST_SECONDS

    # What a player may do for their own seat, and the host for any.

    def remove(self, name: str) -> None:
        if self.shared is None and (chair := self._controlled(name)):
            self.record.chairs.remove(chair)
            self._drop_unseated_heir()

    def set_away(self, name: str, is_away: bool) -> None:
        if self.shared and (chair := self._controlled(name)) and not chair.bot:
            chair.is_away = is_away
            if is_away:
                self.shared.pick_up(self.record.chairs.index(chair))
            if not chair.has_answered:
                chair.forget_answer()

    def stop(self) -> None:
        """End the ride or the pub game. A driver may end their own ride."""
        if self.shared and (turn := self.shared.game.turn):
            if self.shared.game.phase != "bus" or turn.seat != self.seat:
                self._as_host()
            self.shared.stop()

    # What only the host may do.

    def add_bot(self, bot: Player) -> None:
        self._as_host()
        if self.shared is None and len(self.record.chairs) < self.room:
            self._seat(Chair(bot.name, str(bot.bot)))

    def set_bot(self, name: str, kind: str) -> None:
        self._as_host()
        if self.shared is None and (chair := self._controlled(name)) and chair.bot:
            chair.bot = str(Player(bot=kind).bot)

    def set_rules(self, rules: Rules) -> None:
        self._as_host()
        if self.shared is None:
            self.record.rules = rules

    def allow_coach(self, is_allowed: bool) -> None:
        self._as_host()
        self.record.allows_coach = is_allowed

    def start(self) -> None:
        self._as_host()
        if self.shared is None:
            check_table(self.record.rules, len(self.record.chairs))
            self.record.edition += 1
            self.shared = SharedGame(self.record, self.now)
            self.shared.begin()

    def next_round(self, after: int) -> None:
        self._as_host()
        if self.shared and self.shared.game.is_over and self.shared.game.round == after:
            self.shared.next_round()

    def undo(self, edition: int) -> None:
        self._as_host()
        if self.shared and self.record.edition == edition and self.shared.can_undo:
            self.shared.undo()

    def skip(self) -> None:
        self._as_host()
        if self.shared:
            self.shared.skip()

    def end_game(self) -> None:
        """End the game and keep the seats. Those who wait for a seat can now take one."""
        self._as_host()
        record, self.shared = self.record, None
        record.rounds, record.knocks, record.undone = [], [], ""
        record.chairs = [Chair(each.name, each.bot, each.key_hash) for each in record.chairs]

    def admit(self, knock: Knock, name: str) -> None:
        """Give a seat, with its cards, to someone who has asked. Its old key is of no more use."""
        self._as_host()
        record, chair = self.record, self._controlled(name)
        if self.shared is None or chair is None or knock not in record.knocks:
            return
        self._refuse_namesake(knock.name, but=chair)
        is_newcomer = bool(chair.bot) or name_key(chair.name) != name_key(knock.name)
        seat = record.chairs.index(chair)
        if is_newcomer:
            record.chairs[seat] = Chair(knock.name, key_hash=knock.key_hash)
            self.shared.hand_over(seat)
        else:
            record.chairs[seat] = replace(chair, key_hash=knock.key_hash, is_away=False)
        record.knocks.remove(knock)
        self._drop_unseated_heir()

    def turn_away(self, knock: Knock) -> None:
        self._as_host()
        self.record.knocks = [each for each in self.record.knocks if each != knock]

    def answer_heir(self, agrees: bool) -> None:
        self._as_host()
        heir, self.record.heir = self.record.heir, None
        if heir and agrees:
            self.record.host_hash = heir.key_hash

    def close(self) -> None:
        self._as_host()
        self.is_closed = True

    def _as_host(self) -> None:
        if not self.is_host:
            raise InputError("Only the host can do that.")

    def _controlled(self, name: str) -> Chair | None:
        chair = next((each for each in self.record.chairs if each.name == name), None)
        if chair and chair is not self.chair:
            self._as_host()
        return chair

    def _seat(self, chair: Chair) -> None:
        """Add a chair. At a full table, a bot gives way to a person."""
        chairs = self.record.chairs
        self._refuse_namesake(chair.name)
        bots = [each for each in chairs if each.bot]
        if len(chairs) >= self.room and not bots:
            raise RulesError("This table is full. You can still watch the game.")
        if len(chairs) >= self.room:
            chairs.remove(bots[-1])
        chairs.append(chair)

    def _refuse_namesake(self, name: str, but: Chair | None = None) -> None:
        if any(name_key(c.name) == name_key(name) and c is not but for c in self.record.chairs):
            raise RulesError("Someone at this table is already called “{name}”.", name=name)

    def _drop_unseated_heir(self) -> None:
        heir = self.record.heir
        if heir and all(chair.key_hash != heir.key_hash for chair in self.record.chairs):
            self.record.heir = None
