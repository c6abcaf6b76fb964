"""Records as short runs of capitals and digits, which survive links, mail and chat."""

import base64
import zlib
from contextlib import suppress

MAX_UNPACKED = 500_000


def packed(text: str) -> str:
    return base64.b32encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpacked(letters: str, limit: int = MAX_UNPACKED) -> bytes:
    """The bytes that the letters hold. Empty if they are damaged, cut short or too many."""
    with suppress(ValueError):
        return inflated(base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True), limit)
    return b""


def inflated(content: bytes, limit: int) -> bytes:
    with suppress(zlib.error):
        reader = zlib.decompressobj()
        text = reader.decompress(content, limit)
        return text if reader.eof else b""
    return b""
