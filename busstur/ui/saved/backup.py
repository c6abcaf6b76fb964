"""One file with everything that a browser keeps. Restoring adds, and overwrites nothing."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from time import time
from typing import Any, NamedTuple

from busstur.base.errors import FileError, InputError
from busstur.base.i18n import mark
from busstur.rules.records import RecordFormat
from busstur.training.record import PROGRESS_FILE, record_from_json
from busstur.ui.game import game_storage
from busstur.ui.kit import history, people
from busstur.ui.kit.history import History
from busstur.ui.kit.people import ASIDE_PREFIX, EXPERIMENT_PREFIX
from busstur.ui.kit.saving_prompts import files_to_save
from busstur.ui.kit.store import PERSON_KEY, QUIZ_PREFIX
from busstur.ui.kit.uploads import LARGEST_FILE
from busstur.ui.kit.visit import Notice, Visit
from busstur.ui.school.teachers_classes import TeachersClasses
from busstur.ui.school.work.signing_in import open_sealed_work
from busstur.ui.school.work.try_log import take_in_items

# More than a browser has room for.
MAX_ITEMS = 500_000
# Keys that are no items: they identify this browser or moment, or have their own field.
_NOT_ITEMS = (history.BROWSER_KEY, PERSON_KEY, people.SLIP_KEY, history.PREFIX, "classroom.")
_WORK = (people.LESSON_PREFIX, EXPERIMENT_PREFIX, people.COMPANION_KEY)
# What a backup seals, when a pupil is signed in.
_SCHOOL_WORK = (
    people.LESSON_PREFIX,
    people.TRIES_PREFIX,
    people.TYPED_PREFIX,
    people.HANDED_IN_KEY,
)
# The tries at a lesson's task start with its number, and are counted by their answer.
_SET_ANSWER = re.compile(re.escape(people.TRIES_PREFIX) + "[A-Z]")
_BESIDE_AN_ANSWER = ".note", ".removed"


@dataclass(frozen=True)
class _Backup:
    # A progress file, with a version of its own.
    progress: Any
    classes: dict[str, str]
    items: dict[str, str]


_FILE = RecordFormat(
    _Backup,
    version=1,
    name="busstur-backup",
    max_bytes=LARGEST_FILE,
    damaged=mark("The backup is damaged: “{part}” cannot be right. Nothing has been changed."),
    foreign=mark("This is not a backup, or it has been cut short."),
)


class WorkCount(NamedTuple):
    """How much there is of each kind."""

    hands: int = 0
    games: int = 0
    lesson_answers: int = 0
    experiments: int = 0
    counts: int = 0
    asides: int = 0
    classes: int = 0
    set_answers: int = 0
    sealed: int = 0
    adaptations: int = 0
    quiz_answers: int = 0


class Restored(NamedTuple):
    new: WorkCount
    # The answers and counts that were left as this browser has them.
    differing: int = 0


def work_in(items: Mapping[str, str], *, hands: int, classes: int = 0) -> WorkCount:
    def count(prefix: str) -> int:
        return sum(key.startswith(prefix) and not key.endswith(_BESIDE_AN_ANSWER) for key in items)

    prefixes = game_storage.PREFIX, *_WORK, ASIDE_PREFIX
    games, lesson_answers, experiments, counts, asides = map(count, prefixes)
    set_answers = sum(bool(_SET_ANSWER.match(key)) for key in items)
    school = classes, set_answers, count(people.SEALED_PREFIX), count(people.ADAPTATION_PREFIX)
    # An answer that was thrown away leaves an empty item.
    quiz = sum(key.startswith(QUIZ_PREFIX) and bool(text) for key, text in items.items())
    return WorkCount(hands, games, lesson_answers, experiments, counts, asides, *school, quiz)


def _is_item(key: str) -> bool:
    return key.startswith(EXPERIMENT_PREFIX) or not key.startswith(_NOT_ITEMS)


def save_backup(visit: Visit) -> None:
    try:
        classes = visit.kept(TeachersClasses).records()
    except InputError as error:
        classes, cause = {}, error.say
        visit.notice = Notice(
            lambda t: t("The backup has everything but your classes. {cause}", cause=cause), "error"
        )
    progress = PROGRESS_FILE.parse(visit.kept(History).exported())
    open_sealed_work(visit.store)
    # What is put aside is other people's.
    items = {
        key: text
        for key, text in visit.store.under("").items()
        if _is_item(key) and not key.startswith(people.ALL_ASIDE)
    }
    if pupil := people.signed_in(visit.store):
        # The file may be left among a shared computer's downloads.
        own = {key: items.pop(key) for key in list(items) if key.startswith(_SCHOOL_WORK)}
        items |= people.seal(pupil, own, int(time())) if own else {}
    first, *more = _in_files(_Backup(progress, {}, items), classes)
    visit.download("busstur-backup.json", _FILE.write(first).encode())
    for number, backup in enumerate(more, 2):
        visit.kept(files_to_save)[f"busstur-backup-{number}.json"] = _FILE.write(backup).encode()
    if more:
        visit.tell(visit.t("The backup takes {n} files. Save them all.", n=len(more) + 1))


def _in_files(first: _Backup, classes: Mapping[str, str]) -> list[_Backup]:
    """Classes that would make a file too large to restore go into further ones."""
    files, size = [first], len(_FILE.write(first))
    for key, text in classes.items():
        needed = len(json.dumps({key: text}))
        if size + needed > LARGEST_FILE:
            files.append(_Backup(first.progress, {}, {}))
            size = len(_FILE.write(files[-1]))
        files[-1].classes[key] = text
        size += needed
    return files


def restore_backup(visit: Visit, content: bytes) -> Restored:
    """Add a backup, or a file of progress alone, to what is here. A bad file changes nothing."""
    document = _FILE.parse(content)
    alone = document.get("format") == PROGRESS_FILE.name
    backup = _Backup(document, {}, {}) if alone else _FILE.from_dict(document)
    if max(len(backup.items), len(backup.classes)) > MAX_ITEMS:
        raise FileError("A backup can hold at most {n} things.", n=MAX_ITEMS)
    progress = record_from_json(
        content if alone else json.dumps(backup.progress, separators=(",", ":"))
    )
    items = {key: text for key, text in backup.items.items() if _is_item(key)}
    teacher, store = visit.kept(TeachersClasses), visit.store
    known = _classes(visit)
    # The last step that can fail, and the first that changes anything.
    teacher.restore(backup.classes)
    before = store.under("")
    added, differing = _sort_out(items, before)
    take_in_items(store, {key: text for key, text in items.items() if key.startswith(_SCHOOL_WORK)})
    store.update({key: text for key, text in added.items() if not key.startswith(_SCHOOL_WORK)})
    open_sealed_work(store)
    new = {key: text for key, text in store.under("").items() if key not in before}
    hands = visit.kept(History).take_in(progress)
    changed = len(_classes(visit).items() - known.items())
    return Restored(work_in(new, hands=hands, classes=changed), differing)


def _classes(visit: Visit) -> dict[str, str]:
    try:
        return visit.kept(TeachersClasses).records()
    except InputError:
        return {}


def _sort_out(items: Mapping[str, str], here: Mapping[str, str]) -> tuple[dict[str, str], int]:
    """The items to add, and the number of answers and counts that are otherwise here."""
    new, differing = game_storage.games_to_add(items, here), 0
    for key, text in items.items():
        if key not in here and not key.startswith((game_storage.PREFIX, game_storage.PART_PREFIX)):
            new[key] = text
        elif key.startswith(_WORK) and not key.endswith(_BESIDE_AN_ANSWER) and here[key] != text:
            differing += 1
    return new, differing
