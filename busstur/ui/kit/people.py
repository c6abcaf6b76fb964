"""People who take turns at one device. What one has done is put aside, and can be taken back.

If they have signed in with a slip, it is sealed, and only that slip takes it back.
"""

import re
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from time import time
from typing import Annotated, TypeVar

from busstur.base.letter_codes import CLASS_CODE_LETTERS, checked_code
from busstur.base.pupil_codes import PUPILS, PupilCode, near_letters
from busstur.rules.records import RecordFormat
from busstur.ui.kit.sealing import Sealed, sealed
from busstur.ui.kit.store import PERSON_KEY, Store
from busstur.ui.kit.visit import Visit

ALL_ASIDE = "aside."
# The 1 is the version of what is stored under each.
ASIDE_PREFIX, SEALED_PREFIX = f"{ALL_ASIDE}1.", f"{ALL_ASIDE}slip.1."
SLIP_KEY, HANDED_IN_KEY = "slip.1", "slip.handed-in.1"
TRIES_PREFIX, TYPED_PREFIX, OPENED_WORK_PREFIX = "tries.1.", "typed.1.", "work.1."
ADAPTATION_PREFIX, DRAFT_PREFIX = "teaching.lesson.", "teaching.draft.1."
# Before a class's code, it holds the teacher's key to that class.
CLASS_KEY_PREFIX = "classroom.key."
# These belong to the device or its teacher, and stay. Whatever else is stored is the person's.
_DEVICE = (
    "theme",
    "language",
    "shortcuts",
    "sound",
    "rules.",
    "classroom.",
    "teaching.",
    "work.",
    ALL_ASIDE,
    PERSON_KEY,
)
# Work that a backup counts, from features that it cannot import.
LESSON_PREFIX, EXPERIMENT_PREFIX, COMPANION_KEY = "lessons.", "classroom.experiment.", "companion"
# The browser reads this pattern too.
_PERSONAL = re.compile(
    f"^(?:{re.escape(EXPERIMENT_PREFIX)}|(?!{'|'.join(map(re.escape, _DEVICE))}))"
)
# Since 1970.
_SECONDS = range(2**33)


def _work_among(items: Mapping[str, str | None]) -> dict[str, str]:
    personal = {key: text for key, text in items.items() if _PERSONAL.match(key)}
    return {key: text for key, text in personal.items() if text is not None and key != SLIP_KEY}


@dataclass(frozen=True)
class Aside:
    since: Annotated[int, _SECONDS]
    items: dict[str, str]


@dataclass(frozen=True)
class SealedAside:
    since: Annotated[int, _SECONDS]
    class_code: str
    number: int
    # An `Aside`, sealed with the pupil's code.
    sealed: Sealed


@dataclass(frozen=True)
class _Slip:
    class_code: Annotated[str, lambda code: code == checked_code(code, CLASS_CODE_LETTERS)]
    number: Annotated[int, PUPILS]
    letters: Annotated[str, re.compile("[A-Z]{8}").fullmatch]


_Kind = TypeVar("_Kind", Aside, SealedAside)
# A full storage takes several times its size as JSON within JSON.
_ASIDE = RecordFormat(Aside, version=None, max_bytes=10**8)
_SEALED = RecordFormat(SealedAside, version=None, max_bytes=10**8)
_SLIP = RecordFormat(_Slip, version=None)


def signed_in(store: Store, class_code: str | None = None) -> PupilCode | None:
    """The pupil at this device. With a class, only a pupil of that class."""
    slip = _SLIP.read_or_none(store.get(SLIP_KEY))
    if slip is None or class_code not in (None, slip.class_code):
        return None
    return PupilCode(slip.class_code, slip.number, slip.letters)


def sign_in(store: Store, code: PupilCode) -> None:
    """Sign a pupil in. Any work that is on the device becomes theirs."""
    store.turn_to(secrets.token_hex(4))
    store.set(SLIP_KEY, _SLIP.write(_Slip(code.class_code, code.number, code.letters)))


def personal_items(store: Store) -> dict[str, str]:
    return _work_among(store.under(""))


def put_aside(store: Store) -> str | None:
    """Make way for the next person. Gives the name of what anyone can take back, if anything."""
    items, pupil, person = personal_items(store), signed_in(store), store.person
    store.turn_to(secrets.token_hex(4), sweeping=_PERSONAL.pattern)
    store.update(dict.fromkeys([*items, SLIP_KEY]))
    return _keep_for(store, person, pupil, items)


def take_late(
    store: Store, person: str | None, pupil: PupilCode | None, items: Mapping[str, str | None]
) -> None:
    """Writes that the browser has sent back, because their person had left when they came."""
    if person == store.person:
        store.update(items)
        return
    store.update({key: text for key, text in items.items() if not _PERSONAL.match(key)})
    _keep_for(store, person, pupil, _work_among(items))


def _keep_for(
    store: Store, person: str | None, pupil: PupilCode | None, items: dict[str, str]
) -> str | None:
    """Put a person's items aside in a new record, dated later than any other that is here."""
    if not items:
        return None
    others = sealed_asides(store) if pupil else asides(store)
    since = min(max([int(time()), *(each.since + 1 for each in others.values())]), _SECONDS[-1])
    if pupil:
        store.update(seal(pupil, items, since))
        return None
    name = f"of-{person or 'first'}"
    store.set(f"{ASIDE_PREFIX}{name}.{secrets.token_hex(4)}", _ASIDE.write(Aside(since, items)))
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


def seal(pupil: PupilCode, items: dict[str, str], since: int) -> dict[str, str]:
    """Seal the items with the pupil's code, as one item to store."""
    content = sealed(_ASIDE.write(Aside(since, items)), pupil.letters)
    record = SealedAside(since, pupil.class_code, pupil.number, content)
    return {SEALED_PREFIX + secrets.token_hex(4): _SEALED.write(record)}


def unseal(store: Store) -> Iterator[dict[str, str]]:
    """Take out what is sealed for the pupil who is signed in, the latest first."""
    pupil = signed_in(store)
    for name, aside in sealed_asides(store).items():
        if not pupil or (aside.class_code, aside.number) != (pupil.class_code, pupil.number):
            continue
        letters = next(filter(aside.sealed.opens_with, near_letters(pupil)), None)
        if letters and (opened := _ASIDE.read_or_none(aside.sealed.text(letters))):
            yield _work_among(opened.items)
            store.set(SEALED_PREFIX + name, None)


def take_back(store: Store, name: str) -> None:
    """Bring back work that was put aside. Whatever has been done since is put aside in its turn."""
    if aside := asides(store).get(name):
        put_aside(store)
        store.update(_work_among(aside.items))
        store.update(dict.fromkeys(store.under(ASIDE_PREFIX + name)))


def asides(store: Store) -> dict[str, Aside]:
    """The work that is put aside, by name and latest first, with any late writes joined to it."""
    joined: dict[str, Aside] = {}
    for key, part in _listed(store, ASIDE_PREFIX, _ASIDE).items():
        name = key.partition(".")[0]
        later = joined.get(name, part)
        joined[name] = Aside(later.since, part.items | later.items)
    return joined


def sealed_asides(store: Store) -> dict[str, SealedAside]:
    return _listed(store, SEALED_PREFIX, _SEALED)


def _listed(store: Store, prefix: str, record: RecordFormat[_Kind]) -> dict[str, _Kind]:
    """The records under a prefix, by name and latest first. Unreadable ones are left alone."""
    found = {
        key.removeprefix(prefix): aside
        for key, text in store.under(prefix).items()
        if (aside := record.read_or_none(text))
    }
    return dict(sorted(found.items(), key=lambda each: -each[1].since))
