"""The front page: a real hand, a call, and the reason."""

from dataclasses import replace

import htpy as h

from busstur.coach.hands import Answer, Tally, deal, hand_code, hand_from, turn_card
from busstur.odds.calls import Odds
from busstur.pages.history import History
from busstur.pages.page import Page
from busstur.pages.training.carry import Carry
from busstur.pages.training.welcome import welcome
from busstur.pages.visit import Visit
from busstur.present import words
from busstur.present.controls import button, choice, panel, toggle
from busstur.present.reasons import reasons_panel
from busstur.present.table import call_buttons, question_table, verdict, verdict_words
from busstur.present.training.names import mistake_note, mistake_words
from busstur.rules import house_rules
from busstur.rules.questions import ACE_RULES, QUESTIONS, TIE_RULES, Call, Question
from busstur.training.entries import trainer_entry
from busstur.training.tasks import judge_call

# The words for what is switched on: questions, and other players' cards.
SETTINGS_KEY, OTHERS = "trainer-settings.1", "others"
# The address holds the hand until it is answered, so a reload brings back each tab's own.
HAND = "hand"
USUAL_QUESTIONS: frozenset[Question] = frozenset({"higher-lower", "inside-outside"})


class Trainer(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.history = visit.kept(History)
        self.carry = Carry(visit)
        chosen = (visit.store.get(SETTINGS_KEY) or "").split()
        self.questions = frozenset(each for each in QUESTIONS if each in chosen) or USUAL_QUESTIONS
        self.others = OTHERS in chosen
        self.deals = 0
        self.deal(hand_from(visit.query.get(HAND, ""), visit.rules))

    def deal(self, left: Odds | None = None) -> None:
        """Put a new hand on the table, or the one that was left there."""
        rng = self.visit.rng
        question = rng.choice(sorted(self.questions))
        self.odds = left or deal(question, self.visit.rules, rng, others=self.others)
        self.answer: Answer | None = None
        self.deals += 1
        self.visit.query[HAND] = hand_code(self.odds)

    def next_hand(self) -> None:
        self.deal()
        cards = words.card_names(self.t, self.odds.hand)
        self.visit.announce(cards and self.t("Your hand: {cards}", cards=cards))

    def call(self, call: Call) -> None:
        self.answer = turn_card(self.odds, call, self.visit.rng)
        self.visit.query.pop(HAND, None)
        self.history.add(trainer_entry(self.history.progress, self.answer))
        card = words.card_name(self.t, self.answer.card)
        mistake = mistake_words(self.t, judge_call(self.answer)) or ()
        self.visit.announce(". ".join([card, *verdict_words(self.t, self.answer), *mistake]))

    def ask(self, question: Question, on: bool) -> None:
        chosen = self.questions | {question} if on else self.questions - {question}
        if not chosen:
            self.visit.tell(self.t("Keep at least one question."))
            return
        self.questions = chosen
        self._save_settings()
        if self.answer is None and self.odds.question not in chosen:
            self.deal()

    def show_others(self, on: bool) -> None:
        self.others = on
        self._save_settings()
        if self.answer is None:
            self.deal()

    def set_rule(self, option: str, value: str) -> None:
        self.visit.rules = house_rules(self.visit.rules, **{option: value})
        if self.answer is None:
            self.odds = replace(self.odds, rules=self.visit.rules)

    def render(self) -> h.Node:
        t, answer, progress = self.t, self.answer, self.history.progress
        below: h.Node
        if answer:
            onward = button(
                t("Next hand"), self.tap(self.next_hand), "primary", key="N", focus=True
            )
            below = h.div(".after", {"data-id": "after"})[verdict(t, answer), onward]
        else:
            below = call_buttons(t, self.odds.question, lambda call: self.tap(self.call, call))
        drawn = answer.card if answer else None
        return h.div(".split", {"data-answered": str(progress.answered)})[
            h.div(".stack")[
                question_table(t, self.odds, drawn, below, key=str(self.deals)),
                mistake_note(t, judge_call(answer)) if answer else None,
                self._tally(progress.trainer),
                self._links(),
            ],
            h.div(".stack")[
                reasons_panel(t, answer.odds, answer.call, answer.card)
                if answer
                else welcome(self, progress),
                self._settings(),
                self.carry.reminder(),
            ],
        ]

    def _save_settings(self) -> None:
        chosen = [*sorted(self.questions), *[OTHERS] * self.others]
        self.visit.store.set(SETTINGS_KEY, " ".join(chosen))

    def _links(self) -> h.Node:
        return h.p(".row.training-links", {"data-id": "links"})[
            h.a(self.link("drill", drill="weak"))[self.t("Find my weak spots")],
            h.a(self.link("progress"))[self.t("My progress")],
        ]

    def _tally(self, tally: Tally) -> h.Node:
        t = self.t
        luck = ("+" if round(tally.luck, 1) > 0 else "") + t.number(tally.luck, 1)
        best = t("{count} of {total}", count=tally.best, total=tally.calls)
        figures = [
            (t("Best calls"), t("whatever card came"), best),
            (t("Cost of mistakes"), t("expected extra penalties"), t.number(tally.cost, 2)),
            (t("Luck of the cards"), t("penalties spared (+) or added (−)"), luck),
        ]
        return h.dl(".stats.training-tally")[
            [h.div[h.dt[name, h.small[unit]], h.dd[value]] for name, unit, value in figures]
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
