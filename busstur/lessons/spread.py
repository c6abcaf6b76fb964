"""How results spread: matches, pupils' simulations, and bus rides."""

from collections import Counter
from collections.abc import Mapping

import htpy as h
import numpy as np

from busstur.lessons.part import BUS, RULES, Simulated, exact_line
from busstur.lessons.trials import seat_odds
from busstur.odds.arrays.chance import Chance, Ints
from busstur.odds.bus import first_try
from busstur.odds.duration import Duration
from busstur.rules import NORWEGIAN
from busstur.rules.questions import Question
from busstur.rules.strategies import Strategy
from busstur.simulate.bus import simulate_bus
from busstur.simulate.questions import ask_tables
from busstur.simulate.ride_results import RideLengths
from busstur.ui.kit import words
from busstur.ui.kit.charts import AMBER, BLUE, percent_axis
from busstur.ui.kit.panels import stats
from busstur.ui.kit.traces import axis, bars, scatter

MATCHES = 1000
PUPILS = 30


def matches(strategy: Strategy, rounds: int, seed: int, count: int = MATCHES) -> Ints:
    """A player's penalties in each of many matches, each of so many rounds of four questions."""
    costs = ask_tables(Chance(seed), NORWEGIAN, [strategy], count * rounds).cost
    totals: Ints = costs.reshape(-1, count).sum(axis=0)
    return totals


class Duel(Simulated):
    """One player counts and one guesses, in many matches."""

    size = 1

    def simulate(self, seed: int) -> None:
        self.totals: Mapping[Strategy, Ints] = {
            "counting": matches("counting", self.size, seed),
            "guess": matches("guess", self.size, seed + 1),
        }

    def summary(self) -> str:
        t, lead = self.t, self.totals["guess"] - self.totals["counting"]
        return t(
            "Of {n} simulated matches, counting won {counting}, guessing won {guess}, and {level} "
            "were level.",
            n=t.number(MATCHES),
            counting=t.number(int((lead > 0).sum())),
            guess=t.number(int((lead < 0).sum())),
            level=t.number(int((lead == 0).sum())),
        )

    def render(self) -> h.Node:
        t, width = self.t, max(1, round(self.size**0.5))
        traces = []
        for (strategy, totals), colour, shape in zip(
            self.totals.items(), (BLUE, AMBER), ("", "/"), strict=True
        ):
            counts = Counter((totals // width * width).tolist())
            pattern = {"shape": shape, "fillmode": "overlay", "size": 5}
            name, marker = words.strategy_name(t, strategy), {"color": colour, "pattern": pattern}
            traces.append(bars(counts, counts.values(), name=name, marker=marker))
        xaxis, yaxis = axis(t("Penalties in a match")), axis(t("Number of matches"))
        drawing = self.chart(traces, xaxis=xaxis, yaxis=yaxis)
        return self.summed_up(self.sizes(t("Rounds in a match"), 1, 5, 20, 50), drawing)


class WholeClass(Simulated):
    """Every pupil of a class simulates higher or lower, and gets a result of their own."""

    size = 10

    def simulate(self, seed: int) -> None:
        self.exact = float(seat_odds(Question.HIGHER_LOWER).win)
        self.shares = (
            np.random.default_rng(seed).binomial(self.size, self.exact, PUPILS) / self.size
        )

    def summary(self) -> str:
        t = self.t
        return t(
            "The {n} results run from {low} to {high}. The exact chance is {exact}.",
            n=PUPILS,
            low=t.percent(self.shares.min(), 1),
            high=t.percent(self.shares.max(), 1),
            exact=t.percent(self.exact, 1),
        )

    def render(self) -> h.Node:
        t = self.t
        pupils, shares = range(1, PUPILS + 1), (100 * self.shares).round(2).tolist()
        results = scatter(pupils, shares, "markers", name=t("Simulated"), marker={"size": 9})
        traces = [results, exact_line(t, PUPILS + 1, self.exact)]
        yaxis = percent_axis(t) | {"range": [-4, 104]}
        drawing = self.chart(traces, xaxis=axis(t("Pupil number")), yaxis=yaxis)
        return self.summed_up(
            self.sizes(t("Trials for each pupil"), 10, 100, 1000, 10_000), drawing
        )


class Rides(Simulated):
    """How many attempts the rides take, beside the geometric distribution."""

    size = 100
    BAR, LONGEST = 10, 200

    def simulate(self, seed: int) -> None:
        self.rides = simulate_bus(RULES, trials=self.size, seed=seed)

    def summary(self) -> str:
        mean = self.t.number(self.rides.attempts.value, 1)
        return self.t("The simulated rides took {mean} attempts on average.", mean=mean)

    def render(self) -> h.Node:
        t, lengths = self.t, self.rides.lengths
        starts = range(0, self.LONGEST, self.BAR)
        names = [f"{n + 1}–{n + self.BAR}" for n in starts] + [f"> {self.LONGEST}"]
        simulated = self._bars(lengths)
        exact = self._bars(Duration.geometric(first_try(BUS.length)))
        traces = [
            bars(names, simulated, name=t("Simulated")),
            scatter(names, exact, "lines+markers", name=t("Exact value")),
        ]
        xaxis = axis(t("Attempts needed"), type="category", dtick=4)
        rows = [[t("Attempts needed"), t("Simulated"), t("Exact value")]] + [
            [name, *(t.percent(share / 100, 1) for share in shares)]
            for name, *shares in zip(names, simulated, exact, strict=True)
        ]
        return h.div(".panel")[
            self.sizes(t("Number of rides"), 30, 100, 1000, 10_000),
            self.chart(traces, rows, xaxis=xaxis, yaxis=percent_axis(t)),
            stats(
                (t("Mean of the rides"), t.number(self.rides.attempts.value, 1)),
                (t("Median of the rides"), t.number(lengths.median)),
                (t("The longest ride"), t.number(int(np.flatnonzero(lengths.counts)[-1]))),
            ),
        ]

    def _bars(self, lengths: Duration | RideLengths) -> list[float]:
        riding = [lengths.more_than(n) for n in range(0, self.LONGEST + 1, self.BAR)]
        return [round(100 * float(share), 2) for share in -np.diff([*riding, 0])]


class GrowingBus(Simulated):
    """The share who have got off, on the ordinary bus and on the one that grows."""

    size = 1000
    # The growing row still fits in the deck after this many attempts.
    ATTEMPTS = 45

    def simulate(self, seed: int) -> None:
        self.usual = simulate_bus(RULES, trials=self.size, seed=seed)
        self.growing = simulate_bus(RULES, trials=self.size, seed=seed + 1, growing=True)

    def summary(self) -> str:
        t = self.t
        return t(
            "On the growing bus, {count} of {total} simulated rides ever ended.",
            count=t.number(self.growing.finish.value * self.size),
            total=t.number(self.size),
        )

    def render(self) -> h.Node:
        t = self.t
        buses = (
            (t("The ordinary bus"), self.usual, "solid"),
            (t("The growing bus"), self.growing, "dot"),
        )
        attempts, traces = range(self.ATTEMPTS + 1), []
        for name, bus, dash in buses:
            off = [round(100 - 100 * bus.lengths.more_than(n), 1) for n in attempts]
            traces.append(scatter(attempts, off, name=name, line={"width": 3, "dash": dash}))
        yaxis = axis(t("Off the bus"), range=[0, 100], **percent_axis(t))
        drawing = self.chart(traces, xaxis=axis(t("Attempt number")), yaxis=yaxis)
        return self.summed_up(self.sizes(t("Number of rides"), 100, 1000), drawing)
