"""The traces and axes that `charts.figure` takes. Further keywords go to plotly as they are."""

from collections.abc import Iterable

from busstur.base.i18n import Translator
from busstur.ui.kit.charts import Figure


def bars(x: Iterable[object], y: Iterable[object], **looks: object) -> Figure:
    return {"type": "bar", "x": list(x), "y": list(y), **looks}


def scatter(
    x: Iterable[object], y: Iterable[object], mode: str = "lines", **looks: object
) -> Figure:
    """Points that are joined by lines, marked, or both, as in the mode "lines+markers"."""
    return {"type": "scatter", "mode": mode, "x": list(x), "y": list(y), **looks}


def axis(title: str, **settings: object) -> Figure:
    return {"title": {"text": title, "standoff": 8}, **settings}


def log_axis(t: Translator, title: str, ticks: list[int], **settings: object) -> Figure:
    labels = [t.number(tick) for tick in ticks]
    return axis(title, type="log", tickvals=ticks, ticktext=labels, **settings)
