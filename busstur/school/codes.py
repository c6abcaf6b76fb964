"""Class codes and result codes. Both are short enough to read out, and detect typing errors."""

import re
import zlib
from itertools import product

from busstur.base.errors import InputError, excerpt
from busstur.base.letter_codes import (
    CLASS_CODE_LETTERS,
    LETTERS,
    checked_code,
    secret_letters,
    with_check_letter,
)
from busstur.rules import Rules, house_rules

# The last two give the rules and check the others.
_RANDOM_LETTERS = CLASS_CODE_LETTERS - 2
CLASS_PRESETS = "norwegian", "swedish"
_CLASS_TIES = "double", "single", "snap", "redraw"
# One letter carries the rules that bear on the experiment. Stored codes rest on this order.
_RULES = list(product(CLASS_PRESETS, ("high", "low"), _CLASS_TIES))

# A result code is nine digits: six for a serial number and the two scores, and three to check.
TRIALS = 20
_SCORES = TRIALS + 1
_SERIALS = 10**6 // _SCORES**2
_PRIME = 997


def class_rules(wished: Rules) -> Rules:
    """The nearest rules that the plans, the worksheets and a class code are made for."""
    preset = wished.preset if wished.preset in CLASS_PRESETS else CLASS_PRESETS[0]
    ties = wished.questions.ties if wished.questions.ties in _CLASS_TIES else None
    nearest = house_rules(preset, ace=wished.ace, ties=ties)
    is_alike = (wished.preset, wished.deck, wished.questions) == (
        preset,
        nearest.deck,
        nearest.questions,
    )
    return wished if is_alike and wished.game != "ladder" else nearest


def random_letters() -> str:
    return secret_letters(_RANDOM_LETTERS)


def new_class_code(rules: Rules) -> str:
    letters = random_letters()
    letters += LETTERS[_RULES.index((rules.preset, rules.ace, rules.questions.ties))]
    return with_check_letter(letters)


def read_class_code(typed: str) -> str:
    code = checked_code(typed, CLASS_CODE_LETTERS)
    if code and code[-2] in LETTERS[: len(_RULES)]:
        return code
    raise InputError("“{typed}” is not a class code. Check each letter.", typed=excerpt(typed))


def rules_of(class_code: str) -> Rules:
    """The rules of a class's experiment, whatever a pupil has chosen elsewhere in the app."""
    preset, ace, ties = _RULES[LETTERS.index(class_code[-2])]
    return house_rules(preset, ace=ace, ties=ties)


def result_code(class_code: str, serial: int, guessed: int, counted: int) -> str:
    """The code for so many right calls. `serial` tells apart groups with the same scores."""
    return _signed(class_code, (serial % _SERIALS * _SCORES + guessed) * _SCORES + counted)


def _signed(class_code: str, content: int) -> str:
    check = (zlib.crc32(class_code.encode()) - 1000 * content) % _PRIME
    return f"{content // 1000:03} {content % 1000:03} {check:03}"


def read_result_code(class_code: str, typed: str) -> tuple[str, int, int]:
    """The code as it is written, and its right calls when guessing and when counting."""
    digits = re.sub(r"[\s.,\-–]", "", typed)
    if not re.fullmatch(r"[0-9]{9}", digits):
        raise InputError(
            "A result code has nine digits. You typed “{typed}”.", typed=excerpt(typed)
        )
    content = int(digits[:6])
    code = _signed(class_code, content)
    if code[-3:] != digits[-3:]:
        raise InputError(
            "“{typed}” has a typing error, or is from another class. Ask for it again.",
            typed=excerpt(typed),
        )
    return code, *divmod(content % _SCORES**2, _SCORES)
