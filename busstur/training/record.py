"""The progress record: parts that any two copies can be joined by, with nothing counted twice.

A part holds what one tab of one browser did on one day. Only that tab adds to it, so of two copies
the one with more revisions is the later. When its days are over, a browser folds its own parts
into one, its *past*, which from then on stands for all of them.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from busstur.base.i18n import mark
from busstur.rules.records import Count, RecordFormat
from busstur.training.tallies import Tallies, by_the_day, combine, fit_their_kinds

# More than a browser can store, so whatever it holds can be read.
MAX_BYTES = 6_000_000
PAST = "past"


class Source(NamedTuple):
    browser: str
    # Days since 1970. For the past, the last day that it stands for.
    day: int
    tab: str


class RecordPart(NamedTuple):
    revision: int
    tallies: Tallies


Record = Mapping[Source, RecordPart]


def join(records: Iterable[Record]) -> Record:
    parts: dict[Source, RecordPart] = {}
    for record in records:
        for source, part in record.items():
            if source not in parts or part.revision > parts[source].revision:
                parts[source] = part
    pasts = {source.browser: source for source in sorted(parts) if source.tab == PAST}
    return {
        source: part
        for source, part in parts.items()
        if (past := pasts.get(source.browser, source)) == source or source.day > past.day
    }


def open_day(record: Record, browser: str, today: int) -> int:
    """The day for a new part: today, unless a clock that ran ahead has already folded it."""
    folded = [source.day for source in record if (source.browser, source.tab) == (browser, PAST)]
    return max(today, max(folded, default=0) + 1)


def fold(record: Record, browser: str, today: int) -> Record:
    """Fold a browser's parts from before yesterday, which no tab can still be adding to."""
    over = {s: part for s, part in record.items() if s.browser == browser and s.day < today - 1}
    if all(source.tab == PAST for source in over):
        return record
    tallies = by_the_day(combine(part.tallies for part in over.values()))
    past = RecordPart(sum(part.revision for part in over.values()), tallies)
    return join([record, {Source(browser, max(source.day for source in over), PAST): past}])


def is_name(text: str) -> bool:
    """Whether a browser or a tab can go by this name."""
    return bool(re.fullmatch("[0-9a-z]{1,32}", text))


@dataclass(frozen=True)
class _SavedPart:
    browser: Annotated[str, is_name]
    day: Count
    tab: Annotated[str, is_name]
    revision: Count
    tallies: Annotated[Tallies, fit_their_kinds]


@dataclass(frozen=True)
class _SavedProgress:
    parts: list[_SavedPart]


# Each version has only added kinds of tally and of key, so earlier ones are read as they are.
PROGRESS_FILE = RecordFormat(
    _SavedProgress,
    version=5,
    name="busstur-progress",
    max_bytes=MAX_BYTES,
    too_large=mark("Progress can take up at most {n} MB."),
    damaged=mark("The progress file is damaged: “{part}” cannot be right."),
    foreign=mark("This is not a progress file, or it has been cut short."),
)


def record_to_json(record: Record) -> str:
    parts = [_SavedPart(*source, *part) for source, part in record.items()]
    return PROGRESS_FILE.write(_SavedProgress(parts))


def record_from_json(content: str | bytes) -> Record:
    parts = PROGRESS_FILE.read(content).parts
    return join({Source(p.browser, p.day, p.tab): RecordPart(p.revision, p.tallies)} for p in parts)
