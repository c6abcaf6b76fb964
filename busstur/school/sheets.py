"""Reads results from a spreadsheet, as teachers lay it out and save it."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count, islice

from busstur.base.errors import FileError, InputError, excerpt
from busstur.rules.strategies import Strategy
from busstur.school import labels, tables
from busstur.school.blocks import blocks
from busstur.school.headings import (
    STRATEGY_WORDS,
    Layout,
    NoHeadingsError,
    ScoreColumns,
    find_layout,
    word,
)
from busstur.school.scores import GroupScore, is_count, read_label, read_score
from busstur.school.sums import Claim, SheetScore, verdicts
from busstur.school.tables import SEPARATORS, SheetLine

MAX_ROWS = 250_000
# A group that plays so many trials gets some right, even by guessing.
_SURE_OF_A_HIT = 20


@dataclass(frozen=True)
class Sheet:
    rows: list[GroupScore]
    # The numbers of the rows that were left out, as sums and for having no result.
    sums: list[int]
    absent: list[int]


def read_sheet(content: bytes) -> Sheet:
    """Every group's results. A row that cannot be right, or is in doubt, is refused by number."""
    tables.check_size(len(content))
    layout, lines = _workbook(content) if tables.is_workbook(content) else _csv(content)
    if len(lines) > MAX_ROWS:
        raise FileError("A sheet can have at most {n} rows.", n=lambda t: t.number(MAX_ROWS))
    reader = _Reader()
    for columns, block in blocks(layout, lines):
        for line in block:
            with _in_row(line.number):
                reader.read(columns, line)
    return reader.finish()


@contextmanager
def _in_row(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise FileError("Row {number}: {cause}", number=number, cause=error.say) from None


def _layouts(candidates: dict[str, Iterable[SheetLine]]) -> dict[str, Layout]:
    """Of the candidates that have headings. If none has, the nearest says what is missing."""
    found, failures = {}, []
    for name, lines in candidates.items():
        try:
            found[name] = find_layout(lines)
        except NoHeadingsError as failure:
            failures.append(failure)
    if not found:
        raise min(failures, key=lambda each: len(each.missing))
    return found


def _csv(content: bytes) -> tuple[Layout, list[SheetLine]]:
    text = tables.decoded(content)
    start = text[: csv.field_size_limit() - 2]
    found = _layouts({each: _readable(tables.csv_lines(start, each)) for each in SEPARATORS})
    separator = next(iter(found))
    return found[separator], list(islice(tables.csv_lines(text, separator), MAX_ROWS + 1))


def _readable(lines: Iterator[SheetLine]) -> Iterator[SheetLine]:
    """Under a wrong separator, quotation marks need not pair up."""
    with suppress(FileError):
        yield from lines


def _workbook(content: bytes) -> tuple[Layout, list[SheetLine]]:
    sheets = tables.worksheets(content) or {"": []}
    found = _layouts(dict(sheets))
    filled = [name for name in found if sheets[name][-1].number > found[name].heading.number]
    if len(filled) > 1:
        raise FileError(
            "The worksheets “{one}” and “{other}” both hold results. Save the one that you want "
            "as CSV, or hide the others.",
            one=excerpt(filled[0]),
            other=excerpt(filled[1]),
        )
    name = next(iter(filled or found))
    return found[name], sheets[name]


class _Reader:
    """Takes a sheet's lines in order, and then weighs them together."""

    def __init__(self) -> None:
        self._entries: list[SheetScore] = []
        self._sums: set[int] = set()
        self._absent: set[int] = set()
        # The label of each row that has its trials, but no right calls.
        self._unfinished: dict[int, str] = {}
        self._label_above = ""
        self._under_sum = False
        self._trials: dict[str, dict[Strategy | None, int]] = defaultdict(dict)

    def read(self, layout: Layout, line: SheetLine) -> None:
        if any(cell.isdecimal() for cell in line.cells[layout.width :]):
            raise InputError("It has more numbers than there are headings.")
        for columns in layout.scores:
            self._read_score(layout, line, columns)

    def _read_score(self, layout: Layout, line: SheetLine, columns: ScoreColumns) -> None:
        own_label, (named, trials, right) = line[layout.group], columns.cells(line)
        strategy = STRATEGY_WORDS.get(word(named))
        label = self._label(own_label, strategy)
        self._trials[label][strategy] = 0
        figure = labels.figure_named(label) or labels.figure_named(named)
        is_sum = figure == "sum" or columns.right in line.derived
        # The trials in a heading are one group's, so they say nothing of a sum or a share.
        has_trials = is_count(trials) and trials != columns.trials
        is_share = self._under_sum and not has_trials and _is_share(label, right)
        if labels.is_absence(trials, right) or not right:
            if any(map(_is_whole_row, line.cells)):
                raise InputError("Its cells are not separated as the headings are.")
            if figure or not (strategy or trials.isdecimal()):
                return
            left_empty = layout.is_by_column and not layout.has_score(line)
            if labels.is_absence(trials, right) or left_empty:
                self._absent.add(line.number)
            else:
                self._unfinished[line.number] = label and read_label(label)
            return
        self._under_sum = is_sum or is_share or bool(figure)
        if figure == "average" or is_share or (is_sum and not (has_trials and is_count(right))):
            self._sums.add(line.number)
        elif not trials:
            raise InputError(
                "The trials are missing. Give them in a column of their own, or write the result "
                "as “9 of 20”."
            )
        elif not (score := read_score(trials, right)).trials or (
            not score.right and labels.says_absent(label)
        ):
            self._absent.add(line.number)
        elif named and not (strategy or is_sum):
            raise InputError(
                "“{typed}” is not a strategy. Use guess, basic, counting or optimal.",
                typed=excerpt(named),
            )
        else:
            claim: Claim = "sum" if is_sum else "group" if labels.names_a_group(label) else None
            adrift = label != own_label and score.trials not in self._trials[label].values()
            self._trials[label][strategy] = score.trials
            label = label and read_label(label)
            self._entries.append(SheetScore(line.number, label, strategy, score, claim, adrift))

    def _label(self, own: str, strategy: Strategy | None) -> str:
        """A label in merged cells is saved on their first row, and has each strategy once."""
        if own or strategy in self._trials[self._label_above]:
            self._label_above = own
        return self._label_above

    def finish(self) -> Sheet:
        found = verdicts(self._entries)
        _refuse_repeats([e for e, verdict in found.items() if verdict != "sum" and e.strategy])
        for entry, verdict in found.items():
            if verdict == "doubt":
                with _in_row(entry.number):
                    raise _doubt(entry, {each.label for each in found})
        results = [entry for entry, verdict in found.items() if verdict == "result"]
        _refuse_zeros(results)
        self._refuse_unfinished({entry.label for entry in results})
        rows = [GroupScore(e.label or "?", e.strategy, e.score) for e in results if e.strategy]
        if not rows:
            raise FileError("The sheet has no results below its headings.")
        sums = self._sums | {entry.number for entry, verdict in found.items() if verdict == "sum"}
        absent = {*self._absent, *self._unfinished} - {entry.number for entry in found}
        return Sheet(rows, sorted(sums), sorted(absent))

    def _refuse_unfinished(self, present: set[str]) -> None:
        """One empty cell may be a slip. A group with several, and no result, was away."""
        empty = Counter(self._unfinished.values())
        for number, label in self._unfinished.items():
            if label in present or empty[label] == 1:
                with _in_row(number):
                    raise InputError(
                        "The right calls are missing. Fill them in, or write a dash if the group "
                        "did not play."
                    )


def _refuse_repeats(results: list[SheetScore]) -> None:
    """A second row may correct the first, copy it or add to it, and only the teacher knows."""
    first = {(labels.essence(entry.label), entry.strategy): entry for entry in reversed(results)}
    for entry in results:
        for meant in labels.mentioned(entry.label) if entry.label else ():
            if (other := first.get((meant, entry.strategy), entry)) is not entry:
                with _in_row(entry.number):
                    raise InputError(
                        "Group {label} has a result for this strategy in row {other} too. Delete "
                        "the wrong row, or give each row a number of its own.",
                        label=other.label,
                        other=other.number,
                    )


def _refuse_zeros(results: list[SheetScore]) -> None:
    """Zeros for every strategy are what some teachers give a group that was away."""
    scored = {entry.label for entry in results if entry.score.right}
    seen = set()
    for entry in results:
        if entry.label not in scored and entry.score.trials >= _SURE_OF_A_HIT:
            if entry.label in seen:
                with _in_row(entry.number):
                    raise InputError(
                        "This group has no right calls at all. If it did not play, write dashes "
                        "in place of the zeros."
                    )
            seen.add(entry.label)


def _doubt(entry: SheetScore, taken: set[str]) -> InputError:
    if entry.strategy is None and entry.in_series and entry.claim != "sum":
        return InputError("The strategy is missing. Use guess, basic, counting or optimal.")
    if entry.claim == "sum" or entry.strategy is None:
        return InputError(
            "This looks like a sum, but the other rows do not add up to it. Correct it or "
            "delete it."
        )
    if entry.adrift or not entry.label:
        return InputError(
            "This row names no group. If it is a sum, delete it. Otherwise give it its group."
        )
    return InputError(
        "“{label}” may be a sum, an average or a correction. Keep only each group’s own result, "
        "once. If this is one, call it “Group {free}”.",
        label=entry.label,
        free=next(each for each in map(str, count(1)) if each not in taken),
    )


def _is_share(label: str, right: str) -> bool:
    is_group = labels.is_serial(label) or labels.names_a_group(label)
    return not (is_group or is_count(right)) and re.search(r"\d[.,]\d|%", right) is not None


def _is_whole_row(cell: str) -> bool:
    parts = re.split(rf"[\s{SEPARATORS}]+", cell)
    numbers = sum(map(str.isdecimal, parts))
    return numbers > 1 and any(word(part) in STRATEGY_WORDS for part in parts)
