"""Ride lengths by bus length and restart rule, and a simulation beside the exact mean."""

import math

from busstur.base.i18n import Translator
from busstur.base.quantity import Quantity
from busstur.rules.bus import RESTARTS, Restart
from busstur.ui.kit import words
from busstur.ui.kit.charts import Figure, figure
from busstur.ui.kit.rule_names import restart_name
from busstur.ui.kit.traces import axis, log_axis
from busstur.ui.lab.rides import LENGTHS, Convergence, Measure, RideFigures
from busstur.ui.lab.traces import HEIGHT, band, curve, line

_DECADES = [10**power for power in range(9)]
_ROUND_NUMBERS = [step * decade for decade in _DECADES[:5] for step in (1, 2, 5)]
_LISTED_ESTIMATES = 8
_ROOM_FOR_LABEL = 1.1


def _by_length(by_bus: RideFigures, restart: Restart, measure: Measure) -> dict[int, Quantity]:
    return {n: figures[measure] for (rule, n), figures in by_bus.items() if rule == restart}


def _decimals(measure: Measure) -> int:
    return 1 if measure == "attempts" else 0


def lengths_figure(t: Translator, by_bus: RideFigures, measure: Measure) -> Figure:
    lines = [
        line(t, restart_name(t, rule), _by_length(by_bus, rule, measure), style, _decimals(measure))
        for style, rule in enumerate(RESTARTS)
    ]
    ends = [LENGTHS[0] - 0.3, LENGTHS[-1] + 0.3]
    return figure(
        t,
        lines,
        height=HEIGHT,
        xaxis=axis(t("Cards in the row"), dtick=1, range=ends),
        yaxis=log_axis(t, t("Attempts (logarithmic scale)"), _ROUND_NUMBERS),
    )


def lengths_rows(t: Translator, by_bus: RideFigures, measure: Measure) -> list[list[str]]:
    def cell(restart: Restart, length: int) -> str:
        figures = by_bus.get((restart, length))
        return words.quantity(t, figures[measure], _decimals(measure)) if figures else ""

    heading = [t("Cards in the row"), *(restart_name(t, rule) for rule in RESTARTS)]
    return [heading] + [[str(n), *(cell(rule, n) for rule in RESTARTS)] for n in LENGTHS]


def convergence_figure(t: Translator, run: Convergence) -> Figure:
    rides = [each.trials for each in run.estimates]
    traces = band(t("Simulated"), rides, run.estimates, 2)
    if run.exact:
        name = words.quantity(t, run.exact)
        traces.append(curve(name, [1, rides[-1]], [run.exact.value] * 2, 0))
    # The first intervals are far wider than anything worth seeing.
    top = 2 * (run.exact or run.estimates[-1]).value
    ends = [0, max(math.log10(rides[-1]), 1) * _ROOM_FOR_LABEL]
    return figure(
        t,
        traces,
        height=HEIGHT,
        showlegend=True,
        xaxis=log_axis(t, t("Rides simulated"), _DECADES, range=ends),
        yaxis=axis(t("Attempts, on average"), range=[0, top]),
    )


def convergence_rows(t: Translator, run: Convergence) -> list[list[str]]:
    shown = run.estimates[:: -math.ceil(len(run.estimates) / _LISTED_ESTIMATES)][::-1]
    heading = [t("Rides simulated"), t("Attempts, on average")]
    return [heading] + [[t.number(each.trials), words.quantity(t, each)] for each in shown]
