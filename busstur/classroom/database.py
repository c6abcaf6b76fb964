"""The classes of one server, in an SQLite file that all its visitors' kernels share."""

import hmac
import sqlite3
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from busstur.classroom.classes import SchoolClass, read_class
from busstur.classroom.codes import new_class_code
from busstur.classroom.hand_ins import hand_in_text, hand_ins_in, with_hand_in
from busstur.classroom.merging import merged
from busstur.classroom.pupil_codes import PupilCode, pupil_code
from busstur.classroom.set_tasks import tasks_in
from busstur.classroom.tries import Tries
from busstur.classroom.work import OwnQuestion
from busstur.errors import InputError
from busstur.i18n import mark
from busstur.sqlite_file import DatabaseFormat, key_hash, version_of

VERSION = 1
MAX_CLASSES = 500
# When the file is full, classes that have rested this long make room for new ones.
RESTING_DAYS = 180
_SCHEMA = """
CREATE TABLE classes (
    code TEXT PRIMARY KEY,
    key_hash TEXT NOT NULL UNIQUE,
    changed REAL NOT NULL,
    record TEXT NOT NULL
)
"""
_FORMAT = DatabaseFormat(
    VERSION,
    (_SCHEMA,),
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

Change = Callable[[SchoolClass], SchoolClass]


@dataclass(frozen=True)
class Database:
    """A class code lets a group hand in a result, and a slip opens one pupil's answers.

    All else takes the teacher's key.
    """

    path: Path

    def keep(self, classes: Mapping[str, SchoolClass]) -> dict[str, str]:
        """Add classes by key, each merged with what its key opens. Gives the codes they got."""
        codes = {}
        with self._open(writing=True) as db:
            for key, new in classes.items():
                old = self._find(db, "key_hash", key_hash(key))
                kept = merged(old, new) if old else self._admitted(db, new)
                values = kept.code, key_hash(key), time.time(), kept.as_text()
                db.execute("REPLACE INTO classes VALUES (?, ?, ?, ?)", values)
                codes[key] = kept.code
        return codes

    def get(self, key: str) -> SchoolClass | None:
        return self._read("key_hash", key_hash(key))

    def change(self, key: str, change: Change) -> None:
        self._change("key_hash", key_hash(key), change)

    def delete(self, key: str) -> None:
        with self._open(writing=True) as db:
            db.execute("DELETE FROM classes WHERE key_hash = ?", [key_hash(key)])

    def settings(self, class_code: str) -> SchoolClass | None:
        """What a pupil may know of a class: not its results, nor anyone's answers."""
        found = self._read("code", class_code)
        if found is None:
            return None
        return replace(found.settings(), work=tuple(each.for_pupils() for each in found.work))

    def hand_in(self, class_code: str, result_code: str, sender: str) -> None:
        self._change("code", class_code, lambda old: old.with_code(result_code, sender))

    def check(self, code: PupilCode) -> None:
        """Refuse a code that is not on the slip, if its class is here."""
        if self.path.exists():
            with self._open(writing=False) as db:
                self._key_hash_for(db, code)

    def exchange(self, code: PupilCode, tries: Tries) -> Tries | None:
        """Take in a pupil's tries at the class's work, and give back all that are theirs.

        None if the class is not here.
        """
        if not self.path.exists():
            return None
        with self._open(writing=True) as db:
            secret = self._key_hash_for(db, code)
            if not secret or not (old := self._find(db, "key_hash", secret)):
                return None
            asked = {task.name: task.asked for work in old.all_work for task in tasks_in(work)}
            new = old
            if ours := {task: each for task, each in tries.items() if task in asked}:
                new = with_hand_in(old, secret, *hand_ins_in(hand_in_text(code, ours)))
            if new is not old:
                self._write(db, new)
        # The verdicts on the teacher's own questions would give the answers away.
        return {
            task: [each._replace(verdict="") for each in known]
            if isinstance(asked[task], OwnQuestion)
            else known
            for task, known in new.tries_of(code.number).items()
            if task in asked
        }

    @staticmethod
    def _key_hash_for(db: sqlite3.Connection, code: PupilCode) -> str | None:
        select = "SELECT key_hash FROM classes WHERE code = ?"
        if not version_of(db) or not (found := db.execute(select, [code.class_code]).fetchone()):
            return None
        issued = pupil_code(found[0], code.class_code, code.number)
        if not hmac.compare_digest(issued.letters, code.letters):
            raise InputError(
                "That code does not go with number {n} in this class. Check your slip.",
                n=code.number,
            )
        return str(found[0])

    def _admitted(self, db: sqlite3.Connection, new: SchoolClass) -> SchoolClass:
        """Make room for a class, and give it a code that is free."""
        count = "SELECT count(*) FROM classes"
        if db.execute(count).fetchone()[0] >= MAX_CLASSES:
            rested = time.time() - RESTING_DAYS * 24 * 3600
            db.execute("DELETE FROM classes WHERE changed < ?", [rested])
        if db.execute(count).fetchone()[0] >= MAX_CLASSES:
            raise InputError("This server has room for {n} classes, and is full.", n=MAX_CLASSES)
        while self._find(db, "code", new.code):
            new = replace(new, code=new_class_code(new.rules))
        return new

    def _read(self, column: str, value: str) -> SchoolClass | None:
        if not self.path.exists():
            return None
        with self._open(writing=False) as db:
            return self._find(db, column, value) if version_of(db) else None

    def _change(self, column: str, value: str, change: Change) -> None:
        with self._open(writing=True) as db:
            old = self._find(db, column, value)
            if old is None:
                raise InputError("This class has been deleted.")
            self._write(db, change(old))

    @staticmethod
    def _write(db: sqlite3.Connection, changed: SchoolClass) -> None:
        values = changed.as_text(), time.time(), changed.code
        db.execute("UPDATE classes SET record = ?, changed = ? WHERE code = ?", values)

    @staticmethod
    def _find(db: sqlite3.Connection, column: str, value: str) -> SchoolClass | None:
        found = db.execute(f"SELECT record FROM classes WHERE {column} = ?", [value]).fetchone()
        return read_class(found[0]) if found else None

    def _open(self, *, writing: bool) -> AbstractContextManager[sqlite3.Connection]:
        return _FORMAT.transaction(self.path, writing=writing)
