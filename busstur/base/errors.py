"""Errors that a user can cause, each with a sentence that can be said in any language."""

import sysconfig
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from busstur.base.i18n import LANGUAGES, Language, Translator, pick_language
from busstur.base.notebook import NOTEBOOK

_Name = TypeVar("_Name", bound=str)


class _InEachLanguage(dict[Language, object]):
    def __call__(self, t: Translator) -> object:
        return self[t.language]


class InputError(ValueError):
    """Something that was typed, chosen or opened cannot be used.

    >>> try:
    ...     read_cards("Qh Qh")
    ... except InputError as error:
    ...     print(error)
    Q♥ is given twice, but the deck has only one.
    """

    # That of the function or widget that raised it.
    lang: Language = "en"

    def __init__(self, text: str, /, **fields: object) -> None:
        super().__init__(text)
        self.text = text
        self.fields = fields

    def say(self, t: Translator) -> str:
        return t(self.text, **self.fields)

    def __str__(self) -> str:
        return self.say(NOTEBOOK.translator(self.lang))

    def __reduce__(self) -> tuple[object, ...]:
        """A field that is a function cannot be pickled, but what it says can."""
        said = {
            name: _InEachLanguage({each: field(Translator(each)) for each in LANGUAGES})
            for name, field in self.fields.items()
            if callable(field)
        }
        return type(self), self.args, vars(self) | {"fields": self.fields | said}

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback: the user's own lines, and the cause."""
        return [*users_lines(self), f"{type(self).__name__}: {self}"]


class CardError(InputError):
    """An unknown, repeated or missing card."""


class RulesError(InputError):
    """Rules, or a table, that cannot be played."""


class MoveError(InputError):
    """A move that is not legal now."""


class FileError(InputError):
    """A file or stored record that is damaged, too large or too new."""


class SetupError(InputError):
    """A tool or the network is missing. The message says what to do."""


def users_lines(error: BaseException) -> list[str]:
    """The last lines that an error passed through, outside Python, its libraries and busstur."""
    t = NOTEBOOK.translator(error.lang if isinstance(error, InputError) else "en")
    return [
        t("Line {n}: {code}", n=frame.lineno, code=frame.line)
        if frame.name == "<module>"
        else t("Line {n} in {name}: {code}", n=frame.lineno, name=frame.name, code=frame.line)
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.line and is_users_file(frame.filename)
    ][-3:]


def is_users_file(name: str) -> bool:
    # Pyodide has the standard library in a zip, which `sysconfig` does not know of.
    beside = Path(__file__).parents[1], Path(traceback.__file__).parent
    libraries = *beside, *(Path(sysconfig.get_path(each)) for each in ("stdlib", "purelib"))
    return not (name.startswith("<frozen ") or any(map(Path(name).is_relative_to, libraries)))


def excerpt(typed: object, limit: int = 40) -> str:
    """What the user typed, on one line and short enough for a message."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(typed)[: limit + 1])
    return text if len(text) <= limit else text[:limit] + "…"


def plain_name(typed: object) -> str:
    """A typed name in lower case, with a dash between its words."""
    return "-".join(str(typed).lower().replace("_", " ").replace("/", " ").split())


def one_of(typed: object, names: Iterable[_Name], option: str) -> _Name:
    """The name that was meant, whatever its letter case and word separator."""
    names = list(names)
    wanted = plain_name(typed)
    for name in names:
        if name == wanted:
            return name
    raise InputError(
        "“{typed}” is not a choice for {option}. Use {names}.",
        typed=excerpt(typed),
        option=option,
        names=lambda t: t.any_of(names),
    )


def whole_number(typed: object, allowed: range | None, option: str) -> int:
    """The whole number that was given or typed, if it is one of those allowed."""
    number = None
    if isinstance(typed, str):
        with suppress(ValueError):
            number = int(typed)
    elif isinstance(typed, float) and typed.is_integer():
        number = int(typed)
    elif hasattr(typed, "__index__") and not isinstance(typed, bool):
        number = typed.__index__()
    if number is None:
        raise InputError(
            "{option} must be a whole number, not “{typed}”.", option=option, typed=excerpt(typed)
        )
    if allowed is not None and number not in allowed:
        high = allowed[-1]
        raise InputError(
            "{option} must be from {low} to {high}, not {value}.",
            option=option,
            low=allowed[0],
            # A limit as long as a seed's is for typing again, and so has no separators.
            high=lambda t: t.number(high) if high < 10**9 else high,
            value=excerpt(typed),
        )
    return number


def translator_for(language: str) -> Translator:
    """The translator for a language code that a user gave."""
    return Translator(pick_language([str(language)]) or one_of(language, tuple(LANGUAGES), "lang"))


@contextmanager
def speaking(lang: object) -> Iterator[None]:
    """Have an `InputError` from within say its cause in this language."""
    try:
        yield
    except InputError as error:
        error.lang = pick_language([str(lang)]) or error.lang
        raise


def set_language(lang: str = "en") -> None:
    """Say errors, tables and pictures in this language, and widgets that are given no `lang`.

    The keys and values of `records()` stay English.

    >>> set_language("sv")
    >>> print(InputError("No rows."))
    Inga rader.
    >>> set_language("en")
    """
    NOTEBOOK.language = translator_for(lang).language
