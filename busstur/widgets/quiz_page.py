"""What a `Quiz` shows: its table, the score, and the buttons for its answers."""

import re
from typing import TYPE_CHECKING

import htpy as h

from busstur.training.tasks import ChanceTask
from busstur.ui.kit.asking import answer_form, task_table
from busstur.ui.kit.confirmation import Confirmation
from busstur.ui.kit.controls import button
from busstur.ui.kit.felt import question_table, quiz_table, verdict
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import out_of
from busstur.ui.kit.reasons import call_counts, folded_on_phone
from busstur.ui.kit.visit import Visit

if TYPE_CHECKING:
    from busstur.widgets.quiz import Quiz


class QuizPage(Page):
    def __init__(self, visit: Visit, quiz: "Quiz") -> None:
        super().__init__(visit)
        self.quiz, self.confirmation = quiz, Confirmation(self)

    def render(self) -> h.Node:
        answered = {"data-answered": str(self.quiz.answered)}
        return h.div(".stack", answered)[self._table(), self._score()]

    def _table(self) -> h.Node:
        t, quiz = self.t, self.quiz
        odds, answer, key = quiz.odds, quiz.answer, str(quiz.turn.number)
        if quiz.is_over and not answer:
            return None
        if odds is None:
            return quiz.waiting()
        if answer and quiz.is_over:
            last = h.div(".after", {"data-id": "after"})[verdict(t, answer)]
            return question_table(t, odds, answer.card, last, key=key)
        if quiz.turn.call and not answer:
            task = ChanceTask(odds, quiz.turn.call)
            form = answer_form(t, task, self.submit(self.estimate), key)
            return task_table(t, task, None, form, key=key)
        onward = self.tap(self.deal)
        return quiz_table(t, odds, answer, lambda call: self.tap(quiz.call, call), onward, key=key)

    def _score(self) -> h.Node:
        t, quiz, answer, lines = self.t, self.quiz, self.quiz.answer, []
        if quiz.hands and not quiz.is_over:
            number = quiz.answered + (answer is None)
            lines += [t("Hand {n} of {total}.", n=t.number(number), total=t.number(quiz.hands))]
        if answer and quiz.turn.estimate is not None:
            said, exact = t.percent(quiz.turn.estimate), t.percent(answer.odds[answer.call].win)
            lines += [t("You said {said}. The exact chance is {exact}.", said=said, exact=exact)]
        counts = answer and call_counts(t, answer.odds, answer.call)
        over = h.h2({"data-focus": True}, tabindex="-1")[t("The quiz is over")]
        unsaved = t("This browser cannot keep your answers just now. Save them as CSV.")
        return h.div(".panel", {"data-id": "score"})[
            over if quiz.is_over else None,
            h.p[" ".join(lines)] if lines else None,
            h.p[t("Best calls"), ": ", h.b[out_of(t, quiz.best_calls, quiz.answered)]],
            folded_on_phone(t("See the whole count"), "explanation", counts) if counts else None,
            None if quiz.is_kept else h.div(".notice")[h.p(role="alert")[unsaved]],
            self._buttons() if quiz.answered else None,
        ]

    def _buttons(self) -> h.Node:
        t, quiz = self.t, self.quiz
        warning = t("All your answers in this quiz will be deleted.")
        return h.div(".row", {"data-id": "answers"})[
            button(t("Save as CSV"), self.tap(self.save), "primary" if quiz.is_over else "plain"),
            self.confirmation.button(t("Start afresh"), warning, quiz.start_afresh, kind="plain")
            if quiz.name or quiz.hands
            else None,
        ]

    def deal(self) -> None:
        self.confirmation.cancel()
        self.quiz.deal()

    def estimate(self, fields: dict[str, str]) -> None:
        self.quiz.estimate(fields.get("answer", ""))

    def save(self) -> None:
        """The file is named for the player, so that a class's files can lie in one folder."""
        stem = f"{self.quiz.name or 'quiz'}-{self.quiz.records()[0]['player']}"
        self.visit.download(re.sub(r"\W+", "-", stem).strip("-") + ".csv", self.quiz.csv().encode())
