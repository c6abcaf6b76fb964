"""How a finished step or test went."""

from collections.abc import Sequence

import htpy as h

from busstur.base.i18n import Translator
from busstur.training.course import FINAL, OPENING, Run, is_done, pass_mark, result_of
from busstur.training.progress import Progress
from busstur.training.tasks import Task
from busstur.ui.course.feedback import working
from busstur.ui.course.names import score
from busstur.ui.course.route import route
from busstur.ui.kit.asking import position, prompt, solution_text
from busstur.ui.kit.controls import panel
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.panels import stats


def headline(t: Translator, run: Run, progress: Progress) -> str:
    if run.is_step:
        return t("Step passed: {name}", name=title(t, run.stage))
    if run.stage != FINAL:
        return f"{title(t, run.stage)}: {score(t, run.result)}"
    if not run.is_failed:
        return t("You passed the course")
    passed_before = is_done(progress, FINAL)
    return t("Not this time, but your pass stands") if passed_before else t("Not passed yet")


def summary(t: Translator, run: Run, progress: Progress) -> h.Node:
    if run.is_step:
        return [h.p[t("You got {n} right in a row.", n=run.length)], route(t, progress)]
    if run.stage == OPENING:
        start = t("This is your starting point. The final test asks the same kinds of hands.")
        return [h.p[start], route(t, progress)]
    results = {OPENING: result_of(progress, OPENING), FINAL: run.result}
    figures = [
        (f"{title(t, stage)}: {score(t, result)}", t.percent(result.right / result.total))
        for stage, result in results.items()
        if result
    ]
    return [
        stats(*figures),
        h.p[t("It takes {n} of {total} to pass.", n=pass_mark(), total=run.length)],
    ]


def missed(t: Translator, tasks: Sequence[Task], count: int) -> h.Element:
    """A panel of the missed tasks. `count` also includes those whose cards were not kept."""
    items = [
        h.li[
            h.strong[prompt(t, task)],
            position(t, task),
            h.p[solution_text(t, task)],
            working(t, task),
        ]
        for task in tasks
    ]
    unkept = t("Missed hands whose cards were not saved: {n}.", n=count - len(tasks))
    return panel(
        t("The ones you missed"),
        h.ul(".training-missed")[items] if items else None,
        h.p[unkept] if count > len(tasks) else None,
        None if count else h.p[t("None. Well played!")],
    )
