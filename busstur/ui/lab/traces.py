"""Lines and bands that keep exact figures and estimates apart."""

from collections.abc import Mapping, Sequence

from busstur.base.i18n import Translator
from busstur.base.quantity import Estimate, Quantity
from busstur.ui.kit import words
from busstur.ui.kit.charts import AMBER, BLUE, GREEN, Figure

HEIGHT = 340
# Lines differ in marker and dash as well as in colour.
STYLES = ((AMBER, "square", "dot"), (BLUE, "diamond", "dash"), (GREEN, "circle", "solid"))


def titled(text: str, **axis: object) -> Figure:
    return {"title": {"text": text, "standoff": 8}, **axis}


def line(
    t: Translator, name: str, points: Mapping[int, Quantity], style: int, decimals: int = 2
) -> Figure:
    """An estimate has a hollow marker and a bar for its interval."""
    colour, symbol, dash = STYLES[style]
    figures = list(points.values())
    estimates = [each if isinstance(each, Estimate) else None for each in figures]
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": name,
        "x": list(points),
        "y": [each.value for each in figures],
        "text": [words.quantity(t, each, decimals) for each in figures],
        "hovertemplate": "%{text}",
        "line": {"color": colour, "dash": dash, "width": 2},
        "marker": {"size": 10, "symbol": [symbol + "-open" * bool(each) for each in estimates]},
        "error_y": {
            "array": [each and each.high - each.value for each in estimates],
            "arrayminus": [each and each.value - each.low for each in estimates],
            "thickness": 1,
            "width": 0,
        },
    }


def band(
    name: str, x: Sequence[int], estimates: Sequence[Estimate], style: int, scale: float = 1
) -> list[Figure]:
    """Estimates as a line, within the shaded band of their intervals."""
    colour, _, dash = STYLES[style]
    edge = [each.high for each in estimates] + [each.low for each in reversed(estimates)]
    shade = {
        "x": [*x, *reversed(x)],
        "y": [round(scale * value, 3) for value in edge],
        "fill": "toself",
        "fillcolor": colour,
        "opacity": 0.22,
        "line": {"width": 0},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    middle = {
        "name": name,
        "x": list(x),
        "y": [round(scale * each.value, 3) for each in estimates],
        "line": {"color": colour, "dash": dash, "width": 2.5},
    }
    return [{"type": "scatter", "mode": "lines", **trace} for trace in (shade, middle)]


def level(name: str, value: float, ends: Sequence[float], style: int) -> Figure:
    colour, _, dash = STYLES[style]
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": list(ends),
        "y": [value] * len(ends),
        "line": {"color": colour, "dash": dash, "width": 2.5},
    }
