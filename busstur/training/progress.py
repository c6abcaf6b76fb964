"""A player's tallies, read at one moment."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from busstur.coach.hands import Tally
from busstur.odds.calls import Odds
from busstur.odds.strategy import CHARTED, Ranks, ranks_of
from busstur.rules.questions import Ranking, compared_cards
from busstur.training.decisions import DecisionKind, Rated
from busstur.training.mistakes import MISTAKES, Mistake, position_from
from busstur.training.skills import Skill
from busstur.training.tallies import LARGEST, MINUTES_A_DAY, TALLY_KINDS, Row, Tallies

# Whether a hand came from a shuffled deck, or was selected to teach something.
Dealing = Literal["dealt", "selected"]
# Fractions are stored as whole numbers of this unit.
UNIT = 10_000
# Mastery is judged by this many latest answers.
MASTERY_ANSWERS = 10
_FEWEST_IN_A_POINT, _MOST_POINTS = 5, 24


class ChartCell(NamedTuple):
    """A hand's place on the strategy chart. Each way to rank the cards has a chart of its own."""

    ranking: Ranking
    ranks: Ranks


class Loss(NamedTuple):
    """A stretch of non-trivial decisions, and the expected penalties lost on each."""

    until_minute: int
    decisions: int
    each: float


class Calibration(NamedTuple):
    """Estimates of about one size, as averages."""

    estimates: int
    said: float
    true: float
    brier: float
    best_brier: float


@dataclass(frozen=True)
class Progress:
    tallies: Tallies
    # Seconds since 1970.
    now: float
    # The minutes by which the player's clock is ahead of UTC.
    utc_offset: int = 0

    @property
    def minute(self) -> int:
        return int(self.now // 60)

    @property
    def today(self) -> int:
        """The player's own date, in days since 1970."""
        return (self.minute + self.utc_offset) // MINUTES_A_DAY

    @cached_property
    def stamp(self) -> int:
        """The time in milliseconds, but later than every stamp so far, whatever the clock says."""
        stamped = (rows for name, rows in self.tallies.items() if not TALLY_KINDS[name].summed)
        latest = max((row[0] for rows in stamped for row in rows.values()), default=0)
        return min(max(int(self.now * 1000), latest + 1), LARGEST)

    def rows(self, name: str) -> Mapping[str, Row]:
        return self.tallies.get(name, {})

    def series(self, name: str, word: str) -> list[tuple[int, Row]]:
        """The rows whose keys are this word and a number, in the order of the numbers."""
        keys = ((key.split(), row) for key, row in self.rows(name).items())
        return sorted((int(number), row) for (first, number), row in keys if first == word)

    @property
    def answered(self) -> int:
        return sum(row[0] for row in self.rows("answers").values())

    @property
    def trainer(self) -> Tally:
        """The calls on honestly dealt hands."""
        calls, best, cost, expected, taken, *_ = self.rows("trainer").get("all", (0,) * 5)
        return Tally(calls, best, Fraction(cost, UNIT), Fraction(expected, UNIT) - taken)

    def recent(self, skill: Skill) -> list[bool]:
        """Whether the latest answers were right, oldest first."""
        return [bool(row[1]) for _, row in self.series("recent", skill)][-MASTERY_ANSWERS:]

    def rated(self, kind: DecisionKind) -> list[Rated]:
        """The latest unaided decisions of a kind."""
        rows = (row for key, row in self.rows("rated").items() if key.startswith(f"{kind} "))
        return [Rated(kind, cost / UNIT, guess / UNIT) for _, cost, guess, *_ in rows if guess]

    @cached_property
    def open_mistakes(self) -> list[Odds]:
        """The calls that have not been got right since, newest first."""
        rows = sorted(self.rows("mistakes").items(), key=lambda item: item[1], reverse=True)
        return [odds for key, row in rows if row[1] and (odds := position_from(key))]

    @property
    def errors(self) -> list[tuple[Mistake, int]]:
        """How often each named mistake was made, the commonest first."""
        rows = self.rows("errors")
        counts = [(mistake, rows[mistake][0]) for mistake in MISTAKES if mistake in rows]
        return sorted(counts, key=lambda pair: -pair[1])

    @cached_property
    def unmended(self) -> dict[str, ChartCell]:
        """The missed hands, by key, that no right call in the same chart cell has followed."""
        cells = {}
        for key, (stamp, is_open, *mended) in self.rows("mistakes").items():
            if is_open and not mended and (odds := position_from(key)) and (cell := cell_of(odds)):
                # Earlier releases kept this by rank alone, which cannot tell decks apart.
                by_rank = self.rows("mended").get(" ".join(map(str, cell.ranks)), (0,))
                if stamp > by_rank[0]:
                    cells[key] = cell
        return cells

    def losses(self, dealing: Dealing) -> Iterator[Loss]:
        series = self.series("losses", dealing)
        enough = max(_FEWEST_IN_A_POINT, sum(row[0] for _, row in series) / _MOST_POINTS)
        decisions = lost = 0
        for minute, row in series:
            decisions, lost = decisions + row[0], lost + row[1]
            if decisions >= enough or minute == series[-1][0]:
                yield Loss(minute, decisions, lost / UNIT / decisions)
                decisions = lost = 0

    @property
    def calibration(self) -> list[Calibration]:
        rows = (row for _, row in sorted(self.rows("estimates").items()))
        return [Calibration(n, *(each / UNIT / n for each in sums[:4])) for n, *sums in rows]


def cell_of(odds: Odds) -> ChartCell | None:
    if odds.question not in CHARTED:
        return None
    ranks = (card.rank for card in compared_cards(odds.question, odds.hand))
    return ChartCell(odds.rules.ranking, ranks_of(*ranks))
