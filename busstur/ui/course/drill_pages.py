"""The drill of one skill, and the speed round."""

import htpy as h

from busstur.training import drills
from busstur.training.course import StageResult, result_entry, result_of
from busstur.training.tallies import Tallies
from busstur.training.tasks import Judged, Task
from busstur.ui.course.graphs import calibration_panel
from busstur.ui.course.outcomes import missed
from busstur.ui.course.task_base import TaskPage
from busstur.ui.kit.asking import run_meter
from busstur.ui.kit.controls import button
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.visit import Visit

SPEED_SECONDS = 60


class Drill(TaskPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        named = [skill for skill in drills.DRILLED if skill == visit.query.get("drill")]
        self.skill = named[0] if named else drills.most_needed(self.history.progress)
        self.result = StageResult(0, 0)
        self.deal()

    def next_task(self) -> Task:
        return drills.skill_task(self.skill, self.history.progress, self.rules, self.visit.rng)

    def noted(self, judged: Judged) -> Tallies:
        self.result = StageResult(self.result.right + judged.right, self.result.total + 1)
        return {}

    def render(self) -> h.Node:
        assert self.task is not None
        t, (right, total) = self.t, self.result
        status = t("{n} right of {total}", n=right, total=total) if total else ""
        return self.playing(
            self.task,
            run_meter(title(t, self.skill), status),
            t("Next hand"),
            calibration_panel(t, self.history.progress) if self.skill == "chance" else None,
            self.footnote(*self.departures),
        )


class Speed(TaskPage):
    """As many close calls as there is time for. A mistake takes a point off."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.rounds = 0
        self.marks: list[bool] = []
        self.missed: list[Task] = []

    @property
    def is_unaided(self) -> bool:
        return True

    @property
    def is_rated(self) -> bool:
        """The speed round is not rated, as haste would count as a lack of skill."""
        return False

    @property
    def points(self) -> int:
        return max(0, 2 * sum(self.marks) - len(self.marks))

    def start(self) -> None:
        self.rounds, self.marks, self.missed = self.rounds + 1, [], []
        self.deal()

    def stop(self, round_number: int) -> None:
        if round_number != self.rounds or self.task is None:
            return
        self.task = None
        if self.marks:
            self.history.add(result_entry("speed", StageResult(self.points, len(self.marks))))
        self.visit.announce(self._outcome())

    def next_task(self) -> Task:
        return drills.quick_task(self.rules, self.visit.rng)

    def noted(self, judged: Judged) -> Tallies:
        self.marks.append(judged.right)
        if not judged.right:
            self.missed.append(judged.task)
        return {}

    def render(self) -> h.Node:
        t = self.t
        if self.task is None:
            return self._between_rounds()
        last = "" if not self.marks else "✓ " if self.marks[-1] else "✕ "
        meter = [
            run_meter(title(t, "speed"), last + t("Your score: {n}", n=self.points)),
            h.div(
                ".training-clock",
                {"data-id": "clock"},
                style=f"--seconds:{SPEED_SECONDS}s",
            ),
            self.timer(1000 * SPEED_SECONDS, self.stop, self.rounds),
        ]
        return self.playing(self.task, meter, "", self.footnote())

    def _outcome(self) -> str:
        return self.t(
            "Time is up. {right} right and {wrong} wrong make a score of {n}.",
            right=sum(self.marks),
            wrong=self.marks.count(False),
            n=self.points,
        )

    def _between_rounds(self) -> h.Element:
        t, best = self.t, result_of(self.history.progress, "speed")
        terms = t(
            "{n} seconds: a point for each best call, and one off for each mistake. Just for fun:"
            " the course never requires it.",
            n=SPEED_SECONDS,
        )
        start = h.section(".panel.training-hero")[
            h.h2({"data-focus": True}, tabindex="-1")[title(t, "speed")],
            h.p[h.strong[self._outcome()]] if self.rounds else None,
            h.p[terms],
            h.p[t("Your best score: {n}", n=best.right)] if best else None,
            button(t("Start the clock"), self.tap(self.start), "primary", key="N"),
            self.links(),
        ]
        review = missed(t, self.missed, len(self.missed)) if self.marks else None
        return h.div(".split", {"data-id": "ending"})[start, review]
