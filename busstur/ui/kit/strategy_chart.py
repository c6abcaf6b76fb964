"""The strategy as one picture: a grid for inside or outside, and a strip for higher or lower."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from busstur.base.i18n import Translator
from busstur.cards import FULL_DECK, CardSet
from busstur.odds.strategy import CHARTED, Cell, Ranks, ranks_of, shifted, strategy_cells
from busstur.rules import NORWEGIAN, Rules
from busstur.rules.questions import Call, Question
from busstur.ui.kit import words

_ARROWS: dict[Call, str] = {"higher": "↑", "lower": "↓"}
_SHADES = 5


class Mark(NamedTuple):
    """A badge on a cell, of one or two signs, and what it means: `Mark("3", "3 mistakes")`."""

    sign: str
    meaning: str


def strategy_chart(
    t: Translator,
    rules: Rules = NORWEGIAN,
    unseen: CardSet = FULL_DECK,
    marks: Mapping[Ranks, Mark] | None = None,
) -> h.Element:
    """The best calls. `marks` are keyed by `(rank,)` or `(rank, rank)`, in either order.

    It needs the stylesheets `base` and `strategy`.
    """
    cells, moved = strategy_cells(rules, unseen), shifted(rules, unseen)
    marked = {ranks_of(*ranks): mark for ranks, mark in (marks or {}).items()}
    order = rules.ranking.ranks

    def row(*first: int) -> Markup:
        hands = (ranks_of(*first, rank) for rank in order)
        return Markup().join(
            _cell(t, cells.get(hand), hand in moved, marked.get(hand)) for hand in hands
        )

    heading = h.thead[h.tr[h.td, [h.th(scope="col")[words.rank_sign(t, rank)] for rank in order]]]
    return h.div(".strategy")[
        h.table[
            h.caption[words.question_text(t, Question.HIGHER_LOWER)],
            heading,
            h.tbody[h.tr[h.td, row()]],
        ],
        h.table[
            h.caption[words.question_text(t, Question.INSIDE_OUTSIDE)],
            heading,
            h.tbody[
                [h.tr[h.th(scope="row")[words.rank_sign(t, rank)], row(rank)] for rank in order]
            ],
        ],
        _key(t, shifts=bool(moved)),
    ]


def cell_sign(t: Translator, best: tuple[Call, ...]) -> str:
    return "=" if len(best) > 1 else _ARROWS.get(best[0]) or words.call_name(t, best[0])[0]


def cell_text(t: Translator, cell: Cell) -> str:
    calls = t.any_of(words.call_name(t, call) for call in cell.best)
    return f"{calls}: {t.percent(cell.win)}"


def _tone(best: tuple[Call, ...]) -> str:
    return "even" if len(best) > 1 else best[0]


@lru_cache(maxsize=2048)
def _cell(t: Translator, cell: Cell | None, moved: bool, mark: Mark | None) -> Markup:
    if cell is None:
        return Markup(h.td(".gone")[h.span(".unseen")[t("No such hand is left")]])
    shade = max(0, round((2 * cell.win - 1) * _SHADES))
    notes = [cell_text(t, cell), moved and t("Changed by the cards seen"), mark and mark.meaning]
    text = ". ".join(note for note in notes if note)
    classes = {_tone(cell.best): True, "moved": moved, "marked": bool(mark)}
    return Markup(
        h.td(class_=classes, style=f"--shade:{shade}", title=text)[
            h.span({"aria-label": text}, role="img")[
                h.b[cell_sign(t, cell.best)],
                h.small[t.number(100 * cell.win)],
                h.mark[mark.sign] if mark else None,
            ],
        ]
    )


def _key(t: Translator, *, shifts: bool) -> h.Element:
    calls = [call for question in CHARTED for call in question.calls]
    items: list[tuple[str, str, str]] = [
        (call, cell_sign(t, (call,)), words.call_name(t, call)) for call in calls
    ]
    items += [
        ("even", "=", t("Equally good")),
        *[("moved", "", t("Changed by the cards seen"))] * shifts,
    ]
    return h.ul(".strategy-key")[
        [h.li[h.b({"aria-hidden": "true"}, class_=tone)[sign], name] for tone, sign, name in items],
        h.li[t("The stronger the colour, the likelier the call is to win.")],
    ]
