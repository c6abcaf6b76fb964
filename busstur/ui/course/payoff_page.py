"""Where counting pays and where it does not, under the visitor's rules."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import htpy as h

from busstur.base.i18n import Translator
from busstur.base.quantity import Estimate, Quantity
from busstur.rules import Bus, RowBus, Rules
from busstur.rules.counts import COUNT_NAMES
from busstur.rules.strategies import StrategyName
from busstur.training.course import OPENING, next_stage
from busstur.ui.course.payoff_words import bus_verdict
from busstur.ui.kit import words
from busstur.ui.kit.controls import data_table, panel
from busstur.ui.kit.counts import count_gist, full_table
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.history import History
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button, progress_bar
from busstur.ui.kit.rule_names import restart_name
from busstur.ui.kit.rule_sets import rule_set_choice
from busstur.ui.kit.steps import RunningWork, Steps
from busstur.ui.kit.visit import Visit

if TYPE_CHECKING:
    from busstur.ui.course.payoff import Payoff

# Rides of fewer attempts are told apart only by a decimal.
_SHORT_RIDE = 20


def _steps(rules: Rules) -> "Steps[Payoff]":
    # The page is drawn first, as NumPy is slow to load on the website.
    from busstur.ui.course.payoff import payoff_steps

    yield from payoff_steps(rules, full_table(rules))


def _tag(t: Translator, figure: Quantity) -> h.Node:
    from busstur.ui.kit.forecast import source_tag

    return source_tag(t, figure)


def _bars(rows: Iterable[tuple[h.Node, float, str]]) -> h.Element:
    """Each row is a name, the bar's length from 0 to 1, and the figure."""
    return h.ul(".payoff-bars")[
        [
            h.li[h.span[name], h.b[figure], h.i(style=f"--share:{max(length, 0):.1%}")]
            for name, length, figure in rows
        ]
    ]


class PayoffPage(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.work = self._started()

    def _started(self) -> "RunningWork[Payoff]":
        return RunningWork(self.visit.rules, _steps(self.visit.rules), None)

    def _advance(self) -> None:
        self.work.advance()

    def render(self) -> h.Node:
        t = self.t
        if self.work.settings != self.visit.rules:
            self.work = self._started()
        work, found = self.work, self.work.result
        is_working = work.done < 1 and not work.stopped
        stage = next_stage(self.visit.kept(History).progress)
        course = None
        if stage:
            label = t("Continue: {name}", name=title(t, stage))
            label = t("Start the course") if stage == OPENING else label
            course = link_button(label, self.link("stage", stage=stage))
        ways_on = [
            link_button(t("Count the cards"), self.link("count"), "primary"),
            course,
            link_button(t("Compare in the Lab"), self.link("lab", study="seats", compare="counts")),
        ]
        waiting = [progress_bar(t, work), self.timer(0, self._advance)] if is_working else None
        return h.div(".stack")[
            h.h2[t("Where counting pays")],
            h.div(".payoff")[
                [self._seats(found), self._counts(found)] if found else None,
                self._bus(found, waiting),
            ],
            h.div(".row")[ways_on],
            h.div(".panel")[rule_set_choice(self)],
        ]

    def _seats(self, found: "Payoff") -> h.Node:
        t = self.t
        if not found.seats:
            return None
        seat, first = max(found.seats), found.seats[1]
        last = found.seats[seat]
        if last.total <= 0:
            return panel(
                t("On the questions"), h.p[t("Counting saves nothing on these questions.")]
            )
        saved = t.number(last.total, 2)
        if self.visit.rules.shuffles_each_turn or seat == 1:
            text = t("Only your own cards tell you anything. They save {n} penalties.", n=saved)
        else:
            text = t(
                "Sit late. In seat {seat} counting saves {last} penalties a round, and in the"
                " first seat {first}.",
                seat=seat,
                last=saved,
                first=t.number(first.total, 2),
            )
        most = max(last.by_question.values())
        return panel(
            t("On the questions"),
            h.p[h.strong[text], " ", _tag(t, last.source)],
            _bars(
                (words.question_text(t, question), n / most, t.number(max(n, 0), 2))
                for question, n in last.by_question.items()
            ),
            h.p(".muted")[t("Saved at seat {seat}, compared with the simple rule.", seat=seat)],
        )

    def _counts(self, found: "Payoff") -> h.Node:
        t, shares = self.t, found.shares
        # With no other cards out, all the counts are alike.
        if len(shares) < len(COUNT_NAMES) or self.visit.rules.shuffles_each_turn:
            return None
        text = t(
            "One number in your head keeps {one} of that gain, and four numbers keep {four}.",
            one=t.percent(max(shares["red-black"].value, shares["high-low"].value)),
            four=t.percent(shares["suits"].value),
        )
        return panel(
            t("What to count"),
            h.p[h.strong[text], " ", _tag(t, shares["suits"])],
            _bars(
                (
                    [words.strategy_name(t, count), " ", h.small[count_gist(t, count)]],
                    share.value,
                    t.percent(share.value),
                )
                for count, share in sorted(shares.items(), key=lambda each: -each[1].value)
            ),
        )

    def _bus(self, found: "Payoff | None", waiting: h.Node) -> h.Node:
        t, rules = self.t, self.visit.rules
        if not (verdict := bus_verdict(t, rules)):
            return waiting
        return panel(
            t("On the bus"), h.p[h.strong[verdict]], waiting, self._rides(found) if found else None
        )

    def _rides(self, found: "Payoff") -> h.Node:
        t, own, attempts = self.t, self.visit.rules.bus, found.attempts
        if not attempts:
            return None
        buses, drivers = ([*dict.fromkeys(keys)] for keys in zip(*attempts, strict=True))
        decimals = int(max(figure.value for figure in attempts.values()) < _SHORT_RIDE)

        def heading(bus: Bus) -> h.Node:
            if not (isinstance(bus, RowBus) and isinstance(own, RowBus)):
                return t("Attempts, on average")
            yours = h.span(".tag.good")[t("yours")] if bus.restart == own.restart else None
            return [restart_name(t, bus.restart), " ", yours]

        def cell(figure: Quantity) -> str:
            about = "≈\N{NO-BREAK SPACE}" * isinstance(figure, Estimate)
            return about + t.number(figure.value, decimals)

        def name(driver: StrategyName) -> str:
            is_all = driver == "counting"
            return t("Every card recalled") if is_all else words.strategy_name(t, driver)

        rows: list[list[h.Node]] = [[t("Driver"), *map(heading, buses)]]
        rows += [[name(each), *(cell(attempts[bus, each]) for bus in buses)] for each in drivers]
        notes = [t("Attempts in a ride, on average. Figures with ≈ are simulated, the rest exact.")]
        if isinstance(own, RowBus):
            notes.append(t("Each column is a house rule for what a miss does to the row."))
        if own.growing or own.drivers > 1:
            notes.append(t("They are for one driver, on a row that does not grow."))
        return [data_table(rows, t("Attempts, on average")), h.p(".muted")[" ".join(notes)]]
