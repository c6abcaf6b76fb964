"""An SQLite file that all of a server's kernels share, and the hash by which it knows a key."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from busstur.errors import FileError

_WAIT_SECONDS = 30
# A plain error is a table or a column that is missing.
_DAMAGED = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR


def key_hash(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def version_of(db: sqlite3.Connection) -> int:
    """It is 0 until something has been written."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


@dataclass(frozen=True)
class DatabaseFormat:
    """One kind of file, and what is said when it cannot be used."""

    version: int
    schema: tuple[str, ...]
    too_new: str
    # With `{path}`.
    damaged: str
    # With `{cause}` and `{path}`.
    unusable: str
    pragmas: tuple[str, ...] = ()

    @contextmanager
    def transaction(self, path: Path, *, writing: bool) -> Iterator[sqlite3.Connection]:
        """Writers queue for the lock before they read, so none undoes another."""
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, _WAIT_SECONDS)) as db, db:
                for pragma in ("secure_delete = ON", *self.pragmas):
                    db.execute(f"PRAGMA {pragma}")
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                if version_of(db) > self.version:
                    raise FileError(self.too_new)
                if writing and not version_of(db):
                    for statement in (*self.schema, f"PRAGMA user_version = {self.version}"):
                        db.execute(statement)
                yield db
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
                raise FileError(self.damaged, path=path) from None
            cause = getattr(error, "strerror", None) or str(error)
            raise FileError(self.unusable, cause=cause, path=path) from None
