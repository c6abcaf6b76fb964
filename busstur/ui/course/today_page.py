"""Today's practice, from the first hand to the summary."""

import htpy as h

from busstur.base.i18n import mark
from busstur.training.count_record import RoundScore
from busstur.training.course import STEPS, is_done
from busstur.training.daily import PLAN, Purpose, practice_entry, todays_practice
from busstur.training.rating import rating
from busstur.training.tallies import Tallies
from busstur.training.tasks import CallTask, Judged, Task, skill_shown
from busstur.ui.course.count_table import CountTable
from busstur.ui.course.days import calendar
from busstur.ui.course.names import score
from busstur.ui.course.task_base import TaskPage
from busstur.ui.kit.asking import run_meter
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.panels import out_of, stats
from busstur.ui.kit.visit import Visit

# None of these names a skill, which could give the call away.
_PURPOSES: dict[Purpose, str] = {
    "missed": mark("Missed before"),
    "due": mark("Due for review"),
    "new": mark("Something new"),
    "mixed": mark("Mixed practice"),
    "rating": mark("For your rating"),
    "round": mark("Counting round"),
}
_WEEKS_SHOWN = 5


class Today(TaskPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.practice = todays_practice(self.history.progress)
        # The place on show, counted from 1, and what it is for.
        self.number = 1
        self.purpose: Purpose = "mixed"
        self.counting: CountTable | None = None
        # The hand that was last found, after what it was found from.
        self._found: tuple[object, tuple[Purpose, Task]] | None = None
        self.deal()

    def next_task(self) -> Task | None:
        progress = self.history.progress
        # One that has ended just after midnight still gets its summary.
        if not self.practice.is_over:
            self.practice = todays_practice(progress)
        self.number, self.counting = self.practice.place + 1, None
        if self.practice.is_over:
            self.visit.announce(self.t("That is today’s practice done"))
            return None
        if self.practice.is_at_round:
            self.counting = CountTable(self.visit, finished=self.note_round, onward=self.deal)
            self.purpose = "round"
            return None
        self.purpose, task = self._hand()
        return task

    @property
    def may_be_slow_next(self) -> bool:
        return not (self.practice.is_over or self.practice.is_at_round)

    def look_ahead(self) -> None:
        self._hand()

    def _hand(self) -> tuple[Purpose, Task]:
        progress = self.history.progress
        grounds = self.practice, progress.tallies, progress.today, self.rules
        if self._found is None or self._found[0] != grounds:
            self._found = grounds, self.practice.hand(progress, self.rules)
        return self._found[1]

    def answer(self, text: str) -> None:
        if self._is_current():
            super().answer(text)
        else:
            self.visit.tell(self.t("Your practice has moved on since that hand was dealt."))
            self.deal()

    def noted(self, judged: Judged) -> Tallies:
        self.practice = self.practice.after(self.purpose, judged.right)
        return practice_entry(self.history.progress, self.practice)

    def note_round(self, score: RoundScore) -> None:
        if self._is_current():
            self.practice = self.practice.after("round", score.is_clean)
            self.history.add(practice_entry(self.history.progress, self.practice))

    def _is_current(self) -> bool:
        """Whether no other tab has gone further, and no new day has come."""
        stored = todays_practice(self.history.progress)
        return stored.day == self.practice.day and stored.place <= self.practice.place

    def render(self) -> h.Node:
        t, practice = self.t, self.practice
        status = out_of(t, self.number, len(PLAN))
        meter = run_meter(t(_PURPOSES[self.purpose]), status, practice.place, len(PLAN))
        if self.counting:
            shown = h.div(".stack")[meter, h.div[self.counting.render()]]
            return h.div(".split", {"data-id": "round"})[shown]
        if self.task is None:
            return self._summary()
        onward = t("On to counting") if practice.is_at_round else t("Next hand")
        notes = [] if self.purpose == "missed" else self.departures
        beside = self._step_to_take(self.task), self.footnote(*notes)
        return self.playing(self.task, [meter, self._other_deck(self.task)], onward, beside)

    def _step_to_take(self, task: Task) -> h.Node:
        """After a mistake, a link to the step that teaches it, unless that has been passed."""
        t, step = self.t, skill_shown(task)
        if not self.just_missed or step not in STEPS or is_done(self.history.progress, step):
            return None
        label = t("Learn it in the course: {name}", name=title(t, step))
        return h.p(".row.training-links")[h.a(self.link("stage", stage=step))[label]]

    def _other_deck(self, task: Task) -> h.Node:
        """A notice if the hand is from another deck: a mistake is retried under its own rules."""
        if not isinstance(task, CallTask) or task.odds.rules.deck == self.rules.deck:
            return None
        text = mark("This hand is from a deck of {n} cards, not your table’s {own}.")
        return h.p(".notice")[self.t(text, n=len(task.odds.rules.deck), own=len(self.rules.deck))]

    def _summary(self) -> h.Element:
        t, progress = self.t, self.history.progress
        names = _PURPOSES | {"round": mark("Clean counting rounds")}
        figures = [(t(names[each]), score(t, got)) for each, got in self.practice.results.items()]
        if own := rating(progress):
            figures.append((t("Your rating"), t.number(round(own.value))))
        ahead = t("There is a new one tomorrow, or whenever you come back.")
        if progress.open_mistakes:
            ahead += " " + t("It brings back the calls that you missed last.")
        return h.div(".split", {"data-id": "ending"})[
            h.section(".panel.training-hero", {"data-show": True})[
                h.h2({"data-focus": True}, tabindex="-1")[t("That is today’s practice done")],
                stats(*figures),
                h.p[ahead],
            ],
            h.div(".stack")[h.div(".panel")[calendar(t, progress, _WEEKS_SHOWN)], self.links()],
        ]
