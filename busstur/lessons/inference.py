"""Telling skill from luck: a hidden player, the tail of a distribution, and many intervals."""

from math import ceil
from random import Random

import htpy as h

from busstur.base.i18n import Translator
from busstur.lessons.distributions import (
    STRIPED,
    chance_text,
    counts_figure,
    counts_rows,
    series,
)
from busstur.lessons.part import RULES, Part, Simulated, exact_line
from busstur.lessons.trials import one_question
from busstur.odds.binomial import Binomial, margin_of_error
from busstur.rules.strategies import Strategy
from busstur.school.experiment import QUESTION, ROUNDS, exact_share
from busstur.school.scores import TrialCount
from busstur.ui.kit import words
from busstur.ui.kit.charts import BLUE, GREY, RED, Figure, chart, percent_axis
from busstur.ui.kit.controls import button
from busstur.ui.kit.felt import after_answer, answer_row, felt, verdict_box
from busstur.ui.kit.panels import stats
from busstur.ui.kit.traces import axis, scatter
from busstur.ui.kit.visit import Visit
from busstur.ui.school.results import score_text
from busstur.ui.school.trials import hit_marks

CLASSES = 100
_AT_A_TIME, _MOST_WATCHED = 5, 60
_MOST_BARS = 80


def simulated_score(strategy: Strategy, trials: int, rng: Random) -> TrialCount:
    chance = float(exact_share(strategy, RULES))
    return TrialCount(trials, sum(rng.random() < chance for _ in range(trials)))


def textbook_interval(score: TrialCount) -> tuple[float, float]:
    share, margin = score.right / score.trials, margin_of_error(score.right, score.trials)
    return share - margin, share + margin


def tail_chart(t: Translator, luck: Binomial, hits: int, summary: str) -> h.Element:
    """What guessing gives, with the results from `hits` up marked, and the normal curve."""
    likely = luck.around_mean(4)
    step = ceil(len(likely) / _MOST_BARS)
    # With many trials, one bar stands for its neighbours too.
    chances = {n: luck.mass(n) for n in likely[::step]}
    curve = {n: luck.normal_density(n) for n in chances}
    below, tail = ({n: p for n, p in chances.items() if (n >= hits) == up} for up in (False, True))
    line = {"color": GREY, "shape": "spline"}
    mark = series(t("The result"), {hits: 0}, type="scatter", mode="markers", cliponaxis=False)
    drawing = counts_figure(
        t,
        series(t("Guessing"), below, width=0.85 * step, marker={"color": BLUE}),
        series(t("At least {n} right", n=t.number(hits)), tail, width=0.85 * step, marker=STRIPED),
        series(t("Normal curve"), curve, type="scatter", mode="lines", line=line),
        mark | {"marker": {"color": RED, "symbol": "diamond", "size": 14}},
        barmode="overlay",
        height=300,
    )
    rows = counts_rows(t, {t("Guessing"): chances, t("Normal curve"): curve})
    return chart(t, drawing, summary, rows)


def p_value_words(t: Translator, luck: Binomial, hits: int) -> str:
    return t(
        "The chance of at least {hits} right of {calls} by guessing is {chance}.",
        hits=t.number(hits),
        calls=t.number(luck.trials),
        chance=chance_text(t, luck.at_least(hits)),
    )


class HiddenPlayer(Part):
    """Watch a player's results, and say whether they guess or count."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.record = TrialCount()
        self._meet()

    def _meet(self) -> None:
        self.strategy = self.visit.rng.choice(ROUNDS)
        self.said: Strategy | None = None
        self.hits = self._play()

    def _play(self) -> list[bool]:
        trial = one_question(QUESTION, self.strategy)
        return [bool(trial.run(self.visit.rng)) for _ in range(_AT_A_TIME)]

    def next_player(self) -> None:
        self._meet()
        self.visit.announce(self.summary())

    def watch(self) -> None:
        self.set("hits", (self.hits + self._play())[:_MOST_WATCHED])

    def judge(self, said: Strategy) -> None:
        self.said = said
        self.record += TrialCount(1, said == self.strategy)
        self.visit.announce(". ".join(self._result()))

    def summary(self) -> str:
        t = self.t
        return f"{t('Right calls')}: {score_text(t, TrialCount(len(self.hits), sum(self.hits)))}"

    def _result(self) -> tuple[str, str]:
        t = self.t
        return (
            t("You were right") if self.said == self.strategy else t("You missed"),
            t("The player was guessing.")
            if self.strategy == "guess"
            else t("The player was counting."),
        )

    def render(self) -> h.Node:
        t, said = self.t, self.said
        below: h.Node = [
            button(
                t("Watch {n} more calls", n=_AT_A_TIME),
                self.setting(self.watch),
                "primary",
                disabled=len(self.hits) == _MOST_WATCHED,
            ),
            answer_row(button(words.strategy_name(t, s), self.tap(self.judge, s)) for s in ROUNDS),
        ]
        if said:
            verdict = verdict_box(said == self.strategy, *self._result())
            below = after_answer(verdict, t("Next player"), self.tap(self.next_player))
        marks = h.div(".lesson-watched")[hit_marks(self.hits)]
        return h.div(".stack")[
            felt(t("Guessing or counting?"), [self.summary()], marks, below, focus=not said),
            stats((t("Players you judged right"), score_text(t, self.record))),
        ]


class Tail(Part):
    """How often guessing does at least so well: exactly, and by the normal curve."""

    calls, percent = 20, 65

    @property
    def hits(self) -> int:
        """The sliders' steps make this a whole number."""
        return self.calls * self.percent // 100

    @property
    def luck(self) -> Binomial:
        return Binomial(self.calls, exact_share("guess", RULES))

    def summary(self) -> str:
        return p_value_words(self.t, self.luck, self.hits)

    def render(self) -> h.Node:
        t, luck = self.t, self.luck
        return self.summed_up(
            self.slider(t("Number of calls, n"), "calls", range(20, 401, 20)),
            self.slider(
                t("Share right"), "percent", range(40, 91, 5), t.percent(self.percent / 100)
            ),
            tail_chart(t, luck, self.hits, self.summary()),
            stats(
                (t("Right calls"), t.number(self.hits)),
                (t("Exact tail"), chance_text(t, luck.at_least(self.hits))),
                (t("Normal curve"), chance_text(t, luck.normal_at_least(self.hits))),
            ),
        )


class ManyIntervals(Simulated):
    """Each of many classes counts cards, and gets a confidence interval of its own."""

    size = 100

    def simulate(self, seed: int) -> None:
        rng, self.exact = Random(seed), float(exact_share("counting", RULES))
        self.intervals = [
            textbook_interval(simulated_score("counting", self.size, rng)) for _ in range(CLASSES)
        ]

    def _holds(self, interval: tuple[float, float]) -> bool:
        return interval[0] <= self.exact <= interval[1]

    def summary(self) -> str:
        return self.t(
            "{count} of the {total} simulated intervals hold the true chance, {exact}.",
            count=sum(map(self._holds, self.intervals)),
            total=CLASSES,
            exact=self.t.percent(self.exact, 1),
        )

    def _lines(self, mode: str, *, holding: bool, **looks: object) -> Figure:
        points = [
            (place, end and round(100 * end, 1))
            for place, interval in enumerate(self.intervals, 1)
            if self._holds(interval) == holding
            for end in (*interval, None)
        ]
        return scatter(
            [x for x, _ in points], [y for _, y in points], mode, hoverinfo="skip", **looks
        )

    def render(self) -> h.Node:
        t = self.t
        crossed = {"line": {"color": RED}, "marker": {"symbol": "x"}}
        traces = [
            self._lines(
                "lines", holding=True, name=t("Holds it"), line={"color": BLUE, "width": 1.5}
            ),
            self._lines("lines+markers", holding=False, name=t("Misses it"), **crossed),
            exact_line(t, CLASSES + 1, self.exact),
        ]
        xaxis, yaxis = axis(t("Class number")), percent_axis(t) | {"range": [30, 105]}
        return self.summed_up(
            self.sizes(t("Trials in each class"), 20, 100, 400, 1600),
            self.chart(traces, height=320, xaxis=xaxis, yaxis=yaxis),
        )
