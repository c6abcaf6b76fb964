"""Runs in the browser, and brings in a part of the runtime when one of its modules is imported."""

import gzip
import sys
from collections.abc import Callable
from importlib import invalidate_caches
from typing import Any


class PartMissing(BaseException):
    """The host cannot hand over a part at once. No `except Exception` may take it for a fault."""


class _Parts:
    def __init__(
        self, modules: dict[str, str], read: Callable[[str], Any], unpack: Callable[[bytes], None]
    ) -> None:
        self._waiting, self._read, self._unpack = modules, read, unpack

    def find_spec(self, name: str, *_: object) -> None:
        """Finds nothing itself: Python's own finder comes next, and then the files are there."""
        if (part := self._waiting.get(name)) is None:
            return
        packed = self._read(part)
        if not packed:
            raise PartMissing(part)
        self._unpack(gzip.decompress(packed.to_bytes()))
        self._waiting = {each: its for each, its in self._waiting.items() if its != part}
        invalidate_caches()


def load_on_demand(
    parts: dict[str, str], read: Callable[[str], Any], unpack: Callable[[bytes], None]
) -> None:
    """`parts` has each part's modules, with spaces between."""
    modules = {name: part for part, names in parts.items() for name in names.split()}
    sys.meta_path.insert(0, _Parts(modules, read, unpack))
