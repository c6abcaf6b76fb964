"""Plotly figures as plain data, so that no visitor's kernel has to import plotly."""

import json
from collections.abc import Sequence
from typing import Any

import htpy as h

from busstur.base.i18n import Translator
from busstur.odds.calls import Odds
from busstur.ui.kit import words
from busstur.ui.kit.controls import data_table

Figure = dict[str, Any]

# Each has a contrast of 3:1 on the light and on the dark panel. Text takes the page's colour.
GREEN, RED, AMBER, BLUE, PURPLE, GREY = (
    "#23916a",
    "#d6544a",
    "#b9800a",
    "#3f86d1",
    "#9a6fd0",
    "#7f8a94",
)
# A share of a bar that has room for its percentage.
_ROOMY = 0.22
_AXIS = {"fixedrange": True, "automargin": True, "gridcolor": "rgba(127,138,148,.25)"}


def figure(t: Translator, traces: Sequence[Figure], **layout: Any) -> Figure:
    """A figure in the house style. `plotly.graph_objects.Figure` takes it as it is."""
    axes = {name: _AXIS | layout.pop(name, {}) for name in ("xaxis", "yaxis")}
    style = {
        "height": 280,
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "font": {"family": "system-ui, sans-serif", "size": 14},
        "colorway": [BLUE, AMBER, GREEN, PURPLE, RED, GREY],
        "separators": ".," if t.conventions.decimal_mark == "." else ",\N{NO-BREAK SPACE}",
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
        "dragmode": False,
    }
    return {"data": list(traces), "layout": style | axes | layout}


def percent_axis(t: Translator) -> Figure:
    """An axis for percentages, whose values run from 0 to 100."""
    return {"ticksuffix": t.percent(0).removeprefix("0")}


def chart(
    t: Translator, drawing: Figure, summary: str, rows: Sequence[Sequence[h.Node]] = ()
) -> h.Element:
    """A figure on a page. `summary` says what it shows, and `rows` fill its data table."""
    return h.figure(".chart")[
        h.div(
            {"data-chart": json.dumps(drawing, separators=(",", ":")), "aria-label": summary},
            data_unloaded=t("The chart has not loaded yet. Trying again …"),
            role="img",
            style=f"height:{drawing['layout']['height']}px",
        ),
        h.details[h.summary[t("The chart as a table")], data_table(rows, summary)]
        if rows
        else None,
    ]


def calls_figure(t: Translator, odds: Odds) -> Figure:
    """A bar for each call: how often it wins, ties and loses, with the deck grid's signs."""
    calls = odds.calls.values()
    parts = [
        (t("Wins"), "✓", GREEN, [each.win for each in calls]),
        (t("Ties"), "=", AMBER, [each.tie for each in calls]),
        (t("Loses"), "✕", RED, [1 - each.win - each.tie for each in calls]),
    ]
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "y": [words.call_name(t, call) for call in odds.calls],
            "x": [float(100 * share) for share in shares],
            "text": [f"{sign} {t.percent(share)}" if share > _ROOMY else sign for share in shares],
            "textposition": "inside",
            "insidetextanchor": "middle",
            "textangle": 0,
            "textfont": {"color": "#000"},
            "marker": {"color": colour},
            "hovertemplate": "%{x:.1f}" + percent_axis(t)["ticksuffix"],
        }
        for name, sign, colour, shares in parts
        if any(shares)
    ]
    return figure(
        t,
        traces,
        barmode="stack",
        height=16 + 36 * len(calls),
        showlegend=False,
        xaxis={"range": [0, 100], "visible": False},
        yaxis={"autorange": "reversed", "ticksuffix": " "},
    )
