"""People who take turns at one device. What one has done is put aside, and can be taken back."""

import json
import secrets
from time import time
from typing import NamedTuple

from busstur.ui.kit.store import Store

# Changes with each new person, so that every open page starts afresh.
PERSON_KEY = "person"
# The 1 is the version of what is stored under it.
ASIDE_PREFIX = "aside.1."
# These belong to the device or its teacher, and stay. Whatever else is stored is the person's.
_DEVICE = ("theme", "language", "shortcuts", "rules.", "classroom.", "aside.", PERSON_KEY)
EXPERIMENT_PREFIX = "classroom.experiment."


class Aside(NamedTuple):
    # Seconds since 1970.
    since: int
    items: dict[str, str]


def _is_personal(key: str) -> bool:
    return key.startswith(EXPERIMENT_PREFIX) or not key.startswith(_DEVICE)


def put_aside(store: Store) -> str | None:
    """Make way for the next person. Gives the name of what was put aside, if there was anything."""
    items = {key: text for key, text in store.under("").items() if _is_personal(key)}
    name = secrets.token_hex(4)
    store.update({**dict.fromkeys(items), PERSON_KEY: name})
    if not items:
        return None
    store.set(ASIDE_PREFIX + name, json.dumps(Aside(int(time()), items)._asdict()))
    return name


def take_back(store: Store, name: str) -> None:
    """Whatever has been done since is put aside in its turn."""
    if aside := asides(store).get(name):
        put_aside(store)
        store.update({**aside.items, ASIDE_PREFIX + name: None})


def asides(store: Store) -> dict[str, Aside]:
    """By name, the latest first. What cannot be read is left in the store as it is."""
    found = {
        key.removeprefix(ASIDE_PREFIX): aside
        for key, text in store.under(ASIDE_PREFIX).items()
        if (aside := _read(text))
    }
    return dict(sorted(found.items(), key=lambda each: -each[1].since))


def _read(text: str) -> Aside | None:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        return None
    match record:
        case {"since": int(since), "items": dict(items)} if 0 <= since < 2**33:
            texts = {key: text for key, text in items.items() if isinstance(text, str)}
            return Aside(since, {key: text for key, text in texts.items() if _is_personal(key)})
    return None
