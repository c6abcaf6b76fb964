"""Notices a user's function that can tell a stand-in from a card without reading it.

It can by catching the `TypeError` that a stand-in causes in C, or by `is`, `type` and `id`.
"""

import dis
import sys
from functools import lru_cache
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any

from busstur.base.errors import is_users_file
from busstur.rules.strategies import OwnStrategy

# Tracing makes a call several times slower, so a long survey is traced only at its start.
_MOST_TRACED = 3000


class Traced:
    """The function, made to fail where it may have told a stand-in apart."""

    def __init__(self, function: OwnStrategy) -> None:
        self._function, self._left, self._may_tell = function, _MOST_TRACED, False

    def __call__(self, *given: Any) -> Any:
        if not self._left:
            return self._function(*given)
        self._left -= 1
        before = sys.gettrace()
        sys.settrace(self._note)
        try:
            said = self._function(*given)
        finally:
            sys.settrace(before)
        if self._may_tell:
            raise TypeError("It needs the real cards.")
        return said

    def _note(self, frame: FrameType, event: str, detail: Any) -> Any:
        if event == "call":
            frame.f_trace_lines = False
            self._may_tell |= _asks_identity(frame.f_code)
        elif event == "exception":
            self._may_tell |= issubclass(detail[0], TypeError)
        return self._note


@lru_cache(maxsize=1024)
def _asks_identity(code: CodeType) -> bool:
    if not is_users_file(code.co_filename):
        return False
    return any(
        (step.opname == "LOAD_GLOBAL" and step.argval in ("type", "id"))
        or (step.opname == "IS_OP" and not _loads_a_constant(before))
        for before, step in pairwise(dis.get_instructions(code))
    )


def _loads_a_constant(step: dis.Instruction) -> bool:
    """As in `is None` and `is Question.SUIT`, which no card is."""
    return step.opname == "LOAD_CONST" or (step.opname == "LOAD_ATTR" and step.argval.isupper())
