"""Shows what came of a pupil's code: verdicts, an error, the race and plots."""

from html import escape

import htpy as h

from busstur.base.i18n import Translator
from busstur.lessons.part import Part
from busstur.lessons.racing import RaceScore, race_results, standing
from busstur.school.coding.outcome import Outcome, Plot, Verdict
from busstur.ui.kit.charts import Figure, chart, figure
from busstur.ui.kit.controls import with_code
from busstur.ui.kit.felt import verdict_box
from busstur.ui.kit.visit import Visit

_MOST_ROWS = 60


def outcome_view(t: Translator, outcome: Outcome) -> h.Node:
    return [
        [
            h.div[verdict_box(good, headline, with_code(text))]
            for good, headline, text in _said(t, outcome)
        ],
        race_results(t, RaceScore(outcome.race)) if outcome.race else None,
        [_plot(t, plot) for plot in outcome.plots],
    ]


def outcome_summary(t: Translator, outcome: Outcome) -> str:
    """A run's outcome in plain sentences, to announce to a screen reader."""
    sentences = [_plot_summary(t, plot) for plot in outcome.plots]
    sentences += [f"{headline} {text}".replace("`", "") for _, headline, text in _said(t, outcome)]
    if outcome.race:
        sentences.append(standing(t, RaceScore(outcome.race)))
    return " ".join(sentences)


class OutcomePage(Part):
    def __init__(self, visit: Visit, outcome: Outcome) -> None:
        super().__init__(visit)
        self.outcome = outcome

    def render(self) -> h.Node:
        return h.div(".panel")[outcome_view(self.t, self.outcome)]


def _said(t: Translator, outcome: Outcome) -> list[tuple[bool, str, str]]:
    def verdict(each: Verdict) -> tuple[bool, str, str]:
        return each.passed, t("Right!") if each.passed else t("Not yet."), each.text

    said = [*map(verdict, outcome.checks)]
    if error := outcome.error:
        # An error in a check is that check's verdict too, and one box tells both.
        case = f"{said.pop()[2]} " if said and not said[-1][0] else ""
        where = t("Look at line {n}.", n=error.line) if error.line else t("Not yet.")
        said.append((False, where, case + error.text))
    return said


def _plot(t: Translator, plot: Plot) -> h.Node:
    trace: Figure = {"type": "bar", "x": plot.x, "y": plot.y}
    layout: Figure = {"bargap": 0.05}
    if plot.kind == "line":
        mode = "lines" if len(plot.y) > _MOST_ROWS else "lines+markers"
        trace |= {"type": "scatter", "mode": mode}
    elif plot.kind == "bars":
        # Bars are placed by number: labels may repeat, and Plotly would read tags in them.
        trace["x"] = list(range(len(plot.x)))
        labels = [escape(str(label), quote=False) for label in plot.x]
        trace |= {"hoverinfo": "y"}
        layout = {"xaxis": {"tickvals": trace["x"], "ticktext": labels}}
    points = list(zip(plot.x, plot.y, strict=True))
    listed = [*points[: -1 : len(points) // (_MOST_ROWS + 1) + 1], points[-1]]
    rows = [["x", "y"], *([_written(t, x), _written(t, y)] for x, y in listed)]
    return [
        h.p(".label")[plot.title] if plot.title else None,
        chart(t, figure(t, [trace], height=240, **layout), _plot_summary(t, plot), rows),
    ]


def _plot_summary(t: Translator, plot: Plot) -> str:
    return t(
        "Your plot, with values from {low} to {high}.",
        low=_written(t, min(plot.y)),
        high=_written(t, max(plot.y)),
    )


def _written(t: Translator, value: float | str) -> str:
    if isinstance(value, str):
        return value
    return f"{value:.6g}".replace(".", t.conventions.decimal_mark)
