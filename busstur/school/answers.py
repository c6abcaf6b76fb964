"""A pupil's tries as a class keeps them: one packed text for each piece of work or lesson.

So a new answer touches no more than its own piece, however long the term has been.
"""

import base64
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise

from busstur.base.errors import FileError
from busstur.base.i18n import LANGUAGES
from busstur.rules.records import RecordFormat
from busstur.school.packed import inflated
from busstur.school.tries import MAX_UNPACKED, WRONG, Tries, Try, in_order

# A pupil's packed tries, by the name of the piece of work or lesson.
Answers = Mapping[str, str]
# The name for answers that could not be read, and so could not be sorted into pieces.
UNSORTED = ""


@dataclass(frozen=True)
class _Columns:
    """Tries stored by column, which packs far smaller than by row. A browser has only 5 MB."""

    # A task's name is its stem, a point and its ending.
    stems: tuple[str, ...]
    endings: tuple[str, ...]
    # How many tries each task has. The other columns have an entry for each try.
    counts: tuple[int, ...]
    # Milliseconds since the try before.
    gaps: tuple[int, ...]
    texts: tuple[str, ...]
    languages: tuple[str, ...]
    verdicts: tuple[str, ...]


_RECORD = RecordFormat(_Columns, version=None)


def piece_of(task: str) -> str:
    """The piece that a task belongs to: the name of its work, or the number of its lesson."""
    return task.partition(".")[0]


def by_piece(tries: Tries) -> dict[str, Tries]:
    pieces: dict[str, dict[str, list[Try]]] = defaultdict(dict)
    for task, each in tries.items():
        if each:
            pieces[piece_of(task)][task] = list(each)
    return dict(pieces)


def pack_piece(tries: Tries) -> str:
    tasks = sorted(tries)
    stems, _, endings = zip(*(task.rpartition(".") for task in tasks), strict=True)
    counts = tuple(len(tries[task]) for task in tasks)
    times, *columns = zip(*(each for task in tasks for each in tries[task]), strict=True)
    gaps = tuple(later - earlier for earlier, later in pairwise((0, *times)))
    text = _RECORD.write(_Columns(stems, endings, counts, gaps, *columns))
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def unpack_piece(text: str) -> Tries:
    """The tries in a packed text. Empty if it is damaged, so that any readable copy wins."""
    with suppress(ValueError, FileError):
        saved = _RECORD.read(inflated(base64.b64decode(text), MAX_UNPACKED))
        languages = saved.languages
        rows = zip(accumulate(saved.gaps), saved.texts, languages, saved.verdicts, strict=True)
        tries = map(Try._make, rows)
        counted = zip(saved.stems, saved.endings, saved.counts, strict=True)
        found = {f"{stem}.{ending}": list(islice(tries, n)) for stem, ending, n in counted}
        if all(found.values()) and set(languages) <= set(LANGUAGES):
            return found
    return {}


def together(copies: Iterable[Tries]) -> Tries:
    """Marked tries, joined in any order."""
    every: dict[str, list[Try]] = defaultdict(list)
    for copy in copies:
        for task, tries in copy.items():
            every[task] += tries
    # Code that has failed the teacher's check stays wrong, whatever another copy says.
    ordered = {
        task: in_order(sorted(tries, key=lambda each: each.verdict != WRONG))
        for task, tries in every.items()
        if tries
    }
    # A drill's hand has one try, on however many computers.
    return {task: tries[:1] if ".drill." in task else tries for task, tries in ordered.items()}


def joined_answers(ours: Answers, theirs: Answers) -> Answers:
    both = {**theirs, **ours}
    for piece in ours.keys() & theirs.keys():
        copies = ours[piece], theirs[piece]
        if copies[0] != copies[1] and (tries := together(map(unpack_piece, copies))):
            both[piece] = pack_piece(tries)
    return both
