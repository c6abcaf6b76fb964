"""Marks an exercise by its asserts, and says in plain words what was wrong."""

import ast
import linecache
import sys
import traceback
from contextlib import ExitStack
from types import FrameType
from unittest.mock import patch

import htpy as h
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from busstur.base.errors import InputError, excerpt, set_language, translator_for, users_lines
from busstur.school.coding.explaining import hint_for
from busstur.ui.kit.controls import with_code

_RIGHT, _WRONG, _OPEN = ("✓", "#17795a"), ("✕", "#d4453b"), ("✎", "#b5820f")
_LONGEST_VALUE = 120


class Checker:
    """`with check:` runs a block of asserts and shows the verdict. The cell itself never fails.

    `passed` says how the last block went.
    """

    def __init__(self, lang: str = "en") -> None:
        self.t = translator_for(lang)
        self.passed = False
        # Tables and errors take no `lang` of their own, and follow the notebook's.
        if hasattr(get_ipython(), "kernel"):
            set_language(lang)

    def __enter__(self) -> None:
        self.passed = False
        self._frame = sys._getframe(1)
        # ipywidgets catches what a click handler raises, and has IPython print the traceback.
        self._caught: list[BaseException | None] = []
        self._patches = ExitStack()
        if shell := get_ipython():
            self._patches.enter_context(patch.object(shell, "showtraceback", self._catch))

    def _catch(self, *_: object, **__: object) -> None:
        self._caught.append(sys.exception())

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        self._patches.close()
        t = self.t
        if error and not isinstance(error, Exception):
            return False
        error = next(filter(None, self._caught), error)
        if error is None:
            self.passed = True
            _show(_RIGHT, t("Right!"))
        elif _has_blank(self._frame):
            _show(_OPEN, t("Your turn."), t("Write your code in place of `...`, and run the cell."))
        else:
            _show(_WRONG, t("Not yet."), *filter(None, self._explain(error)))
        return True

    def _explain(self, error: BaseException) -> list[str]:
        frame, number = [*traceback.walk_tb(error.__traceback__)][-1]
        line = linecache.getline(frame.f_code.co_filename, number).strip()
        is_the_checks_own = frame is self._frame
        if is_the_checks_own and isinstance(error, AssertionError):
            return [*self._mismatch(line, frame), *map(str, error.args)]
        if is_the_checks_own and "must be real number" in str(error) and "isclose(" in line:
            return self._mismatch(line, frame)
        cause = error.say(self.t) if isinstance(error, InputError) else excerpt(error, 300)
        said = [f"{type(error).__name__}: {cause}", *(f"`{at}`" for at in users_lines(error)[-1:])]
        return said + [self.t(hint_for(None))] * (is_the_checks_own and "'NoneType'" in cause)

    def _mismatch(self, line: str, frame: FrameType) -> list[str]:
        def value(node: ast.expr) -> object:
            return eval(ast.unparse(node), frame.f_globals, frame.f_locals)

        def argument(node: ast.expr) -> str:
            text = _text(value(node))
            return ast.unparse(node) if " at 0x" in text else text

        t = self.t
        match _parsed(line).body:
            case [
                ast.Assert(
                    ast.Compare(left, [ast.Eq()], [right])
                    | ast.Call(ast.Name("isclose"), [left, right])
                )
            ]:
                # A call is shown with the cards and numbers that it was given.
                code, found, wanted = ast.unparse(left), value(left), value(right)
                if isinstance(left, ast.Call) and not left.keywords:
                    code = f"{ast.unparse(left.func)}({', '.join(map(argument, left.args))})"
                said = t(
                    "`{code}` gives `{found}`, but should give `{wanted}`.",
                    code=code,
                    found=_text(found),
                    wanted=_text(wanted),
                )
                return [said, t(hint_for(found, wanted))]
            case [ast.Assert(ast.Compare(left, [ast.In()], [right]))]:
                found = value(left)
                said = t(
                    "`{code}` gives `{found}`, but should give one of `{wanted}`.",
                    code=ast.unparse(left),
                    found=_text(found),
                    wanted=_text(value(right)),
                )
                return [said, t(hint_for(found))]
            case [
                ast.Assert(ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()]) as test)
            ]:
                return [
                    t(
                        "`{code}` is not true, as the left side is `{found}`.",
                        code=ast.unparse(test),
                        found=_text(value(left)),
                    )
                ]
            case [ast.Assert(test)]:
                line = ast.unparse(test)
        return [t("`{code}` is not true.", code=line.removeprefix("assert "))]


def _text(value: object) -> str:
    return excerpt(repr(value) if type(value) is str else value, _LONGEST_VALUE)


def _parsed(code: str) -> ast.Module:
    """The code's tree. It is empty for part of a statement, or for IPython's own syntax."""
    try:
        return ast.parse(code)
    except SyntaxError:
        return ast.parse("")


def _has_blank(frame: FrameType) -> bool:
    cell = _parsed("".join(linecache.getlines(frame.f_code.co_filename)))
    return any(isinstance(node, ast.Constant) and node.value is ... for node in ast.walk(cell))


def _show(look: tuple[str, str], headline: str, *details: str) -> None:
    """Display a verdict in the notebook's own text colour. Backticks mark code."""
    sign, colour = look
    style = f"border-left:4px solid {colour};padding:.4em .8em;background:{colour}20"
    box = h.div(role="status", style=style)[
        h.b[f"{sign} {headline}"],
        [h.div[with_code(detail)] for detail in details],
    ]
    shown = {"text/html": f"{box}", "text/plain": " ".join([sign, headline, *details])}
    publish_display_data(shown)  # type: ignore[no-untyped-call]
