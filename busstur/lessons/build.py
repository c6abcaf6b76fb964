"""Makes a lesson's notebooks, outline and plan, in every language, from its English source."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from busstur.base.errors import one_of
from busstur.base.i18n import LANGUAGES, Translator
from busstur.lessons.advice import VERDICTS
from busstur.lessons.outlining import PART_TAG, heading_of, in_parts
from busstur.lessons.pace import minutes_of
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
from busstur.school.coding.tasks import TASKS
from busstur.school.exercises.pitfalls import PITFALLS
from busstur.school.exercises.topics import TOPICS
from busstur.school.outlines import Poll, PythonTask, outline_path
from busstur.school.plans import LessonPlan, plan_path
from busstur.school.syllabus import LESSONS, Lesson, lesson_path

_CODE_WORD = re.compile(r'"[^"\n]*"|# .*|(?<![.\w])[^\W\d]\w*')
# The name of a type in `school.outlines`, and its fields.
Asked = tuple[str, dict[str, object]]
_folded = partial(code_cell, hidden=True)


@dataclass
class _Writer(Prose):
    """Writes one language's cells."""

    # The names, strings and comments of pupils' code in this language, by their English.
    glossary: Mapping[str, str]

    def literal(self, english: str) -> str:
        return json.dumps(self.text(english), ensure_ascii=False)

    def value(self, expression: str) -> Any:
        return eval(expression, self.figures)

    def code(self, english: str) -> str:
        return translated_code(english, self.glossary)

    def cell(self, source: Source) -> Cell:
        cell = self._cell(source)
        if source["parts"]:
            cell.metadata.setdefault("tags", []).extend(PART_TAG + part for part in source["parts"])
        return cell

    def outline(self, cells: Iterable[Source]) -> list[tuple[str, str, list[Asked]]]:
        parts: list[tuple[str, str, list[Asked]]] = []
        for source in cells:
            if "text" in source and (title := heading_of(self.text(source["text"]))):
                parts.append((source["parts"][0], title, []))
            for asked in self._asked(source):
                parts[-1][2].append(asked)
        return parts

    def plan(self, source: Source, minutes: Mapping[str, int]) -> LessonPlan:
        text, steps = self.text, source["step"]
        return LessonPlan(
            goals=list(map(text, source["goals"])),
            beforehand=text(source["beforehand"]),
            prepare=text(source["prepare"]),
            minutes=minutes,
            steps={part: text(step["text"]) for part, step in steps.items()},
            misconceptions={text(each["says"]): text(each["reply"]) for each in source["myth"]},
            model_code={
                f"code.{cell}": self.code(code.strip()) for cell, code in source["code"].items()
            },
            exit_question=text(source["exit"]["ask"]),
            exit_answer=text(source["exit"]["answer"]),
            homework=source["homework"],
        )

    def _asked(self, source: Source) -> Iterator[Asked]:
        """The questions in a cell, each with the name that its answer is stored under."""
        if "predict" in source:
            name = f"{source['id']}-prediction" if "tool" in source else "prediction"
            options = {str(place): self.text(text) for place, text in enumerate(source["options"])}
            poll = Poll(name, self.text(source["predict"]), options, str(self._right(source)))
            yield "Poll", poll._asdict()
        for place, claim in enumerate(source.get("claim", ())):
            options = {verdict: self.t(words) for verdict, words in VERDICTS.items()}
            poll = Poll(f"claim-{place}", self.text(claim["text"]), options, claim["verdict"])
            yield "Poll", poll._asdict()
        for exercise in source.get("exercise", ()):
            yield "Exercise", self._exercise_fields(exercise)
        if "starter" in source:
            yield "PythonTask", self._python_task(source)._asdict()

    def _exercise_fields(self, source: Source) -> dict[str, object]:
        pitfalls = {
            str(self.value(wrong)): self.text(hint) for wrong, hint in source["slips"].items()
        }
        kinds = [one_of(kind, PITFALLS, "kinds") for kind in source.get("kinds", ())]
        if len(kinds) != len(pitfalls):
            raise ValueError(f"{source['id']}: give one name in `kinds` for each different slip")
        return {
            "name": source["id"],
            "question": self.text(source["ask"]),
            "key": str(self.value(source["key"])),
            **{part: self.text(source[part]) for part in ("solution", "hint")},
            "slips": pitfalls,
            **{part: source[part] for part in ("is_chance", "leeway") if part in source},
            "kinds": dict(zip(pitfalls, kinds, strict=True)),
        }

    def _right(self, source: Source) -> int:
        [right] = [place for place, true in enumerate(self.value(source["true"])) if true]
        return right

    def _cell(self, source: Source) -> Cell:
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

    def _task(self, source: Source) -> str:
        """The starter, and a last line that hands its function to the task or the race."""
        starter = self.code(source["starter"].strip())
        # ruff wants two blank lines after a function.
        ends_in_function = isinstance(ast.parse(starter).body[-1], ast.FunctionDef)
        return starter + "\n" * (3 if ends_in_function else 2) + self._python_task(source).closing

    def _python_task(self, source: Source) -> PythonTask:
        check = one_of(source["task"], TASKS, "task") if "task" in source else ""
        return PythonTask(f"code.{source['id']}", self.code(source["function"]), check)

    def _prediction(self, source: Source) -> str:
        options = _listed("[", map(self.literal, source["options"]), "]")
        question, why = self.literal(source["predict"]), self.literal(source["why"])
        arguments = [question, options, f"right={self._right(source)}", f"why={why}"]
        if "tool" in source:
            return _call(
                "lesson.predict_and_try", [f'"{source["id"]}"', source["tool"], *arguments]
            )
        return _call("lesson.predict", arguments)

    def _exercise(self, source: Source) -> str:
        pitfalls = (
            f'"{self.value(n)}": {self.literal(hint)}' for n, hint in source["slips"].items()
        )
        return _call(
            "lessons.exercises.Exercise",
            [
                f'"{source["id"]}"',
                self.literal(source["ask"]),
                f'key="{self.value(source["key"])}"',
                *(f"{part}={self.literal(source[part])}" for part in ("solution", "hint")),
                _listed("slips={", pitfalls, "}"),
                *(f"{part}={source[part]}" for part in ("is_chance", "leeway") if part in source),
            ],
        )

    def _claim(self, source: Source) -> str:
        return _call(
            "lessons.advice.Claim",
            [
                self.literal(source["text"]),
                f'verdict="{source["verdict"]}"',
                *(f"{part}={self.literal(source[part])}" for part in ("why", "task")),
                *([f"tool=lambda visit: {source['tool']}"] if "tool" in source else []),
            ],
        )


def translated_code(english: str, glossary: Mapping[str, str]) -> str:
    """Pupils' code, with the names, strings and comments that the glossary has translated."""
    return _CODE_WORD.sub(lambda found: glossary.get(found[0], found[0]), english)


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
    following = LESSONS[LESSONS.index(lesson) + 1 :][:1]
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
    practice = [
        item(t("Practise: {topic}", topic=t(topic.title)), f"app.ipynb#practice={name}")
        for name, topic in TOPICS.items()
        if topic.lesson == lesson.number
    ]
    return "".join([home, *languages, *short]).strip(), "".join([home, *practice, *onward]).strip()


def _notebook(lesson: Lesson, writer: _Writer, source: Source) -> str:
    t = writer.t
    body = [writer.cell(cell) for cell in in_parts(source["cell"])]
    start = f'lessons.notebook.Notebook({lesson.number}, "{t.language}")'
    above, below = _links(lesson, t)
    place = t("Lesson {n}", n=lesson.number)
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
    """What a lesson's notebooks, outline and plan should hold. Its figures' asserts run too."""
    path = folder / f"{lesson.name}.toml"
    source, shared = read_source(path), read_source(folder / "shared.toml")
    figures: dict[str, Any] = {}
    exec(compile(shared["figures"] + source["figures"], path, "exec"), figures)
    writers = {
        code: _Writer(
            Translator(code),
            figures,
            translations(code, f"lessons/{lesson.name}"),
            translations(code, "lessons/code"),
        )
        for code in sorted(LANGUAGES)
    }
    outlines = {code: writer.outline(in_parts(source["cell"])) for code, writer in writers.items()}
    files = {
        folder.parent / lesson_path(lesson.number, code): _notebook(lesson, writer, source)
        for code, writer in writers.items()
    }
    # A plan may use the lesson's figures, and add its own.
    path = folder / "plans" / path.name
    plan = read_source(path)
    exec(compile(plan["figures"], path, "exec"), figures)
    minutes = minutes_of(in_parts(source["cell"]))
    plans = {code: writer.plan(plan, minutes)._asdict() for code, writer in writers.items()}
    for target, content in (outline_path, outlines), (plan_path, plans):
        files[target(lesson.number)] = json.dumps(content, ensure_ascii=False, indent=1) + "\n"
    return files
