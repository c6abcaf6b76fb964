"""Makes the notebooks whose code is all in view, in every language, from their English sources."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from busstur.base.i18n import LANGUAGES, Language, Translator, mark
from busstur.lessons.writing import (
    Cell,
    Prose,
    Source,
    code_cell,
    markdown_cell,
    notebook_text,
    read_source,
    translations,
)
from busstur.school.syllabus import LABS, NOTEBOOKS, TUTORIAL, Lesson, Series

FOLDERS = TUTORIAL.folder, LABS.folder, "template"
# The words in code that are to be translated: ⟦Draw a card⟧.
_WORDS = re.compile(r"⟦(.*?)⟧")
# The line below a notebook's title, and the heading of the contents at its end.
_HEADINGS = {
    TUTORIAL: (mark("Chapter {n} of {total}"), mark("Chapters")),
    LABS: (mark("Statistics lab {n} of {total}"), mark("Statistics labs")),
}


def in_language(code: str, language: Language, words: Mapping[str, str] = {}) -> str:
    """Translate the code's ⟦words⟧. `⟦lang⟧` becomes a `lang=` argument, or nothing in English."""
    argument = "" if language == "en" else f'lang="{language}"'
    code = code.replace(", ⟦lang⟧", argument and f", {argument}").replace("⟦lang⟧", argument)
    return _WORDS.sub(lambda found: words.get(found[1], found[1]), code).strip()


def filled_in(exercise: Source, answer: str) -> str:
    """An exercise's code with one line in place of its blank, or else a whole function."""
    return answer if answer.startswith("def ") else str(exercise["start"]).replace("...", answer)


def with_check(exercise: Source, code: str) -> str:
    # As ruff spaces it: two lines after a function, and one after anything else.
    gap = "\n\n\n" if code.strip().splitlines()[-1].startswith(" ") else "\n\n"
    return f"{code.strip()}{gap}with check:\n{textwrap.indent(exercise['check'].strip(), '    ')}"


def _cells(source: Source, prose: Prose) -> Iterator[Cell]:
    """An exercise stands `after` the cell that it names, or else at the end."""
    t = prose.t
    code = partial(in_language, language=t.language, words=prose.paragraphs)
    heading, reveal = t("Exercises"), t("Show a solution")

    def exercises(after: str | None) -> Iterator[Cell]:
        here = [each for each in source.get("exercise", []) if each.get("after") == after]
        for each in here:
            name, number = each["id"], source["exercise"].index(each) + 1
            above = f"## {heading}\n\n" * (each is here[0])
            titled = t("Exercise {n}", n=number)
            label = f"**{titled}.**" if after else f"{above}**{number}.**"
            solution = f"```python\n{code(filled_in(each, each['solution']))}\n```"
            yield markdown_cell(f"{name}-text", f"{label} {prose.text(each['text'])}")
            yield code_cell(name, code(with_check(each, each["start"])))
            yield markdown_cell(
                f"{name}-solution",
                f"<details><summary>{reveal}</summary>\n\n{solution}\n\n</details>",
            )

    for cell in source["cell"]:
        if "text" in cell:
            yield markdown_cell(f"{cell['id']}-text", prose.text(cell["text"]))
        if "code" in cell:
            yield code_cell(cell["id"], code(cell["code"]))
        yield from exercises(after=cell["id"])
    yield from exercises(after=None)


def _in_series(series: Series, part: Lesson, cells: list[Cell], t: Translator) -> list[Cell]:
    """The cells between a title and the contents."""

    def link(text: str, to: Lesson, language: Language) -> str:
        return f"[{text}](../../{series.path(to.number, language)})"

    counted, listed = _HEADINGS[series]
    place = t(counted, n=part.number, total=len(series.parts))
    others = [link(name, part, code) for code, name in LANGUAGES.items() if code != t.language]
    onward = t("next")
    contents = [
        f"{each.number}. "
        + (f"**{title}**" if each == part else link(title, each, t.language))
        + f" ← {onward}" * (each.number == part.number + 1)
        for each in series.parts
        for title in [t(each.title)]
    ]
    if series == TUTORIAL:
        labs = t("Go on to the statistics labs")
        contents += ["", f"[{labs}](../../{LABS.path(1, t.language)})"]
    return [
        markdown_cell("title", f"# {t(part.title)}\n\n{' · '.join([place, *others])}"),
        *cells,
        markdown_cell("contents", "\n".join([f"## {t(listed)}", "", *contents])),
    ]


def sources() -> list[Path]:
    return [path for folder in FOLDERS for path in sorted((NOTEBOOKS / folder).glob("*.toml"))]


def name_of(source: Path) -> str:
    """A source's name, which is also its catalogue's: `tutorial/01-cards`."""
    return f"{source.parent.name}/{source.stem}"


def notebooks(path: Path) -> dict[Path, str]:
    source, name = read_source(path), name_of(path)
    figures: dict[str, object] = {"stated": []}
    exec(compile(source.get("figures", ""), path, "exec"), figures)
    places = {f"{row.folder}/{part.name}": (row, part) for row in _HEADINGS for part in row.parts}
    files = {}
    for code in LANGUAGES:
        t = Translator(code)
        cells = list(_cells(source, Prose(t, figures, translations(code, name))))
        if name in places:
            cells = _in_series(*places[name], cells, t)
        files[path.parent / code / f"{path.stem}.ipynb"] = notebook_text(cells)
    return files
