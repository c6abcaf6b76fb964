"""Each player's risk of riding through a round. Each has a strip, as 13 lines would tangle."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil

import htpy as h

from busstur.base.i18n import Translator
from busstur.base.quantity import Estimate, Quantity
from busstur.cards import card_set
from busstur.cards.deck import of_rank
from busstur.coach.risk_curve import Moment, RiskCurve, TurningPoint
from busstur.engine.events import Called, PyramidTurned
from busstur.ui.game import story
from busstur.ui.game.cast import Cast
from busstur.ui.game.comparison import risks_apart
from busstur.ui.game.replay_stops import asides
from busstur.ui.game.review import axis_label
from busstur.ui.kit.charts import AMBER, BLUE, GREY, Figure, chart, figure
from busstur.ui.kit.controls import Binding
from busstur.ui.kit.panels import folded_panel, link_button
from busstur.ui.kit.traces import scatter

# A strip's share of its row, and the least and the most pixels of a row.
_STRIP, _LOWEST, _HIGHEST = 0.86, 38, 64
_ROWS_HEIGHT, _ABOVE, _BELOW = 300, 36, 56
# The share of the width that a turning point's number needs on a phone.
_NUMBER_WIDTH = 0.12
_GOLD, _INK = "#f2b632", "#1b2430"


def risk_panel(
    cast: Cast, curve: RiskCurve, stops: Sequence[int], seat: int, replay: Callable[[int], Binding]
) -> h.Element:
    """The risk chart and its turning points. `stops` numbers the moves; `replay` links to one."""
    t, points = cast.t, curve.turning_points
    places = {made: place for place, made in enumerate(stops)}
    rows = [[t("Move"), *map(cast.name, range(len(cast.players)))]] + [
        [str(places[moment.number]), *(_shown(t, risk) for risk in moment.risks)]
        for moment in curve.moments
    ]
    summary = t("Each player’s risk of riding, move by move. A full strip is certainty.")
    told = [
        _turning_point(cast, point, places[point.moment.number], replay(point.moment.number))
        for point in points
    ]
    content = h.div(".stack.game-risks")[
        h.p(".muted")[summary, " ", _source(t, curve)],
        chart(t, _figure(cast, curve, places, seat), summary, rows),
        h.h3[t("Turning points")],
        h.ol(".game-turning")[told] if told else h.p[t("No single move changed the risks much.")],
    ]
    return folded_panel(t("The risk of riding in round {n}", n=curve.round), "risks", content)


def _shown(t: Translator, risk: Quantity) -> str:
    return "≈" * isinstance(risk, Estimate) + t.percent(risk.value)


def _source(t: Translator, curve: RiskCurve) -> str:
    risks = (risk for moment in curve.moments for risk in moment.risks)
    reaches = [risk.high - risk.value for risk in risks if isinstance(risk, Estimate)]
    if not reaches:
        return t("The risks are exact.")
    return t(
        "Most are simulated, and may be up to {n} percentage points off.",
        n=max(2, ceil(100 * max(reaches))),
    )


def _turning_point(cast: Cast, point: TurningPoint, place: int, link: Binding) -> h.Element:
    t, moment = cast.t, point.moment
    assert moment.played is not None
    first, last = asides(cast, moment.played, moment.events)
    happened = [*first, *_told(cast, moment), *_holders(cast, moment), *last]
    before, after = risks_apart(t, point.before, point.after)
    fields = {"whom": cast.whom(point.seat), "before": before, "after": after}
    change = (
        t("The risk for {whom} rose from {before} to {after}.", **fields)
        if point.swing > 0
        else t("The risk for {whom} fell from {before} to {after}.", **fields)
    )
    return h.li[
        h.p[h.strong[change], " ", " ".join(happened)],
        link_button(t("See move {n}", n=place), link),
    ]


def _told(cast: Cast, moment: Moment) -> list[str]:
    """What happened, in sentences. A whole tie-break gets only one."""
    if any(isinstance(event, Called) and event.phase == "driver" for event in moment.events):
        return [cast.t("The tie-break decided it.")]
    return [str(line) for line in story.lines(cast, moment.events)]


def _holders(cast: Cast, moment: Moment) -> list[str]:
    """If a pyramid card was just turned, a sentence about who held its rank."""
    t, view = cast.t, moment.view
    if not (view.turned and any(isinstance(event, PyramidTurned) for event in moment.events)):
        return []
    matches = of_rank(view.turned[-1].rank) & ~card_set(view.laid)
    seats = [seat for seat, hand in enumerate(view.dealt) if card_set(hand) & matches]
    return [t("{names} had that rank.", names=cast.names(seats))] if seats else []


def _figure(cast: Cast, curve: RiskCurve, places: Mapping[int, int], chosen: int) -> Figure:
    t, players = cast.t, len(cast.players)
    row = min(max(_ROWS_HEIGHT // players, _LOWEST), _HIGHEST)
    x = [places[moment.number] for moment in curve.moments]
    # The last risks get some width too.
    end = x[-1] + max(1, x[-1] / 25)
    floors = [players - 1 - seat for seat in range(players)]
    traces = []
    for seat, floor in enumerate(floors):
        risks = [moment.risks[seat] for moment in curve.moments]
        traces += _strip(
            t, [*x, end], [*risks, risks[-1]], floor, AMBER if seat == chosen else BLUE
        )
    number_height = players + (_ABOVE - 14) / row
    traces += _marks(curve, places, floors, end, number_height)
    grounds = [
        {"type": "rect", "x0": 0, "x1": end, "y0": floor, "y1": floor + _STRIP, "layer": "below"}
        | {"fillcolor": GREY, "opacity": 0.14, "line": {"width": 0}}
        for floor in floors
    ]
    return figure(
        t,
        traces,
        height=_ABOVE + row * players + _BELOW,
        showlegend=False,
        hovermode="closest",
        shapes=grounds,
        xaxis={"range": [0, end], "title": {"text": t("Move"), "standoff": 4}}
        | {"showgrid": False, "zeroline": False, "tickformat": "d", "nticks": 6},
        yaxis={
            "range": [0, players + _ABOVE / row],
            "tickvals": [floor + _STRIP / 2 for floor in floors],
            "ticktext": [axis_label(cast.name(seat)) for seat in range(players)],
            "showgrid": False,
            "zeroline": False,
        },
    )


def _strip(
    t: Translator, x: Sequence[float], risks: Sequence[Quantity], floor: int, colour: str
) -> list[Figure]:
    filled = scatter(
        x,
        [round(floor + _STRIP * risk.value, 3) for risk in risks],
        text=[_shown(t, risk) for risk in risks],
        hovertemplate="%{text}<extra></extra>",
        fill="tonexty",
        line={"shape": "hv", "color": colour, "width": 1.5},
    )
    return [scatter([x[0], x[-1]], [floor, floor], line={"width": 0}, hoverinfo="skip"), filled]


def _marks(
    curve: RiskCurve, places: Mapping[int, int], floors: Sequence[int], end: float, top: float
) -> list[Figure]:
    """A line from each turning point's number, which keeps clear of the others, to its strip."""
    points, room = curve.turning_points, _NUMBER_WIDTH * end
    x = [places[point.moment.number] for point in points]
    spread: list[float] = []
    for place, at in enumerate(x):
        earliest = spread[-1] + room if spread else room / 2
        spread.append(min(max(at, earliest), end - room * (len(x) - place - 0.5)))
    lines = [
        {
            "mode": "lines+markers",
            "x": [number_at, at, at],
            "y": [top, len(floors) - 1 + _STRIP, floors[point.seat] + _STRIP * point.after.value],
            "line": {"color": GREY, "width": 1.5, "dash": "dot"},
            "marker": {"size": [0, 0, 9], "color": _GOLD, "opacity": 1, "line": {"color": _INK}},
        }
        for point, at, number_at in zip(points, x, spread, strict=True)
    ]
    numbers = {
        "mode": "markers+text",
        "x": spread,
        "y": [top] * len(x),
        "text": [str(place + 1) for place in range(len(x))],
        "textfont": {"color": _INK},
        "marker": {"size": 22, "color": _GOLD},
    }
    style = {"type": "scatter", "hoverinfo": "skip", "cliponaxis": False}
    return [style | trace for trace in (*lines, numbers)]
