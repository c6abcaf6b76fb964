"""Makes a lesson's plan from its source, which may use the lesson's figures and add its own."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from busstur.base.i18n import Language, Translator
from busstur.lessons.writing import ORDER, Prose, Table, read_source
from busstur.school.plans import LessonPlan


def plan_text(
    path: Path, lesson_figures: Table, translate_code: Callable[[str, Language], str]
) -> str:
    source = read_source(path)
    figures: dict[str, Any] = {**lesson_figures, "stated": list(lesson_figures["stated"])}
    exec(compile(source["figures"], path, "exec"), figures)

    def plan_in(language: Language) -> LessonPlan:
        text, steps = Prose(Translator(language), figures).text, source["step"]
        return LessonPlan(
            goals=list(map(text, source["goals"])),
            beforehand=text(source["beforehand"]),
            prepare=text(source["prepare"]),
            minutes={part: step["minutes"] for part, step in steps.items()},
            steps={part: text(step["text"]) for part, step in steps.items()},
            misconceptions={text(each["says"]): text(each["reply"]) for each in source["myth"]},
            model_code={
                f"code.{cell}": translate_code(code.strip(), language)
                for cell, code in source["code"].items()
            },
            exit_question=text(source["exit"]["ask"]),
            exit_answer=text(source["exit"]["answer"]),
            homework=source["homework"],
        )

    plans = {language: plan_in(language)._asdict() for language in ORDER}
    return json.dumps(plans, ensure_ascii=False, indent=1) + "\n"
