"""Penalties by seat, and the share of their spread that is skill."""

from itertools import zip_longest

from busstur.base.i18n import Translator
from busstur.base.quantity import Estimate
from busstur.simulate.skill import SkillShare, over_rounds
from busstur.ui.kit import words
from busstur.ui.kit.charts import Figure, figure, percent_axis
from busstur.ui.kit.traces import axis
from busstur.ui.lab.penalties import SeatCosts
from busstur.ui.lab.traces import HEIGHT, band, strategy_line

ROUNDS = range(1, 21)
_LISTED_ROUNDS = (1, 2, 5, 10, 20)


def seats_figure(t: Translator, costs: SeatCosts) -> Figure:
    lines = [strategy_line(t, name, dict(enumerate(seats, 1))) for name, seats in costs.items()]
    # The counts lie too close together to be told apart on an axis from zero.
    mode = "tozero" if "guess" in costs else "normal"
    return figure(
        t,
        lines,
        height=HEIGHT,
        xaxis=axis(t("Seat"), dtick=1, tickangle=0),
        yaxis=axis(t("Expected penalties"), rangemode=mode),
    )


def seats_rows(t: Translator, costs: SeatCosts) -> list[list[str]]:
    return [[t("Seat"), *(words.strategy_name(t, strategy) for strategy in costs)]] + [
        [str(seat), *(words.quantity(t, cost) if cost else "" for cost in row)]
        for seat, row in enumerate(zip_longest(*costs.values()), 1)
    ]


def _shares(t: Translator, skill: SkillShare) -> dict[str, Estimate]:
    return {t("Own misses"): skill.own, t("All penalties"): skill.total}


def skill_figure(t: Translator, skill: SkillShare) -> Figure:
    traces = [
        trace
        for style, (name, share) in zip((2, 1), _shares(t, skill).items(), strict=True)
        for trace in band(name, ROUNDS, [over_rounds(share, n) for n in ROUNDS], style, 100)
    ]
    return figure(
        t,
        traces,
        height=HEIGHT,
        xaxis=axis(t("Rounds played"), tickvals=[1, 5, 10, 15, 20]),
        yaxis=axis(t("Share that is skill"), range=[0, 100], **percent_axis(t)),
    )


def skill_rows(t: Translator, skill: SkillShare) -> list[list[str]]:
    shares = _shares(t, skill)
    return [[t("Rounds played"), *shares]] + [
        [str(n), *(words.quantity(t, over_rounds(s, n), 1, percent=True) for s in shares.values())]
        for n in _LISTED_ROUNDS
    ]
