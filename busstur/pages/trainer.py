"""The front page: a real hand, a call, and the reason."""

from dataclasses import replace

import htpy as h

from busstur.coach.hands import Answer, Tally, deal, turn_card
from busstur.pages.page import Page
from busstur.pages.visit import Visit
from busstur.present import words
from busstur.present.controls import button, choice, panel, stat, toggle
from busstur.present.reasons import reasons
from busstur.present.table import call_buttons, question_table, verdict, verdict_words
from busstur.rules import house_rules
from busstur.rules.questions import ACE_RULES, QUESTIONS, TIE_RULES, Call, Question

ANSWERED_KEY = "answered"


class Trainer(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.questions: set[Question] = {"higher-lower", "inside-outside"}
        self.others = False
        self.tally = Tally()
        self.deals = 0
        self.deal()

    @property
    def answered(self) -> int:
        count = self.visit.store.get(ANSWERED_KEY) or ""
        return int(count) if count.isdecimal() else 0

    def deal(self) -> None:
        rng = self.visit.rng
        question = rng.choice(sorted(self.questions))
        self.odds = deal(question, self.visit.rules, rng, others=self.others)
        self.answer: Answer | None = None
        self.deals += 1

    def next_hand(self) -> None:
        self.deal()
        cards = self.t.all_of(words.card_name(self.t, card) for card in self.odds.hand)
        self.visit.announce(cards and self.t("Your hand: {cards}", cards=cards))

    def call(self, call: Call) -> None:
        self.answer = turn_card(self.odds, call, self.visit.rng)
        self.tally = self.tally.plus(self.answer)
        self.visit.store.set(ANSWERED_KEY, str(self.answered + 1))
        card = words.card_name(self.t, self.answer.card)
        self.visit.announce(". ".join([card, *verdict_words(self.t, self.answer)]))

    def ask(self, question: Question, on: bool) -> None:
        chosen = self.questions | {question} if on else self.questions - {question}
        if not chosen:
            self.visit.tell(self.t("Keep at least one question."))
            return
        self.questions = chosen
        if self.answer is None and self.odds.question not in chosen:
            self.deal()

    def show_others(self, on: bool) -> None:
        self.others = on
        if self.answer is None:
            self.deal()

    def set_rule(self, option: str, value: str) -> None:
        self.visit.rules = house_rules(self.visit.rules, **{option: value})
        if self.answer is None:
            self.odds = replace(self.odds, rules=self.visit.rules)

    def render(self) -> h.Node:
        t, answer = self.t, self.answer
        below: h.Node
        if answer:
            onward = button(
                t("Next hand"), self.tap(self.next_hand), "primary", key="N", focus=True
            )
            below = h.div(".after", {"data-id": "after"})[verdict(t, answer), onward]
        else:
            below = call_buttons(t, self.odds.question, lambda call: self.tap(self.call, call))
        drawn = answer.card if answer else None
        return h.div(".split", {"data-answered": str(self.answered)})[
            h.div(".stack")[
                question_table(t, self.odds, drawn, below, key=str(self.deals)), self._tally()
            ],
            h.div(".stack")[
                h.section(".panel", {"data-id": "reasons"})[
                    h.h2[t("Count the cards: {call}", call=words.call_name(t, answer.call))],
                    reasons(t, answer.odds, answer.call, answer.card),
                ]
                if answer
                else None,
                self._settings(),
            ],
        ]

    def _tally(self) -> h.Node:
        t, tally = self.t, self.tally
        luck = ("+" if tally.luck > 0 else "") + t.number(tally.luck, 1)
        return h.dl(".stats")[
            stat(t("Best calls"), t("{count} of {total}", count=tally.best, total=tally.calls)),
            stat(t("Cost of mistakes"), t.number(tally.cost, 2)),
            stat(t("Luck of the cards"), luck),
        ]

    def _settings(self) -> h.Node:
        t, rules = self.t, self.visit.rules
        questions = [
            toggle(words.question_text(t, question), on, self.setting(self.ask, question, not on))
            for question in QUESTIONS
            for on in [question in self.questions]
        ]
        others = self.setting(self.show_others, not self.others)
        return h.div({"data-id": "settings"})[
            panel(
                t("What to practise"),
                h.div(".options")[
                    questions, toggle(t("Other players’ cards"), self.others, others)
                ],
                choice(
                    t("A card of the same rank"),
                    {ties: words.tie_rule_name(t, ties) for ties in TIE_RULES},
                    rules.questions.ties,
                    lambda ties: self.setting(self.set_rule, "ties", ties),
                ),
                choice(
                    t("The ace"),
                    {ace: words.ace_rule(t, ace) for ace in ACE_RULES},
                    rules.ace,
                    lambda ace: self.setting(self.set_rule, "ace", ace),
                ),
            )
        ]
