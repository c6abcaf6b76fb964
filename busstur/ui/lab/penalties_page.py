"""Penalties by seat and strategy, and how much of their spread is skill."""

from functools import partial

import htpy as h

from busstur.base.quantity import Estimate
from busstur.rules import Rules
from busstur.rules.counts import COUNT_NAMES
from busstur.rules.table import table_sizes
from busstur.simulate.skill import SkillShare
from busstur.ui.kit import words
from busstur.ui.kit.charts import chart
from busstur.ui.kit.counts import counts_explained
from busstur.ui.kit.forecast import source_tag
from busstur.ui.kit.pickers import address_choice
from busstur.ui.lab.penalties import (
    COMPARED,
    WITH_COUNTS,
    SeatCosts,
    seat_steps,
    share_at,
    skill_share_steps,
)
from busstur.ui.lab.penalties_charts import seats_figure, seats_rows, skill_figure, skill_rows
from busstur.ui.lab.study import Study


class SeatStudy(Study):
    def render(self) -> h.Node:
        t = self.t
        rules, rule_choice = self.pick_rules()
        players, slider = self.pick_players(table_sizes(rules), 8)
        ways = {"strategies": t("Strategies"), "counts": t("Counts")}
        way, way_choice = address_choice(self, "compare", t("Compare"), ways, "strategies")
        settings = rules, players, WITH_COUNTS if way == "counts" else COMPARED
        draw = partial(self._result, rules, players)
        result = self.worked_out(settings, lambda: seat_steps(*settings), draw)
        return self.layout(
            t("What is counting worth in each seat?"),
            result,
            [way_choice, rule_choice, slider],
            *(counts_explained(t) if way == "counts" else ()),
            t(
                "Each point is what a seat’s own misses on the questions cost on average. "
                "Later seats have seen more cards, which helps only those who count."
            ),
            t("Filled markers are exact. Hollow ones are simulated, with a 95% interval."),
        )

    def _result(self, rules: Rules, players: int, costs: SeatCosts) -> h.Node:
        t, seat = self.t, len(costs["counting"])
        if not seat:
            return None
        if "guess" not in costs:
            return self._counts(rules, players, costs)
        guess, basic, counting = (seats[seat - 1] for seats in costs.values())
        finding = t(
            "Seat {seat} takes {guess} penalties by guessing, {basic} by the simple rule and "
            "{counting} by counting.",
            seat=seat,
            guess=t.number(guess.value, 2),
            basic=t.number(basic.value, 2),
            counting=t.number(counting.value, 2),
        )
        source = next((each for each in (counting, basic) if isinstance(each, Estimate)), guess)
        return self.charted(
            finding, seats_figure(t, costs), seats_rows(t, costs), source_tag(t, source)
        )

    def _counts(self, rules: Rules, players: int, costs: SeatCosts) -> h.Node:
        t, finding = self.t, None
        # Until then the costs may be those of the previous settings.
        if self._is_settled:
            shares = {name: share_at(name, rules, players) for name in COUNT_NAMES}
            kept = [
                f"{words.strategy_name(t, name).lower()} {t.percent(share.value)}"
                for name, share in shares.items()
                if share
            ]
            text = t(
                "Of what counting saves seat {seat}, each count keeps this share: {shares}.",
                seat=players,
                shares=t.all_of(kept),
            )
            nothing = t("Counting saves nothing on these questions.")
            finding = self.finding(text if kept else nothing, source_tag(t, shares["suits"]))
        title = t("What is counting worth in each seat?")
        return [finding, chart(t, seats_figure(t, costs), title, seats_rows(t, costs))]


class SkillStudy(Study):
    def render(self) -> h.Node:
        t = self.t
        rules, rule_choice = self.pick_rules()
        players, slider = self.pick_players(table_sizes(rules), 4)
        result = self.worked_out(
            (rules, players), lambda: skill_share_steps(rules, players), self._result
        )
        return self.layout(
            t("How much of the difference between players is skill?"),
            result,
            [rule_choice, slider],
            t(
                "Bots that guess, follow the simple rule or count play whole games together. "
                "The chart shows how much of the variance in their penalties the strategy explains."
            ),
            t(
                "All penalties also include those received and the ride. Over several rounds luck "
                "evens out, and skill does not. The shaded bands are 95% intervals."
            ),
        )

    def _result(self, skill: SkillShare) -> h.Node:
        t = self.t
        finding = t(
            "In one round, skill explains about {own} of the spread in own misses. "
            "The rest is luck.",
            own=t.percent(skill.own.value, 1),
        )
        tag = source_tag(t, skill.own)
        return self.charted(finding, skill_figure(t, skill), skill_rows(t, skill), tag)
