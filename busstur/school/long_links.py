"""Work that is too much for an ordinary link: packed tighter, and cut into parts if need be."""

import base64
import json
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from typing import NamedTuple

from busstur.school.packed import MAX_UNPACKED, inflated

# What Google Classroom takes, address included.
MAX_LINK = 2024
# The count comes last, since mail and chat leave a final `-` or `_` out of a link.
_PART = re.compile(r"([\w-]+)\.([0-9a-f]{8})\.([1-9]\d?)of([1-9]\d?)", re.ASCII)
_ENDING = len(".01234567.10of10")
# Even behind an address that leaves no room, the parts must be few enough to count.
_SHORTEST = 700


class LinkPart(NamedTuple):
    letters: str
    # A digest of all the parts' letters, so that parts of other work are never mixed in.
    digest: str
    place: int
    total: int

    def __str__(self) -> str:
        return f"{self.letters}.{self.digest}.{self.place}of{self.total}"


def in_parts(record: str, room: int) -> list[str]:
    """A JSON text as the fewest parts that each have at most `room` characters."""
    tight = json.dumps(json.loads(record), ensure_ascii=False, separators=(",", ":"))
    squeezed = zlib.compress(tight.encode(errors="backslashreplace"), 9)
    letters, digest = base64.urlsafe_b64encode(squeezed).decode().rstrip("="), zlib.crc32(squeezed)
    total = ceil(len(letters) / max(room - _ENDING, _SHORTEST))
    size = ceil(len(letters) / total)
    return [
        str(LinkPart(letters[size * n :][:size], f"{digest:08x}", n + 1, total))
        for n in range(total)
    ]


def read_part(text: str) -> LinkPart | None:
    found = _PART.fullmatch(text)
    return LinkPart(found[1], found[2], int(found[3]), int(found[4])) if found else None


def from_parts(letters: Sequence[str]) -> bytes:
    """The text that the parts hold. It is empty if they are damaged, or hold too much."""
    with suppress(ValueError):
        return inflated(base64.urlsafe_b64decode("".join(letters) + "=="), MAX_UNPACKED)
    return b""
