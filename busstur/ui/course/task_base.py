"""What the course's stages and the drills share: one task at a time, judged and recorded."""

from abc import abstractmethod
from dataclasses import replace

import htpy as h

from busstur.cards import Cards
from busstur.coach.hands import Answer, turn_card
from busstur.rules import Rules
from busstur.rules.questions import Question
from busstur.training.course_rules import course_rules
from busstur.training.entries import answer_entry, rated_answer_entry
from busstur.training.tallies import Tallies
from busstur.training.tasks import (
    CallTask,
    ChanceTask,
    CountTask,
    GiftTask,
    Judged,
    Task,
    call_named,
    judge,
    options,
)
from busstur.ui.course import feedback, gifts
from busstur.ui.course.names import departures, mistake_words
from busstur.ui.kit import asking, words
from busstur.ui.kit.controls import button
from busstur.ui.kit.felt import after_answer, verdict_words
from busstur.ui.kit.history import History
from busstur.ui.kit.page import Page
from busstur.ui.kit.positions import analysis_link
from busstur.ui.kit.visit import Visit

_AHEAD_MS = 700


class TaskPage(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.history = visit.kept(History)
        # None when there is nothing more to ask.
        self.task: Task | None = None
        self.judged: Judged | None = None
        self.turned: Answer | None = None
        # How many cards of a hidden table have been shown and turned over.
        self.hidden = 0
        self.posed = 0
        self._prepared = 0

    @property
    def rules(self) -> Rules:
        return course_rules(self.visit.rules)

    @property
    def departures(self) -> list[str]:
        return [] if isinstance(self.task, GiftTask) else departures(self.t, self.visit.rules)

    @property
    def is_unaided(self) -> bool:
        """Whether an answer leads straight to the next task, with no verdict."""
        return False

    @property
    def is_rated(self) -> bool:
        return True

    @property
    def just_missed(self) -> bool:
        return self.judged is not None and not self.judged.right

    @property
    def may_be_slow_next(self) -> bool:
        """Whether the next task may be a gift, which takes many playouts to find."""
        return False

    @abstractmethod
    def next_task(self) -> Task | None: ...

    @abstractmethod
    def noted(self, judged: Judged) -> Tallies:
        """Take note of an answer, and give whatever is to be saved along with it."""

    def look_ahead(self) -> None:
        """Find the next task without dealing it, so that a slow search is done by then."""

    def _prepare(self, posed: int) -> None:
        self._prepared = posed
        if self.may_be_slow_next:
            self.look_ahead()

    def deal(self) -> None:
        self.task, self.judged, self.turned, self.hidden = self.next_task(), None, None, 0
        self.posed += 1
        if self.task:
            self.visit.announce(asking.spoken(self.t, self.task))
            self._announce_showing()

    def answer(self, text: str) -> None:
        if self.task is None:
            return
        judged = judge(self.task, text, self.t.language)
        progress = self.history.progress
        rated = rated_answer_entry(progress, judged) if self.is_rated else {}
        self.history.add(answer_entry(progress, judged), rated, self.noted(judged))
        if self.is_unaided:
            self.deal()
            return
        self.judged, t, said = judged, self.t, []
        if isinstance(self.task, CallTask):
            odds = self.task.odds
            self.turned = turn_card(odds, call_named(odds, text), self.visit.rng)
            said = [words.card_name(t, self.turned.card)]
        said += [*self._verdict(judged), *(mistake_words(t, judged) or ())]
        self.visit.announce(". ".join(said))

    def answer_typed(self, fields: dict[str, str]) -> None:
        self.answer(fields.get("answer", ""))

    def hide_cards(self) -> None:
        self.hidden += self.rules.questions.hand_size
        self._announce_showing()

    def playing(
        self, task: Task, meter: h.Node, onward: str, *beside: h.Node, lesson: h.Node = None
    ) -> h.Element:
        """The felt with `meter` above it, and the explanation once there is an answer."""
        t, judged = self.t, self.judged
        drawn = self.turned.card if self.turned else None
        table = asking.task_table(
            t, self._as_shown(task), drawn, self._below(task, onward), key=str(self.posed)
        )
        players = gifts.players(t, task) if isinstance(task, GiftTask) else None
        analysis = None
        if judged and isinstance(task, CallTask | CountTask | ChanceTask):
            analysis = analysis_link(self, task.odds)
        idea_first = bool(lesson) and self.just_missed
        reasons = feedback.explanation(t, judged, drawn) if judged else None
        meter = h.div(".stack", {"data-show": None if judged else str(self.posed)})[meter]
        prepares = judged and self._prepared != self.posed and self.may_be_slow_next
        timer = self.timer(_AHEAD_MS, self._prepare, self.posed) if prepares else None
        return h.div(".split.training-play", {"data-id": "playing"})[
            h.div(".stack")[meter, table, analysis, players, timer],
            h.div(".stack")[[lesson, reasons] if idea_first else [reasons, lesson], beside],
        ]

    def footnote(self, *notes: str) -> h.Element:
        t = self.t
        selected = t("These hands are selected, so they do not show how often such hands occur.")
        if isinstance(self.task, CallTask) and self.task.odds.question == Question.INSIDE_OUTSIDE:
            notes += (t("Inside means that the next card’s rank is between the other two."),)
        if isinstance(self.task, GiftTask):
            notes += tuple(gifts.departures(t, self.visit.rules))
        return h.div(".panel", {"data-id": "footnote"})[
            [h.p[note] for note in notes], h.p(".muted")[selected], self.links()
        ]

    def links(self) -> h.Element:
        return h.p(".row.training-links")[
            h.a(self.link("course"))[self.t("Course")],
            h.a(self.link("progress"))[self.t("My progress")],
        ]

    @property
    def _showing(self) -> Cards:
        """The cards of a hidden table that are face up now."""
        if isinstance(self.task, CallTask) and self.task.hidden:
            return Cards(self.task.odds.seen[self.hidden :][: self.rules.questions.hand_size])
        return Cards()

    def _announce_showing(self) -> None:
        if self._showing:
            self.visit.announce(words.card_names(self.t, self._showing))

    def _as_shown(self, task: Task) -> Task:
        if isinstance(task, CallTask) and task.hidden and not self.judged:
            return replace(task, odds=replace(task.odds, seen=self._showing))
        return task

    def _verdict(self, judged: Judged) -> tuple[str, str]:
        t = self.t
        return verdict_words(t, self.turned) if self.turned else feedback.judgement(t, judged)

    def _below(self, task: Task, onward: str) -> h.Node:
        t = self.t
        if self.judged:
            said = feedback.in_short(t, self.judged, self.turned)
            return after_answer(said, onward, self.tap(self.deal), show=True)
        if self._showing and isinstance(task, CallTask):
            label = t(
                "Hide these cards ({n} of {total})",
                n=self.hidden // self.rules.questions.hand_size + 1,
                total=len(task.odds.seen) // self.rules.questions.hand_size,
            )
            hide = button(label, self.tap(self.hide_cards), "primary", key="N", focus=True)
            return h.div(".after", {"data-id": "hide"})[hide]
        if isinstance(task, GiftTask):
            return gifts.buttons(t, task, lambda text: self.tap(self.answer, text))
        if options(task):
            return asking.answer_buttons(t, task, lambda text: self.tap(self.answer, text))
        return asking.answer_form(t, task, self.submit(self.answer_typed), str(self.posed))
