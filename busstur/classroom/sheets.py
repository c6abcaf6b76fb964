"""Reads results from a CSV file, as teachers' spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from charset_normalizer import from_bytes

from busstur.classroom.scores import COLUMNS, Row, Score, read_label, read_score
from busstur.errors import FileError, InputError, excerpt
from busstur.rules.strategies import Strategy

_Name = TypeVar("_Name")

MAX_BYTES = 5_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "mac_roman"]
_SEPARATORS = ",;\t|"
_HEADING_WITHIN = 50
_WORKBOOK_SIGNS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@lru_cache(maxsize=1024)
def _word(cell: str) -> str:
    """Only a cell's ASCII letters, so that case, spacing and a mangled ø or ö do not matter."""
    return re.sub("[^a-z]", "", cell.lower())


def _by_word(spellings: Mapping[_Name, str]) -> dict[str, _Name]:
    return {_word(word): name for name, words in spellings.items() for word in words.split()}


_HEADINGS = _by_word(
    {
        "group": "group groups gruppe grupp",
        "strategy": "strategy strategi",
        "trials": "trials forsøk försök antall-forsøk antal-försök",
        "right": "right right-calls correct riktig riktige rett rette rätt antall-riktige "
        "antal-rätt",
    }
)
_STRATEGIES: dict[str, Strategy] = _by_word(
    {
        "guess": "guess guessing gjetting gjette gjett gissning gissa",
        "basic": "basic simple-rule tommelfingerregel tumregel",
        "counting": "counting count telling telle korttelling räkning räkna korträkning",
        "optimal": "optimal looking-ahead planlegging planering",
    }
)
_SUM_WORDS = {"sum", "summa", "total", "totalt", "totals", "ialt", "tilsammen"}


@dataclass
class Sheet:
    rows: list[Row] = field(default_factory=list)
    # The numbers of rows that say just what an earlier one said. They are counted all the same.
    repeated: list[int] = field(default_factory=list)


def read_sheet(content: bytes) -> Sheet:
    """Every row of results. One that cannot be right is refused by its number in the sheet."""
    sheet, seen = Sheet(), set()
    sums: dict[Strategy | None, Score] = {}
    for number, cells in _cells(_text(content)):
        try:
            row = _row(cells, sheet.rows[-1].group if sheet.rows else "", sums)
        except InputError as error:
            raise FileError("Row {number}: {cause}", number=number, cause=error.say) from None
        if row is None:
            continue
        if row in seen:
            sheet.repeated.append(number)
        seen.add(row)
        sheet.rows.append(row)
        for part in row.strategy, None:
            sums[part] = sums.get(part, Score()) + row.score
    if not sheet.rows:
        raise FileError("The sheet has no results below its headings.")
    return sheet


def _text(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise FileError("The file is too large: the limit is {n} MB.", n=MAX_BYTES // 10**6)
    if content.startswith(_WORKBOOK_SIGNS):
        raise FileError("This is a workbook. Save the sheet as CSV, and use that file.")
    # A sheet is not prose, so it may be as full of signs, and as unlike a language, as it likes.
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1, language_threshold=1)
    return str(readings.best() or "")


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error:
        raise FileError("Row {number} cannot be read as CSV.", number=number + 1) from None


def _cells(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows below the headings, each with its number and its cells by column."""
    separator, start, names = _headings(text)
    records = list(_records(text + "\n\n", separator))
    # A quotation mark that is never closed swallows every later row, and the empty ones too.
    if records[-1][1]:
        raise FileError("Row {number} cannot be read as CSV.", number=len(records))
    for number, cells in records[start:]:
        if any(cell.strip().isdecimal() for cell in cells[len(names) :]):
            raise FileError("Row {number} has more numbers than there are headings.", number=number)
        found = dict(zip(names, map(str.strip, cells), strict=False))
        yield number, {column: found.get(column, "") for column in COLUMNS}


def _headings(text: str) -> tuple[str, int, list[str | None]]:
    """The separator under which some row names all the columns, that row, and its columns."""
    missing = list(COLUMNS)
    for separator in _SEPARATORS:
        for number, cells in _records(text[: csv.field_size_limit()], separator):
            names = [_HEADINGS.get(_word(cell)) for cell in cells]
            missing = min(missing, [name for name in COLUMNS if name not in names], key=len)
            if not missing:
                if twice := [name for name in COLUMNS if names.count(name) > 1]:
                    raise FileError("The sheet has two columns for {name}.", name=twice[0])
                return separator, number, names
            if number == _HEADING_WITHIN:
                break
    raise FileError(
        "The sheet needs the headings group, strategy, trials and right. Missing: {names}.",
        names=", ".join(missing),
    )


def _row(cells: dict[str, str], above: str, sums: Mapping[Strategy | None, Score]) -> Row | None:
    """None for what is not a result: an empty row, a note, the headings again, or a sum."""
    if not (cells["trials"] or cells["right"]) or _HEADINGS.get(_word(cells["trials"])):
        if any(map(_is_whole_row, cells.values())):
            raise InputError("Its cells are not separated as the headings are.")
        return None
    score = read_score(cells["trials"], cells["right"])
    strategy, group = _STRATEGIES.get(_word(cells["strategy"])), cells["group"]
    if _is_sum(group, cells["strategy"]) and score == sums.get(strategy):
        return None
    if strategy is None:
        raise InputError(
            "“{typed}” is not a strategy. Use guess, basic, counting or optimal.",
            typed=excerpt(cells["strategy"]),
        )
    # A label in merged cells is saved only on the first of their rows.
    return Row(read_label(group or above or "?"), strategy, score)


def _is_sum(group: str, strategy: str) -> bool:
    return not (group or strategy) or bool({_word(group), _word(strategy)} & _SUM_WORDS)


def _is_whole_row(cell: str) -> bool:
    parts = re.split(rf"[\s{_SEPARATORS}]+", cell)
    return sum(map(str.isdecimal, parts)) > 1 and any(_word(part) in _STRATEGIES for part in parts)
