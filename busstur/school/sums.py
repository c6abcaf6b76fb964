"""Tells the sums in a sheet from the groups' own results.

A sum can have any label, or none, and can be out of date. A group can equal the sum of others by
chance. So three things are weighed: whether a row adds up others, whether it has far more trials
than a group does, and whether it stands out by its label, its place or its formula.
A row that stands out and is no sum is always in doubt: it may be an average or a correction.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import Literal

from busstur.rules.strategies import Strategy
from busstur.school import labels
from busstur.school.scores import TrialCount

Claim = Literal["sum", "group", None]
Verdict = Literal["result", "sum", "doubt"]

# No match with this many rows, over all of a label's strategies, is put down to chance.
_BEYOND_CHANCE = 6
# Fewer will do for a row that stands out.
_BEYOND_CHANCE_IF_ODD = 3
# A group seldom plays as many trials as this many others.
_MANY_GROUPS = 5


@dataclass(frozen=True, eq=False)
class SheetScore:
    """A score in a sheet, before it is known to be a group's."""

    number: int
    label: str
    strategy: Strategy | None
    score: TrialCount
    # Whether its words or its formula say that it is a sum, or its label that it is a group.
    claim: Claim
    # Whether it has no label of its own, and other trials than the labelled row above.
    adrift: bool

    @property
    def in_series(self) -> bool:
        """Whether it is labelled as one of a series: 3, C or Group Blue."""
        return self.claim == "group" or labels.is_serial(self.label)


class _Run:
    """Scores one after another, and what the last so many add up to."""

    def __init__(self) -> None:
        self.total, self.length = (0, 0), 0
        self._starts = {self.total: 0}

    def add(self, score: TrialCount) -> None:
        self.total = self.total[0] + score.trials, self.total[1] + score.right
        self.length += 1
        self._starts[self.total] = self.length

    def rows_in(self, score: TrialCount) -> int:
        start = self.total[0] - score.trials, self.total[1] - score.right
        return self.length - self._starts.get(start, self.length)

    def began_with(self, score: TrialCount) -> int:
        return self._starts.get((score.trials, score.right), 0)


def _rows_added(entries: Iterable[SheetScore]) -> dict[SheetScore, tuple[int, int]]:
    """How many rows each entry adds up: of those just before it, and of the very first."""
    # A row that adds up others may be a subtotal or a group, so both readings are followed.
    every: dict[Strategy | None, _Run] = defaultdict(_Run)
    plain: dict[Strategy | None, _Run] = defaultdict(_Run)
    added = {}
    for entry in entries:
        runs = every[entry.strategy], plain[entry.strategy]
        rows = max(run.rows_in(entry.score) for run in runs)
        added[entry] = rows, max(run.began_with(entry.score) for run in runs)
        if entry.claim != "sum" and entry.strategy:
            for kind in (every,) if rows > 1 else (every, plain):
                for strategy in entry.strategy, None:
                    kind[strategy].add(entry.score)
    return added


class _Column:
    """The entries of one strategy, and what a group among them is like."""

    def __init__(self, entries: list[SheetScore], summed: dict[SheetScore, int]) -> None:
        self._ends, self._count = (entries[0], entries[-1]), len(entries)
        self._scores = {(each.score.trials, each.score.right) for each in entries}
        self._total = sum((each.score for each in entries), TrialCount())
        plain = [each for each in entries if summed[each] < 2] or entries
        self._by_size = sorted(plain, key=lambda each: each.score.trials)
        self._usual = median_low(each.score.trials for each in plain)

    def is_largest(self, entry: SheetScore) -> bool:
        others = [each for each in self._by_size[-2:] if each is not entry]
        return all(entry.score.trials > each.score.trials for each in others)

    def is_like(self, groups: int, entry: SheetScore) -> bool:
        """Whether it has the trials of so many groups, and not far more than all the others."""
        trials = entry.score.trials
        most = 2 * (self._total.trials - trials)
        return self._count > 2 and groups * self._usual <= trials <= most

    def is_at_an_end(self, entry: SheetScore) -> bool:
        return entry in self._ends and self.is_largest(entry)

    def misses_one(self, entry: SheetScore) -> bool:
        """Whether it adds up all the others but one, as when a row was put in later."""
        total, score = self._total, entry.score
        missed = total.trials - 2 * score.trials, total.right - 2 * score.right
        return self._count > 3 and missed in self._scores

    def could_be_stale(self, entry: SheetScore) -> bool:
        """Whether it is the size of a sum, and stands where one would."""
        return self.is_like(3 if self.is_at_an_end(entry) else _MANY_GROUPS, entry)


def verdicts(entries: Sequence[SheetScore]) -> dict[SheetScore, Verdict]:
    """What each entry is. One in doubt must be refused, as either guess could be wrong."""
    scales = _Scales(entries)
    found = {entry: scales.weigh_alone(entry) for entry in entries}
    for rows in scales.by_label.values():
        found |= scales.weigh(rows)
    # A named row that adds up others may be a small subtotal. One match alone can be chance.
    has_sums = "sum" in found.values()
    for rows in scales.by_label.values():
        named = found[rows[0]] == "result" and not rows[0].in_series
        if named and (has_sums or len(rows) > 1) and scales.all_add_up(rows):
            found[rows[0]] = "doubt"
    return found


class _Scales:
    def __init__(self, entries: Sequence[SheetScore]) -> None:
        above, below = _rows_added(entries), _rows_added(reversed(entries))
        self._summed = {entry: max(above[entry][0], below[entry][0]) for entry in entries}
        self._summed_first = {entry: above[entry][1] for entry in entries}
        # The entries that may be results. Those without a label each stand alone.
        self.by_label: dict[object, list[SheetScore]] = defaultdict(list)
        by_strategy: dict[Strategy | None, list[SheetScore]] = defaultdict(list)
        for entry in entries:
            if entry.claim != "sum" and entry.strategy:
                self.by_label[entry.label.casefold() or entry].append(entry)
                by_strategy[entry.strategy].append(entry)
        self._columns = {name: _Column(each, self._summed) for name, each in by_strategy.items()}
        called = {
            label: any(entry.claim == "group" for entry in rows)
            for label, rows in self.by_label.items()
            if isinstance(label, str)
        }
        self._odd = labels.outsiders(called) | ({""} if called else set())

    def all_add_up(self, rows: list[SheetScore]) -> bool:
        return all(self._summed[entry] > 1 for entry in rows)

    def weigh_alone(self, entry: SheetScore) -> Verdict:
        """An entry that says that it is a sum, or has no strategy, is no result in any case."""
        if entry.claim == "sum":
            return "sum" if self._summed[entry] else "doubt"
        if entry.strategy:
            return "result"
        # A numbered group with no other row has forgotten its strategy, whatever it equals.
        forgotten = entry.in_series and entry.label.casefold() not in self.by_label
        return "sum" if self.all_add_up([entry]) and not forgotten else "doubt"

    def weigh(self, rows: list[SheetScore]) -> dict[SheetScore, Verdict]:
        """The entries of one label, together."""
        verdict = self._verdict(rows)
        return {
            entry: "doubt" if verdict == "result" and self._is_stray(entry) else verdict
            for entry in rows
        }

    def _is_stray(self, entry: SheetScore) -> bool:
        """Whether it may be a sum that stands where the last group's second row would."""
        column = self._columns[entry.strategy]
        return entry.adrift and (self.all_add_up([entry]) or column.is_like(2, entry))

    def _verdict(self, rows: list[SheetScore]) -> Verdict:
        def each(test: Callable[[_Column, SheetScore], bool]) -> list[bool]:
            return [test(self._columns[entry.strategy], entry) for entry in rows]

        first, matched = rows[0], sum(self._summed[entry] for entry in rows)
        if any(entry.claim == "group" for entry in rows) and " " not in first.label:
            return "result"
        if first.label.casefold() in self._odd:
            sure = matched >= _BEYOND_CHANCE_IF_ODD or not first.label
            return "sum" if sure and self.all_add_up(rows) and not first.in_series else "doubt"
        large = all(each(_Column.is_largest))
        adds_up = self.all_add_up(rows) and large
        if first.in_series:
            return "doubt" if adds_up and matched >= _BEYOND_CHANCE else "result"
        if adds_up:
            placed = each(lambda c, entry: c.is_at_an_end(entry) or c.is_like(_MANY_GROUPS, entry))
            return "sum" if matched >= _BEYOND_CHANCE and all(placed) else "doubt"
        firsts = [self._summed_first[entry] for entry in rows]
        once_summed = min(firsts) > 1 or max(firsts) > 2 or all(each(_Column.misses_one))
        stale = (once_summed and large) or any(each(_Column.could_be_stale))
        return "doubt" if stale else "result"
