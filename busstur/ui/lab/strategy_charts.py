"""The strategy chart as a plotly heat map."""

from busstur.base.i18n import Translator
from busstur.cards import CardSet
from busstur.odds.strategy import Cell, Ranks, ranks_of, shifted, strategy_cells
from busstur.rules import Rules
from busstur.rules.questions import Question
from busstur.ui.kit import words
from busstur.ui.kit.charts import Figure, figure
from busstur.ui.kit.strategy_chart import cell_sign, cell_text

_SCALE = [[0, "#62a6ec"], [0.5, "#f3efe6"], [1, "#f2a91e"]]
_SIDES = {"inside": 1, "higher": 1, "outside": -1, "lower": -1}


def strategy_figure(t: Translator, rules: Rules, unseen: CardSet) -> Figure:
    """Inside or outside for each pair of ranks, under a strip for higher or lower."""
    order = rules.ranking.ranks
    signs = [words.rank_sign(t, rank) for rank in order]
    pairs = [[ranks_of(first, second) for second in order] for first in order]
    strip = [[ranks_of(rank) for rank in order]]
    labels = {"type": "category", "showgrid": False}
    return figure(
        t,
        [
            _heat_map(t, rules, unseen, pairs) | {"x": signs, "y": signs},
            _heat_map(t, rules, unseen, strip)
            | {"x": signs, "y": [""], "xaxis": "x2", "yaxis": "y2"},
        ],
        height=620,
        margin={"l": 8, "r": 8, "t": 32, "b": 8},
        xaxis=labels,
        xaxis2=labels | {"anchor": "y2", "fixedrange": True},
        yaxis=labels | {"domain": [0, 0.83], "autorange": "reversed"},
        yaxis2=labels | {"domain": [0.93, 1], "fixedrange": True},
        annotations=[
            _caption(words.question_text(t, Question.HIGHER_LOWER), 1),
            _caption(words.question_text(t, Question.INSIDE_OUTSIDE), 0.83),
        ],
    )


def _heat_map(t: Translator, rules: Rules, unseen: CardSet, hands: list[list[Ranks]]) -> Figure:
    cells, moved = strategy_cells(rules, unseen), shifted(rules, unseen)

    def label(hand: Ranks) -> str:
        text = f"{cell_sign(t, cells[hand].best)} {t.number(100 * cells[hand].win)}"
        return f"<b>[{text}]</b>" if hand in moved else text

    return {
        "type": "heatmap",
        "z": [[_strength(cells[hand]) if hand in cells else None for hand in row] for row in hands],
        "text": [[label(hand) if hand in cells else "" for hand in row] for row in hands],
        "hovertext": [
            [cell_text(t, cells[hand]) if hand in cells else "" for hand in row] for row in hands
        ],
        "texttemplate": "%{text}",
        "textfont": {"color": "#1b2430", "size": 13},
        "hoverinfo": "text",
        "colorscale": _SCALE,
        "zmin": -1,
        "zmax": 1,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }


def _strength(cell: Cell) -> float:
    return 0 if len(cell.best) > 1 else _SIDES[cell.best[0]] * float(cell.win) ** 2


def _caption(text: str, height: float) -> Figure:
    place = {"xref": "paper", "yref": "paper", "x": 0, "y": height, "yanchor": "bottom"}
    return {"text": text, "showarrow": False, **place}
