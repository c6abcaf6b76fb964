"""Files on their way from the browser. A server hangs up on a message of more than 10 MB."""

import io
from collections.abc import Sequence

from busstur.base.errors import FileError
from busstur.ui.kit.page import ChosenFiles

# The most bytes in one upload, unless a file input names its own limit in `data-most`.
MAX_UPLOAD = 8_000_000
LARGEST_FILE = 100_000_000


def too_large(limit: int) -> FileError:
    return FileError("The file is too large: the limit is {n} MB.", n=limit // 10**6)


def files_in(listed: Sequence[tuple[str, int | None]], joined: bytes) -> ChosenFiles:
    """Split one run of bytes into files, by a list of their names and sizes."""
    source = io.BytesIO(joined)
    return tuple((str(name), None if size is None else source.read(size)) for name, size in listed)


class Pieces:
    """Collects a file that comes a piece at a time, each with the place where it begins."""

    def __init__(self) -> None:
        self._content = bytearray()

    def add(self, start: int, piece: bytes) -> None:
        if not start:
            self._content.clear()
        if start != len(self._content):
            raise FileError("A part of the file was lost on the way. Choose it again.")
        if start + len(piece) > LARGEST_FILE:
            raise too_large(LARGEST_FILE)
        self._content += piece

    def finish(self, start: int, piece: bytes) -> bytes:
        self.add(start, piece)
        whole, self._content = bytes(self._content), bytearray()
        return whole
