"""Reads results from a spreadsheet, as teachers lay it out and save it."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice

from busstur.classroom import labels, tables
from busstur.classroom.headings import (
    STRATEGY_WORDS,
    Layout,
    NoHeadingsError,
    ScoreColumns,
    find_layout,
    word,
)
from busstur.classroom.scores import Row, is_count, read_label, read_score
from busstur.classroom.sums import Claim, Entry, verdicts
from busstur.classroom.tables import SEPARATORS, Line
from busstur.errors import FileError, InputError, excerpt
from busstur.rules.strategies import Strategy

MAX_ROWS = 250_000


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    # The numbers of the rows that were left out, as sums and for having no result.
    sums: list[int]
    absent: list[int]


def read_sheet(content: bytes) -> Sheet:
    """Every group's results. A row that cannot be right, or is in doubt, is refused by number."""
    tables.check_size(len(content))
    layout, lines = _workbook(content) if tables.is_workbook(content) else _csv(content)
    if len(lines) > MAX_ROWS:
        raise FileError("A sheet can have at most {n} rows.", n=lambda t: t.number(MAX_ROWS))
    reader = _Reader(layout)
    for line in lines:
        if line.number > layout.heading.number:
            with _in_row(line.number):
                reader.read(line)
    return reader.finish()


@contextmanager
def _in_row(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise FileError("Row {number}: {cause}", number=number, cause=error.say) from None


def _layouts(candidates: dict[str, Iterable[Line]]) -> dict[str, Layout]:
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


def _csv(content: bytes) -> tuple[Layout, list[Line]]:
    text = tables.decoded(content)
    start = text[: csv.field_size_limit() - 2]
    found = _layouts({each: _readable(tables.csv_lines(start, each)) for each in SEPARATORS})
    separator = next(iter(found))
    return found[separator], list(islice(tables.csv_lines(text, separator), MAX_ROWS + 1))


def _readable(lines: Iterator[Line]) -> Iterator[Line]:
    """Under a wrong separator, quotation marks need not pair up."""
    with suppress(FileError):
        yield from lines


def _workbook(content: bytes) -> tuple[Layout, list[Line]]:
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

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._entries: list[Entry] = []
        self._sums: set[int] = set()
        self._absent: set[int] = set()
        # The label of each row that has its trials, but no right calls.
        self._unfinished: dict[int, str] = {}
        self._label_above = ""
        self._trials: dict[str, dict[Strategy | None, int]] = defaultdict(dict)

    def read(self, line: Line) -> None:
        layout = self._layout
        if any(cell.isdecimal() for cell in line.cells[layout.width :]):
            raise InputError("It has more numbers than there are headings.")
        for columns in layout.scores:
            # The headings may come again, as above a second class.
            if not layout.repeats_heading(line, columns):
                self._read_score(line, columns)

    def _read_score(self, line: Line, columns: ScoreColumns) -> None:
        own_label, (named, trials, right) = line[self._layout.group], columns.cells(line)
        strategy = STRATEGY_WORDS.get(word(named))
        label = self._label(own_label, strategy)
        self._trials[label][strategy] = 0
        figure = labels.figure_named(label) or labels.figure_named(named)
        is_sum = figure == "sum" or columns.right in line.derived
        if labels.is_absence(trials, right) or not right:
            if any(map(_is_whole_row, line.cells)):
                raise InputError("Its cells are not separated as the headings are.")
            if figure or not (strategy or trials.isdecimal()):
                return
            if labels.is_absence(trials, right) or len(self._layout.scores) > 1:
                self._absent.add(line.number)
            else:
                self._unfinished[line.number] = label and read_label(label)
        elif not trials and columns.trials == "":
            raise InputError(
                "The trials are missing. Add a column for them, or write each result as “9 of 20”."
            )
        elif figure == "average" or (is_sum and not (is_count(trials) and is_count(right))):
            self._sums.add(line.number)
        elif not (score := read_score(trials, right)).trials:
            self._absent.add(line.number)
        elif named and not (strategy or is_sum):
            raise _not_a_strategy(named)
        else:
            claim: Claim = "sum" if is_sum else "group" if labels.names_a_group(label) else None
            adrift = label != own_label and score.trials not in self._trials[label].values()
            self._trials[label][strategy] = score.trials
            label = label and read_label(label)
            self._entries.append(Entry(line.number, label, strategy, score, claim, adrift))

    def _label(self, own: str, strategy: Strategy | None) -> str:
        """A label in merged cells is saved on their first row, and has each strategy once."""
        if own or strategy in self._trials[self._label_above]:
            self._label_above = own
        return self._label_above

    def finish(self) -> Sheet:
        results = []
        for entry, verdict in verdicts(self._entries).items():
            if verdict == "doubt":
                with _in_row(entry.number):
                    raise _doubt(entry)
            if verdict == "sum":
                self._sums.add(entry.number)
            else:
                results.append(entry)
        _refuse_repeats(results)
        self._refuse_unfinished({entry.label for entry in results})
        rows = [Row(e.label or "?", e.strategy, e.score) for e in results if e.strategy]
        if not rows:
            raise FileError("The sheet has no results below its headings.")
        return Sheet(rows, sorted(self._sums), sorted({*self._absent, *self._unfinished}))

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


def _refuse_repeats(results: list[Entry]) -> None:
    """A second row may correct the first, copy it or add to it, and only the teacher knows."""
    first = {(entry.label.casefold(), entry.strategy): entry for entry in reversed(results)}
    for entry in results:
        label = entry.label.casefold()
        for meant in (label, labels.without_remark(label)) if label else ():
            if (other := first.get((meant, entry.strategy), entry)) is not entry:
                with _in_row(entry.number):
                    raise InputError(
                        "Group {label} has a result for this strategy in row {other} too. Delete "
                        "the wrong row, or give each row a number of its own.",
                        label=other.label,
                        other=other.number,
                    )


def _doubt(entry: Entry) -> InputError:
    if entry.strategy is None and entry.in_series and entry.claim != "sum":
        return _not_a_strategy("")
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
        "This looks like a sum of other rows. If it is, delete it. If it is one group’s own "
        "result, call it “Group {label}”.",
        label=entry.label,
    )


def _not_a_strategy(typed: str) -> InputError:
    return InputError(
        "“{typed}” is not a strategy. Use guess, basic, counting or optimal.", typed=excerpt(typed)
    )


def _is_whole_row(cell: str) -> bool:
    parts = re.split(rf"[\s{SEPARATORS}]+", cell)
    numbers = sum(map(str.isdecimal, parts))
    return numbers > 1 and any(word(part) in STRATEGY_WORDS for part in parts)
