"""A table's two ways in: a short code that is typed, and a long invitation that is scanned."""

import re
import secrets

from busstur.base.errors import InputError, excerpt
from busstur.base.letter_codes import checked_code, secret_letters, with_check_letter

CODE_LETTERS = 9


def new_table_code() -> str:
    return with_check_letter(secret_letters(CODE_LETTERS - 1))


def new_secret() -> str:
    """An invitation, or the key to a seat."""
    return secrets.token_hex(16)


def is_table_code(name: str) -> bool:
    return checked_code(name, CODE_LETTERS) == name


def read_table_code(typed: str) -> str:
    if code := checked_code(typed, CODE_LETTERS):
        return code
    if not typed.strip():
        raise InputError("Type the nine letters that the host’s screen shows.")
    raise InputError(
        "“{typed}” is not a table code. It has nine letters: check each one.", typed=excerpt(typed)
    )


def in_threes(code: str) -> str:
    return " ".join(re.findall("...", code))
