"""Cards to count: the deck for one call, every pair of ranks, and what a call costs."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product

import htpy as h

from busstur.cards import DECK, RANKS
from busstur.lessons.part import RULES, Part, equation, over
from busstur.lessons.trials import holding
from busstur.odds.calls import Odds
from busstur.rules import NORWEGIAN, house_rules
from busstur.rules.questions import Call, Outcome, Question, Ties, penalty
from busstur.ui.kit import words
from busstur.ui.kit.cards import card_face
from busstur.ui.kit.charts import AMBER, BLUE, chart, figure, percent_axis
from busstur.ui.kit.controls import data_table
from busstur.ui.kit.reasons import deck_grid
from busstur.ui.kit.strategy_chart import strategy_chart
from busstur.ui.kit.traces import axis, scatter
from busstur.ui.kit.visit import Visit

GAPS = range(len(RANKS))


def about(value: Fraction, decimals: int) -> str:
    """The sign before a value that is shown with so many decimals."""
    return "=" if round(value, decimals) == value else "≈"


class CardCount(Part):
    """Choose the cards in the hand and a call, and see which of the others win."""

    def __init__(self, visit: Visit, question: str, first: int, second: int = 0) -> None:
        super().__init__(visit)
        self.question, self.first, self.second = Question(question), first, second
        self.call: Call = self.question.calls[0]

    @property
    def odds(self) -> Odds:
        return holding(self.question, *filter(None, (self.first, self.second)))

    def summary(self) -> str:
        call = self.odds[self.call]
        return f"{words.call_name(self.t, self.call)}: {words.count_of(self.t, call)}"

    def controls(self) -> h.Node:
        t, odds = self.t, self.odds
        labels = {"first": t("Your card"), "second": t("Your other card")}
        sliders = [
            self.slider(label, name, RANKS, words.rank_name(t, card.rank))
            for (name, label), card in zip(labels.items(), odds.hand, strict=False)
        ]
        calls = {call: words.call_name(t, call) for call in odds.calls}
        return [
            h.div(".lesson-pick")[
                h.div(".lesson-cards")[[card_face(t, card) for card in odds.hand]], h.div[sliders]
            ],
            self.options(t("Call"), "call", calls),
        ]

    def render(self) -> h.Node:
        t, call, name = self.t, self.odds[self.call], words.call_name(self.t, self.call).lower()
        gap = t("The gap is {n}.", n=abs(self.first - self.second))
        complement = equation(
            t("P(not {call})", call=name),
            ["= 1 − ", over(call.winning, call.possible)],
            ["= ", over(call.possible - call.winning, call.possible)],
        )
        return h.div(".panel")[
            self.controls(),
            deck_grid(t, self.odds, self.call),
            equation(
                f"P({name})",
                ["= ", over(t("favourable"), t("possible"))],
                ["= ", over(call.winning, call.possible)],
                f"{about(100 * call.win, 1)} {t.percent(call.win, 1)}",
            ),
            equation(gap) if self.second else complement,
        ]


class Worth(CardCount):
    """Each outcome's penalty times its chance, and their sum."""

    ties: Ties = NORWEGIAN.questions.ties

    @property
    def odds(self) -> Odds:
        return holding(self.question, self.first, rules=house_rules(RULES, ties=self.ties))

    def summary(self) -> str:
        return self.t("Expected penalties: {n}", n=self.t.number(self.odds[self.call].penalties, 2))

    def render(self) -> h.Node:
        t, odds, call = self.t, self.odds, self.odds[self.call]
        outcomes: list[tuple[str, Outcome, int]] = [
            (t("Wins"), "win", call.winning),
            (t("Loses"), "miss", call.losing),
            (t("Ties"), "tie", call.tying),
        ]
        rows: list[list[h.Node]] = [[t("The outcome"), t("Cost"), t("Chance"), t("Product")]]
        for name, result, cards in outcomes:
            cost = penalty(result, odds.stake, self.ties)
            rows.append([name, cost, over(cards, call.possible), over(cost * cards, call.possible)])
        ties: tuple[Ties, ...] = ("double", "single")
        return h.div(".panel")[
            self.controls(),
            self.options(
                t("A card of the same rank"), "ties", {n: words.tie_rule_name(t, n) for n in ties}
            ),
            data_table(rows, t("Expected penalties")),
            equation(
                t("Expected penalties"),
                ["= ", over(call.penalties * call.possible, call.possible)],
                f"{about(call.penalties, 2)} {t.number(call.penalties, 2)}"
                if call.penalties
                else None,
            ),
        ]


@cache
def pairs_by_gap() -> Counter[int]:
    """How many of the ordered pairs of two different cards have each gap."""
    return Counter(abs(first.rank - second.rank) for first, second in permutations(DECK, 2))


class GapGrid(Part):
    """The sample space of two ranks, with one gap marked, and what each gap does to the calls."""

    gap = 6

    def summary(self) -> str:
        t, pairs = self.t, pairs_by_gap()
        return t(
            "Gap {gap}: {squares} squares, which hold {count} of the {total} ways to draw two "
            "cards ({share}).",
            gap=self.gap,
            squares=sum(abs(a - b) == self.gap for a, b in product(RANKS, repeat=2)),
            count=pairs[self.gap],
            total=t.number(pairs.total()),
            share=t.percent(pairs[self.gap] / pairs.total(), 1),
        )

    def render(self) -> h.Node:
        t = self.t
        signs = {rank: h.b[words.rank_sign(t, rank)] for rank in RANKS}
        squares: h.Node = [
            [signs[a], [_square(abs(a - b), abs(a - b) == self.gap) for b in RANKS]] for a in RANKS
        ]
        return h.div(".panel")[
            self.slider(t("The gap"), "gap", GAPS),
            h.div(".lesson-grid", {"aria-label": self.summary()}, role="img")[
                h.b, list(signs.values()), squares
            ],
            h.p[self.summary()],
        ]


def _square(gap: int, marked: bool) -> h.Element:
    return h.i(class_={"marked": marked})[gap]


class GapChart(Part):
    """The chance of inside and of outside at each gap, which shows where the best call changes."""

    def render(self) -> h.Node:
        t, calls = self.t, Question.INSIDE_OUTSIDE.calls
        hands = [holding(Question.INSIDE_OUTSIDE, RANKS[0], RANKS[gap]) for gap in GAPS]
        traces = []
        for call, colour, symbol in zip(calls, (BLUE, AMBER), ("circle", "square"), strict=True):
            wins = [round(100 * float(hand[call].win), 1) for hand in hands]
            name, marker = words.call_name(t, call), {"color": colour, "symbol": symbol, "size": 9}
            traces.append(scatter(GAPS, wins, "lines+markers", name=name, marker=marker))
        rows = [[t("The gap"), *(words.call_name(t, call) for call in calls)]] + [
            [str(gap), *(words.count_of(t, hand[call]) for call in calls)]
            for gap, hand in enumerate(hands)
        ]
        xaxis = axis(t("The gap"), tickvals=list(GAPS), tickangle=0)
        drawing = figure(t, traces, xaxis=xaxis, yaxis=percent_axis(t))
        return h.div(".panel")[
            chart(t, drawing, t("The chance of each call, for each gap"), rows),
            h.details[h.summary[t("The best call for every hand")], strategy_chart(t, RULES)],
        ]
