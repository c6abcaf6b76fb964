"""Trials run by the ten or the thousand, and their averages closing in on the exact values."""

from collections.abc import Sequence
from math import log10

import htpy as h

from busstur.lessons.part import Part
from busstur.lessons.trials import Trial
from busstur.ui.kit.charts import AMBER, BLUE, PURPLE, Figure, percent_axis
from busstur.ui.kit.controls import button, data_table
from busstur.ui.kit.traces import axis, log_axis, scatter
from busstur.ui.kit.visit import Visit

BATCHES = 10, 100, 1000, 10_000
MAX_TRIALS = 100_000
_TRIALS_A_FRAME = 500
# The chart gets a point each time that the trials have grown by this factor.
_POINT_SPACING = 1.04
_STYLES = (BLUE, "circle", "●"), (AMBER, "square", "■"), (PURPLE, "diamond", "◆")


class Experiment(Part):
    def __init__(self, visit: Visit, *trials: Trial) -> None:
        super().__init__(visit)
        self.trials = trials
        self.shows_exact = True
        self.reset()

    def reset(self) -> None:
        self.done = self.ordered = 0
        self.totals = [0] * len(self.trials)
        self.points: list[tuple[int, list[float]]] = []

    def order(self, count: int) -> None:
        self.ordered = min(self.ordered + count, MAX_TRIALS)
        self.work(self.done)

    def work(self, _done: int) -> None:
        """Run a frame's worth. The argument tells one frame's timer from the next."""
        for _ in range(min(_TRIALS_A_FRAME, self.ordered - self.done)):
            self.done += 1
            for place, trial in enumerate(self.trials):
                self.totals[place] += trial.run(self.visit.rng)
            spaced = not self.points or self.done >= self.points[-1][0] * _POINT_SPACING
            if spaced or self.done == self.ordered:
                self.points.append((self.done, [total / self.done for total in self.totals]))
        if self.done == self.ordered:
            self.visit.announce(self.summary())

    def summary(self) -> str:
        t = self.t
        if not self.done:
            return t("No trials yet. Press a button to run some.")
        results = t.all_of(
            f"{trial.name(t)} {self._show(trial, total / self.done)}"
            for trial, total in zip(self.trials, self.totals, strict=True)
        )
        return t("After {n} trials: {results}.", n=t.number(self.done), results=results)

    def render(self) -> h.Node:
        t, full = self.t, self.ordered == MAX_TRIALS
        return h.div(".panel.lesson-experiment")[
            h.div(".row", {"aria-label": t("Run more trials")}, role="group")[
                h.b({"aria-hidden": "true"})[t("Run more trials")],
                [
                    button(f"+{t.number(n)}", self.setting(self.order, n), "primary", disabled=full)
                    for n in BATCHES
                ],
                button(t("Start from zero"), self.setting(self.reset), "quiet"),
            ],
            self._chart(),
            data_table(self._rows(), t("The results so far")),
            self.timer(40, self.work, self.done) if self.done < self.ordered else None,
        ]

    def _show(self, trial: Trial, value: float) -> str:
        return self.t.percent(value, 1) if trial.is_chance else self.t.number(value, 2)

    def _rows(self) -> Sequence[Sequence[h.Node]]:
        t = self.t
        heading = [t("Trials: {n}", n=t.number(self.done)), t("Simulated"), t("Exact value")]
        return [heading] + [
            [
                [
                    h.span({"aria-hidden": "true"}, style=f"color:{colour}")[
                        sign, "\N{NO-BREAK SPACE}"
                    ],
                    each.name(t),
                ],
                self._show(each, total / self.done) if self.done else "–",
                self._show(each, float(each.exact)) if self.shows_exact else "?",
            ]
            for each, total, (colour, _, sign) in zip(
                self.trials, self.totals, _STYLES, strict=False
            )
        ]

    def _chart(self) -> h.Element:
        t, is_chance = self.t, self.trials[0].is_chance
        scale, last = 100 if is_chance else 1, max(self.ordered, BATCHES[0])
        traces: list[Figure] = []
        for place, (trial, (colour, symbol, _)) in enumerate(
            zip(self.trials, _STYLES, strict=False)
        ):
            exact = scatter([1, last], [float(scale * trial.exact)] * 2, hoverinfo="skip")
            xs = [done for done, _ in self.points]
            ys = [round(scale * means[place], 2) for _, means in self.points]
            line = {"color": colour, "width": 2.5}
            end = {"color": colour, "symbol": symbol, "size": 11}
            if self.shows_exact:
                traces.append(exact | {"line": line | {"dash": "dash", "width": 1.5}})
            traces.append(scatter(xs, ys, line=line, name=trial.name(t)))
            traces.append(scatter(xs[-1:], ys[-1:], "markers", marker=end, name=""))
        top = min(scale * 3 * float(max(trial.exact for trial in self.trials)), 100)
        decades = [10**power for power in range(int(log10(last)) + 1)]
        xaxis = log_axis(t, t("Number of trials"), decades, range=[0, log10(last) * 1.08])
        title = t("Relative frequency") if is_chance else t("Average so far")
        yaxis = axis(title, range=[-top / 30, top * 1.03], zeroline=False)
        yaxis |= percent_axis(t) if is_chance else {}
        return self.chart(traces, showlegend=False, xaxis=xaxis, yaxis=yaxis)
