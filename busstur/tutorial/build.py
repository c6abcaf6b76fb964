"""Makes a chapter's notebooks, in every language, from its English source."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from busstur.base.i18n import LANGUAGES, Language, Translator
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
from busstur.school.syllabus import CHAPTERS, Lesson, chapter_path

# The words in code that are to be translated: ⟦Draw a card⟧.
_WORDS = re.compile(r"⟦(.*?)⟧")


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
    t = prose.t
    code = partial(in_language, language=t.language, words=prose.paragraphs)
    exercises, reveal = t("Exercises"), t("Show a solution")
    for cell in source["cell"]:
        if "text" in cell:
            yield markdown_cell(f"{cell['id']}-text", prose.text(cell["text"]))
        if "code" in cell:
            yield code_cell(cell["id"], code(cell["code"]))
    for number, exercise in enumerate(source["exercise"], 1):
        name, heading = exercise["id"], f"## {exercises}\n\n" * (number == 1)
        solution = code(filled_in(exercise, exercise["solution"]))
        yield markdown_cell(
            f"{name}-text", f"{heading}**{number}.** {prose.text(exercise['text'])}"
        )
        yield code_cell(name, code(with_check(exercise, exercise["start"])))
        yield markdown_cell(
            f"{name}-solution",
            f"<details><summary>{reveal}</summary>\n\n```python\n{solution}\n```\n\n</details>",
        )


def _notebook(chapter: Lesson, source: Source, prose: Prose) -> str:
    t = prose.t

    def link(text: str, to: Lesson, language: Language) -> str:
        return f"[{text}](../../{chapter_path(to.number, language)})"

    place = t("Chapter {n} of {total}", n=chapter.number, total=len(CHAPTERS))
    others = [link(name, chapter, code) for code, name in LANGUAGES.items() if code != t.language]
    heading, onward = t("Chapters"), t("next")
    contents = [
        f"{each.number}. "
        + (f"**{title}**" if each == chapter else link(title, each, t.language))
        + f" ← {onward}" * (each.number == chapter.number + 1)
        for each in CHAPTERS
        for title in [t(each.title)]
    ]
    cells = [
        markdown_cell("title", f"# {t(chapter.title)}\n\n{' · '.join([place, *others])}"),
        *_cells(source, prose),
        markdown_cell("contents", "\n".join([f"## {heading}", "", *contents])),
    ]
    return notebook_text(cells)


def notebooks(folder: Path, chapter: Lesson) -> dict[Path, str]:
    path = folder / f"{chapter.name}.toml"
    source = read_source(path)
    figures: dict[str, object] = {"stated": []}
    exec(compile(source.get("figures", ""), path, "exec"), figures)
    files = {}
    for code in LANGUAGES:
        prose = Prose(Translator(code), figures, translations(code, f"tutorial/{chapter.name}"))
        files[folder.parent / chapter_path(chapter.number, code)] = _notebook(
            chapter, source, prose
        )
    return files
