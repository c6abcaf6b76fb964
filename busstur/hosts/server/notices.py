"""Pages with no kernel behind them: a heading, a sentence and a link."""

from collections.abc import Callable

import htpy as h
from markupsafe import Markup
from tornado import web

from busstur.base.i18n import Translator, pick_language
from busstur.cards.art import bus_icon

RETRY_SECONDS = 2
_STYLE = (
    "color-scheme:light dark;background:light-dark(#f5f0e6,#11181c);"
    "font:1.15rem/1.5 system-ui,sans-serif;text-align:center"
)
# It asks before it reloads, so that the page stays still for its reader, and outlives the server.
_RETRY = f"""(async function retry() {{
  const answer = await fetch(location.href, {{ method: "HEAD" }}).catch(() => null);
  if (answer?.ok) location.reload();
  else setTimeout(retry, {RETRY_SECONDS * 1000});
}})();"""


def _write_page(
    handler: web.RequestHandler,
    say: Callable[[Translator], tuple[str, str]],
    again: str,
    script: str = "",
) -> None:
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
            ],
            h.script[Markup(script)] if script else None,
        ],
    ]
    handler.set_header("Content-Type", "text/html; charset=utf-8")
    handler.finish(str(page))


def write_full(handler: web.RequestHandler, seats: int) -> None:
    def say(t: Translator) -> tuple[str, str]:
        return t("The bus is full"), t(
            "Every seat is taken ({n} in all). Wait here, and you get on when one is free.", n=seats
        )

    handler.set_status(503)
    handler.set_header("Retry-After", RETRY_SECONDS)
    _write_page(handler, say, f"?{handler.request.query}", _RETRY)


def write_wrong_host(handler: web.RequestHandler) -> None:
    def say(t: Translator) -> tuple[str, str]:
        return t("No bus stops here"), t(
            "The server does not know this address. Behind a proxy, start it with --public-url."
        )

    _write_page(handler, say, handler.settings["base_url"])


def write_error(handler: web.RequestHandler, status: int) -> None:
    def say(t: Translator) -> tuple[str, str]:
        return t("No bus stops here"), t("This page cannot be shown ({status}).", status=status)

    _write_page(handler, say, handler.settings["base_url"])


class NotFound(web.RequestHandler):
    def prepare(self) -> None:
        self.set_status(404)
        write_error(self, 404)
