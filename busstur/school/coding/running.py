"""Runs a pupil's cell. This is called in a worker in the pupil's browser, never on a server."""

import ast
import linecache
from collections.abc import Callable
from contextvars import Context
from dataclasses import replace
from io import StringIO
from typing import Any

from busstur.base.errors import InputError, translator_for
from busstur.base.i18n import Translator
from busstur.school.coding.checking import check
from busstur.school.coding.explaining import PUPILS_ERRORS, explain
from busstur.school.coding.interpreter import borrowed_interpreter
from busstur.school.coding.outcome import MOST_PLOTS, Outcome, Plot
from busstur.school.coding.plots import Plotter
from busstur.school.coding.race import PupilStrategy, race

_CELL = "<cell>"


class _Lesson(Plotter):
    """The `lesson` of a cell. It notes what a notebook's would show."""

    def __init__(self, t: Translator) -> None:
        self._t = t
        self.outcome = Outcome()

    def check(self, task: str, function: object) -> None:
        with self._without_plots():
            checked = check(self._t, task, function)
        checks = self.outcome.checks + checked.checks
        self.outcome = replace(self.outcome, error=checked.error, checks=checks)

    def race(self, strategy: PupilStrategy) -> None:
        with self._without_plots():
            raced = race(self._t, strategy)
        self.outcome = replace(self.outcome, error=raced.error, race=raced.race)

    def _show_plot(self, plot: Plot) -> None:
        if len(self.outcome.plots) == MOST_PLOTS:
            raise InputError(
                "There is room for {most} plots. Draw after the loop, not inside it.",
                most=MOST_PLOTS,
            )
        self.outcome = replace(self.outcome, plots=(*self.outcome.plots, plot))


def run_cell(
    code: str, closing: str, language: str, write: Callable[[str], None]
) -> dict[str, Any]:
    """Run the pupil's `code`, and then the cell's hidden `closing` line, unless the code failed.

    Prints go to `write` as they come. `Outcome.read` takes the result.
    """
    t = translator_for(language)
    lesson = _Lesson(t)
    names = {"__name__": "__main__", "lesson": lesson}
    lines = StringIO(code, newline=None).readlines()
    linecache.cache[_CELL] = (len(code), None, lines, _CELL)
    try:
        with borrowed_interpreter(write) as names["__builtins__"]:
            # A fresh context, so that the cell's settings for `decimal` and NumPy end with the run.
            context = Context()
            context.run(_run_and_echo, code, names)
            context.run(_close, closing, names | {"lesson": lesson})
    except PUPILS_ERRORS as error:
        if isinstance(error, MemoryError):
            names.clear()
        return replace(lesson.outcome, error=explain(t, error, _CELL)).as_data()
    finally:
        # Functions and their globals form a cycle, which would keep a huge list alive.
        names.clear()
    return lesson.outcome.as_data()


def _run_and_echo(code: str, names: dict[str, Any]) -> None:
    tree = ast.parse(code, _CELL)
    for node in ast.walk(tree):
        # A bare `except` would also catch what is meant to stop the program.
        if isinstance(node, ast.ExceptHandler) and node.type is None:
            node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)
    last = tree.body[-1] if tree.body else None
    echoed = ast.Expression(last.value) if isinstance(last, ast.Expr) else None
    if echoed:
        tree.body.pop()
    statements, expression = compile(tree, _CELL, "exec"), echoed and compile(echoed, _CELL, "eval")
    exec(statements, names)
    if expression and (value := eval(expression, names)) is not None:
        print(repr(value))


def _close(closing: str, names: dict[str, Any]) -> None:
    try:
        exec(closing, names)
    except NameError as error:
        raise InputError(
            "There must be a function called `{name}`. Keep the `def` line as it was at the start.",
            name=error.name,
        ) from None
