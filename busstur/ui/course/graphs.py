"""The progress page's figures, each with its text equivalent."""

from collections import Counter
from datetime import UTC, datetime
from itertools import accumulate

import htpy as h
from babel.dates import format_date

from busstur.base.i18n import Translator
from busstur.rules import Rules
from busstur.training.course import StageResult
from busstur.training.drills import DRILLED
from busstur.training.progress import MASTERY_ANSWERS, Dealing, Loss, Progress
from busstur.training.schedule import days_to_review
from busstur.training.skills import SKILLS
from busstur.ui.course.names import score
from busstur.ui.kit.charts import AMBER, BLUE, GREEN, GREY, RED, Figure, chart, figure, percent_axis
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.strategy_chart import Mark, strategy_chart
from busstur.ui.kit.traces import scatter

_LOOKS: dict[Dealing, tuple[str, str]] = {"dealt": (BLUE, "solid"), "selected": (AMBER, "dot")}


def loss_chart(t: Translator, progress: Progress) -> h.Node:
    """A chart of penalties lost per close call, with the harder selected hands kept apart."""
    names: dict[Dealing, str] = {"dealt": t("Dealt at random"), "selected": t("Selected hands")}
    series = {dealing: points for dealing in names if (points := list(progress.losses(dealing)))}
    if not series:
        return None
    rows = [[t("Kind of hand"), t("Up to"), t("Close calls"), t("Lost per call")]] + [
        [names[dealing], _date(t, loss), t.number(loss.decisions), t.number(loss.each, 3)]
        for dealing, points in series.items()
        for loss in points
    ]
    traces = [_loss_trace(t, names[each], points, *_LOOKS[each]) for each, points in series.items()]
    xaxis = {"title": {"text": t("Close calls so far")}, "rangemode": "tozero"}
    worst = max(loss.each for points in series.values() for loss in points)
    yaxis = {"range": [0, max(1.15 * worst, 0.1)]}
    drawing = figure(t, traces, showlegend=True, xaxis=xaxis, yaxis=yaxis)
    return chart(t, drawing, t("Expected penalties lost per close call"), rows)


def _loss_trace(t: Translator, name: str, points: list[Loss], colour: str, dash: str) -> Figure:
    return scatter(
        accumulate(loss.decisions for loss in points),
        [round(loss.each, 4) for loss in points],
        "lines+markers",
        name=name,
        text=[_date(t, loss) for loss in points],
        line={"color": colour, "dash": dash},
        marker={"size": 8, "symbol": "circle" if dash == "solid" else "diamond"},
        cliponaxis=False,
        hovertemplate="%{text}: %{y:.3f}<extra></extra>",
    )


def _date(t: Translator, loss: Loss) -> str:
    return format_date(datetime.fromtimestamp(60 * loss.until_minute, UTC), locale=t.language)


def review_text(t: Translator, days: int | None) -> str:
    if days is None:
        return "–"
    return t.plural("In {n} day", "In {n} days", days) if days else t("Due now")


def mastery_chart(t: Translator, progress: Progress) -> h.Element:
    skills = [skill for skill in SKILLS if skill in DRILLED or progress.recent(skill)]
    results = {skill: StageResult(sum(r := progress.recent(skill)), len(r)) for skill in skills}
    names = [title(t, skill) for skill in skills]
    lying = {"type": "bar", "orientation": "h", "y": names, "hoverinfo": "skip"}
    right = {**lying, "x": [each.right for each in results.values()], "marker": {"color": GREEN}}
    wrong = {
        **lying,
        "x": [each.total - each.right for each in results.values()],
        "marker": {"color": RED, "pattern": {"shape": "/"}},
        "text": [score(t, each) if each.total else "" for each in results.values()],
        "textposition": "outside",
        "constraintext": "none",
        "cliponaxis": False,
    }
    drawing = figure(
        t,
        [right, wrong],
        height=40 + 28 * len(names),
        barmode="stack",
        showlegend=False,
        margin={"l": 8, "r": 64, "t": 8, "b": 8},
        xaxis={"range": [0, MASTERY_ANSWERS], "dtick": MASTERY_ANSWERS // 2},
        yaxis={"autorange": "reversed", "ticksuffix": " "},
    )
    rows = [[t("Skill to practise"), t("Mastery"), t("Next review")]] + [
        [
            title(t, skill),
            score(t, each) if each.total else "–",
            review_text(t, days_to_review(progress, skill) if skill in DRILLED else None),
        ]
        for skill, each in results.items()
    ]
    return chart(t, drawing, t("Mastery by skill"), rows)


def errors_chart(t: Translator, progress: Progress, rules: Rules) -> h.Node:
    cells = progress.unmended.values()
    counts = Counter(cell.ranks for cell in cells if cell.ranking == rules.ranking)
    marks = {
        ranks: Mark(_badge(wrong), t("Mistakes to put right: {n}", n=wrong))
        for ranks, wrong in counts.items()
    }
    others = len(cells) - counts.total()
    note = t("Not marked, as they were made with another deck, ace or tie rule: {n}.", n=others)
    return [strategy_chart(t, rules, marks=marks), h.p(".muted")[note] if others else None]


def _badge(count: int) -> str:
    return str(count) if count < 100 else "++"


def calibration_panel(t: Translator, progress: Progress) -> h.Node:
    groups = progress.calibration
    if not groups:
        return None
    perfect = scatter([0, 100], [0, 100], line={"color": GREY, "dash": "dash"}, hoverinfo="skip")
    dots = scatter(
        [round(100 * group.said, 1) for group in groups],
        [round(100 * group.true, 1) for group in groups],
        "markers",
        marker={"color": BLUE, "size": [min(24, 8 + group.estimates) for group in groups]},
        cliponaxis=False,
        hovertemplate="%{x} → %{y}<extra></extra>",
    )
    axis = {"range": [0, 104], "dtick": 25, **percent_axis(t)}
    said, true = t("Your estimate"), t("The exact chance")
    xaxis, yaxis = (axis | {"title": {"text": text}} for text in (said, true))
    drawing = figure(t, [perfect, dots], showlegend=False, xaxis=xaxis, yaxis=yaxis)
    rows = [[said, true, t("Answers given")]] + [
        [t.percent(group.said), t.percent(group.true), t.number(group.estimates)]
        for group in groups
    ]
    total = sum(group.estimates for group in groups)
    summary = t(
        "Dots below the line are estimates that were too high. Your mean Brier score is {score},"
        " where the best possible is {best}.",
        score=t.number(sum(group.brier * group.estimates for group in groups) / total, 3),
        best=t.number(sum(group.best_brier * group.estimates for group in groups) / total, 3),
    )
    heading = t("How well you estimate")
    return h.section(".panel", {"data-id": "calibration"})[
        h.h2[heading], h.p(".muted")[summary], chart(t, drawing, heading, rows)
    ]
