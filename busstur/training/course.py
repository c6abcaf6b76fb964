"""The course: runs of tasks that can be taken up again where they were left."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb
from typing import NamedTuple

from busstur.rules import Rules
from busstur.training import recipes as r
from busstur.training.progress import Progress
from busstur.training.recipes import Recipe
from busstur.training.skills import Skill
from busstur.training.tallies import Tallies
from busstur.training.tasks import Task

OPENING, FINAL = "opening", "final"
# The one step that the tests do not ask about, as it is not for every table.
GIVING = "giving"
# A step is passed by getting all of its hands right in a row.
STEPS: dict[Skill, tuple[Recipe, ...]] = {
    "pivot": (r.beside_pivot, r.beside_pivot, r.beside_pivot, r.near_pivot, r.near_pivot),
    "gap": (r.gap_near_turn, r.gap_near_turn, r.gap_further, r.gap_at_turn, r.ace_trap),
    "ties": (r.count_bare, r.count_bare, r.price, r.gap_at_turn, r.gap_at_turn),
    "counting": (r.reversal, r.reversal, r.table_decides, r.rule_holds, r.rule_holds),
    "suits": (r.colour, r.colour, r.suit, r.suit, r.suit),
    "bus": (r.bus,) * 5,
    "pyramids": (r.pyramid,) * 5,
    "giving": (r.gift_to_most,) * 3 + (r.gift_among_level,) * 2,
}
_CALLS = (r.beside_pivot, r.gap_near_turn, r.gap_at_turn, r.reversal, r.rule_holds, r.suit)
# With two reversals, the simple rule alone cannot pass.
_TEST = (*_CALLS, r.reversal, r.bus, r.pyramid)
# The final test is the opening test's mix twice over, so that the two can be compared.
STAGES: dict[str, tuple[Recipe, ...]] = {
    OPENING: _TEST,
    **{str(skill): hands for skill, hands in STEPS.items()},
    FINAL: _TEST * 2,
}
MOST_LUCKY_PASSES = Fraction(1, 100)


class StageResult(NamedTuple):
    right: int
    total: int


def chance_by_guessing(right: int, total: int) -> Fraction:
    """An upper bound on a guesser's chance of so many right: no task has better than even odds."""
    return Fraction(sum(comb(total, count) for count in range(right, total + 1)), 2**total)


def pass_mark() -> int:
    total = len(STAGES[FINAL])
    return next(n for n in range(total + 1) if chance_by_guessing(n, total) < MOST_LUCKY_PASSES)


@dataclass(frozen=True)
class Run:
    """One go at a stage. Its seed fixes the tasks, so a reload shows the same one."""

    stage: str
    seed: int
    marks: tuple[bool, ...] = ()

    @property
    def is_step(self) -> bool:
        return self.stage in STEPS

    @property
    def length(self) -> int:
        return len(STAGES[self.stage])

    @property
    def place(self) -> int:
        """How far it has come: in a step, the right answers since the last mistake."""
        return (*reversed(self.marks), False).index(False) if self.is_step else len(self.marks)

    @property
    def is_over(self) -> bool:
        return self.place >= self.length

    @property
    def result(self) -> StageResult:
        return StageResult(sum(self.marks), len(self.marks))

    @property
    def is_failed(self) -> bool:
        """Whether this is a final test that ended below the pass mark."""
        return self.stage == FINAL and self.is_over and self.result.right < pass_mark()

    def task(self, rules: Rules) -> Task:
        """The task to ask now. `rules` come from `course_rules`."""
        attempt = len(self.marks) - self.place
        rng = random.Random(f"{self.seed} order {attempt}")
        order = rng.sample(STAGES[self.stage], self.length)
        return order[self.place](rules, random.Random(f"{self.seed} {len(self.marks)}"))

    def after(self, right: bool) -> "Run":
        return replace(self, marks=(*self.marks, right))

    def before(self, number: int) -> "Run":
        """The run as it stood before this answer, counted from 0."""
        return replace(self, marks=self.marks[:number])


def saved_run(progress: Progress, stage: str) -> Run | None:
    row = progress.rows("runs").get(stage)
    if row is None:
        return None
    run = Run(stage, row[1], tuple(map(bool, row[2:])))
    return run if run.is_step else run.before(run.length)


def new_run(stage: str, rng: random.Random) -> Run:
    return Run(stage, rng.getrandbits(48))


def run_entry(progress: Progress, run: Run) -> Tallies:
    row = (progress.stamp, run.seed, *map(int, run.marks))
    results = result_entry(run.stage, run.result) if run.is_over else {}
    return {"runs": {run.stage: row}, **results}


def result_entry(name: str, result: StageResult) -> Tallies:
    """The tallies for a finished run. Only the best result is kept when they are combined."""
    return {"results": {name: tuple(result)}}


def result_of(progress: Progress, name: str) -> StageResult | None:
    row = progress.rows("results").get(name)
    return StageResult(*row[:2]) if row and row[1] else None


def is_done(progress: Progress, stage: str) -> bool:
    result = result_of(progress, stage)
    return result is not None and (stage != FINAL or result.right >= pass_mark())


def next_stage(progress: Progress) -> str | None:
    """The first stage that is not done, or None once the final test is passed."""
    if is_done(progress, FINAL):
        return None
    left = [stage for stage in STAGES if not is_done(progress, stage)]
    # Once a later stage is done, the opening test has lost its point.
    if len(left) < len(STAGES) and OPENING in left:
        left.remove(OPENING)
    return left[0]
