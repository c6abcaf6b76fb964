"""Shows what came of a pupil's code: verdicts, an error, the race and plots."""

from html import escape

import htpy as h

from busstur.base.i18n import Translator
from busstur.lessons.part import Part
from busstur.lessons.racing import RaceScore, race_results, standing
from busstur.school.coding.outcome import Outcome, Plot
from busstur.ui.kit.charts import Figure, chart, figure
from busstur.ui.kit.visit import Visit
from busstur.ui.school.verdict_view import spoken_verdicts, verdict_boxes

_MOST_ROWS = 60


def outcome_view(t: Translator, outcome: Outcome) -> h.Node:
    return [
        verdict_boxes(t, outcome),
        race_results(t, RaceScore(outcome.race)) if outcome.race else None,
        [_plot(t, plot) for plot in outcome.plots],
    ]


def outcome_summary(t: Translator, outcome: Outcome) -> str:
    """A run's outcome in plain sentences, to announce to a screen reader."""
    sentences = [_plot_summary(t, plot) for plot in outcome.plots]
    sentences += spoken_verdicts(t, outcome)
    if outcome.race:
        sentences.append(standing(t, RaceScore(outcome.race)))
    return " ".join(sentences)


class OutcomePage(Part):
    def __init__(self, visit: Visit, outcome: Outcome) -> None:
        super().__init__(visit)
        self.outcome = outcome

    def render(self) -> h.Node:
        return h.div(".panel")[outcome_view(self.t, self.outcome)]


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
