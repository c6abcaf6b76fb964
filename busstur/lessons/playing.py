"""Hands to play, before anything is counted."""

from dataclasses import replace
from fractions import Fraction

import htpy as h

from busstur.cards import DECK, Card, Cards
from busstur.coach.hands import Answer, deal, turn_card
from busstur.lessons.part import BUS, RULES, Part
from busstur.lessons.trials import SMALL_DECK
from busstur.odds.calls import Odds
from busstur.rules import NORWEGIAN
from busstur.rules.questions import USUAL_QUESTIONS, Call, Question, question_at
from busstur.school.codes import TRIALS
from busstur.ui.kit import words
from busstur.ui.kit.controls import button
from busstur.ui.kit.felt import (
    quiz_table,
    spoken_hand,
    verdict,
    verdict_box,
)
from busstur.ui.kit.panels import out_of, signed, stats
from busstur.ui.kit.visit import Visit
from busstur.ui.school.trials import hit_marks

_ROUNDS_SHOWN = 8


class Hands(Part):
    """The given questions in turn, each from a fresh shuffle."""

    rules = RULES

    def __init__(self, visit: Visit, *questions: str) -> None:
        super().__init__(visit)
        self.questions = tuple(map(Question, questions)) or USUAL_QUESTIONS
        self.answers: list[Answer] = []
        self.answer: Answer | None = None
        self.odds = self.next_odds()

    def next_odds(self) -> Odds:
        question = self.questions[len(self.answers) % len(self.questions)]
        return deal(question, self.rules, self.visit.rng)

    def call(self, call: Call) -> None:
        self.answer = turn_card(self.odds, call, self.visit.rng)
        self.answers.append(self.answer)
        self.visit.announce(". ".join(self.result(self.answer)))

    def go_on(self) -> None:
        self.odds, self.answer = self.next_odds(), None
        self.visit.announce(spoken_hand(self.t, self.odds.hand))

    def result(self, answer: Answer) -> tuple[str, str]:
        t = self.t
        said = {
            "win": t("You were right"),
            "miss": t("You missed"),
            "tie": t("Same rank is a miss"),
        }
        return said[answer.outcome], t("The card: {card}", card=words.card_name(t, answer.card))

    def judge(self, answer: Answer) -> h.Node:
        return verdict_box(answer.outcome == "win", *self.result(answer))

    def in_view(self) -> Odds:
        return self.odds

    def figures(self) -> list[tuple[str, str]]:
        t, calls = self.t, len(self.answers)
        right = sum(answer.outcome == "win" for answer in self.answers)
        return [
            (t("Calls that won"), out_of(t, right, calls)),
            (t("Relative frequency"), t.percent(right / calls) if calls else "–"),
        ]

    def render(self) -> h.Node:
        t, answer = self.t, self.answer
        table = quiz_table(
            t,
            self.in_view(),
            answer,
            lambda call: self.tap(self.call, call),
            self.tap(self.go_on),
            key=str(len(self.answers) - bool(answer)),
            said=self.judge(answer) if answer else None,
            label=t("Next card"),
        )
        # Only the lesson about penalties shows what a miss costs.
        kind = ".lesson-hands" if self.rules == NORWEGIAN else ".lesson-hands.lesson-no-stakes"
        return h.div(".stack" + kind)[table, stats(*self.figures())]


class Compared(Hands):
    """A tally for each question, to show which of them can be learnt."""

    def figures(self) -> list[tuple[str, str]]:
        return [(words.question_text(self.t, each), self._tally(each)) for each in self.questions]

    def _tally(self, question: Question) -> str:
        wins = [each.outcome == "win" for each in self.answers if each.odds.question == question]
        return out_of(self.t, sum(wins), len(wins))


class SmallDeck(Hands):
    """Red or black through ten cards, which stay on the table."""

    def next_odds(self) -> Odds:
        others = [card for card in DECK if card not in SMALL_DECK]
        return Odds(Question.COLOUR, Cards(), Cards([*others, *self._drawn()]), self.rules)

    def in_view(self) -> Odds:
        return replace(self.odds, seen=Cards(c for c in self.odds.seen if c in SMALL_DECK))

    def _drawn(self) -> list[Card]:
        start = len(self.answers) - len(self.answers) % len(SMALL_DECK)
        return [answer.card for answer in self.answers[start:]]


class Twenty(Hands):
    """Red or black in rounds of twenty calls, with a fresh shuffle for each."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, "colour")

    def finish_round(self) -> None:
        rng = self.visit.rng
        for _ in range(TRIALS - len(self.answers) % TRIALS):
            self.odds = self.next_odds()
            self.answer = turn_card(self.odds, rng.choice(self.odds.question.calls), rng)
            self.answers.append(self.answer)
        self.visit.announce(": ".join(self.figures()[0]))

    def _rounds(self) -> list[list[bool]]:
        """Each round’s hits and misses. The last round is the one being played."""
        hits = [answer.outcome == "win" for answer in self.answers]
        return [hits[n : n + TRIALS] for n in range(0, len(hits) + (not self.answer), TRIALS)]

    def figures(self) -> list[tuple[str, str]]:
        t, rounds = self.t, self._rounds()
        scores = [t.number(sum(hits)) for hits in rounds if len(hits) == TRIALS]
        so_far = out_of(t, sum(rounds[-1]), len(rounds[-1]))
        return [
            (t("Right in this round"), so_far),
            (t("Your latest rounds"), " · ".join(scores[-_ROUNDS_SHOWN:]) or "–"),
        ]

    def render(self) -> h.Node:
        rest = button(self.t("Guess the rest of the round for me"), self.tap(self.finish_round))
        return h.div(".stack")[
            super().render(), h.div(".lesson-round")[hit_marks(self._rounds()[-1]), rest]
        ]


class WholeDeck(Hands):
    """Higher or lower through all 52 cards, each against the one before."""

    def next_odds(self) -> Odds:
        if not self.answer or self.odds.unseen.bit_count() == 1:
            return deal(Question.HIGHER_LOWER, self.rules, self.visit.rng)
        seen = Cards(sorted([*self.odds.seen, *self.odds.hand]))
        return replace(self.odds, hand=Cards([self.answer.card]), seen=seen)


class ForPenalties(Hands):
    """The four questions by the Norwegian rules, with the decision judged apart from the card."""

    rules = NORWEGIAN

    def next_odds(self) -> Odds:
        place = len(self.answers) % len(USUAL_QUESTIONS)
        hand = Cards(answer.card for answer in self.answers[len(self.answers) - place :])
        return Odds(USUAL_QUESTIONS[place], hand, Cards(), self.rules)

    def judge(self, answer: Answer) -> h.Node:
        return verdict(self.t, answer)

    def figures(self) -> list[tuple[str, str]]:
        t, luck = self.t, sum((answer.luck for answer in self.answers), Fraction(0))
        taken = sum(answer.taken for answer in self.answers)
        return [
            (t("Penalties you took"), t.number(taken)),
            (t("Expected penalties"), t.number(taken + luck, 1)),
            (t("Luck of the cards"), signed(t, luck, 1)),
        ]


class Ride(Hands):
    """The bus, with a fresh shuffle after every miss."""

    def __init__(self, visit: Visit) -> None:
        self.row: list[Card] = []
        self.attempt, self.furthest = 1, 0
        super().__init__(visit)

    @property
    def is_off(self) -> bool:
        return len(self.row) == BUS.length

    def next_odds(self) -> Odds:
        if self.is_off:
            self.row, self.attempt, self.furthest = [], 1, 0
        elif self.answer and self.answer.outcome != "win":
            self.row, self.attempt = [], self.attempt + 1
        return Odds(question_at(len(self.row)), Cards(self.row), Cards(), self.rules)

    def result(self, answer: Answer) -> tuple[str, str]:
        headline, detail = super().result(answer)
        if answer.outcome != "win":
            return headline, self.t("Back to the first card, with a new shuffle.")
        if len(answer.odds.hand) + 1 == BUS.length:
            return self.t("You got off the bus!"), detail
        return headline, detail

    def call(self, call: Call) -> None:
        super().call(call)
        if self.answers[-1].outcome == "win":
            self.row.append(self.answers[-1].card)
            self.furthest = max(self.furthest, len(self.row))

    def figures(self) -> list[tuple[str, str]]:
        t, length = self.t, BUS.length
        return [
            (t("Attempt number"), t.number(self.attempt)),
            (t("Right in a row"), out_of(t, len(self.row), length)),
            (t("Your record"), t.number(self.furthest)),
        ]
