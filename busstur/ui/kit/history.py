"""The progress record in the browser's storage.

A key is written once and never changed. A tab saves by writing a new key, and then removes only
keys that the new one makes needless. So tabs cannot overwrite each other, even if one has not yet
heard from the other, and a write that fails loses nothing that was saved.
"""

import secrets
from collections.abc import Callable
from functools import partial
from time import time

from busstur.base.errors import FileError
from busstur.odds.calls import Odds
from busstur.rules.questions import Call
from busstur.training import record as records
from busstur.training.entries import game_mistake_entry
from busstur.training.progress import Progress
from busstur.training.record import Record, RecordPart, Source
from busstur.training.tallies import MINUTES_A_DAY, Tallies, combine
from busstur.ui.kit.visit import Visit

PREFIX, BROWSER_KEY = "progress.", "browser"


class History:
    """One tab's way to the record. Get it with `visit.kept(History)`."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._store = visit, visit.store
        self._tab = _new_name()
        # What each key holds, or None if it cannot be read.
        self._read: dict[str, Record | None] = {}
        self._others: tuple[dict[Source, int], Tallies] = {}, {}
        self._totals: tuple[list[str], Tallies] = [], {}

    @property
    def progress(self) -> Progress:
        keys = list(self._stored())
        if keys != self._totals[0]:
            self._totals = keys, self._add_up(self._record())
        return Progress(self._totals[1], time(), self._visit.utc_offset)

    @property
    def has_unreadable(self) -> bool:
        """Whether some key is damaged or from a newer release. It is left as it is."""
        return None in self._stored().values()

    def add(self, *entries: Tallies) -> None:
        if log := self._visit.early_log:
            # Every tab that replays the log writes this same part, so it counts once.
            if (source := Source(log, 0, log)) not in self._record():
                self._write({source: RecordPart(1, combine(entries))}, [])
            return
        # Parts go by the day in UTC, on which all tabs agree.
        today = self.progress.minute // MINUTES_A_DAY
        record, browser = self._record(), self._browser()
        source = Source(browser, records.open_day(record, browser, today), self._tab)
        if source not in record and record:
            self._gather(record if self.has_unreadable else records.fold(record, browser, today))
        revision, tallies = record.get(source, RecordPart(0, {}))
        older = [key for key, held in self._stored().items() if held and set(held) == {source}]
        self._write({source: RecordPart(revision + 1, combine([tallies, *entries]))}, older)

    def exported(self) -> bytes:
        return records.record_to_json(self._record()).encode()

    def take_in(self, other: Record) -> int:
        """Join another record to this one. Gives the number of answers that were new."""
        before = self.progress.answered
        if other:
            self._gather(records.join([self._record(), other]))
        return self.progress.answered - before

    def erase(self) -> Callable[[], object]:
        """Erase the progress, and return a function that brings it back."""
        texts = self._store.under(PREFIX)
        # Under a new name, what is done from now on cannot be confused with an old export.
        for key in [BROWSER_KEY, *self._stored()]:
            self._store.set(key, None)
        return partial(self._store.update, texts)

    def _stored(self) -> dict[str, Record | None]:
        self._read = {
            key: self._read[key] if key in self._read else _parse(text)
            for key, text in self._store.under(PREFIX).items()
        }
        return self._read

    def _record(self) -> Record:
        return records.join(filter(None, self._stored().values()))

    def _add_up(self, record: Record) -> Tallies:
        """The sum of all parts. Other tabs' parts seldom change, so their sum is cached."""
        others = {s: part.revision for s, part in record.items() if s.tab != self._tab}
        if others != self._others[0]:
            self._others = others, combine(record[source].tallies for source in others)
        own = (part.tallies for source, part in record.items() if source not in others)
        return combine([self._others[1], *own])

    def _browser(self) -> str:
        name = self._store.get(BROWSER_KEY) or ""
        if not records.is_name(name):
            self._store.set(BROWSER_KEY, name := _new_name())
        return name

    def _gather(self, whole: Record) -> None:
        self._write(whole, [key for key, held in self._stored().items() if held is not None])

    def _write(self, record: Record, needless: list[str]) -> None:
        key = PREFIX + _new_name()
        self._store.set(key, records.record_to_json(record))
        self._read[key] = record
        for old in needless:
            self._store.set(old, None)


def note_game_mistake(visit: Visit, odds: Odds, call: Call) -> None:
    """Keep a wrong call from a full game to be asked again. A position is noted once."""
    history = visit.kept(History)
    if entry := game_mistake_entry(history.progress, odds, call):
        history.add(entry)


def _parse(text: str) -> Record | None:
    try:
        return records.record_from_json(text)
    except FileError:
        return None


def _new_name() -> str:
    return secrets.token_hex(6)
