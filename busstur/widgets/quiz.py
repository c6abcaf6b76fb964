"""The trainer's table alone: one hand at a time."""

from collections.abc import Mapping
from typing import Any

import htpy as h
import traitlets

from busstur.base.errors import one_of
from busstur.cards import Cards, card_set, cards_in
from busstur.cards.reading import TypedCards
from busstur.coach.hands import FIRST_ASKED, Answer, cards_held, turn_card
from busstur.rules import Rules
from busstur.rules.asking import call_named
from busstur.rules.questions import USUAL_QUESTIONS
from busstur.ui.kit import words
from busstur.ui.kit.felt import quiz_table, spoken_hand, verdict_words
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import out_of
from busstur.ui.kit.reasons import call_counts
from busstur.widgets.odds import AskingWidget


class Quiz(AskingWidget):
    """A widget with a hand, a button for each call, and the verdict. With no `hand`, it deals one.

    `answered` counts the hands that were answered, and `best_calls` those that got a best call.
    `answer` is the present hand's, or None before the call.

    >>> quiz = Quiz("higher-lower", "6h", seed=1)
    >>> quiz.call("higher")
    >>> quiz.answered, quiz.best_calls
    (1, 1)
    """

    answered = traitlets.Int(read_only=True)
    best_calls = traitlets.Int(read_only=True)
    answer = traitlets.Instance(Answer, allow_none=True, read_only=True)
    _value_from = "answer"
    _deals = 0

    def __init__(
        self,
        question: str | None = None,
        hand: TypedCards | None = None,
        seen: TypedCards = (),
        *,
        seed: int | None = None,
        **traits: Any,
    ) -> None:
        self._is_given_a_hand = hand is not None
        super().__init__(question=question, hand=hand, seen=seen, seed=seed, **traits)

    def call(self, name: str) -> None:
        """Make a call and turn the card. A hand takes one call, and ignores any more."""
        odds = self.make_odds()
        call = call_named(name, odds.question) or one_of(name, odds.question.calls, odds.question)
        if self.answer:
            return
        answer = turn_card(odds, call, self.app.visit.rng)
        # Held, so that an observer of one of them finds all three up to date.
        with self.changing(), self.hold_trait_notifications():
            said = words.card_name(self.t, answer.card), *verdict_words(self.t, answer)
            self.app.visit.announce(". ".join(said))
            self.set_trait("answer", answer)
            self.set_trait("best_calls", self.best_calls + answer.is_best)
            self.set_trait("answered", self.answered + 1)

    def deal(self) -> None:
        """Deal a new hand from the cards that are not `seen`."""
        rng, asked = self.app.visit.rng, self.rules.questions.asked or USUAL_QUESTIONS
        usual = [question for question in asked if question in FIRST_ASKED] or asked
        question = self.question or rng.choice(usual)
        left = cards_in(self.rules.deck.bits & ~card_set(self.seen))
        with self.changing():
            self.hand = rng.sample(left, min(cards_held(question, self.rules), len(left)))
            self._turn_back()
            self.app.visit.announce(spoken_hand(self.t, self.hand))

    def begin(self) -> None:
        if not self._is_given_a_hand:
            self.deal()
        super().begin()

    def check(self, changed: str, rules: Rules, piles: Mapping[str, Cards]) -> None:
        """Check a change. Once the quiz runs, its hand gives way to a new deck or to seen cards."""
        gives_way = self.has_begun and changed != "hand"
        super().check(changed, rules, {"seen": piles["seen"]} if gives_way else piles)

    def follow(self, changed: str = "") -> None:
        is_gone = card_set(self.hand) & (card_set(self.seen) | ~self.rules.deck.bits)
        is_misfit = changed == "question" and len(self.hand) != cards_held(self.asked, self.rules)
        if self.has_begun and (is_gone or is_misfit):
            self.deal()
        if changed != "lang":
            self._turn_back()
        super().follow()

    def draw(self, page: Page) -> h.Node:
        t, odds, answer = self.t, self.odds, self.answer
        if odds is None:
            return self.waiting()
        tally = out_of(t, self.best_calls, self.answered)
        deal, key = page.tap(self.deal), str(self._deals)
        return h.div(".stack", {"data-answered": str(self.answered)})[
            quiz_table(t, odds, answer, lambda call: page.tap(self.call, call), deal, key=key),
            h.div(".panel")[
                h.p[t("Best calls"), ": ", h.b[tally]],
                call_counts(t, odds, answer.call) if answer else None,
            ],
        ]

    def _turn_back(self) -> None:
        self._deals += 1
        self.set_trait("answer", None)
