"""First frames, drawn ahead into the page. ui/kit/browser/ahead.js shows them until Python is up.

A drawing is what a browser with nothing stored would get, and names each key that was looked for.
"""

import base64
import gzip
import json
import random
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import nbformat

from busstur.base.i18n import BY_TAG, LANGUAGES
from busstur.school.syllabus import APP_NOTEBOOK, LESSONS, NOTEBOOKS, lesson_path
from busstur.ui.app import App
from busstur.ui.chrome import LANGUAGE_KEY
from busstur.ui.kit.store import Store

FIRST_HANDS = 40
# The actions whose frames are drawn too, and how many of them in a row.
_FORESEEN, _DEPTH = ("call", "choose", "lock"), 2
# What an address may hold, beside the usual rules.
_IN_APP = ("lang", "token")
_IN_LESSON = (*_IN_APP, "class", "leave", "stop")
_ADDRESS = "https://ahead.invalid/"
# Each cell's attributes for its place on the page, by the cell's id.
Places = dict[str, dict[str, str]]


class _EmptyStore(Store):
    def __init__(self, asked_for: set[str]) -> None:
        super().__init__(lambda _: None)
        self._asked_for = asked_for

    def get(self, key: str) -> str | None:
        self._asked_for.add(key)
        return super().get(key)

    def under(self, prefix: str) -> dict[str, str]:
        self._asked_for.add(prefix)
        return super().under(prefix)


def _drawing(
    make: Callable[[], App], name: str, language: str, seed: int | None = None
) -> dict[str, Any] | None:
    """A widget's first frames. Without a `seed` it may not deal, as all would get the same."""
    asked_for: set[str] = set()
    hello = {"event": "hello", "items": {}, "languages": [language], "address": _ADDRESS}

    def frame_after(path: Sequence[str]) -> tuple[App, dict[str, Any] | None]:
        app = make()
        visit, undealt = app.visit, app.visit.rng.getstate()
        visit.store = _EmptyStore(asked_for)
        frame = app.receive(hello | {"early": {"widget": name}})
        for control in path:
            if seed is not None:
                visit.rng.seed(seed)
            frame = app.receive({"event": "act", "name": control, "turn": frame["turn"]})
        html, has_dealt = frame["html"], seed is None and visit.rng.getstate() != undealt
        has_failed = visit.notice and visit.notice.kind == "error"
        if has_dealt or has_failed or _ADDRESS in html:
            return app, None
        for bound, each in visit.controls.items():
            html = html.replace(bound, each.early_name)
        spoken = [effect for effect in frame["effects"] if effect["effect"] == "announce"]
        return app, frame | {"html": html, "effects": spoken, "writer": "ahead", "next": {}}

    frames: list[dict[str, Any]] = []
    waiting: list[tuple[list[str], dict[str, int]]] = [([], {})]
    for path, ways_here in waiting:
        app, frame = frame_after(path)
        if frame is None:
            continue
        place = next((n for n, each in enumerate(frames) if each["html"] == frame["html"]), None)
        if place is None:
            place = len(frames)
            frames.append(frame)
            for control in app.visit.controls.values() if len(path) < _DEPTH else ():
                if control.action in _FORESEEN:
                    waiting.append(([*path, control.early_name], frame["next"]))
        ways_here.update(dict.fromkeys(path[-1:], place))
    drawing = {
        "frames": frames,
        "seed": seed,
        "askedFor": sorted(asked_for - {LANGUAGE_KEY}),
        "rules": app.visit.query_string({}),
        "waiting": app.visit.t("Python is starting"),
    }
    return drawing if frames else None


def _packed(drawings: Mapping[str, object], tags: Mapping[str, str], parameters: object) -> bytes:
    whole = {"drawings": drawings, "tags": tags, "parameters": parameters}
    return gzip.compress(json.dumps(whole, ensure_ascii=False).encode(), 6, mtime=0)


def _inline(packed: bytes) -> str:
    return f"data:;base64,{base64.b64encode(packed).decode()}"


@contextmanager
def _without_scipy() -> Iterator[None]:
    """Count as the site does. SciPy loads slowly, and on Binder every server is new."""
    is_hidden = sys.modules.setdefault("scipy.special", None) is None  # type: ignore[arg-type]
    try:
        yield
    finally:
        if is_hidden:
            del sys.modules["scipy.special"]


@_without_scipy()
def first_hand(number: int) -> bytes:
    """One of the `FIRST_HANDS`, with the verdict for each call, in every language."""
    make, seed = partial(App, seed=number), random.Random(f"card {number}").getrandbits(32)
    drawings = {code: _drawing(make, "app", code, seed) for code in LANGUAGES}
    return _packed(drawings, BY_TAG, _IN_APP)


@cache
def code_cells(notebook: str) -> list[Any]:
    cells = nbformat.reads((NOTEBOOKS / notebook).read_text("utf-8"), 4).cells  # type: ignore[no-untyped-call]
    return [cell for cell in cells if cell.cell_type == "code"]


def app_places(packed: bytes | None = None) -> Places:
    [cell] = code_cells(APP_NOTEBOOK)
    return {cell.id: {"data-name": "app"} | ({"data-drawing": _inline(packed)} if packed else {})}


@_without_scipy()
def lesson_places(number: int, language: str) -> Places:
    """A place for each of a lesson's widgets, with its drawing if it can have one."""
    namespace: dict[str, Any] = {}
    places: Places = {}

    def app_of(source: str) -> App:
        screen = eval(source, namespace)
        screen.layout.close()
        screen.close()
        app: App = screen.app
        return app

    for cell in code_cells(lesson_path(number, language)):
        tags, name = set(cell.metadata.get("tags", [])), f"{number}.{cell.id}"
        if cell.id == "setup":
            exec(cell.source, namespace)
        elif "python-cell" in tags:
            places[cell.id] = {"data-name": name}
        elif not tags & {"lab-only", "show-code"}:
            places[cell.id] = {"data-name": name}
            if drawing := _drawing(partial(app_of, cell.source), name, language):
                packed = _packed({language: drawing}, {}, _IN_LESSON)
                places[cell.id]["data-drawing"] = _inline(packed)
    return places


# A server draws each of them once.
_kept_hand, _kept_places = cache(first_hand), cache(lesson_places)


def places_in(nb: Any) -> Places:
    """The places in one of our own notebooks. An edited copy has none, and is never run here."""
    code = [(cell.get("id"), cell.source) for cell in nb.cells if cell.cell_type == "code"]

    def is_same(notebook: str) -> bool:
        return code == [(cell.id, cell.source) for cell in code_cells(notebook)]

    if is_same(APP_NOTEBOOK):
        # By the clock, so that a class that comes at once does not wait for thirty drawings.
        return app_places(_kept_hand(int(time.time()) % FIRST_HANDS))
    language = nb.metadata.get("busstur", {}).get("language")
    for lesson in LESSONS if language in LANGUAGES else ():
        if is_same(lesson_path(lesson.number, language)):
            return _kept_places(lesson.number, language)
    return {}
