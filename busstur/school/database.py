"""The classes of one server, in an SQLite file that all its visitors' kernels share."""

import hmac
import sqlite3
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from busstur.base.errors import FileError, InputError
from busstur.base.i18n import mark
from busstur.base.pupil_codes import PupilCode, pupil_code
from busstur.base.sqlite_file import DatabaseFormat, key_hash, version_of
from busstur.school.answers import by_piece
from busstur.school.classes import SchoolClass
from busstur.school.codes import new_class_code
from busstur.school.hand_ins import asked_in, with_tries
from busstur.school.merging import merged
from busstur.school.parts import (
    CLASS,
    EVERYTHING,
    GROUP,
    SETTINGS,
    Change,
    Edits,
    Parts,
    answers_of,
    class_of,
    edits_for,
)
from busstur.school.tries import Tries
from busstur.school.work import OwnQuestion

VERSION = 2
MAX_CLASSES = 500
# When the file is full, classes that have rested this long make room for new ones.
RESTING_DAYS = 180
_CLASSES = """
CREATE TABLE classes (
    code TEXT PRIMARY KEY,
    key_hash TEXT NOT NULL UNIQUE,
    changed REAL NOT NULL
)
"""
_PARTS = """
CREATE TABLE parts (
    code TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (code, name)
)
"""
# Version 1 has each class whole, in a column of its own.
_FROM_VERSION_1 = (
    "ALTER TABLE classes RENAME TO whole",
    _CLASSES,
    _PARTS,
    "INSERT INTO classes SELECT code, key_hash, changed FROM whole",
    f"INSERT INTO parts SELECT code, '{CLASS}0', record FROM whole",
    "DROP TABLE whole",
    f"PRAGMA user_version = {VERSION}",
)
_FORMAT = DatabaseFormat(
    VERSION,
    (_CLASSES, _PARTS),
    pragmas=("foreign_keys = ON",),
    too_new=mark("These class results were saved by a newer Busstur. Update it to open them."),
    damaged=mark(
        "The class database is damaged. Rename or move the file {path}, and a new one is "
        "made. Then restore your backup, if you have one."
    ),
    unusable=mark(
        "The class database cannot be used just now: {cause}. If this lasts, check that the "
        "disk has room, and that the file {path} can be written to."
    ),
)


def _parts(db: sqlite3.Connection, code: str, starts: Iterable[str] = EVERYTHING) -> Parts:
    """A class's stored parts whose names start with one of `starts`."""
    select = "SELECT name, text FROM parts WHERE code = ? AND name >= ? AND name < ?"
    return dict(row for start in starts for row in db.execute(select, [code, start, f"{start}~"]))


def _edit(db: sqlite3.Connection, code: str, edits: Edits) -> None:
    gone = [(code, name) for name, text in edits.items() if text is None]
    new = [(code, name, text) for name, text in edits.items() if text is not None]
    db.executemany("DELETE FROM parts WHERE code = ? AND name = ?", gone)
    db.executemany("INSERT INTO parts VALUES (?, ?, ?)", new)


def _touch(db: sqlite3.Connection, code: str, secret: str) -> bool:
    """Note that a class is in use. False if it has been deleted."""
    update = "UPDATE classes SET changed = ? WHERE code = ? AND key_hash = ?"
    return bool(db.execute(update, [time.time(), code, secret]).rowcount)


def _row(db: sqlite3.Connection, column: str, value: str) -> tuple[str, str]:
    """A class's code and the hash of its key, which are empty if it is not here."""
    select = f"SELECT code, key_hash FROM classes WHERE {column} = ?"
    found = db.execute(select, [value]).fetchone() if version_of(db) else None
    return (found[0], found[1]) if found else ("", "")


def _upgrade(db: sqlite3.Connection) -> None:
    for statement in _FROM_VERSION_1:
        db.execute(statement)
    for [code] in db.execute("SELECT code FROM classes").fetchall():
        # A damaged class stays as it is, and stops no other.
        with suppress(FileError):
            if whole := class_of(read := _parts(db, code)):
                _edit(db, code, edits_for(read, whole))


def _check(code: PupilCode, secret: str) -> None:
    issued = pupil_code(secret, code.class_code, code.number)
    if secret and not hmac.compare_digest(issued.letters, code.letters):
        raise InputError(
            "That code does not go with number {n} in this class. Check your slip.", n=code.number
        )


@dataclass(frozen=True)
class Database:
    """A class code lets a group hand in a result, and a slip opens one pupil's answers.

    All else takes the teacher's key. Answers are marked and joined with no lock held.
    """

    path: Path

    def keep(self, classes: Mapping[str, SchoolClass]) -> dict[str, str]:
        """Add classes by key, each merged with what its key opens. Gives the codes they got."""
        codes, edits = {}, {}
        for key, new in classes.items():
            code, _, read = self._read("key_hash", key_hash(key))
            if old := class_of(read):
                codes[key], edits[key] = code, edits_for(read, merged(old, new))
        with self._open(writing=True) as db:
            for key, new in classes.items():
                if key not in codes or not _touch(db, codes[key], key_hash(key)):
                    admitted = self._admitted(db, key, new)
                    codes[key], edits[key] = admitted.code, edits_for({}, admitted)
                _edit(db, codes[key], edits[key])
        return codes

    def get(self, key: str, starts: tuple[str, ...] = EVERYTHING) -> SchoolClass | None:
        return class_of(self._read("key_hash", key_hash(key), starts)[2])

    def change(self, key: str, change: Change) -> None:
        code, secret, read = self._read("key_hash", key_hash(key))
        old = class_of(read)
        if old is None or not self._write(code, secret, edits_for(read, change(old))):
            raise InputError("This class has been deleted.")

    def delete(self, key: str) -> None:
        with self._open(writing=True) as db:
            db.execute("DELETE FROM classes WHERE key_hash = ?", [key_hash(key)])

    def settings(self, class_code: str) -> SchoolClass | None:
        """What a pupil may know of a class: not its results, nor anyone's answers."""
        found = class_of(self._read("code", class_code, SETTINGS)[2])
        if found is None:
            return None
        return replace(found.settings(), work=tuple(each.for_pupils() for each in found.work))

    def hand_in(self, class_code: str, result_code: str, sender: str) -> None:
        """Add a group's result, under the lock, so groups with one code get labels in turn."""
        with self._open(writing=True) as db:
            read = _parts(db, class_code, [*SETTINGS, GROUP])
            old = class_of(read)
            if old is None or not _touch(db, *_row(db, "code", class_code)):
                raise InputError("This class has been deleted.")
            _edit(db, class_code, edits_for(read, old.with_code(result_code, sender)))

    def check(self, code: PupilCode) -> None:
        """Refuse a code that is not on the slip, if its class is here."""
        _check(code, self._read("code", code.class_code, ())[1])

    def exchange(
        self, code: PupilCode, tries: Tries, pieces: Collection[str] | None = None
    ) -> Tries | None:
        """Take in a pupil's tries at the class's work, and give back theirs.

        With `pieces`, only at those and at the pieces of the tries. None if the class is not here.
        """
        pupil = code.number
        wanted = [None] if pieces is None else {*pieces, *by_piece(tries)}
        starts = [*SETTINGS, *(answers_of(pupil, piece) for piece in wanted)]
        _, secret, read = self._read("code", code.class_code, starts)
        _check(code, secret)
        if (old := class_of(read)) is None:
            return None
        new = with_tries(old, pupil, tries)
        if new is not old and not self._write(code.class_code, secret, edits_for(read, new)):
            return None
        asked = asked_in(new, new.handed_in.get(pupil, {}))
        # The verdicts on the teacher's own questions would give the answers away.
        return {
            task: [each._replace(verdict="") for each in known]
            if isinstance(asked[task], OwnQuestion)
            else known
            for task, known in new.tries_of(pupil).items()
            if task in asked
        }

    def _admitted(self, db: sqlite3.Connection, key: str, new: SchoolClass) -> SchoolClass:
        """Make room for a class, and give it a code that is free."""
        # Another tab may have restored it a moment ago.
        if code := _row(db, "key_hash", key_hash(key))[0]:
            return replace(new, code=code)
        count = "SELECT count(*) FROM classes"
        if db.execute(count).fetchone()[0] >= MAX_CLASSES:
            rested = time.time() - RESTING_DAYS * 24 * 3600
            db.execute("DELETE FROM classes WHERE changed < ?", [rested])
        if db.execute(count).fetchone()[0] >= MAX_CLASSES:
            raise InputError("This server has room for {n} classes, and is full.", n=MAX_CLASSES)
        while _row(db, "code", new.code)[0]:
            new = replace(new, code=new_class_code(new.rules))
        db.execute("INSERT INTO classes VALUES (?, ?, ?)", [new.code, key_hash(key), time.time()])
        return new

    def _read(
        self, column: str, value: str, starts: Iterable[str] = EVERYTHING
    ) -> tuple[str, str, Parts]:
        """A class's code, the hash of its key, and some or all of its parts."""
        if not self.path.exists():
            return "", "", {}
        with self._open(writing=False) as db:
            code, secret = _row(db, column, value)
            return code, secret, _parts(db, code, starts) if code else {}

    def _write(self, code: str, secret: str, edits: Edits) -> bool:
        """Store the edits to a class. Returns False if it has been deleted since it was read."""
        with self._open(writing=True) as db:
            if is_here := _touch(db, code, secret):
                _edit(db, code, edits)
        return is_here

    @contextmanager
    def _open(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        with _FORMAT.transaction(self.path, writing=writing) as db:
            if version_of(db) != 1:
                yield db
                return
        with _FORMAT.transaction(self.path, writing=True) as db:
            if version_of(db) == 1:
                _upgrade(db)
            yield db
