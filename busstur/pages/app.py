"""The loop between a browser and the pages: a message comes in, a frame goes out."""

import logging
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl

import htpy as h
from markupsafe import Markup

from busstur.errors import FileError, InputError, translator_for
from busstur.i18n import Translator, pick_language
from busstur.pages.chrome import LANGUAGE_KEY, Chrome
from busstur.pages.page import Page
from busstur.pages.registry import PAGES
from busstur.pages.visit import Notice, Visit
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.files import rules_from_query
from busstur.rules.options import OPTIONS

MAX_QUERY = 4000
MAX_UPLOAD = 8_000_000
_WRITES_KEPT = 16
log = logging.getLogger("busstur")


class App:
    """The whole app, or with `only` one page alone, as in a lesson."""

    def __init__(
        self,
        page: str = "",
        *,
        only: Callable[[Visit], Page] | None = None,
        lang: str | None = None,
        rules: Rules = NORWEGIAN,
        seed: int | None = None,
    ) -> None:
        self.visit = Visit(seed)
        self.visit.go(page)
        self.visit.rules = rules
        self.visit.t = translator_for(lang or "en")
        self.page: Page | None = None
        self._only = only
        self._language_is_fixed = lang is not None
        self._chrome = Chrome(self.visit)
        self._page_name = page
        # A move names the turn that it was made in, so a repeated or late one is known as stale.
        self._turn = 0
        self._frames = 0
        self._recent_writes: deque[tuple[int, dict[str, object]]] = deque(maxlen=_WRITES_KEPT)

    def receive(self, message: Mapping[str, Any], buffers: Sequence[bytes] = ()) -> dict[str, Any]:
        """Act on a message from the browser, and give the next frame."""
        self._guarded(lambda: self._handle(message, buffers))
        content: list[str] = []
        self.visit.controls = {}
        self._guarded(lambda: content.append(self._draw_page()))
        return self._frame("".join(content))

    def _guarded(self, work: Callable[[], object]) -> None:
        try:
            work()
        except InputError as error:
            self.visit.notice = Notice(error.say, "error")
        except Exception as error:
            log.exception("A page failed")
            kind = type(error).__name__
            self.visit.notice = Notice(
                lambda t: t("Something went wrong ({error}). Try again, or reload.", error=kind),
                "error",
            )

    def _handle(self, message: Mapping[str, Any], buffers: Sequence[bytes]) -> None:
        match message:
            case {"event": "hello", "items": dict(items), "languages": list(languages)}:
                self._mirror(items)
                self.visit.store.can_save = message.get("canSave") is not False
                self._arrive(message, list(map(str, languages)))
            case {"event": "stored", "items": dict(items)}:
                items = self._mirror(items)
                if self.page:
                    self.page.stored(items)
            case {"event": "redraw", "seen": int(seen)}:
                # A frame that was under way when the connection dropped is lost with its writes.
                self.visit.effects += [write for n, write in self._recent_writes if n > seen]
            case {"event": "cannot-save"}:
                self.visit.store.can_save = False
            case {"event": "too-large"}:
                limit = MAX_UPLOAD // 10**6
                raise FileError("The file is too large: the limit is {n} MB.", n=limit)
            case {"event": "act", "name": str(name), "turn": int(turn)}:
                self._act(name, turn, bytes(buffers[0]) if buffers else message.get("value"))

    def _mirror(self, items: Mapping[str, object]) -> dict[str, str | None]:
        texts = {key: text if isinstance(text, str) else None for key, text in items.items()}
        self.visit.store.mirror(texts)
        return texts

    def _arrive(self, hello: Mapping[str, Any], languages: list[str]) -> None:
        visit = self.visit
        visit.address = str(hello.get("address", ""))
        query = dict(parse_qsl(str(hello.get("query", ""))[:MAX_QUERY].removeprefix("?")))
        # On Binder this is the key to the visitor's server, and must never reach a link.
        query.pop("token", None)
        if not self._language_is_fixed:
            wishes = [query.get("lang", ""), visit.store.get(LANGUAGE_KEY) or "", *languages]
            visit.t = Translator(pick_language(wishes) or "en")
        if not visit.address:
            return
        options = {name: query.pop(name) for name in ("rules", *OPTIONS) if name in query}
        if query.get("page") not in PAGES:
            query.pop("page", None)
        if self.page is None and self._page_name:
            query.setdefault("page", self._page_name)
        if not self._only:
            self.page = None
        visit.query = query
        if options:
            visit.rules = rules_from_query(options)

    def _act(self, name: str, turn: int, value: object) -> None:
        control = self.visit.controls.get(name)
        if control is None or (control.once and turn != self._turn):
            return
        if control.takes and not isinstance(value, control.takes):
            return
        if isinstance(value, dict):
            value = {str(field): str(text) for field, text in value.items()}
        self._turn += control.once
        if control.once or control.takes:
            self.visit.notice = None
        control.act(*([value] if control.takes else []))

    def _draw_page(self) -> str:
        name = self.visit.query.get("page", "")
        if self.page is None or (name != self._page_name and not self._only):
            self.page, self._page_name = None, name
            self.page = (self._only or PAGES[name].load())(self.visit)
        return str(h.fragment[self.page.render()])

    def _notices(self) -> h.Node:
        t, notice = self.visit.t, self.visit.notice
        unsaved = not self.visit.store.can_save and not self._only
        return h.div(".notices.no-print", {"data-id": "notices"})[
            h.p(".notice")[t("This browser cannot save, so what you do is lost when you leave.")]
            if unsaved
            else None,
            h.p(f".notice.{notice.kind}", {"data-id": f"notice-{self._turn}"}, role="alert")[
                notice.say(t)
            ]
            if notice
            else None,
        ]

    def _frame(self, content: str) -> dict[str, Any]:
        visit, t, chrome = self.visit, self.visit.t, self._chrome
        page = h.div(".page", {"data-id": f"page-{self._page_name}"})[Markup(content)]
        title = t(PAGES[self._page_name].title)
        body: h.Node = [self._notices(), page]
        if not self._only:
            heading = h.h1(".unseen", tabindex="-1")[title]
            body = [chrome.render(), h.main[heading, body], chrome.footer()]
        effects, visit.effects[:] = visit.effects[:], []
        self._frames += 1
        self._recent_writes += [(self._frames, e) for e in effects if e["effect"] == "store"]
        return {
            "number": self._frames,
            "html": str(h.fragment[body]),
            "turn": self._turn,
            "effects": effects,
            "language": t.language,
            "theme": chrome.theme,
            "shortcuts": chrome.shortcuts,
            "maxUpload": MAX_UPLOAD,
            "lost": [t("The connection is lost."), t("Carry on"), t("No answer yet. Try again")],
            "place": None
            if self._only
            else {
                "page": self._page_name,
                "title": f"{title} · Busstur",
                "query": visit.query_string(visit.query),
            },
        }
