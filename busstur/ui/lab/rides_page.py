"""How long rides are, and a simulation that closes in on the exact answer."""

from functools import partial

import htpy as h

from busstur.rules import SWEDISH, PyramidBus, RowBus, Rules, house_rules
from busstur.rules.bus import RESTARTS
from busstur.rules.counts import COUNT_NAMES
from busstur.rules.strategies import Strategy
from busstur.ui.kit import words
from busstur.ui.kit.charts import chart
from busstur.ui.kit.controls import button
from busstur.ui.kit.counts import counts_explained
from busstur.ui.kit.forecast import source_tag
from busstur.ui.kit.pickers import address_choice
from busstur.ui.kit.rule_names import restart_name, restart_rule
from busstur.ui.lab import rides_charts as rides
from busstur.ui.lab.penalties import WITH_COUNTS
from busstur.ui.lab.rides import (
    Convergence,
    CountFigures,
    Measure,
    RideFigures,
    convergence_steps,
    count_steps,
    is_watchable,
    length_steps,
)
from busstur.ui.lab.study import Study

# Guessing on the longest buses takes thousands of attempts, too slow to stop promptly.
_ON_EVERY_BUS: tuple[Strategy, ...] = ("basic", "counting")
_ON_SHORT_BUSES: tuple[Strategy, ...] = ("guess", *_ON_EVERY_BUS)
_SHORT_BUSES = range(4, 8)
_RIDES = [10**power for power in range(2, 7)]


class _OnTheBus(Study):
    def pick_strategy(self, offered: tuple[Strategy, ...]) -> tuple[Strategy, h.Node]:
        names = {strategy: words.strategy_name(self.t, strategy) for strategy in offered}
        return address_choice(self, "strategy", self.t("How the driver calls"), names, "counting")


class Lengths(_OnTheBus):
    def render(self) -> h.Node:
        t = self.t
        measures: dict[Measure, str] = {
            "attempts": t("The average ride"),
            "median": t("The median ride"),
            "nine_in_ten": t("One ride in ten is longer"),
        }
        measure, measure_choice = address_choice(
            self, "measure", t("Which ride"), measures, "attempts"
        )
        ways = {"restarts": t("Buses"), "counts": t("Counts")}
        way, way_choice = address_choice(self, "compare", t("Compare"), ways, "restarts")
        choice: h.Node
        if way == "counts":
            names = {rule: restart_name(t, rule) for rule in RESTARTS}
            restart, choice = address_choice(self, "after-miss", t("Which bus"), names, "discard")
            counts = partial(self._counts, measure)
            result = self.worked_out(restart, lambda: count_steps(restart), counts)
        else:
            strategy, choice = self.pick_strategy(_ON_EVERY_BUS)
            draw = partial(self._result, measure)
            result = self.worked_out(strategy, lambda: length_steps(strategy), draw)
        return self.layout(
            t("How long is a ride?"),
            result,
            [way_choice, choice, measure_choice],
            *(counts_explained(t) if way == "counts" else ()),
            *(f"{restart_name(t, rule)}: {restart_rule(t, rule)}" for rule in RESTARTS),
            t("Filled markers are exact. Hollow ones are simulated, with a 95% interval."),
        )

    def _result(self, measure: Measure, by_bus: RideFigures) -> h.Node:
        t, length = self.t, RowBus().length
        usual = [
            by_bus[rule, length][measure].value for rule in RESTARTS if (rule, length) in by_bus
        ]
        finding = t(
            "With {n} cards, what a miss does to the row makes the difference between about "
            "{fewest} and {most} attempts.",
            n=length,
            fewest=t.number(min(usual, default=0)),
            most=t.number(max(usual, default=0)),
        )
        drawing = rides.lengths_figure(t, by_bus, measure)
        rows = rides.lengths_rows(t, by_bus, measure, {r: restart_name(t, r) for r in RESTARTS})
        return [
            self.finding(finding) if len(usual) == len(RESTARTS) else None,
            chart(t, drawing, t("How long is a ride?"), rows),
        ]

    def _counts(self, measure: Measure, by_count: CountFigures) -> h.Node:
        t, length, finding = self.t, RowBus().length, None
        if ("counting", length) in by_count:
            usual = {name: by_count[name, length][measure] for name in WITH_COUNTS}
            text = t(
                "With {n} cards: about {basic} attempts by the simple rule, {count} by the best of "
                "the counts, and {counting} with every card recalled.",
                n=length,
                basic=t.number(usual["basic"].value),
                count=t.number(min(usual[name].value for name in COUNT_NAMES)),
                counting=t.number(usual["counting"].value),
            )
            finding = self.finding(text, source_tag(t, usual["counting"]))
        names: dict[str, str] = {name: words.strategy_name(t, name) for name in WITH_COUNTS}
        drawing = rides.counts_figure(t, by_count, measure)
        rows = rides.lengths_rows(t, by_count, measure, names)
        return [finding, chart(t, drawing, t("How long is a ride?"), rows)]


class Simulation(_OnTheBus):
    def render(self) -> h.Node:
        t, seed = self.t, self.seed()
        buses = self._buses()
        names = {key: name for key, (name, _) in buses.items()}
        bus, bus_choice = address_choice(self, "ride", t("Which bus"), names, str(RowBus().length))
        strategy, strategies = self.pick_strategy(_ON_SHORT_BUSES)
        counts = {n: t.number(n) for n in _RIDES}
        trials, trial_choice = address_choice(self, "trials", t("How many rides"), counts, 10_000)
        rules = buses[bus][1]
        settings = rules, strategy, trials, seed
        result = self.worked_out(settings, lambda: convergence_steps(*settings), self._result)
        again = button(t("Simulate again"), self.tap(self.remember, "seed", seed + 1), "primary")
        return self.layout(
            t("Does the simulation find the exact answer?"),
            result,
            [
                bus_choice,
                None if isinstance(rules.bus, PyramidBus) else strategies,
                trial_choice,
                again,
            ],
            t(
                "The solid line is the average of the rides so far, and the shaded band is its "
                "95% interval. The dotted line is worked out exactly."
            ),
            t(
                "A hundred times as many rides make the band a tenth as wide. About one run in "
                "twenty ends with the exact answer outside it."
            ),
        )

    def _buses(self) -> dict[str, tuple[str, Rules]]:
        t, own = self.t, self.visit.rules
        buses = {
            str(n): (t("{n} in a row", n=n), house_rules(game="ride", length=n))
            for n in _SHORT_BUSES
        }
        buses["up"] = t("Pyramid bus"), SWEDISH
        offered = [(rules.bus, rules.ranking) for _, rules in buses.values()]
        if (own.bus, own.ranking._replace(ace="high")) not in offered and is_watchable(own):
            buses["own"] = t("Your own bus"), own
        return buses

    def _result(self, run: Convergence) -> h.Node:
        t, last = self.t, run.estimates[-1]
        assert run.exact is not None
        finding = t(
            "After {n} rides the average is {estimate} attempts. The exact answer is {exact}.",
            n=t.number(last.trials),
            estimate=words.quantity(t, last),
            exact=t.number(run.exact.value, 2),
        )
        return self.charted(
            finding, rides.convergence_figure(t, run), rides.convergence_rows(t, run)
        )
