"""Each option's name, and how its value is read as people type it."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, get_args

from busstur.base.errors import RulesError, excerpt, one_of, plain_name, whole_number
from busstur.base.languages import ANY, TYPED, by_spelling
from busstur.cards import DECKS, Deck
from busstur.rules.bus import BUSES, BusPenalty, Restart, StopFrom
from busstur.rules.description import DEALS, DriverPick, GameKind, Order, PyramidKind, TieBreak
from busstur.rules.questions import ACE_RULES, TIE_RULES, Question

CHOICES: dict[str, tuple[str, ...]] = {
    "game": get_args(GameKind),
    "ace": ACE_RULES,
    "ties": TIE_RULES,
    "order": get_args(Order),
    "pyramid": ("none", *get_args(PyramidKind)),
    "driver": get_args(DriverPick),
    "tie-break": get_args(TieBreak),
    "bus": tuple(BUSES),
    "restart": get_args(Restart),
    "stop-from": get_args(StopFrom),
    "bus-penalty": get_args(BusPenalty),
}
_YES, _NO = re.compile(f"1|{ANY.yes}"), re.compile(f"0|{ANY.no}")
_OTHER_NAMES = by_spelling(
    (each.questions for each in TYPED), ("colour", "higher-lower", "inside-outside")
)
_OTHER_CHOICES = {
    "stop-from": {"10": "ten", "j": "jack"},
    "bus-penalty": {"1": "one"},
    "pyramid": {"false": "none"},
}
# Far more than any list may hold. Its own check then says how many that is.
_MOST_ITEMS = 100


def _question_named(typed: object) -> str | None:
    """The question with this name, which may be worded as it is asked: `Higher or lower?`"""
    name = re.sub(r"-(or|eller)-|\?$", "-", plain_name(typed)).rstrip("-")
    return name if name in (*Question,) else _OTHER_NAMES.get(name)


def read_question(typed: object, option: str = "question") -> Question:
    if isinstance(typed, Question):
        return typed
    return one_of(_question_named(typed) or typed, Question, option)


def _choice(value: object, option: str) -> str:
    meant = _OTHER_CHOICES.get(option, {}).get(plain_name(value), value)
    return one_of(meant, CHOICES[option], option)


def _number(value: object, option: str) -> int:
    return whole_number(value, None, option)


def _yes_or_no(value: object, option: str) -> bool:
    word = str(value).strip().lower()
    if _YES.fullmatch(word):
        return True
    return not _NO.fullmatch(word) and one_of(value, ("true", "false"), option) == "true"


def _deck(value: object, option: str) -> Deck:
    if isinstance(value, Deck):
        return value
    return DECKS[int(one_of(_number(value, option), map(str, DECKS), option))]


def _items(value: object, separators: str) -> list[object]:
    """A list as it is, or the parts of `a, b`, `[a, b]` or `none`."""
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return list(islice(value, _MOST_ITEMS))
    text = re.sub(r"""[][()"']""", " ", str(value)).strip()
    parts = re.split(separators, text, maxsplit=_MOST_ITEMS)
    return [] if text.lower() == "none" else [part for part in parts if part.strip()]


def _numbers(value: object, option: str) -> tuple[int, ...]:
    return tuple(_number(item, option) for item in _items(value, r"[,;\s]+|(?<=\d)[-–/](?=\d)"))


def _questions(value: object, option: str) -> tuple[Question, ...]:
    questions: list[Question] = []
    for item in _items(value, r"[,;\n]"):
        # A space may lie within a name, as in `higher lower`, or between two names.
        names = [item] if _question_named(item) else _items(str(item), r"\s+") or [item]
        questions += [read_question(name, option) for name in names]
    return tuple(questions)


_READERS: dict[str, Callable[[object, str], object]] = {
    **dict.fromkeys(CHOICES, _choice),
    **dict.fromkeys(("rows", "top-stake", "length", "drivers"), _number),
    **dict.fromkeys(("stakes", "worths", "bus-rows", "prizes"), _numbers),
    **dict.fromkeys(("questions", "bus-questions"), _questions),
    **dict.fromkeys(("growing", "hands-out"), _yes_or_no),
    "deck": _deck,
    "deal": lambda value, option: whole_number(value, DEALS, option),
    "penalty-name": lambda value, _: " ".join(str(value).split()),
}
OPTIONS = tuple(_READERS)
LISTS = tuple(name for name, read in _READERS.items() if read in (_numbers, _questions))


def read_options(options: Mapping[str, object]) -> dict[str, Any]:
    """The options under their own names, with typed values. One that is None is left out."""
    read = {}
    for typed, value in options.items():
        name = plain_name(typed)
        if name not in _READERS:
            near = difflib.get_close_matches(name[:40], OPTIONS, n=1) or OPTIONS
            raise RulesError(
                "There is no option “{typed}”. Did you mean {names}?",
                typed=excerpt(typed),
                names=lambda t, near=near: t.any_of(near),
            )
        if isinstance(value, dict) or (isinstance(value, list) and name not in LISTS):
            raise RulesError("The option “{typed}” takes a single value.", typed=name)
        if value is not None:
            read[name] = _READERS[name](value, name)
    return read
