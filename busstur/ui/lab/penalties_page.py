"""Penalties by seat and strategy, and how much of their spread is skill."""

import htpy as h

from busstur.base.quantity import Estimate
from busstur.rules.table import table_sizes
from busstur.simulate.skill import SkillShare
from busstur.ui.kit.forecast import source_tag
from busstur.ui.lab.penalties import SeatCosts, seat_steps, skill_share_steps
from busstur.ui.lab.penalties_charts import seats_figure, seats_rows, skill_figure, skill_rows
from busstur.ui.lab.study import Study


class SeatStudy(Study):
    def render(self) -> h.Node:
        t = self.t
        rules, rule_choice = self.pick_rules()
        players, slider = self.pick_players(table_sizes(rules), 8)
        result = self.worked_out((rules, players), lambda: seat_steps(rules, players), self._result)
        return self.layout(
            t("What is counting worth in each seat?"),
            result,
            [rule_choice, slider],
            t(
                "Each point is what a seat’s own misses on the questions cost on average. "
                "Later seats have seen more cards, which helps only those who count."
            ),
            t("Filled markers are exact. Hollow ones are simulated, with a 95% interval."),
        )

    def _result(self, costs: SeatCosts) -> h.Node:
        t, seat = self.t, len(costs["counting"])
        if not seat:
            return None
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
