"""An SQLite file that all of a server's kernels share, and the hash by which it knows a key."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from busstur.base.errors import FileError

_WAIT_SECONDS = 30
# Writers wait while the log is emptied, so a reader that lingers is not waited for.
_EMPTYING_MS = 1000
# A plain error means that an SQL table or column is missing.
_DAMAGED = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR


def key_hash(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def version_of(db: sqlite3.Connection) -> int:
    """The version of the database's format, which is 0 until something has been written."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


@contextmanager
def _erasing(db: sqlite3.Connection) -> Iterator[None]:
    """After a deletion, empty the write-ahead log, which would keep copies of the rows."""
    actions: set[int] = set()

    def note(action: int, *_: str | None) -> int:
        actions.add(action)
        return sqlite3.SQLITE_OK

    db.set_authorizer(note)
    yield
    if sqlite3.SQLITE_DELETE in actions and db.total_changes:
        db.execute(f"PRAGMA busy_timeout = {_EMPTYING_MS}")
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@dataclass(frozen=True)
class DatabaseFormat:
    """One kind of file, and what is said when it cannot be used."""

    version: int
    schema: tuple[str, ...]
    too_new: str
    # A message that may name the `{path}`.
    damaged: str
    # A message that may name the `{cause}` and the `{path}`.
    unusable: str
    pragmas: tuple[str, ...] = ()

    @contextmanager
    def transaction(self, path: Path, *, writing: bool) -> Iterator[sqlite3.Connection]:
        """Writers queue for the lock before they read, so none undoes another.

        What is deleted is overwritten, and leaves the write-ahead log as well.
        """
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, _WAIT_SECONDS)) as db:
                for pragma in ("secure_delete = ON", *self.pragmas):
                    db.execute(f"PRAGMA {pragma}")
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                if version_of(db) > self.version:
                    raise FileError(self.too_new)
                if writing and not version_of(db):
                    for statement in (*self.schema, f"PRAGMA user_version = {self.version}"):
                        db.execute(statement)
                with _erasing(db), db:
                    yield db
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
                raise FileError(self.damaged, path=path) from None
            cause = getattr(error, "strerror", None) or str(error)
            raise FileError(self.unusable, cause=cause, path=path) from None
