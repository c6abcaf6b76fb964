"""Runs in the browser, and brings in a part of the runtime when one of its modules is imported."""

import gc
import sys
import zlib
from collections.abc import Callable
from typing import Any

_GZIP = 16 + zlib.MAX_WBITS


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
        self._unpack(zlib.decompress(packed.to_bytes(), _GZIP))
        self._waiting = {each: its for each, its in self._waiting.items() if its != part}
        # The finders remember what each folder held.
        sys.path_importer_cache.clear()


def load_on_demand(
    parts: dict[str, str], read: Callable[[str], Any], unpack: Callable[[bytes], None]
) -> None:
    """Load each part when one of its modules is imported. `parts` names them, space apart."""
    # Importing makes many objects and little garbage.
    gc.set_threshold(50_000)
    modules = {name: part for part, names in parts.items() for name in names.split()}
    sys.meta_path.insert(0, _Parts(modules, read, unpack))
