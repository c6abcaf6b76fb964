"""People who take turns at one device. What one has done is put aside, and can be taken back."""

import secrets
from dataclasses import dataclass
from time import time
from typing import Annotated

from busstur.records import RecordFormat
from busstur.ui.kit.store import Store

# Changes with each new person, so that every open page starts afresh.
PERSON_KEY = "person"
# The 1 is the version of what is stored under it.
ASIDE_PREFIX = "aside.1."
ADAPTATION_PREFIX = "teaching.lesson."
# These belong to the device or its teacher, and stay. Whatever else is stored is the person's.
_DEVICE = (
    "theme",
    "language",
    "shortcuts",
    "rules.",
    "classroom.",
    "teaching.",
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


_ASIDE = RecordFormat(Aside, version=None)


def put_aside(store: Store) -> str | None:
    """Make way for the next person. Gives the name of what was put aside, if there was anything."""
    items = {key: text for key, text in store.under("").items() if _is_personal(key)}
    name = secrets.token_hex(4)
    store.update({**dict.fromkeys(items), PERSON_KEY: name})
    if not items:
        return None
    store.set(ASIDE_PREFIX + name, _ASIDE.write(Aside(int(time()), items)))
    return name


def take_back(store: Store, name: str) -> None:
    """Whatever has been done since is put aside in its turn."""
    if aside := asides(store).get(name):
        put_aside(store)
        store.update({key: text for key, text in aside.items.items() if _is_personal(key)})
        store.set(ASIDE_PREFIX + name, None)


def asides(store: Store) -> dict[str, Aside]:
    """By name, the latest first. What cannot be read is left in the store as it is."""
    found = {
        key.removeprefix(ASIDE_PREFIX): aside
        for key, text in store.under(ASIDE_PREFIX).items()
        if (aside := _ASIDE.read_or_none(text))
    }
    return dict(sorted(found.items(), key=lambda each: -each[1].since))
