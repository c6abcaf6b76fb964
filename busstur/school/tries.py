"""What a pupil has answered to each task. Any two copies can be joined, in any order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from busstur.base.i18n import Language, mark
from busstur.rules.records import Count, RecordFormat
from busstur.school.packed import packed, unpacked

RIGHT, WRONG = "right", "wrong"
# The verdict on a prediction, once the pupil has seen its answer.
SEEN = "seen"
# So many of the first tries are kept, and so many of the last.
_KEPT = 3
# A longer text is code, of which only the latest is kept.
_LONG = 100
MAX_TEXT = 20_000
# In bytes. Six tries at each of the 12,000 tasks that a class can have take about half of it.
MAX_UNPACKED = 8_000_000

Standing = Literal["right", "helped", "wrong", "answered", "not-begun"]


class Try(NamedTuple):
    # Milliseconds since 1970. It also tells a task's tries apart.
    at: Count
    text: Annotated[str, lambda text: len(text) <= MAX_TEXT]
    # The language that it was typed in, which decides what a comma means.
    language: Language
    # `RIGHT`, `WRONG`, the name of a pitfall, `SEEN`, or empty if it is not marked.
    verdict: Annotated[str, lambda name: len(name) <= 40] = ""


# The tries at each task, the earliest first.
Tries = Mapping[str, Sequence[Try]]


def in_order(tries: Iterable[Try]) -> list[Try]:
    """The tries by time, without repeats. Of two copies of a try, the first one given is kept."""
    *earlier, latest = sorted({each.at: each for each in reversed(list(tries))}.values())
    del earlier[_KEPT : 1 - _KEPT]
    return [
        *(each._replace(text="") if len(each.text) > _LONG else each for each in earlier),
        latest,
    ]


def joined(ours: Tries, theirs: Tries) -> Tries:
    both = {task: [*ours.get(task, ()), *theirs.get(task, ())] for task in {**ours, **theirs}}
    return {task: in_order(tries) for task, tries in sorted(both.items()) if tries}


def standing(tries: Sequence[Try]) -> Standing:
    """How a pupil stands on a task, by the latest try. Right after a miss counts as helped."""
    if not tries:
        return "not-begun"
    if tries[-1].verdict in ("", SEEN):
        return "answered"
    if tries[-1].verdict != RIGHT:
        return "wrong"
    return "right" if tries[0].verdict == RIGHT else "helped"


def predicted(tries: Sequence[Try]) -> Try:
    """The last prediction that was made before its answer was seen."""
    return next((each for each in tries if each.verdict == SEEN), tries[-1])


@dataclass(frozen=True)
class _SavedTries:
    tasks: dict[str, list[Try]]


UNREADABLE = mark("These answers are damaged or cut short.")
_RECORD = RecordFormat(_SavedTries, version=1, foreign=UNREADABLE, damaged=UNREADABLE)


def pack_tries(tries: Tries) -> str:
    return packed(_RECORD.write(_SavedTries({task: list(each) for task, each in tries.items()})))


def unpack_tries(letters: str) -> Tries:
    return _RECORD.read(unpacked(letters, MAX_UNPACKED)).tasks
