"""Records as short runs of capitals and digits, which survive links, mail and chat."""

import base64
import zlib
from contextlib import suppress

MAX_UNPACKED = 500_000


def packed(text: str) -> str:
    return base64.b32encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpacked(letters: str) -> bytes:
    """Nothing if they are damaged or cut short, or hold too much."""
    with suppress(ValueError, zlib.error):
        reader = zlib.decompressobj()
        content = base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
        text = reader.decompress(content, MAX_UNPACKED)
        return text if reader.eof else b""
    return b""
