"""The letters of codes that are read out and typed in, and the letter that checks them."""

import re
import secrets

# No vowels, so that a code spells nothing; a prime number of letters, for the check letter.
LETTERS = "BCDFGHJKLMNPRSTVWXZ"
CLASS_CODE_LETTERS = 6


def secret_letters(count: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(count))


def with_check_letter(letters: str) -> str:
    weighted = sum(place * LETTERS.index(letter) for place, letter in enumerate(letters, 1))
    return letters + LETTERS[weighted % len(LETTERS)]


def checked_code(typed: str, length: int) -> str | None:
    """The code as it is stored, if it has this many letters and the last fits the others."""
    code = re.sub(r"[\s\u200b.\-–]", "", typed).upper()
    well_formed = re.fullmatch(f"[{LETTERS}]{{{length}}}", code)
    return code if well_formed and code == with_check_letter(code[:-1]) else None
