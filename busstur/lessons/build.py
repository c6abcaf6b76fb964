"""Makes each lesson's three notebooks from its source: `python -m busstur.lessons.build FOLDER`."""

import ast
import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from busstur.classroom.syllabus import LESSONS, Lesson, lesson_path
from busstur.coding.tasks import TASKS
from busstur.errors import one_of
from busstur.i18n import LANGUAGES, Language, Translator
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

_CODE_WORD = re.compile(r'"[^"\n]*"|# .*|(?<![.\w])[^\W\d]\w*')
_folded = partial(code_cell, hidden=True)


@dataclass
class _Writer(Prose):
    """Writes one language's cells."""

    glossary: Mapping[str, Sequence[str]]

    def literal(self, versions: Sequence[str]) -> str:
        return json.dumps(self.text(versions), ensure_ascii=False)

    def value(self, expression: str) -> Any:
        return eval(expression, self.figures)

    def code(self, english: str) -> str:
        return translated_code(english, self.glossary, self.t.language)

    def cell(self, source: Table) -> Cell:
        name, tags = source["id"], source.get("tags", [])
        if "text" in source:
            return markdown_cell(name, self.text(source["text"]), tags)
        if "code" in source:
            return code_cell(name, self.code(source["code"].strip()), tags or ["show-code"])
        if "starter" in source:
            return code_cell(name, self._task(source), ["python-cell"])
        if "predict" in source:
            return _folded(name, self._prediction(source))
        if "exercise" in source:
            return _folded(name, _call("lesson.exercises", map(self._exercise, source["exercise"])))
        if "claim" in source:
            return _folded(name, _call("lesson.claims", map(self._claim, source["claim"])))
        return _folded(name, source["widget"])

    def _task(self, source: Table) -> str:
        """The starter, and a last line that hands its function to the task or the race."""
        function = self.code(source["function"])
        closing = f"lesson.race({function})"
        if "task" in source:
            closing = f'lesson.check("{one_of(source["task"], TASKS, "task")}", {function})'
        starter = self.code(source["starter"].strip())
        # As ruff wants it after a function.
        ends_in_function = isinstance(ast.parse(starter).body[-1], ast.FunctionDef)
        return starter + "\n" * (3 if ends_in_function else 2) + closing

    def _prediction(self, source: Table) -> str:
        [right] = [place for place, true in enumerate(self.value(source["true"])) if true]
        options = _listed("[", map(self.literal, source["options"]), "]")
        question, why = self.literal(source["predict"]), self.literal(source["why"])
        arguments = [question, options, f"right={right}", f"why={why}"]
        if "tool" in source:
            return _call(
                "lesson.predict_and_try", [f'"{source["id"]}"', source["tool"], *arguments]
            )
        return _call("lesson.predict", arguments)

    def _exercise(self, source: Table) -> str:
        slips = (f'"{self.value(n)}": {self.literal(hint)}' for n, hint in source["slips"].items())
        return _call(
            "lessons.exercises.Exercise",
            [
                f'"{source["id"]}"',
                self.literal(source["ask"]),
                f'key="{self.value(source["key"])}"',
                *(f"{part}={self.literal(source[part])}" for part in ("solution", "hint")),
                _listed("slips={", slips, "}"),
                *(f"{part}={source[part]}" for part in ("is_chance", "leeway") if part in source),
            ],
        )

    def _claim(self, source: Table) -> str:
        return _call(
            "lessons.advice.Claim",
            [
                self.literal(source["text"]),
                f'verdict="{source["verdict"]}"',
                *(f"{part}={self.literal(source[part])}" for part in ("why", "task")),
                *([f"tool=lambda visit: {source['tool']}"] if "tool" in source else []),
            ],
        )


def translated_code(english: str, glossary: Mapping[str, Sequence[str]], language: Language) -> str:
    """Pupils' code, with its names, strings and comments in this language."""
    if language == "en":
        return english

    def translate(found: re.Match[str]) -> str:
        word = found[0]
        if word not in glossary and word[0] not in '"#':
            return word
        return glossary[word][ORDER.index(language) - 1]

    return _CODE_WORD.sub(translate, english)


def _call(function: str, arguments: Iterable[str]) -> str:
    return _listed(function + "(", arguments, ")")


def _listed(opening: str, items: Iterable[str], closing: str) -> str:
    lines = "".join(f"\n{item}," for item in items)
    return opening + lines.replace("\n", "\n    ") + "\n" + closing


def _links(lesson: Lesson, t: Translator) -> tuple[str, str]:
    """The lists of links above and below a lesson. They work in JupyterLab too."""

    def item(text: str, path: str) -> str:
        return f"- [{text}](../../{path})\n"

    home = item(t("All the lessons"), "app.ipynb")
    following = LESSONS[lesson.number : lesson.number + 1]
    short = [item(t("Next lesson"), lesson_path(each.number, t.language)) for each in following]
    onward = [
        item(t("Next lesson: {title}", title=t(each.title)), lesson_path(each.number, t.language))
        for each in following
    ]
    languages = [
        item(name, lesson_path(lesson.number, code))
        for code, name in LANGUAGES.items()
        if code != t.language
    ]
    return "".join([home, *languages, *short]).strip(), "".join([home, *onward]).strip()


def _notebook(lesson: Lesson, writer: _Writer, source: Table) -> str:
    t = writer.t
    body = [writer.cell(cell) for cell in source["cell"]]
    start = f'lessons.notebook.Notebook({lesson.number}, "{t.language}")'
    above, below = _links(lesson, t)
    place = t("Lesson {n} of {total}", n=lesson.number, total=len(LESSONS))
    how = t("Choose *Run › Run All Cells* to start. Click a folded cell to see its code.")
    cells = [
        markdown_cell("links", above, ["links"]),
        markdown_cell("title", f"*{place}*\n\n# {t(lesson.title)}", ["title"]),
        markdown_cell("how", how, ["lab-only"]),
        _folded("setup", f"from busstur import lessons\n\nlesson = {start}"),
        *body,
        markdown_cell("onward", below, ["onward"]),
        _folded("rehearsal", "lesson.rehearse()", ["lab-only"]),
    ]
    about = {"language": t.language, "title": f"{t(lesson.title)} · Busstur"}
    return notebook_text(cells, busstur=about, voila={"template": "busstur"})


def notebooks(folder: Path, lesson: Lesson) -> dict[Path, str]:
    """What a lesson's notebooks should hold. The asserts among its figures are run on the way."""
    path = folder / f"{lesson.name}.toml"
    source, shared = read_source(path), read_source(folder / "shared.toml")
    figures: dict[str, Any] = {}
    exec(compile(shared["figures"] + source["figures"], path, "exec"), figures)
    return {
        folder.parent / lesson_path(lesson.number, language): _notebook(
            lesson, _Writer(Translator(language), figures, shared["glossary"]), source
        )
        for language in ORDER
    }


if __name__ == "__main__":
    for each in LESSONS:
        write_notebooks(notebooks(Path(sys.argv[1]), each))
