"""The Python that one run of a cell borrows. It is given back as it was, for the next run."""

import builtins
import random
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

from busstur.school.coding.console import NoKeyboard, Printer


@contextmanager
def borrowed_interpreter(write: Callable[[str], None]) -> Iterator[dict[str, Any]]:
    """Lend Python to a cell, and restore it afterwards. Yields the cell's built-in names."""
    with ExitStack() as stack:
        lent: set[ModuleType] = set()

        def lend(module: object) -> object:
            # Pyodide's `js` is no module of Python's.
            if isinstance(module, ModuleType) and module not in lent:
                lent.add(module)
                stack.callback(_put_back, vars(module), vars(module).copy())
            return module

        def importing(
            name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
        ) -> object:
            if name.partition(".")[0] not in ("numpy", "pylab"):
                return lend(__import__(name, globals, locals, fromlist, level))
            from busstur.school.coding.pupils_numpy import for_pupils, pylab

            if name == "pylab":
                return pylab()
            # A star would import every submodule, and the browser lacks some.
            return for_pupils(import_module(name) if fromlist else __import__(name))

        stack.callback(_seed_afresh)
        stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        stack.enter_context(warnings.catch_warnings())
        # NumPy only warns when a single number of its own grows too large.
        warnings.filterwarnings("error", "overflow encountered in scalar", module="__main__")
        lend(sys)
        sys.stdin = NoKeyboard()
        sys.stdout = sys.stderr = Printer(write)
        own = {"__import__": importing, "exit": sys.exit, "quit": sys.exit}
        yield vars(lend(builtins)) | own


def _put_back(now: dict[str, Any], before: dict[str, Any]) -> None:
    now.update(before)
    for name in now.keys() - before.keys():
        # A submodule is set on its package only when it is first imported.
        if not isinstance(now[name], ModuleType):
            del now[name]


def _seed_afresh() -> None:
    random.seed()
    if numpys := sys.modules.get("numpy.random"):
        numpys.seed()
