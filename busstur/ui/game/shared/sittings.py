"""The shared tables that a browser has come to, and its dealings with each."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVarTuple

from busstur.base import hosting
from busstur.base.errors import FileError, InputError
from busstur.rules import Rules
from busstur.rules.records import RecordFormat
from busstur.tables.codes import new_secret
from busstur.tables.shared_table import SharedTable
from busstur.tables.table_file import TableFile
from busstur.ui.game.live_game import LiveGame
from busstur.ui.game.shared import NO_SERVER
from busstur.ui.game.shared.seat_game import SeatGame
from busstur.ui.kit.visit import Visit

_Args = TypeVarTuple("_Args")
# The table's code follows. The 1 is the version of what is stored.
TICKET_PREFIX = "shared.1."
# The most tables that one browser may host, so that it cannot fill the server.
MOST_HOSTED = 10


@dataclass(frozen=True)
class _Ticket:
    invitation: str
    # The server knows only its hash.
    key: str


_TICKET = RecordFormat(_Ticket, version=None)


class Sitting:
    """One table, as this phone last saw it."""

    def __init__(self, file: TableFile, table: SharedTable) -> None:
        self._file = file
        self.live: SeatGame | None = None
        # Why the table could not be read, the last time that was tried.
        self.failure: InputError | None = None
        self._finished: LiveGame | None = None
        # While this is the same, a round that has been judged need not be judged again.
        self._past: object = None
        # Whether the host has since ended the game that `_finished` is from.
        self._has_ended = False
        self._follow(table)

    def refresh(self) -> bool:
        """Read the table again. Gives whether there was anything new."""
        failed, known, self.failure = self.failure, self.table, None
        try:
            self._follow(self._file.latest(known))
        except InputError as error:
            self.failure = error
        return self.table is not known or self.failure is not failed

    def change(self, act: Callable[[SharedTable, *_Args], object], *args: *_Args) -> None:
        self._follow(self._file.change(self.table, lambda table: act(table, *args)))

    def looking_back(self) -> LiveGame:
        """The game up to the end of its last finished round, for a review or a replay.

        One that is being read is not snatched away when the host ends it or closes the table.
        """
        self.refresh()
        table = self.table
        has_rounds = table.shared and (table.shared.game.is_over or table.shared.game.round > 1)
        if self._finished and (self.failure or (self._has_ended and not has_rounds)):
            return self._finished
        self._has_ended = False
        if self.failure:
            raise self.failure
        if table.shared is None:
            raise InputError("This table has not started its game yet.")
        game = table.shared.game
        # The move that starts a round is the last one before it.
        moves = len(game.history) if game.is_over else max(0, game.round_starts[-1].moves - 1)
        known, past = self._finished, (table.record.edition, table.seat)
        if known is None or past != self._past or len(known.game.history) != moves:
            self._finished = LiveGame(game.at(moves), seat=table.seat)
            if known and past == self._past:
                self._finished.hindsight = known.hindsight
            known, self._past = self._finished, past
        return known

    def _follow(self, table: SharedTable) -> None:
        self.table = table
        if table.shared is None:
            self.live, self._has_ended = None, True
        elif self.live is None:
            self.live = SeatGame(
                table.shared, table.seat, lambda *move: self.change(SharedTable.play, *move)
            )
        elif self.live.shared is not table.shared:
            self.live.follow(table.shared, table.seat)


class Sittings:
    """The shared tables that this browser has come to. Get it with `visit.kept(Sittings)`.

    An address names a table by its code, but only the ticket in this browser opens it.
    """

    def __init__(self, visit: Visit) -> None:
        path = hosting.database_path()
        if path is None:
            raise InputError(NO_SERVER)
        self._store, self._file = visit.store, TableFile(path)
        self._open: dict[_Ticket, Sitting] = {}

    def open_table(self, rules: Rules) -> str:
        """Open a table with this browser as its host, and return its code."""
        if sum(table.is_host for table in self.tables()) >= MOST_HOSTED:
            raise InputError(
                "You are already the host of {n} tables. Close one of them first.", n=MOST_HOSTED
            )
        key = new_secret()
        record = self._file.open_table(rules, key)
        self._store.set(TICKET_PREFIX + record.code, _TICKET.write(_Ticket(record.invitation, key)))
        return record.code

    def enter(self, invitation: str) -> str:
        """Come to a table, and return its code. One who has been here before keeps their key."""
        key = new_secret()
        code = self._file.read(invitation, key).record.code
        if not (known := self._ticket(code)) or known.invitation != invitation:
            self._store.set(TICKET_PREFIX + code, _TICKET.write(_Ticket(invitation, key)))
        return code

    def enter_by_code(self, typed: str) -> str:
        return self.enter(self._file.invitation_for(typed))

    def at(self, code: str) -> Sitting:
        ticket = self._ticket(code)
        if ticket is None:
            raise InputError("This browser has not joined that table. Scan or type its code.")
        if ticket not in self._open:
            table = self._file.read(ticket.invitation, ticket.key)
            self._open[ticket] = Sitting(self._file, table)
        return self._open[ticket]

    def tables(self) -> list[SharedTable]:
        """The joined tables that still exist. The tickets to the others are thrown away."""
        found = []
        for name in self._store.under(TICKET_PREFIX):
            try:
                with suppress(FileError):
                    if ticket := self._ticket(name.removeprefix(TICKET_PREFIX)):
                        found.append(self._file.read(ticket.invitation, ticket.key))
            except InputError:
                self._store.set(name, None)
        return found

    def _ticket(self, code: str) -> _Ticket | None:
        return _TICKET.read_or_none(self._store.get(TICKET_PREFIX + code))
