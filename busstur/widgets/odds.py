"""The odds of one hand, and the best call for every hand."""

from dataclasses import replace
from typing import Any

import htpy as h
import traitlets

from busstur.cards import card_set
from busstur.cards.reading import TypedCards
from busstur.coach.hands import question_for
from busstur.odds.calls import Odds
from busstur.odds.hypergeometric import ways
from busstur.odds.strategy import CHARTED, Ranks
from busstur.rules.questions import Call, Question, compared_cards
from busstur.ui.kit import words
from busstur.ui.kit.in_scipy import scipy_view
from busstur.ui.kit.page import Page
from busstur.ui.kit.reasons import deck_grid, odds_panel
from busstur.ui.kit.strategy_chart import Mark, strategy_chart
from busstur.widgets.small import CardsWidget, cards_trait, question_trait

# Loads SciPy with the import, and not in the middle of the first drawing or click.
ways(0, 0)


class AskingWidget(CardsWidget):
    """A `question` about the next card, for a `hand` and the other cards `seen`.

    Without a question, it is the one that the table asks of a hand of that size. `odds` follows
    them, and is None while the hand is too short, as a linked picker's is on the way.
    """

    question = question_trait()
    hand = cards_trait()
    seen = cards_trait()
    odds = traitlets.Instance(Odds, allow_none=True, read_only=True)
    _piles = "hand", "seen"

    @property
    def asked(self) -> Question:
        return self.question or question_for(self.hand, self.rules)

    def make_odds(self) -> Odds:
        return Odds(self.asked, self.hand, self.seen, self.rules, self.lang)

    def begin(self) -> None:
        self.follow()

    @traitlets.observe("question", "hand", "seen", "rules", "lang")
    def _changed(self, change: Any) -> None:
        self.follow(change.name)

    def follow(self, changed: str = "") -> None:
        can_ask = self.asked.compares <= len(self.hand) < len(self.rules.deck) - len(self.seen)
        self.set_trait("odds", self.make_odds() if can_ask else None)

    def waiting(self) -> h.Node:
        t, missing = self.t, self.asked.compares - len(self.hand)
        if missing > 0:
            reason = t.plural(
                "The hand needs one more card.", "The hand needs {n} more cards.", missing
            )
        elif len(self.hand + self.seen) == len(self.rules.deck):
            reason = t("The deck is empty: all {n} cards have been seen.", n=len(self.rules.deck))
        else:
            return h.p(".panel")[t("There is no call to make just now.")]
        return h.div(".panel")[h.h2[words.question_text(t, self.asked)], h.p[reason]]


class OddsView(AskingWidget):
    """A widget with each call's exact odds, and the deck marked by what each card would do.

    `odds` can also be set, as by a link from a quiz or a table. The other traits then follow it.

    >>> view = OddsView("higher-lower", "6s")
    >>> view.seen = "Ah Kh"
    >>> view.odds
    <Odds: higher 30/49, lower 16/49>
    """

    odds = traitlets.Instance(Odds, allow_none=True)
    _value_from = "odds"
    # The call that the deck is marked for, if the reader has chosen one.
    _marked: Call | None = None

    def __init__(
        self,
        question: str | None = None,
        hand: TypedCards = (),
        seen: TypedCards = (),
        **traits: Any,
    ) -> None:
        super().__init__(question=question, hand=hand, seen=seen, **traits)

    def make_odds(self) -> Odds:
        odds, given = super().make_odds(), self.odds
        # The bus has stakes of its own, which the other traits cannot tell.
        if given and replace(given, lang=odds.lang, at_stake=None) == odds:
            return replace(odds, at_stake=given.at_stake)
        return odds

    @traitlets.observe("odds")
    def _take_odds(self, change: Any) -> None:
        self._marked = None
        if odds := change.new:
            with self.hold_trait_notifications():
                self.rules, self.hand, self.seen = odds.rules, odds.hand, odds.seen
                if self.asked != odds.question:
                    self.question = odds.question

    def draw(self, page: Page) -> h.Node:
        t, odds = self.t, self.odds
        if odds is None:
            return self.waiting()
        marked = self._marked or odds.best[0]
        names = {call: words.call_name(t, call) for call in odds.calls}
        return odds_panel(
            t,
            odds,
            page.picker(t("Mark the deck for"), names, marked, self._mark),
            deck_grid(t, odds, marked),
            scipy_view(t, odds),
        )

    def _mark(self, call: Call) -> None:
        self._marked = call


class StrategyChart(CardsWidget):
    """A widget with the best call for every hand once `seen` are out, and `hand`'s cell marked.

    >>> chart = StrategyChart(seen="2h 3h", hand="4h Qs")
    >>> chart.seen = "2h 3h 3s"  # The chart is drawn again.
    """

    seen = cards_trait()
    hand = cards_trait()
    _piles = "seen", "hand"
    _value_from = "seen"

    def __init__(self, seen: TypedCards = (), **traits: Any) -> None:
        super().__init__(seen=seen, **traits)

    def draw(self, page: Page) -> h.Node:
        t, hand = self.t, self.hand
        marks: dict[Ranks, Mark] = {}
        unseen = self.rules.deck.bits & ~card_set(self.seen)
        if hand:
            compared = compared_cards(CHARTED[len(hand) > 1], hand)
            mark = Mark("●", t("Your hand: {cards}", cards=words.card_names(t, hand)))
            marks[tuple(card.rank for card in compared)] = mark
            unseen &= ~card_set(hand[: -len(compared)])
        return h.div(".panel")[strategy_chart(t, self.rules, unseen, marks)]
