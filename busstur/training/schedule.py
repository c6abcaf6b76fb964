"""When each skill is next due for review, by the FSRS algorithm."""

from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from fsrs import Card, Rating, Scheduler

from busstur.training.progress import Progress
from busstur.training.skills import Skill
from busstur.training.tallies import Row

# A day's answers in a skill count as one review of it, once there are this many.
REVIEW_ANSWERS = 3
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)


def date_of(day: int) -> date:
    return (_EPOCH + timedelta(days=day)).date()


def days_to_review(progress: Progress, skill: Skill) -> int | None:
    """The days until a skill is due: 0 if it is due now, and None if it was never practised."""
    reviews = [each for each in progress.series("days", skill) if each[1][0] >= REVIEW_ANSWERS]
    return max(0, _due_day(tuple(reviews)) - progress.today) if reviews else None


@lru_cache(maxsize=64)
def _due_day(reviews: tuple[tuple[int, Row], ...]) -> int:
    card = Card(card_id=0, due=_EPOCH)
    for day, (answers, right, *_) in reviews:
        card, _log = _SCHEDULER.review_card(card, _rating(right / answers), _EPOCH + timedelta(day))
    return (card.due - _EPOCH).days


def _rating(share_right: float) -> Rating:
    # Guessing gets half right, so a pass needs clearly more.
    return Rating.Again if share_right < 0.7 else Rating.Hard if share_right < 0.9 else Rating.Good
