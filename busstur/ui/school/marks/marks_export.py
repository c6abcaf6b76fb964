"""A class's marks and answers as files for a spreadsheet."""

import re

from busstur.base.i18n import Translator
from busstur.school.marks import Marks, tally
from busstur.ui.school.marks.answer_views import answer_text
from busstur.ui.school.marks.grid import shown
from busstur.ui.school.results import excel_csv
from busstur.ui.school.task_names import task_names

# Where a formula would start if the file were opened with another separator.
_FORMULA = re.compile(r'(?<=[,;\t\r\n])(?="*[=+@-])')


def _as_text(text: str) -> str:
    """The text in quotation marks, so no spreadsheet takes it for a formula, number or date."""
    return f"“{_FORMULA.sub(' ', text)}”" if text else ""


def grid_file(t: Translator, marks: Marks) -> bytes:
    names = [name.whole for name in task_names(t, marks.tasks)]
    rows = [
        [
            pupil,
            *tally(row),
            *(shown(t, marks, pupil, *each).words for each in zip(marks.tasks, row, strict=True)),
        ]
        for pupil, row in marks.rows.items()
    ]
    return excel_csv(t, [[t("Pupil"), t("Solved"), t("Begun"), *names], *rows])


def answers_file(t: Translator, marks: Marks) -> bytes:
    """A row for each task that a pupil has begun."""
    names = task_names(t, marks.tasks)
    rows: list[list[object]] = [
        [t("Pupil"), t("Task"), t("How it went"), t("First answer"), t("Latest answer")]
    ]
    for pupil, standings in marks.rows.items():
        for task, name, standing in zip(marks.tasks, names, standings, strict=True):
            if tries := marks.tries(pupil, task):
                texts = (_as_text(answer_text(t, task, each)) for each in (tries[0], tries[-1]))
                words = shown(t, marks, pupil, task, standing).words
                rows.append([pupil, name.whole, words, *texts])
    return excel_csv(t, rows)
