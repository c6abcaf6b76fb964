"""The site's kernel, inside the worker: it runs a page's cells, and answers their widgets."""

import ast
import gc
import io
import json
import random
import sys
from contextlib import redirect_stdout, suppress
from importlib import import_module
from importlib.machinery import ExtensionFileLoader
from pkgutil import walk_packages
from types import ModuleType
from typing import Any

import busstur
from busstur.base.errors import InputError
from busstur.base.i18n import LANGUAGES, Translator
from busstur.runtime.inside import PartMissing
from busstur.school.syllabus import LESSONS
from busstur.ui.app import App, log

_widgets: list[App] = []
_namespace: dict[str, Any] = {"__name__": "__main__"}


class SiteScreen:
    """Replaces `widgets.screen.Screen`, which needs Jupyter."""

    def __init__(self, app: App) -> None:
        self.app = app


def start() -> None:
    replacement = sys.modules["busstur.widgets.screen"] = ModuleType("busstur.widgets.screen")
    vars(replacement)["Screen"] = SiteScreen
    # Otherwise all visits that start from one copy of the memory would draw the same numbers.
    random.seed()


def load_pages() -> None:
    """Do all that a page would do the first time, short of loading NumPy."""
    from busstur.school.outlines import outline
    from busstur.school.plans import lesson_plan

    warm_up()
    for module in walk_packages(busstur.__path__, "busstur.", onerror=lambda _: None):
        with suppress(ImportError, InputError):
            import_module(module.name)
    for language in LANGUAGES:
        App(lang=language).receive({})
        Translator(language).all_of(["a", Translator(language).number(1)])
        # A copy of the memory has no files, and nothing in it would have them fetched again.
        for lesson in LESSONS:
            outline(lesson.number, language)
            lesson_plan(lesson.number, language)
    # A copy of the memory would point at compiled code that is not there when it is taken up.
    loaders = (getattr(module, "__loader__", None) for module in sys.modules.values())
    if any(isinstance(loader, ExtensionFileLoader) for loader in loaders):
        raise RuntimeError("A compiled module was imported at the top of one of busstur's")
    gc.collect()
    gc.freeze()


def warm_up() -> None:
    """Import what the first call needs, while the visitor looks at the first hand."""
    for name in "cattrs", "babel.lists", "babel.numbers":
        import_module(name)


def _value_of(source: str) -> object:
    """Run a cell, and return the value of its last line."""
    cell = ast.parse(source)
    last = cell.body.pop() if cell.body and isinstance(cell.body[-1], ast.Expr) else None
    exec(compile(cell, "<cell>", "exec"), _namespace)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), "<cell>", "eval"), _namespace)
    return None


def run(source: str) -> str:
    """Run a cell. Returns JSON with what it printed, and its widget's number if it has one."""
    with redirect_stdout(io.StringIO()) as printed:
        try:
            value = _value_of(source)
        except (Exception, PartMissing):
            log.exception("A cell failed")
            return json.dumps({"failed": True})
    shown: dict[str, object] = {"printed": printed.getvalue()}
    if isinstance(value, SiteScreen):
        shown["widget"] = len(_widgets)
        _widgets.append(value.app)
    return json.dumps(shown)


def answer(widget: int, message: str, upload: Any = None) -> str:
    buffers = [] if upload is None else [upload.to_bytes()]
    return json.dumps({"frame": _widgets[widget].receive(json.loads(message), buffers)})
