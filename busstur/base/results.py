"""What every result can do: give records for pandas, and show its rows in a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction

from busstur.base.i18n import Translator
from busstur.base.notebook import NOTEBOOK
from busstur.base.quantity import Estimate, Exact, Quantity, how_obtained

Plain = str | int | float | None
Row = Mapping[str, Plain | Fraction | Quantity]


class Worded(str):
    """A cell that is this text in the records, and what `say` gives in a table."""

    say: Callable[[Translator], str]


class Result(ABC):
    """The base of all results. A subclass lists its rows, where a `Fraction` is an exact figure."""

    @abstractmethod
    def _rows(self) -> Iterable[Row]: ...

    def records(self) -> list[dict[str, Plain]]:
        """A flat dict for each row, all with the same keys, as `pandas.DataFrame` takes them."""
        records = [_record(row) for row in self._marked_rows()]
        columns = dict.fromkeys(name for record in records for name in record)
        return [columns | record for record in records]

    def _repr_html_(self) -> str:
        from busstur.base.result_html import rows_as_html

        return rows_as_html(NOTEBOOK.translator(), self._marked_rows())

    def _marked_rows(self) -> Iterator[dict[str, Plain | Quantity]]:
        for row in self._rows():
            yield {name: Exact(c) if isinstance(c, Fraction) else c for name, c in row.items()}


def figure_rows(figures: Mapping[str, Quantity | None], **labels: Plain) -> list[Row]:
    """A row for each named figure that there is, after the labels that they share."""
    return [{**labels, "figure": name, "value": each} for name, each in figures.items() if each]


def question_rows(
    asked: Iterable[str],
    win: Iterable[Quantity],
    tie: Iterable[Quantity],
    costs: Iterable[Quantity],
    total: Quantity,
) -> list[Row]:
    """A seat's row for each question, and one for them all."""
    columns = "question", "win", "tie", "penalties"
    rows: list[Row] = [
        dict(zip(columns, row, strict=True)) for row in zip(asked, win, tie, costs, strict=True)
    ]
    return [*rows, {"question": "all", "penalties": total}]


def _record(row: Mapping[str, Plain | Quantity]) -> dict[str, Plain]:
    """One row as a flat dict: its labels and values, then how the values were obtained."""
    record = {name: _plain(cell) for name, cell in row.items()}
    figures = {name: cell for name, cell in row.items() if isinstance(cell, Quantity)}
    if figures:
        record["how"] = how_obtained(figures.values())
    for name, figure in figures.items():
        prefix = "" if name == "value" else f"{name}_"
        if isinstance(figure, Exact):
            record[f"{prefix}exact"] = str(figure.fraction)
        elif isinstance(figure, Estimate):
            record[f"{prefix}low"], record[f"{prefix}high"] = float(figure.low), float(figure.high)
            record["trials"] = int(figure.trials)
    return record


def _plain(cell: Plain | Quantity) -> Plain:
    if isinstance(cell, Quantity):
        return float(cell)
    # Questions are enums.
    return str(cell) if isinstance(cell, str) else cell
