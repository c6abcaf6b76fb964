"""Typed records, as the JSON in which they are stored.

A record is a dataclass, stored as an object. Inside it, a list, a tuple or a NamedTuple is an
array, and `Rules` are an object with every option. Nothing is converted on the way in, so "3" is no
3. `Annotated[int, test]` narrows a type: the test is a function, or a container of what is allowed.
"""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, partial
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Generic,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
)

from busstur.base.errors import FileError, InputError
from busstur.base.i18n import Translator, mark
from busstur.rules import Rules
from busstur.rules.files import check_version, rules_as_dict, rules_from_dict

if TYPE_CHECKING:
    from cattrs import Converter

_Record = TypeVar("_Record")
_Hook = Callable[[Any, Any], Any]

# A whole number that JavaScript can hold too.
Count = Annotated[int, range(2**53)]


class DamageError(FileError):
    """A part of a record cannot be right. If it was refused with a reason, that is said too."""

    def say(self, t: Translator) -> str:
        cause = self.__cause__
        return super().say(t) + (f" {cause.say(t)}" if isinstance(cause, InputError) else "")


@dataclass(frozen=True)
class RecordFormat(Generic[_Record]):
    """How one kind of record is stored, and what is said of a text that is no such record.

    Every version up to `version` is read as `kind`, so give a later field a default. A record that
    needs to know its version has a field of that name.
    """

    kind: type[_Record]
    # None if the version is in the storage key instead.
    version: int | None
    # The `format` that tells a file from other files.
    name: str | None = None
    # More than a browser can store.
    max_bytes: int = 8_000_000
    damaged: str = mark("What was stored is damaged: “{part}” cannot be right.")
    foreign: str = mark("What was stored cannot be read, or it has been cut short.")
    too_large: str = mark("The file is too large: the limit is {n} MB.")

    def write(self, record: _Record) -> str:
        heading = {"format": self.name, "version": self.version}
        document = {key: value for key, value in heading.items() if value}
        return json.dumps(
            document | _converter().unstructure(record) | document, separators=(",", ":")
        )

    def read(self, content: str | bytes) -> _Record:
        return self.from_dict(self.parse(content))

    def read_or_none(self, content: str | None) -> _Record | None:
        with suppress(FileError):
            return self.read(content or "")
        return None

    def parse(self, content: str | bytes) -> dict[str, Any]:
        if len(content) > self.max_bytes:
            megabytes, rest = self.max_bytes / 10**6, self.max_bytes % 10**6
            raise FileError(self.too_large, n=lambda t: t.number(megabytes, 2 if rest else 0))
        with suppress(ValueError, RecursionError):
            if isinstance(document := json.loads(content), dict):
                return document
        raise FileError(self.foreign)

    def from_dict(self, document: dict[str, Any]) -> _Record:
        if self.name and document.get("format") != self.name:
            raise FileError(self.foreign)
        if self.version:
            check_version(document.get("version"), self.version)
        try:
            return _converter().structure(document, self.kind)
        except ExceptionGroup as faults:
            part, cause = _first_fault(faults)
            raise self.damage(part) from cause

    def damage(self, part: str) -> FileError:
        return DamageError(self.damaged, part=part)


def _first_fault(fault: Exception) -> tuple[str, Exception]:
    """The path of the first faulty field, such as `players.memory`, and what was wrong there."""
    path = []
    while isinstance(fault, ExceptionGroup):
        fault = fault.exceptions[0]
        path += [note.name for note in getattr(fault, "__notes__", ()) if hasattr(note, "name")]
    return ".".join(path) or "…", fault


@cache
def _converter() -> "Converter":
    """The cattrs converter, made on first use: importing it takes 25 ms, and is seldom needed."""
    from cattrs import Converter, cols

    made = Converter()
    for plain in str, int, bool:
        made.register_structure_hook(plain, _exactly)
    made.register_structure_hook(float, _finite)
    for applies, stored_as, usual in (
        (is_dataclass, dict, _dataclass_hook),
        (cols.is_mapping, dict, cols.mapping_structure_factory),
        (partial(_is_a, list), list, cols.list_structure_factory),
        (cols.is_namedtuple, list, cols.namedtuple_structure_factory),
    ):
        made.register_structure_hook_factory(applies, partial(_only, stored_as, usual, made))
    made.register_structure_hook_factory(lambda k: ... in get_args(k), partial(_tuple_hook, made))
    made.register_structure_hook_factory(partial(_is_a, Annotated), partial(_narrowed, made))
    made.register_structure_hook(
        Rules, lambda document, _: rules_from_dict(_exactly(document, dict))
    )
    made.register_unstructure_hook(Rules, rules_as_dict)
    return made


def _is_a(origin: object, kind: object) -> bool:
    return get_origin(kind) is origin


def _exactly(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(kind)
    return value


def _finite(value: Any, _: type) -> float:
    if type(value) not in (int, float) or not math.isfinite(value):
        raise TypeError(float)
    return float(value)


def _only(stored_as: type, usual: Callable[..., _Hook], made: "Converter", kind: Any) -> _Hook:
    """A hook that accepts only this type. Left alone, cattrs reads a text as a list of letters."""
    hook = usual(kind, made)
    return lambda value, _: hook(_exactly(value, stored_as), kind)


def _dataclass_hook(kind: Any, made: "Converter") -> _Hook:
    from cattrs.gen import make_dict_structure_fn

    # If cattrs has to resolve an annotation in quotes, it drops every field's `Annotated`.
    resolved = get_type_hints(kind, include_extras=True)
    for field in fields(kind):
        field.type = resolved[field.name]
    return make_dict_structure_fn(kind, made)


def _tuple_hook(made: "Converter", kind: Any) -> _Hook:
    each = get_args(kind)[0]
    hook = made.get_structure_hook(each)
    as_stored = {each} & {str, int, bool}

    def structure(values: Any, _: object) -> tuple[object, ...]:
        # Progress has thousands of rows of numbers, which need no call each.
        if type(values) is list and as_stored.issuperset(map(type, values)):
            return tuple(values)
        return tuple(hook(value, each) for value in _exactly(values, list))

    return structure


def _narrowed(made: "Converter", kind: Any) -> _Hook:
    wide, test = get_args(kind)
    hook, passes = made.get_structure_hook(wide), test if callable(test) else test.__contains__

    def narrowed(stored: object, _: object) -> object:
        if not passes(value := hook(stored, wide)):
            raise ValueError(kind)
        return value

    return narrowed
