"""Writes every file that is made from sources and catalogues: `python -m busstur.hosts.build`."""

import json
from collections.abc import Iterator
from pathlib import Path

import htpy as h

from busstur.base.i18n import LANGUAGES, Translator, in_every_language, mark
from busstur.hosts.server import TEMPLATE
from busstur.lessons import build as lessons
from busstur.school.syllabus import LESSONS, NOTEBOOKS
from busstur.tutorial import build as tutorial

_TOO_OLD = mark("This browser is too old to show Busstur properly. Update it, or use another.")
_LESSON_WORDS = {
    "parts": mark("The parts of the lesson"),
    "place": mark("Part {n} of {total}"),
    "back": mark("Back: {part}"),
    "next": mark("Next: {part}"),
    "end": mark("This is the end. Well done!"),
}


def _lesson_words() -> str:
    """JSON with what a lesson says as it turns between parts. The page fills in the fields."""
    fields = {name: f"{{{name}}}" for name in ("n", "total", "part")}
    words = {
        code: {name: Translator(code)(text, **fields) for name, text in _LESSON_WORDS.items()}
        for code in LANGUAGES
    }
    return json.dumps(words, ensure_ascii=False, indent=1) + "\n"


def template_texts() -> dict[Path, str]:
    """The sentences in Voilà's template, which has no translator when Binder serves it."""
    lines = (f"{h.p(lang=code)[text]}\n" for code, text in in_every_language(_TOO_OLD).items())
    return {
        TEMPLATE / "too-old.html": "".join(lines),
        TEMPLATE / "lesson-words.json": _lesson_words(),
    }


def _generated() -> Iterator[tuple[Path, str]]:
    yield from template_texts().items()
    for lesson in LESSONS:
        yield from lessons.notebooks(NOTEBOOKS / "lessons", lesson).items()
    for source in tutorial.sources():
        yield from tutorial.notebooks(source).items()


if __name__ == "__main__":
    for path, content in _generated():
        path.parent.mkdir(exist_ok=True)
        path.write_text(content, encoding="utf-8", newline="\n")
