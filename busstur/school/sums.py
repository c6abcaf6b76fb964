"""Finds the rows of a spreadsheet that may be no group's own: sums, averages and repeats.

It goes by the numbers, and by whether a label is numbered like the others, never by what a label
says. A group can equal a sum or an average by chance, so most findings are only doubts.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean, median_low
from typing import Literal

from busstur.base.errors import InputError
from busstur.rules.strategies import Strategy
from busstur.school.scores import GROUP_WORD, TrialCount

# A "figure" is certainly a sum or an average. A "fault" cannot be read as a score.
Status = Literal["result", "absent", "figure", "doubt", "fault"]

# So many rows, over all of a label's strategies, do not add up to it by chance. More are asked
# of a label that is numbered like the groups.
_SURE_SUM, _SURE_SUM_IF_NUMBERED = 3, 6
# A group that plays so many trials gets some right, even by guessing.
_SURE_OF_A_HIT = 20
# Also a result code, and a label's second use: "091 009 719 (2)".
_NUMBER = re.compile(r"\d[\d ]*(?:\(\d+\))?")
_LAST_LETTER = re.compile(r"\b\w$")


@dataclass(eq=False, slots=True)
class SpreadsheetScore:
    """What one row of a spreadsheet says about one strategy."""

    number: int
    # Which stretch of the spreadsheet it is in. An empty row or a heading starts the next.
    stretch: int
    typed_label: str
    strategy: Strategy | None
    # The number among the right calls, even if it cannot be a score.
    right: float | None = None
    label: str = ""
    score: TrialCount | None = None
    is_formula: bool = False
    status: Status = "result"
    reason: InputError | None = None


def set_aside(readings: list[SpreadsheetScore]) -> None:
    """Give a status and a reason to each reading that should not count as it stands."""
    by_label = _grouped(readings, lambda each: each.label.casefold() or each)
    numbered, has_series = _numbered([own[0] for own in by_label if own[0].label])
    has_labels = any(each.label for each in readings)
    summed = _rows_summed(readings, numbered)
    summed |= _rows_summed([each for each in reversed(readings) if each not in summed], numbered)
    scored = [each for each in readings if each.score and each.strategy]
    large = {each for column in _grouped(scored, _strategy) for each in _oversized(column)}
    plain = [each for each in scored if each not in summed]
    unread = [each for each in readings if not each.score]
    averages = set(_averages([each for each in plain if each not in large], unread))
    most = Counter({own[0].strategy: max(map(_trials, own)) for own in _grouped(plain, _strategy)})

    for own in by_label:
        first = own[0]
        is_numbered = first.label.casefold() in numbered
        is_odd = not is_numbered and (has_series if first.label else has_labels)
        # A sum over all strategies has none of its own, and may bear a group's label.
        if len(own) > 1 or not is_numbered:
            _mark([each for each in own if not each.strategy and each in summed], "figure", _SUM)
        own = [each for each in own if each.status != "figure"]
        rows = sum(summed.get(each, 0) for each in own)
        adds_up = bool(own) and all(each in summed for each in own)
        is_largest = adds_up and all(not e.score or _trials(e) > most[e.strategy] for e in own)
        if is_numbered:
            if is_largest and rows >= _SURE_SUM_IF_NUMBERED:
                _mark(own, "doubt", _SUM)
            _mark([each for each in own if each.is_formula], "doubt", _FORMULA)
        elif adds_up and (is_odd or (is_largest and rows >= _SURE_SUM)):
            _mark(own, "figure", _SUM)
        elif any(each.is_formula for each in own):
            _mark(own, "figure", _FORMULA)
        elif is_largest or rows >= _SURE_SUM or not large.isdisjoint(own):
            _mark(own, "doubt", _LARGE)
        elif averages.issuperset(own):
            _mark(own, "doubt" if all(each.score for each in own) else "figure", _AVERAGE)
        elif is_odd:
            _mark(own, "doubt", _ODD if first.label else _UNLABELLED)
        if len(own) > 1:
            _doubt_repeats_and_zeros(own)


_SUM = InputError("It is the sum of other rows.")
_FORMULA = InputError("It is a formula over other rows.")
_LARGE = InputError("It may be a sum, since it has as many trials as several groups.")
_AVERAGE = InputError("It equals the average of the other rows.")
_ODD = InputError("It is not numbered like the groups.")
_UNLABELLED = InputError("It names no group.")


def _mark(readings: Iterable[SpreadsheetScore], status: Status, reason: InputError) -> None:
    """Give the readings a status. A doubt does not replace what has been found already."""
    for each in readings:
        if status == "figure" or each.status == "result":
            each.status, each.reason = status, reason


def _strategy(reading: SpreadsheetScore) -> Strategy | None:
    return reading.strategy


def _trials(reading: SpreadsheetScore) -> int:
    return reading.score.trials if reading.score else 0


def _grouped(
    readings: list[SpreadsheetScore], key: Callable[[SpreadsheetScore], Hashable]
) -> list[list[SpreadsheetScore]]:
    groups = defaultdict(list)
    for each in readings:
        groups[key(each)].append(each)
    return list(groups.values())


def _pattern(reading: SpreadsheetScore) -> str:
    """What the labels of a series share: "#" for 3, C and Group Blue, "table#" for Table 2."""
    pattern, numbers = _NUMBER.subn("#", reading.label.casefold())
    if pattern == "#" or (numbers < 2 and GROUP_WORD.match(reading.typed_label)):
        return "#"
    return _LAST_LETTER.sub("#", pattern).replace(" ", "").rstrip(".")


def _numbered(readings: list[SpreadsheetScore]) -> tuple[set[str], bool]:
    """The labels that are numbered as groups, and whether most are. It takes one reading each."""
    patterns = {each.label.casefold(): _pattern(each) for each in readings}
    counts = Counter(each for each in patterns.values() if "#" in each)
    usual, members = counts.most_common(1)[0] if counts else ("#", 0)
    has_series = members > 1 and 2 * members > len(patterns)
    series = {"#", usual} if has_series else {"#"}
    return {label for label, pattern in patterns.items() if pattern in series}, has_series


def _rows_summed(
    readings: list[SpreadsheetScore], numbered: set[str]
) -> dict[SpreadsheetScore, int]:
    """The readings that add up the rows just before them, each with the number of those rows."""
    # For each strategy, and under None for all together: the running totals of trials and right
    # calls, and how many rows it took to reach each.
    reached: dict[Strategy | None, dict[tuple[int, int], int]] = defaultdict(lambda: {(0, 0): 0})
    summed = {}
    for each in readings:
        run, score = reached[each.strategy], each.score
        trials, right = total = next(reversed(run))
        if score:
            start = trials - score.trials, right - score.right
        else:
            start = (0, 0) if each.right == right else total
        if (rows := run[total] - run.get(start, run[total])) > bool(each.strategy):
            summed[each] = rows
        if score and each.strategy and (each not in summed or each.label.casefold() in numbered):
            for run in reached[each.strategy], reached[None]:
                trials, right = next(reversed(run))
                run[trials + score.trials, right + score.right] = len(run)
    return summed


def _oversized(column: list[SpreadsheetScore]) -> Iterator[SpreadsheetScore]:
    """The readings with three groups' trials, or the last with twice those of any other.

    They may be sums that are out of date.
    """
    trials = list(map(_trials, column))
    if len(trials) > 2:
        usual = median_low(trials)
        yield from (each for each, own in zip(column, trials, strict=True) if own >= 3 * usual)
        if trials[-1] >= 2 * max(trials[:-1]):
            yield column[-1]


def _averages(
    plain: list[SpreadsheetScore], unread: list[SpreadsheetScore]
) -> Iterator[SpreadsheetScore]:
    """The readings that equal the others' mean, and end a stretch of rows or have decimals.

    Whole numbers in the middle are let be: in most classes, some group equals the mean.
    """
    columns = _grouped(plain, _strategy)
    for column in columns + _grouped(plain, lambda each: (each.strategy, each.stretch)):
        # A mean may have a median under it, or another figure like it.
        for place in range(len(column) - 1, 0, -1)[:3]:
            if not _is_mean(column[place], column[:place]):
                break
            yield column[place]
        if len(column) > 2 and _is_mean(column[0], column[1:], halves_go_up=True):
            yield column[0]
    means = {column[0].strategy: fmean(each.right or 0 for each in column) for column in columns}
    for each in unread:
        if each.right and abs(each.right - means.get(each.strategy, -1)) < 0.051:
            yield each


def _is_mean(
    reading: SpreadsheetScore, others: list[SpreadsheetScore], *, halves_go_up: bool = False
) -> bool:
    gaps = (
        _trials(reading) - fmean(map(_trials, others)),
        (reading.right or 0) - fmean(each.right or 0 for each in others),
    )
    return all(abs(gap) <= 0.5 for gap in gaps) and not (halves_go_up and -0.5 in gaps)


def _doubt_repeats_and_zeros(own: list[SpreadsheetScore]) -> None:
    """Doubt a group's repeated strategy, and all zeros, which may mean that it was away."""
    first: dict[Strategy | None, SpreadsheetScore] = {}
    for each in own:
        if (other := first.setdefault(each.strategy, each)) is not each:
            repeat = InputError(
                "Group {label} has a result for this strategy in row {other} too.",
                label=other.label,
                other=other.number,
            )
            _mark([each], "doubt", repeat)
    if all(_trials(each) >= _SURE_OF_A_HIT and not each.right for each in own):
        _mark(own, "doubt", InputError("The group has no right calls at all. Was it away?"))
