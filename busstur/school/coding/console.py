"""What replaces the terminal while a pupil's code runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import TextIOBase
from typing import Any, NoReturn

MOST_LINES = 2000
MOST_CHARACTERS = 100_000


class Flood(BaseException):
    """Too much was printed. It is no `Exception`, so that a pupil's `except` lets it through."""


class InputWanted(BaseException):
    """The code asked for a keyboard. A pupil's `except` lets this through as well."""


class Printer(TextIOBase):
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._lines, self._characters = MOST_LINES, MOST_CHARACTERS

    def write(self, text: str) -> int:
        fitting = "".join(text[: self._characters].splitlines(keepends=True)[: self._lines])
        self._characters -= len(fitting)
        self._lines -= fitting.count("\n")
        if fitting:
            self._write(fitting)
        if len(fitting) < len(text):
            raise Flood
        return len(text)


class NoKeyboard(TextIOBase):
    def read(self, size: int | None = -1) -> NoReturn:
        raise InputWanted

    def readline(self, size: int = -1) -> NoReturn:  # type: ignore[override]
        self.read()


class _Silence(TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def silenced() -> Iterator[None]:
    silence: Any = _Silence()
    with redirect_stdout(silence), redirect_stderr(silence):
        yield
