"""Makes the chapters' notebooks from their sources: `python -m busstur.tutorial.build FOLDER`."""

import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

from busstur.base.i18n import LANGUAGES, Language, Translator
from busstur.lessons.writing import (
    ORDER,
    Cell,
    Prose,
    Table,
    code_cell,
    markdown_cell,
    notebook_text,
    read_source,
    write_notebooks,
)
from busstur.school.syllabus import CHAPTERS, Lesson, chapter_path

# Code is written once, with its words as ⟦English|bokmål|Swedish⟧.
_WORDS = re.compile(r"⟦(.*?)⟧")


def in_language(code: str, language: Language) -> str:
    """`⟦lang⟧` stands for a last argument that names the language, which English needs not."""
    argument = "" if language == "en" else f'lang="{language}"'
    code = code.replace(", ⟦lang⟧", argument and f", {argument}").replace("⟦lang⟧", argument)

    def words(found: re.Match[str]) -> str:
        return dict(zip(ORDER, str(found[1]).split("|"), strict=True))[language]

    return _WORDS.sub(words, code).strip()


def filled_in(exercise: Table, answer: str) -> str:
    """An exercise's code with one line in place of its blank, or else a whole function."""
    return answer if answer.startswith("def ") else str(exercise["start"]).replace("...", answer)


def with_check(exercise: Table, code: str) -> str:
    # As ruff spaces it: two lines after a function, and one after anything else.
    gap = "\n\n\n" if code.strip().splitlines()[-1].startswith(" ") else "\n\n"
    return f"{code.strip()}{gap}with check:\n{textwrap.indent(exercise['check'].strip(), '    ')}"


def _cells(source: Table, prose: Prose) -> Iterator[Cell]:
    t, language = prose.t, prose.t.language
    exercises, reveal = t("Exercises"), t("Show a solution")
    for cell in source["cell"]:
        if "text" in cell:
            yield markdown_cell(f"{cell['id']}-text", prose.text(cell["text"]))
        if "code" in cell:
            yield code_cell(cell["id"], in_language(cell["code"], language))
    for number, exercise in enumerate(source["exercise"], 1):
        name, heading = exercise["id"], f"## {exercises}\n\n" * (number == 1)
        solution = in_language(filled_in(exercise, exercise["solution"]), language)
        yield markdown_cell(
            f"{name}-text", f"{heading}**{number}.** {prose.text(exercise['text'])}"
        )
        yield code_cell(name, in_language(with_check(exercise, exercise["start"]), language))
        yield markdown_cell(
            f"{name}-solution",
            f"<details><summary>{reveal}</summary>\n\n```python\n{solution}\n```\n\n</details>",
        )


def _notebook(chapter: Lesson, source: Table, prose: Prose) -> str:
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
    return {
        folder.parent / chapter_path(chapter.number, language): _notebook(
            chapter, source, Prose(Translator(language), figures)
        )
        for language in ORDER
    }


if __name__ == "__main__":
    for each in CHAPTERS:
        write_notebooks(notebooks(Path(sys.argv[1]), each))
