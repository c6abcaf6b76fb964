"""Ride lengths by bus length and restart rule, and a simulation beside the exact mean."""

import math
from collections.abc import Mapping

from busstur.base.i18n import Translator
from busstur.base.quantity import Quantity
from busstur.rules.bus import RESTARTS
from busstur.ui.kit import words
from busstur.ui.kit.charts import Figure, figure
from busstur.ui.kit.rule_names import restart_name
from busstur.ui.kit.traces import axis, log_axis
from busstur.ui.lab.penalties import WITH_COUNTS
from busstur.ui.lab.rides import LENGTHS, Convergence, CountFigures, Measure, RideFigures
from busstur.ui.lab.traces import HEIGHT, band, curve, line, strategy_line

_DECADES = [10**power for power in range(9)]
_ROUND_NUMBERS = [step * decade for decade in _DECADES[:5] for step in (1, 2, 5)]
_LISTED_ESTIMATES = 8
_ROOM_FOR_LABEL = 1.1


def _by_length(
    rides: RideFigures | CountFigures, key: str, measure: Measure
) -> dict[int, Quantity]:
    return {n: figures[measure] for (each, n), figures in rides.items() if each == key}


def _decimals(measure: Measure) -> int:
    return 1 if measure == "attempts" else 0


def lengths_figure(t: Translator, by_bus: RideFigures, measure: Measure) -> Figure:
    lines = [
        line(t, restart_name(t, rule), _by_length(by_bus, rule, measure), style, _decimals(measure))
        for style, rule in enumerate(RESTARTS)
    ]
    return _by_length_figure(t, lines)


def counts_figure(t: Translator, rides: CountFigures, measure: Measure) -> Figure:
    lines = [
        strategy_line(t, name, _by_length(rides, name, measure), _decimals(measure))
        for name in WITH_COUNTS
    ]
    return _by_length_figure(t, lines)


def _by_length_figure(t: Translator, lines: list[Figure]) -> Figure:
    ends = [LENGTHS[0] - 0.3, LENGTHS[-1] + 0.3]
    return figure(
        t,
        lines,
        height=HEIGHT,
        xaxis=axis(t("Cards in the row"), dtick=1, range=ends),
        yaxis=log_axis(t, t("Attempts (logarithmic scale)"), _ROUND_NUMBERS),
    )


def lengths_rows(
    t: Translator, rides: RideFigures | CountFigures, measure: Measure, names: Mapping[str, str]
) -> list[list[str]]:
    """A column for each restart rule or strategy in `names`."""
    columns = [_by_length(rides, key, measure) for key in names]

    def cell(column: dict[int, Quantity], n: int) -> str:
        return words.quantity(t, column[n], _decimals(measure)) if n in column else ""

    heading = [t("Cards in the row"), *names.values()]
    return [heading] + [[str(n), *(cell(column, n) for column in columns)] for n in LENGTHS]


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
