"""A result's rows as HTML. It sets no colours, so it follows the notebook's theme."""

from collections.abc import Iterable, Mapping
from itertools import islice

import htpy as h

from busstur.base.quantity import Estimate, Quantity, how_obtained

# A long game's review has thousands of rows, and some take a search each.
MOST_ROWS = 60
_CELL = "text-align:left;padding:0.25em 0.75em"


def rows_as_html(rows: Iterable[Mapping[str, object]]) -> str:
    shown = [{**row, **_how(row)} for row in islice(rows, MOST_ROWS + 1)]
    columns = dict.fromkeys(name for row in shown for name in row)
    note = "No rows." if not shown else None
    if len(shown) > MOST_ROWS:
        note = f"The first {MOST_ROWS} rows. records() gives them all."
    return str(
        h.table[
            note and h.caption(style=f"{_CELL};caption-side:bottom;color:inherit")[note],
            h.thead[h.tr[(h.th(scope="col", style=_CELL)[name] for name in columns)]],
            h.tbody[
                (
                    h.tr[(h.td(style=_CELL)[_cell(row.get(name))] for name in columns)]
                    for row in shown[:MOST_ROWS]
                )
            ],
        ]
    )


def _how(row: Mapping[str, object]) -> dict[str, str]:
    figures = [cell for cell in row.values() if isinstance(cell, Quantity)]
    trials = [figure.trials for figure in figures if isinstance(figure, Estimate)]
    basis = f" (95% interval, {min(trials):,} trials)" if trials else ""
    return {"how": how_obtained(figures) + basis} if figures else {}


def _cell(cell: object) -> h.Node:
    if not isinstance(cell, Quantity):
        return "" if cell is None else str(cell)
    value = f"{cell:.6g}"
    detail = cell.detail not in ("", value) and [" ", h.small[f"({cell.detail})"]]
    return [f"≈ {cell:.5g}" if isinstance(cell, Estimate) else value, detail]
