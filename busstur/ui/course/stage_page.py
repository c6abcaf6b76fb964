"""A step or a test of the course."""

import htpy as h

from busstur.training import course
from busstur.training.course import FINAL, GIVING, OPENING, STAGES
from busstur.training.missed import missed_entry, missed_in
from busstur.training.tallies import Tallies
from busstur.training.tasks import Judged, Task
from busstur.ui.course import outcomes
from busstur.ui.course.names import terms_text
from busstur.ui.course.payoff_words import payoff_teaser
from busstur.ui.course.route import stage_list
from busstur.ui.course.task_base import TaskPage
from busstur.ui.course.teachings import lesson_panel
from busstur.ui.kit.asking import run_meter
from busstur.ui.kit.controls import Binding, button, panel
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.visit import Visit


class Stage(TaskPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        asked = visit.query.get("stage", "")
        self.open(asked if asked in STAGES else course.next_stage(self.history.progress) or FINAL)

    @property
    def is_unaided(self) -> bool:
        return self.run.stage in (OPENING, FINAL)

    @property
    def is_explained(self) -> bool:
        """Whether to show the step's explanation, which comes only after a mistake."""
        return self.run.is_step and not all(self.run.marks)

    @property
    def is_rated(self) -> bool:
        return not self.is_explained

    @property
    def may_be_slow_next(self) -> bool:
        return self.run.stage == GIVING and not self.run.is_over

    def look_ahead(self) -> None:
        self.run.task(self.rules)

    def open(self, stage: str) -> None:
        self.visit.go("stage", stage=stage)
        self.run = course.new_run(stage, self.visit.rng)
        self.deal()

    def start_over(self) -> None:
        self.run = course.new_run(self.run.stage, self.visit.rng)
        self.history.add(course.run_entry(self.history.progress, self.run))
        self.deal()

    def next_task(self) -> Task | None:
        # An earlier visit or another tab may be ahead.
        self.run = course.saved_run(self.history.progress, self.run.stage) or self.run
        if not self.run.is_over:
            return self.run.task(self.rules)
        self.visit.announce(outcomes.headline(self.t, self.run, self.history.progress))
        return None

    def noted(self, judged: Judged) -> Tallies:
        progress = self.history.progress
        saved = course.saved_run(progress, self.run.stage)
        overtaken = saved and saved.seed == self.run.seed and len(saved.marks) > len(self.run.marks)
        listed = not judged.right and self.run.stage == FINAL
        missed = missed_entry(progress, self.run, judged.task) if listed else {}
        self.run = self.run.after(judged.right)
        return {} if overtaken else {**course.run_entry(progress, self.run), **missed}

    def render(self) -> h.Node:
        t, run = self.t, self.run
        if self.task is None:
            return self._ending()
        lesson = (
            lesson_panel(t, run.stage, self.rules, show=self.just_missed)
            if self.is_explained
            else None
        )
        onward = t("See how it went") if run.is_over else t("Next hand")
        meter = run_meter(title(t, run.stage), self._status(), run.place, run.length)
        terms = [] if run.stage == GIVING else [terms_text(t, self.rules), *self.departures]
        note = self.footnote(self._instruction(), *terms)
        return self.playing(self.task, meter, onward, note, lesson=lesson)

    def _status(self) -> str:
        t, run = self.t, self.run
        if run.is_step:
            return t("{n} of {total} in a row", n=run.place, total=run.length)
        return t("Hand {n} of {total}", n=run.place + (self.judged is None), total=run.length)

    def _instruction(self) -> str:
        t, run = self.t, self.run
        if run.is_step:
            goal = t("{n} right in a row pass this step.", n=run.length)
            first = t("Try first: the explanation follows.")
            return f"{first} {goal}" if all(run.marks) else goal
        return t("Make the call most likely to win. There is no help until the test is over.")

    def _ending(self) -> h.Element:
        t, run, progress = self.t, self.run, self.history.progress
        if run.is_step:
            beside = lesson_panel(t, run.stage, self.rules)
        elif run.stage == OPENING:
            beside = panel(t("What comes next"), stage_list(t, progress, self._link_to))
        else:
            beside = outcomes.missed(t, missed_in(progress, run), run.marks.count(False))
        result = h.section(".panel.training-hero", {"data-show": True})[
            h.h2({"data-focus": True}, tabindex="-1")[outcomes.headline(t, run, progress)],
            outcomes.summary(t, run, progress),
            h.div(".row")[self._ways_on()],
        ]
        teaser = payoff_teaser(self) if run.stage in (OPENING, "counting") else None
        return h.div(".split", {"data-id": "ending"})[
            h.div(".stack")[result, teaser],
            h.div(".stack")[beside, self.links()],
        ]

    def _link_to(self, stage: str) -> Binding:
        """A link that opens another stage. A plain one would not, as they all share this page."""
        return {**self.tap(self.open, stage), "href": self.visit.href("stage", stage=stage)}

    def _ways_on(self) -> h.Node:
        t, run = self.t, self.run
        again = None
        if run.stage != OPENING:
            again = button(t("Take it again"), self.tap(self.start_over))
        if run.is_failed:
            return [link_button(title(t, "today"), self.link("today"), "primary"), again]
        if run.stage == FINAL:
            return [link_button(t("Cheat card"), self.link("cheat-card"), "primary"), again]
        stages = list(STAGES)
        stage = stages[stages.index(run.stage) + 1]
        label = t("Next: {name}", name=title(t, stage))
        return [button(label, self.tap(self.open, stage), "primary", key="N", focus=True), again]
