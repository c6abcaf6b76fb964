"""The site's pages, from the notebooks and the template that Voilà shows."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import htpy as h
import nbformat
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup
from nbconvert.filters.highlight import Highlight2HTML
from nbconvert.filters.markdown_mistune import markdown2html_mistune

from busstur.base.i18n import LANGUAGES, Translator, in_every_language, mark
from busstur.cards.art import bus_icon
from busstur.hosts.ahead import app_places, lesson_places
from busstur.hosts.server import TEMPLATE
from busstur.school.syllabus import APP_NOTEBOOK, LESSONS, NOTEBOOKS, lesson_path, site_page
from busstur.ui.kit.cards import card_back

MANIFEST = "manifest.json"
_NOTEBOOK_LINK = re.compile(r'(?<=href="\.\./\.\./)[\w/-]+\.ipynb(?=["#])')
_FAILED = mark("Busstur could not start. Check the connection, and load the page again.")
_NO_SERVER = mark(
    "This page must come from a web server, and not straight from a folder. Publish the folder, or"
    " run “python -m http.server” in it."
)


def _prose(markdown: str) -> str:
    html = markdown2html_mistune(markdown)
    return _NOTEBOOK_LINK.sub(lambda link: site_page(link[0]), html)


@cache
def _environment() -> Environment:
    environment = Environment(loader=FileSystemLoader([Path(__file__).parent, TEMPLATE]))
    highlight: Any = Highlight2HTML
    environment.filters |= {"markdown2html": _prose, "highlight_code": highlight("python")}
    return environment


def _notices(voices: list[Translator]) -> h.Node:
    """The failure notices, in every language, as the page has none until Python has chosen."""
    again = Markup(" · ").join(h.span(lang=t.language)[t("Try again")] for t in voices)
    return h.fragment[
        h.div("#failed.site-notice", role="alert", hidden=True)[
            [h.p(lang=t.language)[t(_FAILED)] for t in voices],
            h.button(onclick="location.reload()")[again],
        ],
        h.div("#no-server.site-notice", role="alert", hidden=True)[
            [h.p(lang=t.language)[t(_NO_SERVER)] for t in voices]
        ],
    ]


def _empty_table(t: Translator, bar: h.Element) -> h.Element:
    hand = h.div(".hand", {"aria-hidden": "true"}, style="--cards:2")[[card_back(t)] * 2]
    return h.div(".busstur")[
        h.div(".top")[h.span(".brand")[bus_icon(), "Busstur"]], h.div(".felt")[hand, bar]
    ]


def pages(files: Mapping[str, str], settings: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """Each page's path and text. `files` has the path of everything that a page loads."""
    lessons = [
        (lesson_path(each.number, code), code, lesson_places(each.number, code))
        for each in LESSONS
        for code in LANGUAGES
    ]
    for notebook, language, places in [(APP_NOTEBOOK, None, app_places()), *lessons]:
        t = Translator(language or "en")
        waiting = t("Python is starting")
        bar = h.progress({"aria-label": waiting})
        text = (
            _environment()
            .get_template("page.html.j2")
            .render(
                nb=nbformat.read(NOTEBOOKS / notebook, 4),  # type: ignore[no-untyped-call]
                root="../" * notebook.count("/") or "./",
                manifest=MANIFEST,
                files=files,
                settings=settings,
                places=places,
                notices=_notices(
                    [t] if language else [*map(Translator, in_every_language(_FAILED))]
                ),
                waiting=waiting,
                working=h.progress("#working", {"aria-hidden": "true"}, hidden=True),
                starting=bar if language else _empty_table(t, bar),
            )
        )
        yield site_page(notebook), text
