"""Reads a spreadsheet of results into rows, each with whether it should count and why not."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, islice, pairwise
from typing import get_args

from busstur.base.errors import FileError, InputError, excerpt
from busstur.school import spreadsheet_cells
from busstur.school.headings import STRATEGY_WORDS, Layout, NoHeadingsError, find_layout, word
from busstur.school.scores import GroupScore, read_label, read_score
from busstur.school.spreadsheet_cells import SEPARATORS, SpreadsheetLine
from busstur.school.sums import SpreadsheetScore, Status, set_aside

MAX_ROWS = 250_000
# A formula or a spreadsheet's error, such as #REF!, stands for a number too.
_NUMERIC = re.compile(r"[\d#=]")
_ABSENT = InputError("It has no result.")
_UNFINISHED = InputError(
    "The right calls are missing. Fill them in, or write a dash if the group did not play."
)
_WORST_LAST = get_args(Status)


@dataclass(frozen=True, slots=True)
class SpreadsheetRow:
    """A row as it was read. Unless it is a plain result, `reason` says what is the matter."""

    number: int
    label: str
    # What it adds if it is counted. There is nothing if it cannot be.
    scores: list[GroupScore]
    status: Status
    reason: InputError | None


def read_spreadsheet(content: bytes) -> list[SpreadsheetRow]:
    """The rows below the headings, but for empty rows and notes."""
    spreadsheet_cells.check_size(len(content))
    layout, lines = _workbook(content) if spreadsheet_cells.is_workbook(content) else _csv(content)
    if len(lines) > MAX_ROWS:
        raise FileError("A sheet can have at most {n} rows.", n=lambda t: t.number(MAX_ROWS))
    readings = [each for block in layout.blocks(lines) for each in _readings(*block)]
    # One missing score may be an oversight, but a group that has none of several was away.
    unfinished = Counter(each.label for each in readings if each.reason is _UNFINISHED)
    present = {each.label for each in readings if each.score}
    for each in readings:
        if each.reason is _UNFINISHED and unfinished[each.label] > 1 and each.label not in present:
            each.status, each.reason = "absent", _ABSENT
    set_aside([each for each in readings if each.status != "absent"])
    if not readings:
        raise FileError("The sheet has no results below its headings.")
    return [_row(list(own)) for _, own in groupby(readings, lambda each: each.number)]


def _layouts(candidates: dict[str, Iterable[SpreadsheetLine]]) -> dict[str, Layout]:
    """The layout of each candidate that has headings. If none has, say what the nearest lacks."""
    found, failures = {}, []
    for name, lines in candidates.items():
        try:
            found[name] = find_layout(lines)
        except NoHeadingsError as failure:
            failures.append(failure)
    if not found:
        raise min(failures, key=lambda each: len(each.missing))
    return found


def _csv(content: bytes) -> tuple[Layout, list[SpreadsheetLine]]:
    text = spreadsheet_cells.decoded(content)
    start = text[: csv.field_size_limit() - 2]
    found = _layouts(
        {each: _readable(spreadsheet_cells.csv_lines(start, each)) for each in SEPARATORS}
    )
    separator = next(iter(found))
    return found[separator], list(
        islice(spreadsheet_cells.csv_lines(text, separator), MAX_ROWS + 1)
    )


def _readable(lines: Iterator[SpreadsheetLine]) -> Iterator[SpreadsheetLine]:
    """The lines up to the first unreadable one, as a wrong separator can unpair quotes."""
    with suppress(FileError):
        yield from lines


def _workbook(content: bytes) -> tuple[Layout, list[SpreadsheetLine]]:
    tabs = spreadsheet_cells.visible_tabs(content) or {"": []}
    found = _layouts(dict(tabs))
    filled = [name for name in found if tabs[name][-1].number > found[name].heading.number]
    if len(filled) > 1:
        raise FileError(
            "The worksheets “{one}” and “{other}” both hold results. Save the one that you want "
            "as CSV, or hide the others.",
            one=excerpt(filled[0]),
            other=excerpt(filled[1]),
        )
    name = next(iter(filled or found))
    return found[name], tabs[name]


def _readings(layout: Layout, lines: list[SpreadsheetLine]) -> Iterator[SpreadsheetScore]:
    """What the lines under one row of headings say, with merged cells filled in."""
    # A strategy that no group has played is no gap in their results.
    used = [each for each in layout.scores if any(line[each.right] for line in lines)]
    for column in {column for each in used for column in (each.strategy, each.trials)}:
        if isinstance(column, int):
            _fill_merged([line for line in lines if layout.has_score(line)], column, layout.group)
    named_above: list[SpreadsheetScore] = []
    stretch = layout.heading.number
    for above, line in pairwise([layout.heading, *lines]):
        stretch = stretch if line.number == above.number + 1 else line.number
        for columns in used or layout.scores:
            named, trials, right = columns.cells(line)
            strategy = STRATEGY_WORDS.get(word(named))
            reading = SpreadsheetScore(line.number, stretch, line[layout.group], strategy)
            reading.is_formula = columns.right in line.derived
            try:
                _check_cells(line, layout)
                if not (strategy or _NUMERIC.search(trials + right)):
                    continue
                if reading.typed_label:
                    named_above = [reading]
                    reading.label = read_label(reading.typed_label)
                _read_score(reading, named, trials, right)
            except InputError as error:
                reading.status, reading.reason = "fault", error
            if isinstance(columns.strategy, int) and _lies_in_merged_label(reading, named_above):
                reading.label = named_above[0].label
                named_above.append(reading)
            yield reading


def _fill_merged(lines: list[SpreadsheetLine], column: int, group: int) -> None:
    """Fill in a column's gaps from above, if they look like merged cells, which are saved once."""
    gaps = [line for line in lines if not line[column]]
    # One gap alone is more likely an oversight, unless the group's cell is merged beside it.
    if not gaps or (len(gaps) == 1 and gaps[0][group]):
        return
    if not any(above[column] and line[column] for above, line in pairwise(lines)):
        for above, line in pairwise(lines):
            line.cells.extend([""] * (column + 1 - len(line.cells)))
            line.cells[column] = line[column] or above[column]


def _lies_in_merged_label(reading: SpreadsheetScore, above: list[SpreadsheetScore]) -> bool:
    """Whether an unlabelled row is the group's above: a new strategy, and not sum-sized."""
    if reading.typed_label or not above:
        return False
    own, first = reading.score, above[0].score
    is_large = own and first and own.trials >= 2 * first.trials
    return not is_large and all(each.strategy != reading.strategy for each in above)


def _check_cells(line: SpreadsheetLine, layout: Layout) -> None:
    if any(cell.isdecimal() for cell in line.cells[layout.width :]):
        raise InputError("It has more numbers than there are headings.")
    for cell in () if layout.has_score(line) else line.cells:
        parts = re.split(rf"[\s{SEPARATORS}]+", cell)
        if sum(map(str.isdecimal, parts)) > 1 and STRATEGY_WORDS.keys() & map(word, parts):
            raise InputError("Its cells are not separated as the headings are.")


def _read_score(reading: SpreadsheetScore, named: str, trials: str, right: str) -> None:
    if not _NUMERIC.search(right):
        is_dash = right and not right.strip("-–—")
        is_begun = _NUMERIC.search(trials) and not is_dash
        reading.status, reading.reason = ("fault", _UNFINISHED) if is_begun else ("absent", _ABSENT)
        return
    with suppress(ValueError):
        reading.right = float(right.replace(",", "."))
    if not trials:
        raise InputError(
            "The trials are missing. Give them in a column of their own, or write the result "
            "as “9 of 20”."
        )
    score = read_score(trials, right)
    if not score.trials:
        reading.status, reading.reason = "absent", _ABSENT
        return
    reading.score, reading.right = score, score.right
    if not named:
        raise InputError("The strategy is missing. Use guess, basic, counting or optimal.")
    if not reading.strategy:
        raise InputError(
            "“{typed}” is not a strategy. Use guess, basic, counting or optimal.",
            typed=excerpt(named),
        )


def _row(readings: list[SpreadsheetScore]) -> SpreadsheetRow:
    played = [each for each in readings if each.status != "absent"] or readings
    worst = max(played, key=lambda each: _WORST_LAST.index(each.status))
    label = worst.label or "?"
    scores = [GroupScore(label, e.strategy, e.score) for e in played if e.strategy and e.score]
    whole = scores if len(scores) == len(played) else []
    return SpreadsheetRow(worst.number, worst.label, whole, worst.status, worst.reason)
