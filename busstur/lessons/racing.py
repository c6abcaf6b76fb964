"""Higher or lower through a whole deck: a pupil's strategy against the bots, on the same decks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import sqrt
from operator import sub
from random import Random
from statistics import fmean

import htpy as h

from busstur.base.i18n import Translator
from busstur.base.quantity import Estimate
from busstur.cards import DECK, FULL_DECK, RANKS, Card
from busstur.cards.deck import BIT
from busstur.lessons.part import Part
from busstur.rules.questions import Call
from busstur.rules.strategies import Strategy, strategy_calls
from busstur.school.coding.outcome import RACE_DECKS
from busstur.school.coding.race import (
    QUESTION,
    RANKING,
    PupilStrategy,
    pupils_right_calls,
    right_calls,
)
from busstur.ui.kit import words
from busstur.ui.kit.charts import AMBER, BLUE, chart, figure
from busstur.ui.kit.controls import button
from busstur.ui.kit.traces import bars

DECKS = RACE_DECKS
BOTS: tuple[Strategy, ...] = ("guess", "basic", "counting")
# With 2, one in twenty strategies that are as good as a bot would win or lose against it.
_STANDARD_ERRORS = 3


@dataclass(frozen=True)
class RaceScore:
    """The right calls in each deck."""

    by_deck: tuple[int, ...]

    @property
    def value(self) -> float:
        return fmean(self.by_deck)

    @property
    def estimate(self) -> Estimate:
        from busstur.simulate.estimates import Mean

        mean = Mean(most=len(DECK) - 1)
        mean.add(self.by_deck)
        return mean.estimate()

    def lead_over(self, other: "RaceScore") -> float:
        """The lead over another score, deck by deck. A lead that may be luck counts as 0."""
        from busstur.simulate.estimates import Mean

        leads = Mean()
        leads.add(list(map(sub, self.by_deck, other.by_deck)))
        noise = _STANDARD_ERRORS * sqrt(leads.variance / leads.trials)
        return leads.mean if abs(leads.mean) > noise else 0


@cache
def bot_score(strategy: Strategy) -> RaceScore:
    rng = Random(0)

    def calls(deck: Sequence[Card]) -> Iterator[Call]:
        unseen = FULL_DECK
        for card in deck[:-1]:
            unseen &= ~BIT[card]
            yield rng.choice(strategy_calls(strategy, QUESTION, [card], unseen, RANKING))

    return RaceScore(right_calls(calls))


def pupil_score(strategy: PupilStrategy) -> RaceScore:
    return RaceScore(pupils_right_calls(strategy))


def built_strategy(limit: int, count_from: int) -> PupilStrategy:
    """A strategy that calls higher below the limit, and counts once few cards are left."""

    def strategy(card: int, left: list[int]) -> Call:
        if len(left) <= count_from:
            more_above = sum(rank > card for rank in left) > sum(rank < card for rank in left)
            return "higher" if more_above else "lower"
        return "higher" if card < limit else "lower"

    return strategy


def race_results(t: Translator, yours: RaceScore) -> h.Node:
    scores = {words.strategy_name(t, bot): bot_score(bot) for bot in BOTS}
    scores[t("Your own strategy")] = yours
    # The bars keep their places, since an order would rank those that are level.
    names = list(scores)
    trace = bars(
        [score.value for score in scores.values()],
        names,
        orientation="h",
        text=[t.number(score.value, 1) for score in scores.values()],
        textposition="inside",
        textfont={"color": "#000"},
        marker={"color": [AMBER if score is yours else BLUE for score in scores.values()]},
    )
    title = t("Right calls in a deck")
    drawing = figure(t, [trace], height=200, yaxis={"ticksuffix": " "})
    rows = [
        [t("How you call"), title],
        *([n, words.quantity(t, scores[n].estimate, 1)] for n in names[::-1]),
    ]
    said = standing(t, yours)
    finding = h.p({"data-show": str(yours.value)})[h.strong[said]]
    return [finding, h.p(".label")[title], chart(t, drawing, said, rows)]


def standing(t: Translator, yours: RaceScore) -> str:
    leads = {bot: yours.lead_over(bot_score(bot)) for bot in BOTS}
    said = t(
        "Over {decks} decks you averaged {right} right calls, and beat {count} of {total} bots.",
        decks=DECKS,
        right=t.number(yours.value, 1),
        count=sum(lead > 0 for lead in leads.values()),
        total=len(BOTS),
    )
    if level := [words.strategy_name(t, bot) for bot, lead in leads.items() if not lead]:
        said += " " + t(
            "You are level with {bots}: a difference that small may be only luck.",
            bots=t.all_of(level),
        )
    return said


class Builder(Part):
    """A strategy set with sliders, and shown as code."""

    limit, count_from = 5, 0
    score: RaceScore | None = None

    def set(self, name: str, value: object) -> None:
        super().set(name, value)
        self.score = None

    def race(self) -> None:
        self.score = pupil_score(built_strategy(self.limit, self.count_from))
        self.visit.announce(standing(self.t, self.score))

    def render(self) -> h.Node:
        t = self.t
        return h.div(".panel")[
            self.slider(t("Say higher if the card is below"), "limit", RANKS),
            self.slider(t("Count when this many cards are left"), "count_from", range(len(DECK))),
            h.pre(".lesson-code", tabindex="0")[self._as_code()],
            button(t("Race the bots"), self.setting(self.race), "primary"),
            race_results(t, self.score) if self.score else None,
        ]

    def _as_code(self) -> str:
        t = self.t
        name, count, card, left = t("my_strategy"), t("count_cards"), t("card"), t("remaining")
        higher, lower = (words.call_name(t, call).lower() for call in QUESTION.calls)
        counting = [
            f"if len({left}) <= {self.count_from}:",
            f"    return {count}({card}, {left})",
        ]
        rule = [f"if {card} < {self.limit}:", f'    return "{higher}"', f'return "{lower}"']
        body = (counting if self.count_from else []) + rule
        return "\n    ".join([f"def {name}({card}, {left}):", *body])
