"""A class's totals by guessing and by counting, on their way to the lesson that tests them."""

from collections.abc import Sequence

from busstur.base.errors import InputError
from busstur.school.classes import SchoolClass
from busstur.school.experiment import ROUNDS
from busstur.school.scores import TrialCount, read_score, totals

TOTALS_LESSON = 11
MOST_TESTED = 100_000


def class_scores(school_class: SchoolClass) -> list[TrialCount]:
    """The class's pooled score for each strategy. Empty before the first result."""
    pooled = totals(school_class.rows)
    scores = [pooled.get(strategy, TrialCount()) for strategy in ROUNDS]
    return scores if any(score.trials for score in scores) else []


def totals_text(scores: Sequence[TrialCount]) -> str:
    """The scores as `right,trials,right,trials`, for an address."""
    return ",".join(f"{score.right},{score.trials}" for score in scores)


def read_totals(numbers: Sequence[str]) -> list[TrialCount]:
    """Read the four numbers of `totals_text`. A strategy that was not played is empty or 0 of 0."""
    if len(numbers) != 2 * len(ROUNDS):
        raise InputError("There should be four numbers: right calls and trials for each strategy.")
    scores = [
        read_score(trials, right) if (right + trials).strip() else TrialCount()
        for right, trials in zip(numbers[::2], numbers[1::2], strict=True)
    ]
    most = max(score.trials for score in scores)
    if not most:
        raise InputError("Fill in the right calls and the trials of at least one strategy.")
    if most > MOST_TESTED:
        raise InputError(
            "The test takes at most {most} trials of each strategy.",
            most=lambda t: t.number(MOST_TESTED),
        )
    return scores
