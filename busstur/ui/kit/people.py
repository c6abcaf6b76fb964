"""People who take turns at one device. What one has done is put aside, and can be taken back.

If they have signed in with a slip, it is sealed, and only that slip takes it back.
"""

import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from time import time
from typing import Annotated, TypeVar

from busstur.classroom.codes import read_class_code
from busstur.classroom.pupil_codes import PUPILS, PupilCode, near_letters
from busstur.records import RecordFormat
from busstur.ui.kit.sealing import Sealed, sealed
from busstur.ui.kit.store import Store
from busstur.ui.kit.visit import Visit

# Changes with each new person, so that every open page starts afresh.
PERSON_KEY = "person"
# The 1 is the version of what is stored under each.
ASIDE_PREFIX, SEALED_PREFIX = "aside.1.", "aside.slip.1."
SLIP_KEY, HANDED_IN_KEY = "slip.1", "slip.handed-in.1"
TRIES_PREFIX, OPENED_WORK_PREFIX = "tries.1.", "work.1."
ADAPTATION_PREFIX, DRAFT_PREFIX = "teaching.lesson.", "teaching.draft.1."
# These belong to the device or its teacher, and stay. Whatever else is stored is the person's.
_DEVICE = (
    "theme",
    "language",
    "shortcuts",
    "rules.",
    "classroom.",
    "teaching.",
    "work.",
    "aside.",
    PERSON_KEY,
)
# Work that a backup counts, from features that it cannot import.
LESSON_PREFIX, EXPERIMENT_PREFIX, COMPANION_KEY = "lessons.", "classroom.experiment.", "companion"


def _is_personal(key: str) -> bool:
    return key.startswith(EXPERIMENT_PREFIX) or not key.startswith(_DEVICE)


@dataclass(frozen=True)
class Aside:
    # Seconds since 1970.
    since: Annotated[int, range(2**33)]
    items: dict[str, str]


@dataclass(frozen=True)
class SealedAside:
    since: Annotated[int, range(2**33)]
    class_code: str
    number: int
    # An `Aside`.
    sealed: Sealed


@dataclass(frozen=True)
class _Slip:
    class_code: Annotated[str, lambda code: code == read_class_code(code)]
    number: Annotated[int, PUPILS]
    letters: Annotated[str, re.compile("[A-Z]{8}").fullmatch]


_Kind = TypeVar("_Kind", Aside, SealedAside)
_ASIDE = RecordFormat(Aside, version=None)
_SEALED = RecordFormat(SealedAside, version=None)
_SLIP = RecordFormat(_Slip, version=None)


def signed_in(store: Store, class_code: str | None = None) -> PupilCode | None:
    """The pupil at this device. With a class, only a pupil of that class."""
    slip = _SLIP.read_or_none(store.get(SLIP_KEY))
    if slip is None or class_code not in (None, slip.class_code):
        return None
    return PupilCode(slip.class_code, slip.number, slip.letters)


def sign_in(store: Store, code: PupilCode) -> None:
    """Whatever is here becomes this pupil's."""
    slip = _SLIP.write(_Slip(code.class_code, code.number, code.letters))
    store.update({SLIP_KEY: slip, PERSON_KEY: secrets.token_hex(4)})


def personal_items(store: Store) -> dict[str, str]:
    items = store.under("")
    return {key: text for key, text in items.items() if _is_personal(key) and key != SLIP_KEY}


def put_aside(store: Store) -> str | None:
    """Make way for the next person. Gives the name of what anyone can take back, if anything."""
    items, pupil, name = personal_items(store), signed_in(store), secrets.token_hex(4)
    store.update({**dict.fromkeys([*items, SLIP_KEY]), PERSON_KEY: name})
    if pupil and items:
        store.update(seal(pupil, items))
    if pupil or not items:
        return None
    store.set(ASIDE_PREFIX + name, _ASIDE.write(Aside(int(time()), items)))
    return name


def next_person(visit: Visit) -> None:
    t, pupil = visit.t, signed_in(visit.store)
    name = put_aside(visit.store)
    said = [t("Ready for the next person.")]
    if pupil:
        said += [t("Number {n} is signed out. The work comes back with that slip.", n=pupil.number)]
    elif name:
        said += [t("What was here has been put aside, under Backup.")]
    visit.tell(" ".join(said), undo=partial(take_back, visit.store, name) if name else None)


def seal(pupil: PupilCode, items: dict[str, str]) -> dict[str, str]:
    """One item that holds them all."""
    now = int(time())
    content = sealed(_ASIDE.write(Aside(now, items)), pupil.letters)
    record = SealedAside(now, pupil.class_code, pupil.number, content)
    return {SEALED_PREFIX + secrets.token_hex(4): _SEALED.write(record)}


def unseal(store: Store) -> Iterator[dict[str, str]]:
    """Take out what is sealed for the pupil who is signed in, the latest first."""
    pupil = signed_in(store)
    for name, aside in sealed_asides(store).items():
        if not pupil or (aside.class_code, aside.number) != (pupil.class_code, pupil.number):
            continue
        letters = next(filter(aside.sealed.opens_with, near_letters(pupil)), None)
        if letters and (opened := _ASIDE.read_or_none(aside.sealed.text(letters))):
            yield {k: text for k, text in opened.items.items() if _is_personal(k) and k != SLIP_KEY}
            store.set(SEALED_PREFIX + name, None)


def take_back(store: Store, name: str) -> None:
    """Whatever has been done since is put aside in its turn."""
    if aside := asides(store).get(name):
        put_aside(store)
        store.update({key: text for key, text in aside.items.items() if _is_personal(key)})
        store.set(ASIDE_PREFIX + name, None)


def asides(store: Store) -> dict[str, Aside]:
    return _listed(store, ASIDE_PREFIX, _ASIDE)


def sealed_asides(store: Store) -> dict[str, SealedAside]:
    return _listed(store, SEALED_PREFIX, _SEALED)


def _listed(store: Store, prefix: str, record: RecordFormat[_Kind]) -> dict[str, _Kind]:
    """By name, the latest first. What cannot be read is left in the store as it is."""
    found = {
        key.removeprefix(prefix): aside
        for key, text in store.under(prefix).items()
        if (aside := record.read_or_none(text))
    }
    return dict(sorted(found.items(), key=lambda each: -each[1].since))
