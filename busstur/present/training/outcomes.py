"""How a finished step, test or daily set went."""

import htpy as h

from busstur.i18n import Translator
from busstur.present.cards import small_cards
from busstur.present.controls import panel, stat
from busstur.present.training.asking import prompt
from busstur.present.training.feedback import solution_text, working
from busstur.present.training.names import title
from busstur.rules import Rules
from busstur.training.course import DAILY, FINAL, OPENING, Result, Run, pass_mark, result_of
from busstur.training.progress import Progress
from busstur.training.schedule import date_of
from busstur.training.tasks import CallTask, Task


def score(t: Translator, result: Result) -> str:
    return t("{count} of {total}", count=result.right, total=result.total)


def headline(t: Translator, run: Run) -> str:
    if run.is_step:
        return t("Step passed: {name}", name=title(t, run.stage))
    if run.stage != FINAL:
        return f"{title(t, run.stage)}: {score(t, run.result)}"
    return t("You passed the course") if run.result.right >= pass_mark() else t("Not passed yet")


def summary(t: Translator, run: Run, progress: Progress) -> h.Node:
    if run.is_step:
        return h.p[t("You got {n} right in a row.", n=run.length)]
    if run.stage == DAILY:
        return [h.p(".training-share")[share_text(t, run)], h.p[t("New hands come tomorrow.")]]
    if run.stage == OPENING:
        return h.p[t("This is your starting point. The final test asks the same kinds of hands.")]
    results = {OPENING: result_of(progress, OPENING), FINAL: run.result}
    figures = [
        stat(f"{title(t, stage)}: {score(t, result)}", t.percent(result.right / result.total))
        for stage, result in results.items()
        if result
    ]
    return [
        h.dl(".stats", style="width:100%")[figures],
        h.p[t("It takes {n} of {total} to pass.", n=pass_mark(), total=run.length)],
    ]


def share_text(t: Translator, run: Run) -> str:
    marks = "".join("✓" if right else "✕" for right in run.marks)
    return f"Busstur {date_of(run.seed)}: {score(t, run.result)}\n{marks}"


def missed(t: Translator, run: Run, rules: Rules) -> h.Element:
    tasks = [run.before(n).task(rules) for n, right in enumerate(run.marks) if not right]
    items = h.ul(".training-missed")[[_missed(t, task) for task in tasks]]
    return panel(t("The ones you missed"), items if tasks else h.p[t("None. Well played!")])


def _missed(t: Translator, task: Task) -> h.Element:
    cards: h.Node = None
    if isinstance(task, CallTask):
        table = [h.small[t("On the table")], small_cards(t, task.odds.seen)]
        cards = [small_cards(t, task.odds.hand), table if task.odds.seen else None]
    return h.li[h.strong[prompt(t, task)], cards, h.p[solution_text(t, task)], working(t, task)]
