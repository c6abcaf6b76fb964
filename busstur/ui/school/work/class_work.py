"""The work that a class has been set, as a pupil's browser finds it."""

from collections.abc import Iterable
from dataclasses import dataclass
from time import time
from typing import NamedTuple

from busstur.base import hosting
from busstur.base.errors import FileError, InputError
from busstur.base.i18n import Translator, mark
from busstur.rules.records import Count, RecordFormat
from busstur.school.classes import SchoolClass
from busstur.school.database import Database
from busstur.school.long_links import MAX_LINK, read_part
from busstur.school.set_tasks import DrillHand, SetTask
from busstur.school.tries import standing
from busstur.school.work import Work, lesson_as_work, work_in_link, work_in_parts
from busstur.ui.kit.people import OPENED_WORK_PREFIX
from busstur.ui.kit.store import Store
from busstur.ui.kit.visit import Visit
from busstur.ui.school.work.try_log import tries_at

_TODAY = lesson_as_work(1).name
# Longer work goes from page to page by its name, which leaves any address room.
_MOST_CARRIED = MAX_LINK // 2
# For how many seconds opened work still counts as homework.
_STILL_HOMEWORK = 8 * 7 * 24 * 3600


@dataclass(frozen=True)
class _Opened:
    # Seconds since 1970.
    since: Count
    work: Work


_RECORD = RecordFormat(_Opened, version=None)


class DatabaseAway(FileError):
    """The server's database cannot be read just now, so it is worth trying again."""


class ClassWork:
    """A class's work: from the server's database if it has the class, else what was opened here."""

    def __init__(self, store: Store, class_code: str) -> None:
        self._store, self.code = store, class_code
        self._prefix = f"{OPENED_WORK_PREFIX}{class_code}."
        self.on_server: SchoolClass | None = None
        self._database_fails = False
        if path := hosting.database_path():
            try:
                self.on_server = Database(path).settings(class_code)
            except FileError:
                self._database_fails = True

    @property
    def all_work(self) -> list[Work]:
        """All the class's work, the latest first."""
        if self.on_server:
            return list(reversed(self.on_server.all_work))
        found = filter(None, map(_RECORD.read_or_none, self._store.under(self._prefix).values()))
        return [each.work for each in sorted(found, key=lambda each: -each.since)]

    @property
    def set_work(self) -> list[Work]:
        """All the class's work but the lesson that the class was made for."""
        return [work for work in self.all_work if work.name != _TODAY]

    @property
    def todays_lesson(self) -> Work | None:
        return next((work for work in self.all_work if work.name == _TODAY and work.lessons), None)

    def open(self, named: str) -> Work:
        """The work that a link gives, whole or by its name."""
        given = self._in_link(named) if len(named) > len(_TODAY) else None
        name = given.name if given else named.upper()
        known = next((work for work in self.all_work if work.name == name), None)
        if work := known if self.on_server else given or known:
            self.remember(work)
            return work
        if self._database_fails:
            raise DatabaseAway(mark("The work cannot be fetched just now. Busstur keeps trying."))
        raise InputError("This work is not here. Check the link, or ask your teacher for it again.")

    def _in_link(self, text: str) -> Work:
        """The work in a link. One part of several is stored until all have been opened."""
        if (part := read_part(text)) is None:
            return work_in_link(text)
        prefix = f"{self._prefix}part.{part.digest}.{part.total}."
        self._store.set(f"{prefix}{part.place}", part.letters)
        parts = [self._store.get(f"{prefix}{n + 1}") or "" for n in range(part.total)]
        if not all(parts):
            raise InputError(
                "This work comes in {total} links. Open link {n} too, in this browser.",
                total=part.total,
                n=parts.index("") + 1,
            )
        return work_in_parts(parts)

    def remember(self, work: Work) -> None:
        known = _RECORD.read_or_none(self._store.get(self._prefix + work.name))
        if not known or known.work != work:
            self._store.set(self._prefix + work.name, _RECORD.write(_Opened(int(time()), work)))

    def in_link(self, work: Work) -> str:
        letters = work.in_link()
        return work.name if self.on_server or len(letters) > _MOST_CARRIED else letters


def classes_that_set(store: Store, lesson: int) -> set[str]:
    """The codes of the classes whose work, opened here in the last eight weeks, has the lesson."""
    return {
        key.removeprefix(OPENED_WORK_PREFIX).partition(".")[0]
        for key, text in store.under(OPENED_WORK_PREFIX).items()
        if (opened := _RECORD.read_or_none(text))
        and time() - opened.since < _STILL_HOMEWORK
        and any(each.number == lesson for each in opened.work.lessons)
    }


def take_class_settings(visit: Visit, school_class: SchoolClass) -> None:
    visit.rules = school_class.rules
    if "lang" not in visit.query:
        visit.t, visit.query["lang"] = Translator(school_class.language), school_class.language


class HowFar(NamedTuple):
    done: int
    # Answered wrongly, and open to another try.
    to_retry: int
    total: int

    @property
    def is_done(self) -> bool:
        return self.done == self.total

    def say(self, t: Translator) -> str:
        done = t("{n} of {total} done", n=self.done, total=self.total)
        again = t("{n} to try again", n=self.to_retry)
        return f"{done} · {again}" if self.to_retry else done


def how_far(store: Store, tasks: Iterable[SetTask]) -> HowFar:
    """How many tasks are done and wrong. A drill's hand has one try, so any answer finishes it."""
    standings = [
        "answered" if tries and isinstance(task.asked, DrillHand) else standing(tries)
        for task in tasks
        for tries in [tries_at(store, task.name)]
    ]
    wrong, total = standings.count("wrong"), len(standings)
    return HowFar(total - wrong - standings.count("not-begun"), wrong, total)
