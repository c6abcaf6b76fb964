"""What is kept of the counting trainer's rounds: the levels passed, the pace and the share."""

from math import sqrt
from typing import Literal, NamedTuple, get_args

from busstur.base.special import student_quantile
from busstur.training.progress import Progress
from busstur.training.tallies import Tallies

CountLevel = Literal["red-black", "suits", "keep", "discard"]
LEVELS: tuple[CountLevel, ...] = get_args(CountLevel)
CLEAN_TO_PASS = 2
FEWEST_ROUNDS = 5
_FEWEST_COUNTS = 2
# Milliseconds a card.
_FIRST_PACE: dict[CountLevel, int] = {
    "red-black": 1500,
    "suits": 2500,
    "keep": 1500,
    "discard": 2500,
}
FASTEST, SLOWEST = 350, 5000
# These balance where 78% of the counts are right.
_FASTER, _SLOWER = 0.92, 1.35


class RoundScore(NamedTuple):
    """One round so far. What follows `started` is its stored row, after the time stamp."""

    level: CountLevel
    started: int
    finished: int = 0
    # Milliseconds for the next card.
    pace: int = 0
    timed_cards: int = 0
    milliseconds: int = 0
    counts: int = 0
    counts_right: int = 0
    calls: int = 0
    calls_right: int = 0
    # The expected penalties that these lose to `counting`, in `UNIT`s: the simple rule, the player,
    # and someone who keeps the level's count without a fault.
    basic_cost: int = 0
    own_cost: int = 0
    faultless_cost: int = 0
    untimed_cards: int = 0

    @property
    def right(self) -> int:
        return self.counts_right + self.calls_right

    @property
    def total(self) -> int:
        return self.counts + self.calls

    @property
    def is_sound(self) -> bool:
        """Whether it was played out with every count right, and at most one wrong call."""
        all_counted = self.counts_right == self.counts
        return bool(self.finished) and all_counted and self.calls - self.calls_right <= 1

    @property
    def is_clean(self) -> bool:
        """Whether it was sound, and long enough to show it."""
        return self.is_sound and self.counts >= _FEWEST_COUNTS


class KeptShare(NamedTuple):
    """How much of counting's gain over the simple rule a player's calls have kept."""

    value: float
    # A 95% interval.
    low: float
    high: float
    # What the level's count keeps on the same cards.
    faultless: float


def round_entry(progress: Progress, score: RoundScore) -> Tallies:
    row = progress.stamp, *score[2:]
    entry = {"counted": {f"{score.level} {score.started}": row}}
    return {**entry, "clean": {score.level: (1,)}} if score.is_clean else entry


def rounds_at(progress: Progress, level: CountLevel) -> list[RoundScore]:
    """The level's latest rounds, oldest first."""
    rows = progress.series("counted", level)
    return [RoundScore(level, started, *row[1:13]) for started, row in rows]


def rounds_played(progress: Progress) -> list[RoundScore]:
    rounds = (score for level in LEVELS for score in rounds_at(progress, level))
    return sorted(rounds, key=lambda score: score.started)


def clean_rounds(progress: Progress, level: CountLevel) -> int:
    return progress.rows("clean").get(level, (0,))[0]


def is_passed(progress: Progress, level: CountLevel) -> bool:
    return clean_rounds(progress, level) >= CLEAN_TO_PASS


def next_level(progress: Progress) -> CountLevel:
    """The first level that is not passed, or else the one that was played longest ago."""
    latest = {score.level: score.started for score in rounds_played(progress)}
    ahead = (level for level in LEVELS if not is_passed(progress, level))
    return next(ahead, min(LEVELS, key=lambda level: latest.get(level, 0)))


def pace_at(progress: Progress, level: CountLevel) -> int:
    rounds = rounds_at(progress, level)
    return _within_limits(rounds[-1].pace) if rounds else _FIRST_PACE[level]


def pace_after(pace: int, right: bool) -> int:
    return _within_limits(round(pace * (_FASTER if right else _SLOWER)))


def _within_limits(pace: int) -> int:
    return min(max(pace, FASTEST), SLOWEST)


def kept_share(rounds: list[RoundScore]) -> KeptShare | None:
    """The share over these rounds, or None if too few of them were played out.

    A round that was left has gained nothing on the calls that it lacks, so leaving never helps.
    """
    whole = [score.basic_cost for score in rounds if score.finished]
    if len(whole) < FEWEST_ROUNDS or not any(whole):
        return None
    usual = sum(whole) / len(whole)
    offered = [s.basic_cost if s.finished else max(s.basic_cost, usual) for s in rounds]
    kept = [score.basic_cost - score.own_cost for score in rounds]
    share, n = sum(kept) / sum(offered), len(rounds)
    squares = sum((gain - share * most) ** 2 for gain, most in zip(kept, offered, strict=True))
    # As if one more round had kept half as much, since a few that are all alike prove little.
    error = sqrt(squares * n / (n - 1) + (usual / 2) ** 2) / sum(offered)
    reach = student_quantile(0.975, n - 1) * error
    faultless = 1 - sum(s.faultless_cost for s in rounds) / sum(s.basic_cost for s in rounds)
    return KeptShare(share, share - reach, min(share + reach, 1), faultless)
