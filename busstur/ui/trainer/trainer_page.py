"""The front page: a real hand, a call, and the reason."""

from dataclasses import replace

import htpy as h

from busstur.coach.hands import (
    FIRST_ASKED,
    Answer,
    Tally,
    deal_to_seat,
    hand_code,
    hand_from,
    turn_card,
)
from busstur.odds.calls import Odds
from busstur.rules import PRESETS, Rules, house_rules
from busstur.rules.questions import ACE_RULES, TIE_RULES, Call, Question
from busstur.rules.table import MAX_PLAYERS, table_sizes
from busstur.training.course_rules import course_rules
from busstur.training.entries import trainer_entry
from busstur.training.tasks import judge_call
from busstur.ui.course.names import ladder_notes, mistake_note, mistake_words
from busstur.ui.course.welcome import welcome
from busstur.ui.kit import words
from busstur.ui.kit.controls import panel, slider, toggle
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.felt import quiz_table, spoken_hand, verdict, verdict_words
from busstur.ui.kit.history import History
from busstur.ui.kit.in_scipy import scipy_view
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import out_of, signed, stats
from busstur.ui.kit.positions import analysis_link
from busstur.ui.kit.reasons import folded_on_phone, reasons_panel
from busstur.ui.kit.sounds import play_sound
from busstur.ui.kit.visit import Visit

# Words: the questions that are asked, and the seat.
SETTINGS_KEY = "trainer-settings.1"
# `others` was stored for a table of one to seven earlier players, and this seat is its middle.
_SEAT_FOR = {"others": 5} | {f"seat-{seat}": seat for seat in range(1, MAX_PLAYERS + 1)}
# The address holds the hand until it is answered, so a reload brings back each tab's own.
HAND = "hand"


class Trainer(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.history = visit.kept(History)
        stored = (visit.store.get(SETTINGS_KEY) or "").split()
        # These two outlive a change of rules, so they may name what this table does not have.
        self.chosen = frozenset(each for each in Question if each in stored) or FIRST_ASKED
        self.chosen_seat = next((_SEAT_FOR[word] for word in stored if word in _SEAT_FOR), 1)
        # Few tables have inclusive ties, so only those are offered them.
        own = visit.rules.questions.ties, PRESETS[visit.rules.preset].questions.ties
        self.tie_rules = [ties for ties in TIE_RULES if ties != "inclusive" or ties in own]
        self.deals = 0
        self.deal(hand_from(visit.query.get(HAND, ""), self.rules))

    @property
    def rules(self) -> Rules:
        """The visitor's rules, unless they have no questions to practise."""
        rules = self.visit.rules
        return rules if rules.questions.asked else course_rules(rules)

    @property
    def questions(self) -> frozenset[Question]:
        asked = frozenset(self.rules.questions.asked)
        return self.chosen & asked or FIRST_ASKED & asked or asked

    @property
    def seats(self) -> range:
        """The seats to choose among: only the first, if each turn has a fresh shuffle."""
        return range(1, 2 if self.rules.shuffles_each_turn else table_sizes(self.rules).stop)

    @property
    def seat(self) -> int:
        return min(self.chosen_seat, self.seats[-1])

    def deal(self, left: Odds | None = None) -> None:
        """Put a new hand on the table, or the one that was left there."""
        rules, rng = self.rules, self.visit.rng
        places = [n for n, asked in enumerate(rules.questions.asked) if asked in self.questions]
        self.odds = left or deal_to_seat(self.seat, rng.choice(places), rules, rng)
        self.answer: Answer | None = None
        self.deals += 1
        self.visit.query[HAND] = hand_code(self.odds)

    def next_hand(self) -> None:
        self.deal()
        play_sound(self.visit, "card")
        self.visit.announce(spoken_hand(self.t, self.odds.hand))

    def call(self, call: Call) -> None:
        self.answer = turn_card(self.odds, call, self.visit.rng)
        self.visit.query.pop(HAND, None)
        play_sound(self.visit, "right" if self.answer.is_best else "wrong")
        self.history.add(trainer_entry(self.history.progress, self.answer))
        card = words.card_name(self.t, self.answer.card)
        mistake = mistake_words(self.t, judge_call(self.answer)) or ()
        self.visit.announce(". ".join([card, *verdict_words(self.t, self.answer), *mistake]))

    def ask(self, question: Question, on: bool) -> None:
        chosen = self.questions | {question} if on else self.questions - {question}
        if not chosen:
            self.visit.tell(self.t("Keep at least one question."))
            return
        self.chosen = self.chosen - set(self.rules.questions.asked) | chosen
        self._save_settings()
        if self.answer is None and self.odds.question not in chosen:
            self.deal()

    def sit_in(self, typed: str) -> None:
        if typed not in map(str, self.seats) or int(typed) == self.seat:
            return
        self.chosen_seat = int(typed)
        self._save_settings()
        if self.answer is None:
            self.deal()

    def set_rule(self, option: str, value: str) -> None:
        self.visit.choose_rules(house_rules(self.visit.rules, **{option: value}))
        if self.answer is None:
            self.odds = replace(self.odds, rules=self.rules)

    def render(self) -> h.Node:
        t, answer, progress = self.t, self.answer, self.history.progress
        odds, onward, key = self.odds, self.tap(self.next_hand), str(self.deals)
        said = verdict(t, answer, mistake_note(t, judge_call(answer))) if answer else None
        return h.div(".split.training-trainer", {"data-answered": str(progress.answered)})[
            h.div(".stack")[
                quiz_table(
                    t, odds, answer, lambda c: self.tap(self.call, c), onward, key=key, said=said
                ),
                analysis_link(self, odds) if answer else None,
                [h.p(".muted")[note] for note in self._departures()],
                self.reused(self._tally, progress.trainer),
                self.reused(self._links),
            ],
            h.div(".stack")[
                reasons_panel(t, odds, answer.call, answer.card, scipy_view(t, odds))
                if answer
                else welcome(self, progress),
                self.reused(self._settings, self.questions, self.seat),
            ],
        ]

    def _save_settings(self) -> None:
        chosen = [*sorted(self.chosen), f"seat-{self.chosen_seat}"]
        self.visit.store.set(SETTINGS_KEY, " ".join(chosen))

    def _departures(self) -> list[str]:
        if self.visit.rules.questions.asked:
            return ladder_notes(self.t, self.rules)
        return [self.t("Your table asks no questions, so these are the usual ones.")]

    def _links(self) -> h.Node:
        return h.p(".row.training-links", {"data-id": "links"})[
            h.a(self.link("today"))[title(self.t, "today")],
            h.a(self.link("progress"))[self.t("My progress")],
        ]

    def _tally(self, tally: Tally) -> h.Node:
        t = self.t
        best, cost = out_of(t, tally.best, tally.calls), t.number(tally.cost, 2)
        luck = signed(t, tally.luck, 1)
        return stats(
            ([t("Best calls"), h.small[t("whatever card came")]], best),
            ([t("Cost of mistakes"), h.small[t("expected extra penalties")]], cost),
            ([t("Luck of the cards"), h.small[t("penalties spared (+) or added (−)")]], luck),
            classes=".training-tally",
        )

    def _settings(self, chosen: frozenset[Question], seat: int) -> h.Node:
        t, asked = self.t, self.rules.questions.asked
        questions = [
            toggle(words.question_text(t, question), on, self.setting(self.ask, question, not on))
            for question in dict.fromkeys(asked)
            for on in [question in chosen]
        ]
        heading = t("What to practise")
        settings = panel(
            heading,
            h.div(".options")[questions],
            self._seat_slider(seat) if len(self.seats) > 1 else None,
            self._rule_choices() if any(question.can_tie for question in asked) else None,
        )
        return h.div(".training-settings", {"data-id": "settings"})[
            folded_on_phone(heading, "settings", settings)
        ]

    def _seat_slider(self, seat: int) -> h.Node:
        t = self.t
        return h.div[
            slider(t("Your seat: {n}", n=seat), self.seats, seat, self.change(self.sit_in)),
            h.p(".muted")[t("The cards of the seats before you lie on the table.")],
        ]

    def _rule_choices(self) -> h.Node:
        t, rules = self.t, self.rules
        ties = {each: words.tie_rule_name(t, each) for each in self.tie_rules}
        aces = {each: words.ace_rule(t, each) for each in ACE_RULES}
        label = t("A card of the same rank")
        return [
            self.picker(label, ties, rules.questions.ties, self.set_rule, "ties"),
            self.picker(t("The ace"), aces, rules.ace, self.set_rule, "ace"),
        ]
