"""Laying against holding, and how far to trust a claim."""

from collections.abc import Sequence
from fractions import Fraction

from busstur.base.i18n import Translator
from busstur.base.quantity import Exact
from busstur.odds.bluff import calling_gain, chance_true, equilibrium
from busstur.odds.lay import LayOdds
from busstur.ui.kit.charts import AMBER, Figure, figure, percent_axis
from busstur.ui.kit.traces import axis, bars
from busstur.ui.lab.traces import HEIGHT, curve, line

_BLUFF_RATES = [Fraction(step, 50) for step in range(51)]


def lay_figure(t: Translator, by_card: Sequence[LayOdds]) -> Figure:
    holding = {place: Exact(odds.hold) for place, odds in enumerate(by_card, 1)}
    worths, pale = [float(odds.lay) for odds in by_card], {"color": AMBER, "opacity": 0.6}
    laying = bars(holding, worths, name=t("Lay it now"), marker=pale)
    return figure(
        t,
        [laying, line(t, t("Hold it back"), holding, 2)],
        height=HEIGHT,
        xaxis=axis(t("Pyramid card, from the bottom"), tickvals=list(holding)[::2], tickangle=0),
        yaxis=axis(t("Penalties handed out")),
    )


def lay_rows(t: Translator, by_card: Sequence[LayOdds]) -> list[list[str]]:
    heading = [
        t("Pyramid card, from the bottom"),
        t("Lay it now"),
        t("Hold it back"),
        t("Turns up in a higher row"),
        t("Never laid"),
    ]
    return [heading] + [
        [
            str(place),
            t.number(odds.lay),
            t.number(odds.hold, 2),
            t.percent(odds.higher),
            t.percent(odds.stuck),
        ]
        for place, odds in enumerate(by_card, 1)
    ]


def bluff_figure(t: Translator, holds: Fraction) -> Figure:
    chances = [round(float(100 * chance_true(holds, rate)), 2) for rate in _BLUFF_RATES]
    true = curve(t("The claim is true"), [float(100 * rate) for rate in _BLUFF_RATES], chances, 2)
    even = float(100 * (1 - equilibrium(holds).bluff_share))
    return figure(
        t,
        [true, curve(t("Below this, a challenge pays"), [0, 100], [even] * 2, 0)],
        height=HEIGHT,
        xaxis=axis(t("How often they bluff"), **percent_axis(t)),
        yaxis=axis(t("Chance"), range=[0, 102], **percent_axis(t)),
    )


def bluff_rows(t: Translator, holds: Fraction) -> list[list[str]]:
    heading = [t("How often they bluff"), t("The claim is true"), t("What a challenge gains")]
    return [heading] + [
        [t.percent(rate), t.percent(true, 1), t.number(calling_gain(true), 2)]
        for rate in _BLUFF_RATES[::5]
        for true in [chance_true(holds, rate)]
    ]
