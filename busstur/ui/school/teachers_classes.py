"""A teacher's classes: where they are kept, and which one this tab uses."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import itemgetter
from typing import NamedTuple

from busstur.base import hosting
from busstur.base.errors import FileError, InputError
from busstur.base.sqlite_file import key_hash
from busstur.rules import Rules
from busstur.school.classes import SchoolClass, read_class
from busstur.school.codes import new_class_code, rules_of
from busstur.school.database import Database
from busstur.school.merging import merged
from busstur.school.parts import (
    CLASS,
    EVERYTHING,
    SETTINGS,
    Change,
    Edits,
    Parts,
    class_of,
    edits_for,
)
from busstur.school.work import Work
from busstur.ui.kit.people import CLASS_KEY_PREFIX
from busstur.ui.kit.store import Store
from busstur.ui.kit.visit import Visit

MAX_OWN_CLASSES = 20
_KEYS, _PARTS, _ADDRESS = CLASS_KEY_PREFIX, "classroom.part.", "classroom.address"
# An earlier release has each class whole, under its key.
_WHOLE, _WHOLE_PART = "classroom.class.", f"{CLASS}0"
# A server's class without its results, from which it can be started again.
_SETTINGS = "classroom.settings."


class ClassesInBrowser:
    """Classes in the teacher's own browser, where there is no server to keep them."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def keep(self, classes: Mapping[str, SchoolClass]) -> dict[str, str]:
        read = {key: self._parts(key) for key in classes}
        kept = {key: merged(class_of(read[key]) or new, new) for key, new in classes.items()}
        for key, each in kept.items():
            self._edit(key, edits_for(read[key], each))
        return {key: each.code for key, each in kept.items()}

    def get(self, key: str, starts: tuple[str, ...] = EVERYTHING) -> SchoolClass | None:
        read = {name: text for name, text in self._parts(key).items() if name.startswith(starts)}
        found = class_of(read)
        # Once it is in parts, only the list of keys leads to it.
        if found and _WHOLE_PART in read and self._store.get(_KEYS + found.code) == key:
            self._edit(key, edits_for(read, found))
        return found

    def change(self, key: str, change: Change) -> None:
        old = class_of(read := self._parts(key))
        if old is None:
            raise InputError("This class has been deleted.")
        self._edit(key, edits_for(read, change(old)))

    def delete(self, key: str) -> None:
        self._edit(key, dict.fromkeys(self._parts(key)))

    def _parts(self, key: str) -> Parts:
        prefix, whole = _prefix(key), self._store.get(_WHOLE + key)
        parts = {
            name.removeprefix(prefix): text for name, text in self._store.under(prefix).items()
        }
        return parts | {_WHOLE_PART: whole} if whole else parts

    def _edit(self, key: str, edits: Edits) -> None:
        prefix = _prefix(key)
        for name, text in edits.items():
            self._store.set(_WHOLE + key if name == _WHOLE_PART else prefix + name, text)


def _prefix(key: str) -> str:
    return f"{_PARTS}{key_hash(key)[:8]}."


def pupils_query(school_class: SchoolClass, work: Work | None = None) -> str:
    """The query of a pupils' link. It holds all that they need, as there may be no server."""
    pupil = Visit()
    pupil.rules = school_class.rules
    pupil.query = {"lang": school_class.language, "class": school_class.code}
    if work:
        return pupil.href("work", work=work.in_link())
    return pupil.href("class", lesson=str(school_class.lesson))


class ClassLink(NamedTuple):
    address: str
    # Whether it works on other computers, and whether their results then come by themselves.
    shared: bool = False
    live: bool = False


class TeachersClasses:
    """The browser holds the teacher's keys, so that none need stand in an address on a wall."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._store = visit, visit.store
        path = hosting.database_path()
        self.on_server = path is not None
        self._code = ""
        self._in_browser = ClassesInBrowser(visit.store)
        self._storage = Database(path) if path else self._in_browser
        # What was made here with no server stays in the browser.
        self._places = dict.fromkeys([self._storage, self._in_browser])
        # The keys of the classes that this tab has written to, by code.
        self._written: dict[str, str] = {}
        self.addresses = hosting.pupil_addresses(visit.address)

    @property
    def codes(self) -> list[str]:
        return sorted(self._named(_KEYS))

    @property
    def code(self) -> str:
        """The class of this tab. Among several, it has none until one is chosen in it."""
        if not self._code and len(codes := self.codes) == 1:
            self._code = codes[0]
        return self._code

    def label(self, code: str) -> str:
        """A class's name and code, or the code alone if it has no name or cannot be read."""
        with suppress(FileError):
            if found := self._storage.get(self.key(code), SETTINGS):
                return found.label
        return code

    def labels(self) -> dict[str, str]:
        """Each class's label by its code, with the labels in alphabetical order."""
        return dict(sorted(((code, self.label(code)) for code in self.codes), key=itemgetter(1)))

    def key(self, code: str) -> str:
        return self._store.get(_KEYS + code) or ""

    def secret(self, code: str) -> str:
        """The secret from which the class's pupil codes, worksheets and tests are generated."""
        return key_hash(self.key(code))

    def get(self, code: str) -> SchoolClass | None:
        found = self._storage.get(self.key(code)) if self.key(code) else None
        if found:
            self._note_settings(found)
        elif code in self._written and not self.key(code):
            # It was deleted in another tab, which may not have seen what this one was adding.
            self._in_browser.delete(self._written.pop(code))
        return found

    def _note_settings(self, school_class: SchoolClass) -> None:
        name = _SETTINGS + school_class.code
        if self.on_server and self._store.get(name) != (text := school_class.settings().as_text()):
            self._store.set(name, text)

    def choose(self, code: str) -> None:
        """Use this class in this browser tab. Other tabs keep their own."""
        self._code = code

    def admit(self, key: str) -> None:
        """Take up the class of a private link."""
        found = self._storage.get(key)
        if found is None:
            raise InputError("This private link opens no class here. It may have been deleted.")
        self._store.set(_KEYS + found.code, key)
        self.choose(found.code)

    def start(self, rules: Rules, lesson: int, name: str = "") -> None:
        if len(self.codes) >= MAX_OWN_CLASSES:
            raise InputError("You have {n} classes. Delete one first.", n=MAX_OWN_CLASSES)
        key, language = secrets.token_urlsafe(24), self._visit.t.language
        self._keep({key: SchoolClass(new_class_code(rules), language, rules, lesson, name=name)})
        self.admit(key)

    def revive(self, code: str, lesson: int) -> None:
        """Start a class again under its old code, after the database has lost it."""
        if not self.key(code) or self.get(code):
            return
        noted = self._store.get(_SETTINGS + code)
        guessed = SchoolClass(code, self._visit.t.language, rules_of(code), lesson)
        self._keep({self.key(code): read_class(noted) if noted else guessed})

    def records(self) -> dict[str, str]:
        """This browser's classes by key, wherever they are kept. An unreadable one is an error."""
        classes = {}
        for key in dict.fromkeys([*self._named(_WHOLE), *self._named(_KEYS).values()]):
            if copies := [found for place in self._places if (found := place.get(key))]:
                classes[key] = reduce(merged, copies)
        return {key: each.as_text() for key, each in classes.items()}

    def restore(self, records: Mapping[str, str]) -> None:
        """Take back what `records` gave, merged with what is here. It is all or nothing."""
        if len({*records, *self._named(_KEYS).values()}) > MAX_OWN_CLASSES:
            raise InputError(
                "A browser has room for {n} classes. Delete some first.", n=MAX_OWN_CLASSES
            )
        self._keep({key: read_class(text) for key, text in records.items()})

    def _keep(self, classes: Mapping[str, SchoolClass]) -> None:
        keys, own = self._named(_KEYS), {}
        for key, new in classes.items():
            # The browser finds a key by its class's code, so two classes cannot share one.
            while keys.setdefault(new.code, key) != key:
                new = replace(new, code=new_class_code(new.rules))
            own[key] = new
        for key, code in self._storage.keep(own).items() if own else ():
            self._store.set(_KEYS + code, key)
            self._note_settings(replace(own[key], code=code))

    def _named(self, prefix: str) -> dict[str, str]:
        return {name.removeprefix(prefix): text for name, text in self._store.under(prefix).items()}

    def change(self, code: str, change: Change) -> None:
        self._storage.change(self.key(code), change)
        self._written[code] = self.key(code)

    def delete(self, code: str) -> None:
        for place in self._places:
            place.delete(self.key(code))
        self._store.update({_KEYS + code: None, _SETTINGS + code: None})
        if code == self._code:
            self._code = ""

    @property
    def address(self) -> str:
        """The one of this computer's addresses that pupils are given."""
        chosen = self._store.get(_ADDRESS) or ""
        return chosen if chosen in self.addresses else next(iter(self.addresses), "")

    def use_address(self, address: str) -> None:
        self._store.set(_ADDRESS, address)

    def link(self, school_class: SchoolClass, work: Work | None = None) -> ClassLink:
        """The pupils' link to the class's page, or to a piece of its work."""
        if self.address and self.on_server:
            path = f"{school_class.code}/{work.name}" if work else school_class.code
            return ClassLink(self.address + path, shared=True, live=True)
        query = pupils_query(school_class, work)
        if link := hosting.own_server_link(query):
            return ClassLink(link, shared=True)
        if self.address:
            return ClassLink(self.address + query, shared=True)
        return ClassLink(self._visit.address and self._visit.address + query)
