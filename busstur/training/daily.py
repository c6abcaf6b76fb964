"""Today's practice: about ten minutes of what was missed, what is due, and counting rounds."""

import random
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

from busstur.odds.calls import Odds
from busstur.rules import Rules
from busstur.training import drills
from busstur.training.course import StageResult
from busstur.training.mistakes import position_key
from busstur.training.progress import Progress
from busstur.training.schedule import days_to_review
from busstur.training.skills import Skill
from busstur.training.tallies import Tallies
from busstur.training.tasks import CallTask, Task

# Why something is in the practice. Each is stored by its place here.
Purpose = Literal["missed", "due", "new", "mixed", "rating", "round"]
PURPOSES: tuple[Purpose, ...] = get_args(Purpose)
# What each place is for. One with nothing missed, or a full rating, goes to what is due.
_HANDS: tuple[Purpose, ...] = ("due", "missed", "rating") * 2 + ("due", "rating")
PLAN: tuple[Purpose, ...] = (*_HANDS, "round") * 3
# The skills that no step of the course brings in.
_EXTRAS: tuple[Skill, ...] = ("winners", "chance")
# A review takes several answers, so a long backlog is worked off a few skills at a time.
_DUE_AT_ONCE = 2
# Past midnight, an unfinished practice stands for this long after its latest answer.
_GRACE_MS = 15 * 60 * 1000


class PracticeMark(NamedTuple):
    purpose: Purpose
    right: bool


@dataclass(frozen=True)
class DailyPractice:
    day: int
    # The time stamp of its start. What is missed from then on waits for another day.
    begun: int
    marks: tuple[PracticeMark, ...] = ()

    @property
    def place(self) -> int:
        return len(self.marks)

    @property
    def is_over(self) -> bool:
        return self.place >= len(PLAN)

    @property
    def is_at_round(self) -> bool:
        return not self.is_over and PLAN[self.place] == "round"

    @property
    def results(self) -> dict[Purpose, StageResult]:
        marks = {each: [m.right for m in self.marks if m.purpose == each] for each in PURPOSES}
        return {each: StageResult(sum(own), len(own)) for each, own in marks.items() if own}

    def rng(self) -> random.Random:
        """The same for every tab and reload, and another on each day."""
        return random.Random(f"practice {self.day} {self.place}")

    def hand(self, progress: Progress, rules: Rules) -> tuple[Purpose, Task]:
        """The hand to ask now, and why. `rules` come from `course_rules`."""
        rng, planned = self.rng(), PLAN[self.place]
        if planned == "missed" and (odds := self._latest_mistake(progress)):
            return "missed", CallTask(odds, is_known=True)
        if planned == "rating" and (task := drills.rating_task(progress, rules, rng)):
            return "rating", task
        if due := self._due(progress):
            return "due", drills.skill_task(rng.choice(due), progress, rules, rng)
        untried = [skill for skill in _EXTRAS if not progress.recent(skill)]
        if untried and all(map(progress.recent, drills.CORE)):
            return "new", drills.skill_task(untried[0], progress, rules, rng)
        return "mixed", drills.adaptive_task(progress, rules, rng)

    def after(self, purpose: Purpose, right: bool) -> "DailyPractice":
        return replace(self, marks=(*self.marks, PracticeMark(purpose, right)))

    def _latest_mistake(self, progress: Progress) -> Odds | None:
        rows = progress.rows("mistakes")
        stamped = ((rows.get(position_key(odds), (0,))[0], odds) for odds in progress.open_mistakes)
        return next((odds for stamp, odds in stamped if stamp < self.begun), None)

    def _due(self, progress: Progress) -> list[Skill]:
        skills = random.Random(self.day).sample(drills.DRILLED, len(drills.DRILLED))
        return [skill for skill in skills if days_to_review(progress, skill) == 0][:_DUE_AT_ONCE]


def todays_practice(progress: Progress) -> DailyPractice:
    """The practice as it is stored, or else a new one."""
    for day in progress.today, progress.today - 1:
        if row := progress.rows("runs").get(f"practice {day}"):
            latest, begun, *codes = row
            is_under_way = len(codes) < len(PLAN) and 1000 * progress.now - latest < _GRACE_MS
            if day == progress.today or is_under_way:
                marks = (PracticeMark(PURPOSES[c // 2 % len(PURPOSES)], bool(c % 2)) for c in codes)
                return DailyPractice(day, begun, tuple(marks))
    return DailyPractice(progress.today, progress.stamp)


def practice_entry(progress: Progress, practice: DailyPractice) -> Tallies:
    codes = (2 * PURPOSES.index(purpose) + right for purpose, right in practice.marks)
    return {
        "runs": {f"practice {practice.day}": (int(1000 * progress.now), practice.begun, *codes)},
        "practised": {str(practice.day): (int(practice.is_over),)},
    }


def days_practised(progress: Progress) -> dict[int, bool]:
    """Each day on which the practice was begun, and whether it was finished."""
    return {int(day): bool(row[0]) for day, row in progress.rows("practised").items()}
