"""Estimates how long a lesson's parts take a fourteen-year-old. No class has tried these rates."""

from collections import defaultdict
from collections.abc import Iterable

from busstur.lessons.writing import Source

WORDS_A_MINUTE = 100
# The teacher's word to the class in each part.
TALK_MINUTES = 2
PREDICTION_MINUTES, REVEAL_MINUTES, WIDGET_MINUTES = 2, 1, 3
CLAIM_MINUTES, EXERCISE_MINUTES = 2, 2.5
EXAMPLE_MINUTES, PYTHON_TASK_MINUTES = 3, 8


def _cell_minutes(cell: Source) -> float:
    if cell.get("widget") == "lesson.reveal()":
        return REVEAL_MINUTES
    return (
        len(cell.get("text", "").split()) / WORDS_A_MINUTE
        + PREDICTION_MINUTES * ("predict" in cell)
        + WIDGET_MINUTES * ("widget" in cell or "tool" in cell)
        + CLAIM_MINUTES * len(cell.get("claim", ()))
        + EXERCISE_MINUTES * len(cell.get("exercise", ()))
        + EXAMPLE_MINUTES * ("code" in cell)
        + PYTHON_TASK_MINUTES * ("starter" in cell)
    )


def minutes_of(cells: Iterable[Source]) -> dict[str, int]:
    """Each part's minutes, from cells that know their parts. The introduction is in the first."""
    minutes: dict[str, float] = defaultdict(lambda: TALK_MINUTES)
    pending = 0.0
    for cell in cells:
        pending += _cell_minutes(cell)
        if cell["parts"]:
            minutes[cell["parts"][0]] += pending
            pending = 0
    return {part: round(each) for part, each in minutes.items()}
