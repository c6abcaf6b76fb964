"""Makes each lesson's three notebooks from its source: `python -m busstur.lessons.build FOLDER`."""

import json
import re
import sys
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import Any

import nbformat

from busstur.classroom.syllabus import LESSONS, Lesson, lesson_path
from busstur.i18n import LANGUAGES, Language, Translator

# Every text in a source is a list, in this order.
ORDER: tuple[Language, ...] = ("en", "nb", "sv")
# The spaces where a line must not break: in P(A | B), 2 · 3 and C(47, 4).
_INSIDE_A_TERM = re.compile(r" [|·] |C\([^)]*\)")
_CODE_WORD = re.compile(r'"[^"\n]*"|# .*|(?<![.\w])[^\W\d]\w*')

# nbformat has no types.
v4: Any = nbformat.v4
Table = Mapping[str, Any]
Cell = Any


@dataclass
class _Writer(Formatter):
    """Writes one language's cells. `{x:%1}` is a percentage, and `{x:2}` has two decimals."""

    t: Translator
    figures: dict[str, Any]
    glossary: Mapping[str, Sequence[str]]

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("%"):
            return self.t.percent(value, int(format_spec[1:] or 0))
        if format_spec or isinstance(value, int):
            return self.t.number(value, int(format_spec or 0))
        return str(value)

    def text(self, versions: Sequence[str]) -> str:
        """A text in this language. A number that is typed into it must have been computed too."""
        template = dict(zip(ORDER, versions, strict=True))[self.t.language].strip()
        typed = " ".join(literal for literal, *_ in self.parse(template))
        stated = set(map(str, self.figures["stated"]))
        if unchecked := set(re.findall(r"\d+(?:[.,]\d+)?", typed)) - stated:
            raise ValueError(f"{sorted(unchecked)} should be fields, or in `stated`: {template}")
        filled = self.vformat(template, (), self.figures)
        return _INSIDE_A_TERM.sub(lambda term: term[0].replace(" ", "\N{NO-BREAK SPACE}"), filled)

    def literal(self, versions: Sequence[str]) -> str:
        return json.dumps(self.text(versions), ensure_ascii=False)

    def value(self, expression: str) -> Any:
        return eval(expression, self.figures)

    def code(self, english: str) -> str:
        """Pupils' code, with its names, strings and comments in this language."""
        if self.t.language == "en":
            return english

        def translate(found: re.Match[str]) -> str:
            word = found[0]
            if word not in self.glossary and word[0] not in '"#':
                return word
            return self.glossary[word][ORDER.index(self.t.language) - 1]

        return _CODE_WORD.sub(translate, english)

    def cell(self, source: Table) -> Cell:
        name, tags = source["id"], source.get("tags", [])
        if "text" in source:
            return _markdown(name, self.text(source["text"]), tags)
        if "code" in source:
            return _code(
                name, self.code(source["code"].strip()), tags or ["show-code"], hidden=False
            )
        if "predict" in source:
            return _code(name, self._prediction(source))
        if "exercise" in source:
            return _code(name, _call("lesson.exercises", map(self._exercise, source["exercise"])))
        if "claim" in source:
            return _code(name, _call("lesson.claims", map(self._claim, source["claim"])))
        return _code(name, source["widget"])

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


def _call(function: str, arguments: Iterable[str]) -> str:
    return _listed(function + "(", arguments, ")")


def _listed(opening: str, items: Iterable[str], closing: str) -> str:
    lines = "".join(f"\n{item}," for item in items)
    return opening + lines.replace("\n", "\n    ") + "\n" + closing


def _markdown(name: str, text: str, tags: Sequence[str] = ()) -> Cell:
    return v4.new_markdown_cell(text, id=name, metadata={"tags": list(tags)} if tags else {})


def _code(name: str, code: str, tags: Sequence[str] = (), *, hidden: bool = True) -> Cell:
    """JupyterLab folds a hidden cell's code away, and with it the answers."""
    folded = {"jupyter": {"source_hidden": True}} if hidden else {}
    return v4.new_code_cell(code, id=name, metadata=({"tags": list(tags)} if tags else {}) | folded)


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
        _markdown("links", above, ["links"]),
        _markdown("title", f"*{place}*\n\n# {t(lesson.title)}", ["title"]),
        _markdown("how", how, ["lab-only"]),
        _code("setup", f"from busstur import lessons\n\nlesson = {start}"),
        *body,
        _markdown("onward", below, ["onward"]),
        _code("rehearsal", "lesson.rehearse()", ["lab-only"]),
    ]
    metadata = {
        "busstur": {"language": t.language, "title": f"{t(lesson.title)} · Busstur"},
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        "voila": {"template": "busstur"},
    }
    return f"{v4.writes(v4.new_notebook(cells=cells, metadata=metadata))}\n"


def read_source(path: Path) -> Table:
    return tomllib.loads(path.read_text(encoding="utf-8"))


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


def build(folder: Path) -> None:
    for lesson in LESSONS:
        for path, content in notebooks(folder, lesson).items():
            path.parent.mkdir(exist_ok=True)
            path.write_text(content, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    build(Path(sys.argv[1]))
