"""Lines and bands that keep exact figures and estimates apart."""

from collections.abc import Mapping, Sequence

from busstur.base.i18n import Translator
from busstur.base.quantity import Estimate, Quantity
from busstur.rules.strategies import StrategyName
from busstur.ui.kit import words
from busstur.ui.kit.charts import AMBER, BLUE, GREEN, GREY, PURPLE, RED, Figure
from busstur.ui.kit.traces import scatter

HEIGHT = 340
# Lines differ in marker and dash as well as in colour.
STYLES = (
    *((AMBER, "square", "dot"), (BLUE, "diamond", "dash"), (GREEN, "circle", "solid")),
    *((RED, "triangle-up", "dashdot"), (PURPLE, "star", "longdash"), (GREY, "x", "dot")),
)
_STYLE_OF: dict[StrategyName, int] = {
    "guess": 0,
    "basic": 1,
    "counting": 2,
    "red-black": 3,
    "suits": 4,
    "own-hand": 5,
    "high-low": 0,
}


def line(
    t: Translator, name: str, points: Mapping[int, Quantity], style: int, decimals: int = 2
) -> Figure:
    """A line with markers. An estimate has a hollow marker and a bar for its interval."""
    colour, symbol, dash = STYLES[style]
    figures = list(points.values())
    estimates = [each if isinstance(each, Estimate) else None for each in figures]
    above = [each and each.high - each.value for each in estimates]
    below = [each and each.value - each.low for each in estimates]
    return scatter(
        points,
        [each.value for each in figures],
        "lines+markers",
        name=name,
        text=[words.quantity(t, each, decimals) for each in figures],
        hovertemplate="%{text}",
        line={"color": colour, "dash": dash, "width": 2},
        marker={"size": 10, "symbol": [symbol + "-open" * bool(each) for each in estimates]},
        error_y={"array": above, "arrayminus": below, "thickness": 1, "width": 0},
    )


def strategy_line(
    t: Translator, strategy: StrategyName, points: Mapping[int, Quantity], decimals: int = 2
) -> Figure:
    """A strategy's `line`, which looks the same in every chart."""
    return line(t, words.strategy_name(t, strategy), points, _STYLE_OF[strategy], decimals)


def band(
    name: str, x: Sequence[int], estimates: Sequence[Estimate], style: int, scale: float = 1
) -> list[Figure]:
    """Estimates as a line, within the shaded band of their intervals."""
    edge = [each.high for each in estimates] + [each.low for each in reversed(estimates)]
    shade = scatter(
        [*x, *reversed(x)],
        [round(scale * value, 3) for value in edge],
        fill="toself",
        fillcolor=STYLES[style][0],
        opacity=0.22,
        line={"width": 0},
        hoverinfo="skip",
        showlegend=False,
    )
    return [shade, curve(name, x, [round(scale * each.value, 3) for each in estimates], style)]


def curve(name: str, x: Sequence[float], y: Sequence[float], style: int) -> Figure:
    """A line without markers."""
    colour, _, dash = STYLES[style]
    return scatter(x, y, name=name, line={"color": colour, "dash": dash, "width": 2.5})
