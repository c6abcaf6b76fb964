"""A result's rows as HTML. It sets no colours, so it follows the notebook's theme."""

from collections.abc import Iterable, Mapping
from itertools import islice

import htpy as h

from busstur.base.i18n import Translator
from busstur.base.quantity import Estimate, Quantity, how_obtained
from busstur.base.result_words import column_name, word
from busstur.base.results import Worded

# A long game's review has thousands of rows, and some take a search each.
MOST_ROWS = 60
_CELL = "text-align:left;padding:0.25em 0.75em"


def rows_as_html(t: Translator, rows: Iterable[Mapping[str, object]]) -> str:
    shown = [{**row, **_how(t, row)} for row in islice(rows, MOST_ROWS + 1)]
    columns = dict.fromkeys(name for row in shown for name in row)
    note = t("No rows.") if not shown else None
    if len(shown) > MOST_ROWS:
        note = t("The first {n} rows. records() gives them all.", n=MOST_ROWS)
    headings = (h.th(scope="col", style=_CELL, title=key)[column_name(t, key)] for key in columns)
    return str(
        h.table(lang=t.language)[
            note and h.caption(style=f"{_CELL};caption-side:bottom;color:inherit")[note],
            h.thead[h.tr[headings]],
            h.tbody[
                (
                    h.tr[(h.td(style=_CELL)[_cell(t, row.get(name))] for name in columns)]
                    for row in shown[:MOST_ROWS]
                )
            ],
        ]
    )


def _how(t: Translator, row: Mapping[str, object]) -> dict[str, str]:
    figures = [cell for cell in row.values() if isinstance(cell, Quantity)]
    if trials := [figure.trials for figure in figures if isinstance(figure, Estimate)]:
        return {"how": t("estimate (95% interval, {n} trials)", n=t.number(min(trials)))}
    return {"how": how_obtained(figures)} if figures else {}


def _cell(t: Translator, cell: object) -> h.Node:
    def digits(number: float, spec: str = "") -> str:
        return format(number, spec).replace(".", t.conventions.decimal_mark)

    if isinstance(cell, Estimate):
        ends = t("{low} to {high}", low=digits(cell.low, ".5g"), high=digits(cell.high, ".5g"))
        return [f"≈ {digits(cell.value, '.5g')} ", h.small[f"({ends})"]]
    if isinstance(cell, Quantity):
        value = digits(float(cell), ".6g")
        return [value, cell.detail not in ("", value) and [" ", h.small[f"({cell.detail})"]]]
    if isinstance(cell, Worded):
        return cell.say(t)
    return "" if cell is None else digits(cell) if isinstance(cell, float) else word(t, str(cell))
