"""The front page: a real hand, a call, and the reason."""

from dataclasses import replace

import htpy as h

from busstur.coach.hands import Answer, Tally, cards_code, deal_to_seat, hand_from, turn_card
from busstur.odds.calls import Odds
from busstur.rules import NORWEGIAN, house_rules
from busstur.rules.questions import ACE_RULES, TIE_RULES, USUAL_QUESTIONS, Call, Question
from busstur.rules.table import most_hands
from busstur.training.entries import trainer_entry
from busstur.training.tasks import judge_call
from busstur.ui.course.names import mistake_note, mistake_words
from busstur.ui.course.welcome import welcome
from busstur.ui.kit import words
from busstur.ui.kit.controls import button, choice, panel, slider, toggle
from busstur.ui.kit.felt import call_buttons, question_table, verdict, verdict_words
from busstur.ui.kit.history import History
from busstur.ui.kit.page import Page
from busstur.ui.kit.reasons import reasons_panel
from busstur.ui.kit.visit import Visit

# Words: the questions that are asked, and the seat.
SETTINGS_KEY = "trainer-settings.1"
SEATS = range(1, most_hands(NORWEGIAN) + 1)
# `others` was stored for a table of one to seven earlier players, and this seat is its middle.
_SEAT_FOR = {"others": 5} | {f"seat-{seat}": seat for seat in SEATS}
# The address holds the hand until it is answered, so a reload brings back each tab's own.
HAND = "hand"
FIRST_ASKED: frozenset[Question] = frozenset({Question.HIGHER_LOWER, Question.INSIDE_OUTSIDE})


class Trainer(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.history = visit.kept(History)
        chosen = (visit.store.get(SETTINGS_KEY) or "").split()
        self.questions = (
            frozenset(each for each in USUAL_QUESTIONS if each in chosen) or FIRST_ASKED
        )
        self.seat = next((_SEAT_FOR[word] for word in chosen if word in _SEAT_FOR), SEATS[0])
        self.deals = 0
        self.deal(hand_from(visit.query.get(HAND, ""), visit.rules))

    def deal(self, left: Odds | None = None) -> None:
        """Put a new hand on the table, or the one that was left there."""
        rng = self.visit.rng
        question = rng.choice(sorted(self.questions))
        self.odds = left or deal_to_seat(
            self.seat, USUAL_QUESTIONS.index(question), self.visit.rules, rng
        )
        self.answer: Answer | None = None
        self.deals += 1
        self.visit.query[HAND] = cards_code(self.odds.hand, self.odds.seen)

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

    def sit_in(self, typed: str) -> None:
        if typed not in map(str, SEATS) or int(typed) == self.seat:
            return
        self.seat = int(typed)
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
        return h.div(".split.training-trainer", {"data-answered": str(progress.answered)})[
            h.div(".stack")[
                question_table(t, self.odds, drawn, below, key=str(self.deals)),
                mistake_note(t, judge_call(answer)) if answer else None,
                self._tally(progress.trainer),
                self._links(),
            ],
            h.div(".stack")[
                reasons_panel(t, answer.odds, answer.call, answer.card, show=True)
                if answer
                else welcome(self, progress),
                self._settings(),
            ],
        ]

    def _save_settings(self) -> None:
        chosen = [*sorted(self.questions), f"seat-{self.seat}"]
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
            for question in USUAL_QUESTIONS
            for on in [question in self.questions]
        ]
        seat = t("Your seat: {n}", n=self.seat)
        return h.div(".training-settings", {"data-id": "settings"})[
            panel(
                t("What to practise"),
                h.div(".options")[questions],
                h.div[
                    slider(seat, SEATS, self.seat, self.change(self.sit_in)),
                    h.p(".muted")[t("The cards of the seats before you lie on the table.")],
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
