"""The versioned JSON in which classes and experiments are stored."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from busstur.errors import FileError

_Value = TypeVar("_Value")

VERSION = 1


def check_version(version: int) -> None:
    if version > VERSION:
        raise FileError(
            "These class results were saved by a newer Busstur. Update it to open them."
        )


def write_record(**fields: object) -> str:
    return json.dumps({"version": VERSION, **fields}, separators=(",", ":"))


def read_record(text: str, build: Callable[[dict[str, Any]], _Value]) -> _Value:
    try:
        record = json.loads(text)
        check_version(record["version"])
        return build(record)
    except FileError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        raise FileError(
            "The saved class results are damaged. Delete the class, and restore your backup if you "
            "have one."
        ) from None
