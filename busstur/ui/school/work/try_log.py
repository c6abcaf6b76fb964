"""Every marked answer that a pupil has given, in the browser's storage.

A task has a key of its own, so that tabs and widgets never overwrite each other.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from time import time

from busstur.base.i18n import Language
from busstur.rules.records import RecordFormat
from busstur.school.tries import Tries, Try, in_order, joined
from busstur.ui.kit.people import TRIES_PREFIX
from busstur.ui.kit.store import Store
from busstur.ui.school.work.lesson_answers import answered_tasks, show_in_lesson, unlogged_tries


@dataclass(frozen=True)
class _Log:
    tries: list[Try]


_RECORD = RecordFormat(_Log, version=None)


def tries_at(store: Store, task: str) -> Sequence[Try]:
    log = _RECORD.read_or_none(store.get(TRIES_PREFIX + task))
    return log.tries if log and log.tries else unlogged_tries(store, task)


def all_tries(store: Store) -> Tries:
    logged = {key.removeprefix(TRIES_PREFIX) for key in store.under(TRIES_PREFIX)}
    found = {task: tries_at(store, task) for task in sorted(logged | answered_tasks(store))}
    return {task: tries for task, tries in found.items() if tries}


def log_try(store: Store, task: str, text: str, language: Language, verdict: str = "") -> None:
    """Log an answer as a try. The same answer twice running is one try."""
    before = tries_at(store, task)
    if not before or (before[-1].text, before[-1].verdict) != (text, verdict):
        at = max([int(time() * 1000), *(each.at + 1 for each in before)])
        _write(store, task, in_order([*before, Try(at, text, language, verdict)]))


def take_in_tries(store: Store, theirs: Tries) -> None:
    """Join tries from another computer. The lessons then show whichever answer is the latest."""
    for task, tries in theirs.items():
        before = list(tries_at(store, task))
        if (after := in_order([*before, *tries])) != before:
            _write(store, task, after)
            if not before or after[-1].at != before[-1].at:
                show_in_lesson(store, task, after[-1], before)


def take_in_items(store: Store, items: Mapping[str, str]) -> None:
    """Add what was stored elsewhere. The logs are joined, and all else that is here stays."""
    elsewhere = Store(lambda _: None)
    elsewhere.mirror(items)
    both = joined(all_tries(store), all_tries(elsewhere))
    # A note belongs to its own answer, and not to the one that is here.
    store.add({k: text for k, text in items.items() if store.get(k.removesuffix(".note")) is None})
    for task, tries in both.items():
        if tries != tries_at(store, task):
            _write(store, task, tries)


def _write(store: Store, task: str, tries: Sequence[Try]) -> None:
    store.set(TRIES_PREFIX + task, _RECORD.write(_Log(list(tries))))
