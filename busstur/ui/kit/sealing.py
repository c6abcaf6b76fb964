"""Texts that open only with the code on a pupil's slip.

A code is short, so this keeps classmates out, and not someone who writes a program to try them all.
"""

import base64
import hashlib
import hmac
import secrets
import zlib
from contextlib import suppress
from dataclasses import dataclass


@dataclass(frozen=True)
class Sealed:
    salt: str
    # Tells quickly whether a code is the right one.
    lock: str
    content: str

    def opens_with(self, code: str) -> bool:
        return _lock(code, self.salt) == self.lock

    def text(self, code: str) -> str:
        """The sealed text. Empty if it is damaged, or if the code is wrong."""
        with suppress(ValueError, zlib.error):
            content = _masked(base64.b64decode(self.content), code, self.salt)
            return zlib.decompress(content).decode()
        return ""


def sealed(text: str, code: str) -> Sealed:
    salt = secrets.token_hex(8)
    content = _masked(zlib.compress(text.encode()), code, salt)
    return Sealed(salt, _lock(code, salt), base64.b64encode(content).decode())


def _lock(code: str, salt: str) -> str:
    return hmac.digest(code.encode(), ascii(salt).encode(), "sha256")[:8].hex()


def _masked(content: bytes, code: str, salt: str) -> bytes:
    """The content masked by the code. Masking it again gives the content back."""
    mask = hashlib.shake_256(f"{code} {salt}".encode()).digest(len(content))
    return (int.from_bytes(content) ^ int.from_bytes(mask)).to_bytes(len(content))
