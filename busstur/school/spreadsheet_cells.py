"""The cells of a CSV file or an .xlsx workbook, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from busstur.base.errors import FileError

MAX_BYTES = 5_000_000
SEPARATORS = ",;\t|"
# Empty cells before a used one count, and so does each empty row. A tab has 2**20 rows.
_MAX_CELLS = 2_000_000
# Not Mac Roman: a few names cannot tell it from Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
_ZIP_SIGN, _OLD_EXCEL_SIGN = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class SpreadsheetLine:
    """A row that is not empty, with the number that a spreadsheet shows beside it."""

    number: int
    cells: list[str]
    # The columns in which a formula draws on other cells of that column, as a sum does.
    derived: frozenset[int] = frozenset()

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP_SIGN, _OLD_EXCEL_SIGN))


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise FileError("The file is too large: the limit is {n} MB.", n=MAX_BYTES // 10**6)


def decoded(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # A spreadsheet is not prose, so it may be as full of signs, and as unlike a language, as it
    # likes.
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100, language_threshold=1)
    return str(readings.best() or "")


def csv_lines(text: str, separator: str) -> Iterator[SpreadsheetLine]:
    number, cells = 0, [""]
    source = io.StringIO(text + "\n\n", newline="")
    try:
        for number, cells in enumerate(
            csv.reader(source, delimiter=separator, skipinitialspace=True), 1
        ):
            if any(stripped := [cell.strip() for cell in cells]):
                yield SpreadsheetLine(number, stripped)
    except csv.Error:
        raise FileError("Row {number} cannot be read as CSV.", number=number + 1) from None
    # A quotation mark that is never closed swallows every later row, and the empty ones too.
    if cells:
        raise FileError("Row {number} cannot be read as CSV.", number=number)


def visible_tabs(content: bytes) -> dict[str, list[SpreadsheetLine]]:
    """The lines of each tab of a workbook that is not hidden, by its name."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MAX_BYTES:
                raise _too_large()
        # openpyxl warns of the formatting that it leaves out.
        with warnings.catch_warnings(action="ignore"):
            return _read_workbook(content)
    except FileError:
        raise
    # openpyxl has no error of its own: a damaged part raises whatever its parser meets.
    except Exception:
        raise FileError(
            "This workbook cannot be opened. Save it as .xlsx or CSV, without a password."
        ) from None


def _too_large() -> FileError:
    return FileError(
        "The workbook holds too much: the limit is {n} MB when unpacked. Copy the results to a "
        "new one.",
        n=MAX_BYTES // 10**6,
    )


def _read_workbook(content: bytes) -> dict[str, list[SpreadsheetLine]]:
    from openpyxl import load_workbook

    shown, typed = (
        load_workbook(io.BytesIO(content), read_only=True, data_only=values, keep_links=False)
        for values in (True, False)
    )
    tabs: dict[str, list[SpreadsheetLine]] = {}
    room = _MAX_CELLS
    with closing(shown), closing(typed):
        for values, formulas in zip(shown.worksheets, typed.worksheets, strict=True):
            if values.sheet_state != "visible":
                continue
            lines = tabs[values.title] = []
            for number, pair in enumerate(zip(_rows(values), _rows(formulas), strict=True), 1):
                room -= len(pair[0]) or 1
                if room < 0:
                    raise _too_large()
                if pair[0] and any(cells := list(map(_text, *pair))):
                    derived = (n for n, cell in enumerate(pair[1]) if _draws_on_its_column(cell))
                    lines.append(SpreadsheetLine(number, cells, frozenset(derived)))
    return tabs


def _rows(tab: Any) -> Iterator[tuple[Any, ...]]:
    # Some programs state a size that leaves rows out.
    tab.reset_dimensions()
    yield from tab.iter_rows()


def _formula(cell: Any) -> str:
    return str(getattr(cell.value, "text", cell.value)) if cell.data_type == "f" else ""


def _text(shown: Any, typed: Any) -> str:
    value = shown.value
    if value is None:
        # A formula that was never worked out must not pass for an empty cell.
        return _formula(typed) if shown.data_type == "n" else ""
    if isinstance(value, float):
        # Never three decimals, which would be read as thousands.
        return f"{value:.4f}".removesuffix(".0000")
    return str(value).strip()


def _draws_on_its_column(cell: Any) -> bool:
    formula = _formula(cell).replace("$", "")
    if not formula or "!" in formula:
        return False
    return re.search(rf"\b{cell.column_letter}(\d+\b|:)", formula) is not None
