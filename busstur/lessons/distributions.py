"""The number of right calls: binomial, hypergeometric and simulated."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import comb, sqrt
from random import Random

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards import DECK
from busstur.lessons.part import Part, Simulated, equation
from busstur.odds.binomial import Binomial
from busstur.odds.hypergeometric import chance_of
from busstur.school.codes import TRIALS
from busstur.ui.kit.charts import AMBER, BLUE, Figure, chart, figure, percent_axis
from busstur.ui.kit.controls import data_table
from busstur.ui.kit.panels import stats
from busstur.ui.kit.traces import axis, bars

# A chance or a share for each number of right calls.
Shares = Mapping[int, float | Fraction]

COLOURS = [card.colour for card in DECK]
REDS = COLOURS.count("red")
HALF = Fraction(REDS, len(DECK))
STRIPED: Figure = {"color": AMBER, "pattern": {"shape": "/", "fillmode": "overlay", "size": 5}}
_SMALLEST_SHOWN = 1e-5


def chance_text(t: Translator, chance: float | Fraction) -> str:
    """A percentage of bounded length, for a chance that is never quite 0."""
    if chance < _SMALLEST_SHOWN:
        return f"<\N{NO-BREAK SPACE}{t.percent(_SMALLEST_SHOWN, 3)}"
    if chance > 1 - _SMALLEST_SHOWN:
        return f"≈\N{NO-BREAK SPACE}{t.percent(1)}"
    return t.percent(chance, 3 if chance < 0.001 else 2 if chance < 0.01 else 1)


def series(name: str, shares: Shares, **looks: object) -> Figure:
    """Bars of the shares in per cent. Keywords such as `type="scatter"` go to plotly."""
    heights = [round(100 * float(share), 4) for share in shares.values()]
    return bars(shares, heights, name=name, **looks)


def counts_figure(t: Translator, *traces: Figure, **layout: object) -> Figure:
    most = max(max(trace["x"], default=0) for trace in traces)
    xaxis = axis(t("Right calls")) | ({"dtick": 1} if most < 10 else {"tickformat": ",d"})
    return figure(t, traces, xaxis=xaxis, yaxis=percent_axis(t), **layout)


def counts_rows(t: Translator, columns: Mapping[str, Shares]) -> Sequence[Sequence[str]]:
    return [[t("Right calls"), *columns]] + [
        [t.number(n), *(chance_text(t, c[n]) if c[n] else t.percent(0) for c in columns.values())]
        for n in next(iter(columns.values()))
    ]


def with_replacement(calls: int, chance: Fraction = HALF) -> dict[int, Fraction]:
    return {hits: Binomial(calls, chance).exactly(hits) for hits in range(calls + 1)}


def without_replacement(calls: int) -> dict[int, Fraction]:
    """The chance of each number of right calls, for someone who says red every time."""
    return {n: chance_of(n, wanted=REDS, deck=len(DECK), drawn=calls) for n in range(calls + 1)}


def mean_and_deviation(chances: Mapping[int, Fraction]) -> tuple[float, float]:
    mean = sum(hits * chance for hits, chance in chances.items())
    return float(mean), sqrt(sum((hits - mean) ** 2 * chance for hits, chance in chances.items()))


class BinomialBars(Part):
    calls, hits, percent = 4, 2, 50

    def set(self, name: str, value: object) -> None:
        if name == "calls" and isinstance(value, int):
            self.hits = min(self.hits, value)
        super().set(name, value)

    @property
    def model(self) -> Binomial:
        return Binomial(self.calls, Fraction(self.percent, 100))

    def summary(self) -> str:
        return self.t(
            "The chance of exactly {hits} right of {calls} is {chance}.",
            hits=self.hits,
            calls=self.calls,
            chance=chance_text(self.t, self.model.exactly(self.hits)),
        )

    def render(self) -> h.Node:
        t, model, n, k = self.t, self.model, self.calls, self.hits
        chances = with_replacement(n, model.chance)
        drawing = counts_figure(
            t,
            series("", {hits: chance for hits, chance in chances.items() if hits != k}),
            series("", {k: chances[k]}, marker=STRIPED),
            barmode="overlay",
            showlegend=False,
            height=240,
        )
        one_order = [
            h.span[" · ", t.number(chance, 2), h.span(".unseen")["^"], h.sup[str(power)]]
            for chance, power in ((model.chance, k), (1 - model.chance, n - k))
        ]
        return h.div(".panel")[
            self.slider(t("Number of calls, n"), "calls", range(1, 31)),
            self.slider(t("Right calls, k"), "hits", range(n + 1)),
            self.slider(
                t("Chance of each, p"), "percent", range(5, 96, 5), t.percent(model.chance)
            ),
            chart(t, drawing, self.summary(), counts_rows(t, {t("Chance"): chances})),
            equation(f"P(X = {k})", h.span[f"= C({n}, {k})", one_order]),
            stats(
                (t("Orders, C(n, k)"), t.number(comb(n, k))),
                (f"P(X = {k})", chance_text(t, chances[k])),
                (f"P(X ≥ {k})", chance_text(t, model.at_least(k))),
            ),
        ]


class PutBackOrNot(Part):
    """The binomial distribution beside the hypergeometric."""

    calls = TRIALS

    def _models(self) -> dict[str, dict[int, Fraction]]:
        return {
            self.t("With replacement"): with_replacement(self.calls),
            self.t("Without replacement"): without_replacement(self.calls),
        }

    def summary(self) -> str:
        t = self.t
        put_back, kept = (mean_and_deviation(each)[1] for each in self._models().values())
        return t(
            "The standard deviation is {put_back} with replacement, and {kept} without.",
            put_back=t.number(put_back, 2),
            kept=t.number(kept, 2),
        )

    def render(self) -> h.Node:
        t, models = self.t, self._models()
        traces = [
            series(name, chances, marker=marker)
            for (name, chances), marker in zip(
                models.items(), ({"color": BLUE}, STRIPED), strict=True
            )
        ]
        rows = [[t("Right calls"), "μ", "σ"]] + [
            [name, *(t.number(value, 2) for value in mean_and_deviation(chances))]
            for name, chances in models.items()
        ]
        return h.div(".panel")[
            self.slider(t("Cards that you draw"), "calls", range(1, len(DECK) + 1)),
            chart(t, counts_figure(t, *traces), self.summary(), counts_rows(t, models)),
            data_table(rows, self.summary()),
        ]


class ManyRounds(Simulated):
    """Rounds of twenty calls on red, beside the binomial distribution."""

    size = 30

    def simulate(self, seed: int) -> None:
        rng = Random(seed)
        self.scores = Counter(rng.choices(COLOURS, k=TRIALS).count("red") for _ in range(self.size))

    def summary(self) -> str:
        t, middle = self.t, int(TRIALS * HALF)
        return t(
            "{count} of {total} simulated rounds had exactly {hits} right. "
            "The scores ran from {low} to {high}.",
            count=t.number(self.scores[middle]),
            total=t.number(self.size),
            hits=middle,
            low=min(self.scores),
            high=max(self.scores),
        )

    def render(self) -> h.Node:
        t, exact = self.t, with_replacement(TRIALS)
        simulated = {hits: self.scores[hits] / self.size for hits in exact}
        drawing = counts_figure(
            t,
            series(t("Simulated"), simulated),
            series(t("Exact value"), exact, type="scatter", mode="lines+markers"),
        )
        rows = counts_rows(t, {t("Simulated"): simulated, t("Exact value"): exact})
        return self.summed_up(
            self.sizes(t("Number of rounds"), 30, 100, 1000, 10_000),
            chart(t, drawing, self.summary(), rows),
        )
