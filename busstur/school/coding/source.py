"""The pupil's code as a tree, and the place in it where an error arose."""

import ast
import linecache
from contextlib import suppress
from dataclasses import dataclass
from traceback import extract_tb, walk_tb
from typing import Any, TypeVar

_Node = TypeVar("_Node", bound=ast.AST)
UNKNOWN = object()


def nodes(filename: str, kind: type[_Node]) -> list[_Node]:
    # A notebook's cell may have IPython's own syntax.
    with suppress(SyntaxError):
        tree = ast.parse("".join(linecache.getlines(filename)))
        return [node for node in ast.walk(tree) if isinstance(node, kind)]
    return []


@dataclass(frozen=True)
class Place:
    line: int
    # What Python was working out, and the node that holds it. Empty if that is not known.
    at: list[ast.AST]
    names: dict[str, Any]
    built_in: dict[str, Any]
    filename: str

    def value_of(self, node: ast.AST) -> Any:
        """What a name such as `wins` or `random.random` stood for, or else `UNKNOWN`."""
        match node:
            case ast.Name(id=name):
                return self.names.get(name, UNKNOWN)
            case ast.Attribute(value=owner, attr=name):
                with suppress(Exception):
                    return getattr(self.value_of(owner), name)
        return UNKNOWN


def place_of(error: BaseException, filename: str) -> Place | None:
    """The last place in the pupil's own code that the error passed through."""
    passed = zip(walk_tb(error.__traceback__), extract_tb(error.__traceback__), strict=False)
    own = [(frame, line, span) for (frame, line), span in passed if span.filename == filename]
    if not own:
        return None
    frame, line, span = own[-1]
    at, extent = [], (span.lineno, span.colno, span.end_lineno, span.end_colno)
    for outer in nodes(filename, ast.AST):
        for node in ast.iter_child_nodes(outer):
            if isinstance(node, ast.expr | ast.AugAssign) and _extent(node) == extent:
                at = [node, outer]
    names = {**frame.f_builtins, **frame.f_globals, **frame.f_locals}
    return Place(line, at, names, frame.f_builtins, filename)


def _extent(node: ast.expr | ast.stmt) -> tuple[int | None, ...]:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset
