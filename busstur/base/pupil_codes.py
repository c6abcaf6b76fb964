"""A pupil's number and the code on their printed slip, which only the teacher's key can give."""

import hmac
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, product

from busstur.base.errors import InputError
from busstur.base.letter_codes import LETTERS

PUPILS = range(1, 61)
_SECRET_LETTERS = 6


@dataclass(frozen=True)
class PupilCode:
    class_code: str
    number: int
    letters: str = field(repr=False)

    @property
    def printed(self) -> str:
        return f"{self.letters[:4]} {self.letters[4:]}"


def _letters_from(secret: str, text: str, count: int) -> str:
    number = int.from_bytes(hmac.digest(secret.encode(), text.encode(), "sha256"))
    return "".join(
        LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(count)
    )


def _checked(class_code: str, number: int, letters: str) -> PupilCode:
    """The code with two check letters added, so that a browser can spot a typing error alone."""
    return PupilCode(
        class_code, number, letters + _letters_from(class_code, f"{number}{letters}", 2)
    )


def pupil_code(key_hash: str, class_code: str, number: int) -> PupilCode:
    return _checked(class_code, number, _letters_from(key_hash, str(number), _SECRET_LETTERS))


def near_letters(code: PupilCode) -> Iterator[str]:
    """The code's letters, then every variant that differs in one or two, as a typo might."""
    yield code.letters
    for first, second in combinations(range(_SECRET_LETTERS), 2):
        letters = list(code.letters)
        for letters[first], letters[second] in product(LETTERS, repeat=2):
            yield "".join(letters)


def read_pupil_code(class_code: str, number: str, typed: str) -> PupilCode:
    """Read a typed number and code. Only the teacher's key can tell whether it was issued."""
    letters = re.sub(r"[\W_]", "", typed).upper()
    digits = re.fullmatch(r"\D*([0-9]{1,3})\D*", number)
    if not digits or (own := int(digits[1])) not in PUPILS:
        raise InputError(
            "Type the number on your slip: a whole number from 1 to {n}.", n=PUPILS[-1]
        )
    code = _checked(class_code, own, letters[:_SECRET_LETTERS])
    if code.letters != letters or not re.fullmatch(f"[{LETTERS}]{{8}}", letters):
        raise InputError(
            "That code does not go with number {n} in this class. Check your slip.", n=own
        )
    return code
