"""Splits a sheet at its headings, and fills in the cells that were merged."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from busstur.base.errors import FileError
from busstur.school import labels
from busstur.school.headings import Layout, is_upper_heading, with_neighbours
from busstur.school.scores import is_count
from busstur.school.tables import SheetLine


def blocks(layout: Layout, lines: list[SheetLine]) -> Iterator[tuple[Layout, list[SheetLine]]]:
    """The lines under each heading. A later heading may have other trials, or another order."""
    block: list[SheetLine] = []
    for above, line, below in with_neighbours(lines):
        if line.number <= layout.heading.number:
            continue
        if layout.has_score(line):
            block.append(line)
        elif later := layout.renewed(above, line, below):
            yield _tidied(layout, block)
            layout, block = later, []
        elif not layout.has_headings(line):
            block.append(line)
        elif not (layout.repeats_heading(line) or is_upper_heading(below)):
            raise FileError(
                "Row {number} has other headings than the first, but not all. Write them in full.",
                number=line.number,
            )
    yield _tidied(layout, block)


def _tidied(layout: Layout, lines: list[SheetLine]) -> tuple[Layout, list[SheetLine]]:
    # A strategy that no group has played is no gap in their results.
    used = [each for each in layout.scores if any(line[each.right] for line in lines)]
    layout = replace(layout, scores=used or layout.scores)
    shared = {column for each in layout.scores for column in (each.strategy, each.trials)}
    for column in shared:
        if isinstance(column, int):
            filled = _merged_cells(layout, lines, column)
            lines = [filled.get(line.number, line) for line in lines]
    return layout, lines


def _merged_cells(layout: Layout, lines: list[SheetLine], column: int) -> dict[int, SheetLine]:
    """The lines that lie in a merged cell of a column, with the value of its first row.

    A gap here and there is a slip. The column is merged if a gap follows each of its values.
    """
    rows = [
        line
        for line in lines
        if line[column] or any(is_count(line[each.right]) for each in layout.scores)
        if not labels.figure_named(line[layout.group])
    ]
    gaps = [line for line in rows if not line[column]]
    # One gap alone may be either, unless the group's cell is merged beside it.
    if not gaps or (len(gaps) == 1 and gaps[0][layout.group]):
        return {}
    if any(one[column] and other[column] for one, other in pairwise(rows)):
        return {}
    filled, value = {}, ""
    for line in rows:
        value = line[column] or value
        cells = [*line.cells, *[""] * (column + 1 - len(line.cells))]
        cells[column] = value
        filled[line.number] = replace(line, cells=cells)
    return filled
