"""The shared tables of one server, in an SQLite file that all its visitors' kernels share."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import time

from busstur.base.errors import FileError, InputError
from busstur.base.i18n import mark
from busstur.base.sqlite_file import DatabaseFormat, key_hash, version_of
from busstur.rules import Rules
from busstur.tables.codes import new_secret, new_table_code, read_table_code
from busstur.tables.record import TABLE_RECORD, TableRecord
from busstur.tables.shared_table import SharedTable

MOST_TABLES = 200
KEPT_HOURS = 48
# On a full server, a table that has rested this long makes room for a new one.
RESTING_HOURS = 2
# A limit for the whole server. Past it no typed code is looked up, right or wrong.
WRONG_CODES_A_MINUTE = 20
_HOUR = 3600

_FORMAT = DatabaseFormat(
    version=1,
    schema=(
        """CREATE TABLE tables (
            invitation TEXT PRIMARY KEY,
            code TEXT NOT NULL UNIQUE,
            revision INTEGER NOT NULL,
            changed REAL NOT NULL,
            record TEXT NOT NULL
        )""",
        "CREATE TABLE wrong_codes (tried REAL NOT NULL)",
    ),
    too_new=mark("The shared tables were saved by a newer Busstur. Update it to open them."),
    damaged=mark(
        "The file of shared tables is damaged. Remove {path}, and a new one is made.",
    ),
    unusable=mark("The shared tables cannot be used just now: {cause}. Their file is {path}."),
    # Those who watch never wait for a move, and a move never waits for the disk.
    pragmas=("journal_mode = WAL", "synchronous = NORMAL"),
)


def _gone() -> InputError:
    return InputError("This table has been closed, or cleared away.")


class TableFile:
    """The stored tables. An invitation finds one and lets you watch; all else takes a key."""

    def __init__(self, beside: Path) -> None:
        """The file lies next to the class database, whose path is `beside`."""
        self.path = beside.with_suffix(".tables.sqlite3")
        # Stays open, since it is asked many times a second.
        self._watching: sqlite3.Connection | None = None

    def open_table(self, rules: Rules, key: str) -> TableRecord:
        with _FORMAT.transaction(self.path, writing=True) as db:
            _clear_away(db)
            count = "SELECT count(*) FROM tables"
            if db.execute(count).fetchone()[0] >= MOST_TABLES:
                oldest = "SELECT invitation FROM tables WHERE changed < ? ORDER BY changed LIMIT 1"
                rested = time() - RESTING_HOURS * _HOUR
                db.execute(f"DELETE FROM tables WHERE invitation = ({oldest})", [rested])
            if db.execute(count).fetchone()[0] >= MOST_TABLES:
                raise InputError("This server has room for {n} tables, and is full.", n=MOST_TABLES)
            while _invitation_for(db, code := new_table_code()):
                continue
            record = TableRecord(code, new_secret(), key_hash(key), rules)
            values = record.invitation, code, time(), TABLE_RECORD.write(record)
            db.execute("INSERT INTO tables VALUES (?, ?, 0, ?, ?)", values)
        return record

    def invitation_for(self, typed_code: str) -> str:
        """The invitation behind a typed code. A typo fails the check letter, and costs no try."""
        code, now = read_table_code(typed_code), time()
        with _FORMAT.transaction(self.path, writing=True) as db:
            _clear_away(db)
            db.execute("DELETE FROM wrong_codes WHERE abs(tried - ?) > 60", [now])
            if db.execute("SELECT count(*) FROM wrong_codes").fetchone()[0] >= WRONG_CODES_A_MINUTE:
                raise InputError(
                    "Too many wrong codes have been tried on this server. Scan the QR code, or "
                    "wait a minute."
                )
            if invitation := _invitation_for(db, code):
                return invitation
            db.execute("INSERT INTO wrong_codes VALUES (?)", [now])
        raise InputError("No table on this server has that code. Ask the host for it again.")

    def read(self, invitation: str, key: str) -> SharedTable:
        # The file may be a new one.
        self._watching = None
        if not self.path.exists():
            raise _gone()
        return self._find(invitation, key_hash(key), None)[0]

    def change(self, known: SharedTable, change: Callable[[SharedTable], object]) -> SharedTable:
        """Change the table as it is now. If the change raises, nothing is changed.

        The file is locked only to write the result, so no table waits for another's bots.
        If someone else has changed this table meanwhile, the change is made anew on theirs.
        """
        while True:
            table, before = self._find(known.record.invitation, known.key_hash, known)
            change(table)
            if table.shared:
                table.shared.store()
            text = TABLE_RECORD.write(table.record)
            if (text == before and not table.is_closed) or self._replace(table, text):
                return table

    def has_news(self, known: SharedTable) -> bool:
        """Whether the table has changed or gone since it was read, or has something to do."""
        select = "SELECT revision FROM tables WHERE invitation = ? AND changed > ?"
        values = known.record.invitation, time() - KEPT_HOURS * _HOUR
        with suppress(sqlite3.Error):
            self._watching = self._watching or sqlite3.connect(self.path, check_same_thread=False)
            found = self._watching.execute(select, values).fetchall()
            return found != [(known.revision,)] or known.is_due(time())
        # Reading the table will say what is wrong.
        self._watching = None
        return True

    def latest(self, known: SharedTable) -> SharedTable:
        if not self.has_news(known):
            return known
        table, _ = self._find(known.record.invitation, known.key_hash, known)
        return self.change(table, SharedTable.catch_up) if table.is_due(time()) else table

    def clear_away(self) -> None:
        """Delete old tables. If the file cannot be used, whoever next opens a table is told."""
        if self.path.exists():
            with suppress(FileError), _FORMAT.transaction(self.path, writing=True) as db:
                _clear_away(db)

    def _find(
        self, invitation: str, own_hash: str, known: SharedTable | None
    ) -> tuple[SharedTable, str]:
        select = "SELECT revision, record FROM tables WHERE invitation = ? AND changed > ?"
        values = invitation, time() - KEPT_HOURS * _HOUR
        with _FORMAT.transaction(self.path, writing=False) as db:
            found = db.execute(select, values).fetchone() if version_of(db) else None
        if found is None:
            raise _gone()
        revision, text = found
        earlier = known.shared if known else None
        return SharedTable(TABLE_RECORD.read(text), own_hash, time(), revision, earlier), text

    def _replace(self, table: SharedTable, text: str) -> bool:
        """Write the table unless it has changed since it was read, and tell whether it was."""
        as_read = table.record.invitation, table.revision
        where = "WHERE invitation = ? AND revision = ?"
        table.revision += 1
        with _FORMAT.transaction(self.path, writing=True) as db:
            if table.is_closed:
                return bool(db.execute(f"DELETE FROM tables {where}", as_read).rowcount)
            update = f"UPDATE tables SET revision = ?, changed = ?, record = ? {where}"
            return bool(db.execute(update, [table.revision, table.now, text, *as_read]).rowcount)


def _clear_away(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM tables WHERE changed <= ?", [time() - KEPT_HOURS * _HOUR])


def _invitation_for(db: sqlite3.Connection, code: str) -> str | None:
    found = db.execute("SELECT invitation FROM tables WHERE code = ?", [code]).fetchone()
    return str(found[0]) if found else None
