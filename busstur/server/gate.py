"""Who gets a kernel, and what the others are told."""

from collections.abc import Callable
from typing import Any

import htpy as h
from tornado import web
from voila.tornado.handler import TornadoVoilaHandler

from busstur.i18n import Translator, pick_language
from busstur.present.cards import bus_icon

RETRY_SECONDS = 15
_STYLE = (
    "color-scheme:light dark;background:light-dark(#f5f0e6,#11181c);"
    "font:1.15rem/1.5 system-ui,sans-serif;text-align:center"
)


def _write_page(
    handler: web.RequestHandler, say: Callable[[Translator], tuple[str, str]], again: str
) -> None:
    """A heading, a sentence and a link, with no kernel behind them."""
    wishes = handler.request.headers.get("Accept-Language", "").replace(";", ",").split(",")
    asked = handler.request.query_arguments.get("lang", [b""])[0].decode(errors="replace")
    t = Translator(pick_language([asked, *wishes]) or "en")
    heading, sentence = say(t)
    page = h.html(lang=t.language, style=_STYLE)[
        h.head[
            h.meta(charset="utf-8"),
            h.meta(name="viewport", content="width=device-width, initial-scale=1"),
            h.title[f"{heading} · Busstur"],
        ],
        h.body[
            h.main(style="max-width:28em;margin:15vh auto")[
                h.div(style="width:7em;margin:auto")[bus_icon()],
                h.h1[heading],
                h.p[sentence],
                h.a(href=again)[t("Open Busstur")],
            ]
        ],
    ]
    handler.set_header("Content-Type", "text/html; charset=utf-8")
    handler.finish(str(page))


def _write_error(handler: web.RequestHandler, status: int) -> None:
    def say(t: Translator) -> tuple[str, str]:
        return t("No bus stops here"), t("This page cannot be shown ({status}).", status=status)

    _write_page(handler, say, "/")


class NotFound(web.RequestHandler):
    def prepare(self) -> None:
        self.set_status(404)
        _write_error(self, 404)


class Gate(TornadoVoilaHandler):  # type: ignore[misc]
    """Renders a notebook, unless the server has all the visitors that it takes."""

    def initialize(self, max_visitors: int, arriving: set["Gate"], **kwargs: Any) -> None:
        super().initialize(**kwargs)
        self.max_visitors = max_visitors
        # Requests that were let in, and whose kernel the manager does not know of yet.
        self.arriving = arriving

    async def get(self, path: str) -> None:
        if len(self.kernel_manager) + len(self.arriving) >= self.max_visitors:
            self._turn_away()
            return
        self.arriving.add(self)
        try:
            await super().get(path)
        finally:
            self.arriving.discard(self)

    def write(self, chunk: str) -> None:
        # Voilà writes nothing until the kernel is started.
        self.arriving.discard(self)
        super().write(chunk)

    def _turn_away(self) -> None:
        self.set_status(503)
        self.set_header("Retry-After", RETRY_SECONDS)
        _write_page(
            self,
            lambda t: (
                t("The bus is full"),
                t("All {n} seats are taken. Please try again in a moment.", n=self.max_visitors),
            ),
            self.request.uri,
        )

    def write_error(self, status_code: int, **_: Any) -> None:
        _write_error(self, status_code)
