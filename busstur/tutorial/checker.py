"""Marks an exercise by its asserts, and says in plain words what was wrong."""

import ast
import linecache
from types import FrameType, TracebackType

import htpy as h
from IPython.display import publish_display_data

from busstur.errors import InputError, excerpt, translator_for, users_lines

_RIGHT, _WRONG, _OPEN = ("✓", "#17795a"), ("✕", "#d4453b"), ("✎", "#b5820f")
_LONGEST_VALUE = 120


class Checker:
    """`with check:` runs a block of asserts and shows the verdict. The cell itself never fails.

    `passed` says how the last block went.
    """

    def __init__(self, lang: str = "en") -> None:
        self.t = translator_for(lang)
        self.passed = False

    def __enter__(self) -> None:
        self.passed = False

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        t = self.t
        if error is None or trace is None:
            self.passed = True
            _show(_RIGHT, t("Right!"))
        elif not isinstance(error, Exception):
            return False
        elif _has_blank(trace.tb_frame):
            _show(_OPEN, t("Your turn."), t("Write your code in place of `...`, and run the cell."))
        else:
            _show(_WRONG, t("Not yet."), *self._explain(error, trace))
        return True

    def _explain(self, error: Exception, trace: TracebackType) -> list[str]:
        t, lines = self.t, users_lines(error)[-1:]
        if not isinstance(error, AssertionError) or trace.tb_next:
            cause = error.say(t) if isinstance(error, InputError) else excerpt(error, 300)
            return [f"{type(error).__name__}: {cause}", *(f"`{line}`" for line in lines)]
        frame = trace.tb_frame
        line = linecache.getline(frame.f_code.co_filename, trace.tb_lineno).strip()
        return [self._mismatch(line, frame), *map(str, error.args)]

    def _mismatch(self, line: str, frame: FrameType) -> str:
        def value(node: ast.expr) -> str:
            found = eval(ast.unparse(node), frame.f_globals, frame.f_locals)
            return excerpt(repr(found) if type(found) is str else found, _LONGEST_VALUE)

        t = self.t
        match _parsed(line).body:
            case [
                ast.Assert(
                    ast.Compare(left, [ast.Eq()], [right])
                    | ast.Call(ast.Name("isclose"), [left, right])
                )
            ]:
                # A call is shown with the cards and numbers that it was given.
                code = ast.unparse(left)
                if isinstance(left, ast.Call) and not left.keywords:
                    given = (
                        ast.unparse(each) if " at 0x" in value(each) else value(each)
                        for each in left.args
                    )
                    code = f"{ast.unparse(left.func)}({', '.join(given)})"
                return t(
                    "`{code}` gives `{found}`, but should give `{wanted}`.",
                    code=code,
                    found=value(left),
                    wanted=value(right),
                )
            case [ast.Assert(ast.Compare(left) as test)]:
                return t(
                    "`{code}` is not true, as the left side is `{found}`.",
                    code=ast.unparse(test),
                    found=value(left),
                )
        return t("`{code}` is not true.", code=line.removeprefix("assert "))


def _parsed(code: str) -> ast.Module:
    """Nothing, for a part of a statement or a cell with IPython's own syntax."""
    try:
        return ast.parse(code)
    except SyntaxError:
        return ast.parse("")


def _has_blank(frame: FrameType) -> bool:
    cell = _parsed("".join(linecache.getlines(frame.f_code.co_filename)))
    return any(isinstance(node, ast.Constant) and node.value is ... for node in ast.walk(cell))


def _show(look: tuple[str, str], headline: str, *details: str) -> None:
    """Backticks mark code. The text keeps the notebook's own colour, whatever its theme."""
    sign, colour = look
    style = f"border-left:4px solid {colour};padding:.4em .8em;background:{colour}20"
    box = h.div(role="status", style=style)[
        h.b[f"{sign} {headline}"],
        [
            h.div[[h.code[part] if n % 2 else part for n, part in enumerate(detail.split("`"))]]
            for detail in details
        ],
    ]
    shown = {"text/html": f"{box}", "text/plain": " ".join([sign, headline, *details])}
    publish_display_data(shown)  # type: ignore[no-untyped-call]
