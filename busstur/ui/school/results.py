"""Pooled results as a chart, as data tables and as files for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import count, islice, zip_longest

import htpy as h

from busstur.base.i18n import Translator
from busstur.rules import Rules
from busstur.rules.strategies import Strategy
from busstur.school.codes import TRIALS
from busstur.school.experiment import ROUNDS, exact_share
from busstur.school.scores import COLUMNS, GroupScore, TrialCount, group_name, running, totals
from busstur.ui.kit import words
from busstur.ui.kit.charts import AMBER, BLUE, GREEN, PURPLE, Figure, chart, figure, percent_axis

# A marker as well as a colour for each strategy.
_LOOKS: dict[Strategy, tuple[str, str]] = {
    "guess": (AMBER, "square"),
    "basic": (GREEN, "diamond"),
    "counting": (BLUE, "circle"),
    "optimal": (PURPLE, "triangle-up"),
}


def score_text(t: Translator, score: TrialCount) -> str:
    return t("{count} of {total}", count=t.number(score.right), total=t.number(score.trials))


def interval_text(t: Translator, score: TrialCount) -> str:
    return f"{t.percent(score.estimate.low, 1)} – {t.percent(score.estimate.high, 1)}"


def summary_rows(t: Translator, rows: Iterable[GroupScore], rules: Rules) -> list[list[str]]:
    heading = [t("Strategy"), t("Right calls"), t("Share right"), t("95% interval")]
    return [[*heading, t("Exact, higher or lower")]] + [
        [
            words.strategy_name(t, strategy),
            score_text(t, score),
            t.percent(score.estimate.value, 1) if score.trials else "–",
            interval_text(t, score) if score.trials else "–",
            words.exact_chance(t, exact_share(strategy, rules)),
        ]
        for strategy, score in totals(rows).items()
    ]


def _traces(t: Translator, rows: Sequence[GroupScore], strategy: Strategy) -> list[Figure]:
    colour, symbol = _LOOKS[strategy]
    steps = running(rows, strategy)
    trials = [pooled.trials for _, pooled in steps]
    estimates = [pooled.estimate for _, pooled in steps]
    quiet = {"showlegend": False, "hoverinfo": "skip"}
    edge = [each.high for each in estimates] + [each.low for each in reversed(estimates)]
    band = {
        "x": trials + trials[::-1],
        "y": _percentages(edge),
        "mode": "lines",
        "fill": "toself",
        "line": {"width": 1 if len(steps) > 1 else 10, "color": colour},
        "fillcolor": colour,
        "opacity": 0.22,
    }
    own = {
        "x": trials,
        "y": _percentages(score.estimate.value for score, _ in steps),
        "mode": "markers",
        "marker": {"color": colour, "symbol": f"{symbol}-open", "size": 8},
    }
    pooled = {
        "x": trials,
        "y": _percentages(each.value for each in estimates),
        "name": words.strategy_name(t, strategy),
        "mode": "lines+markers",
        "line": {"color": colour, "width": 3},
        "marker": {"symbol": symbol, "size": 8},
    }
    return [band | quiet, own | quiet, pooled]


def _percentages(shares: Iterable[float]) -> list[float]:
    return [round(100 * share, 1) for share in shares]


def _exact_line(strategy: Strategy, rules: Rules) -> Figure:
    level = float(100 * exact_share(strategy, rules))
    line = {"color": _LOOKS[strategy][0], "dash": "dash", "width": 2}
    return {
        "type": "line",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "y0": level,
        "y1": level,
        "line": line,
    }


def _tile(t: Translator, strategy: Strategy, score: TrialCount, rules: Rules | None) -> h.Element:
    return h.li(style=f"--tint:{_LOOKS[strategy][0]}")[
        h.b[words.strategy_name(t, strategy)],
        h.strong[t.percent(score.estimate.value, 1)],
        h.span[score_text(t, score)],
        h.small[t("95% interval"), ": ", interval_text(t, score)],
        h.small[t("Exact: {chance}", chance=words.exact_chance(t, exact_share(strategy, rules)))]
        if rules
        else None,
    ]


def pooled_results(t: Translator, rows: Sequence[GroupScore], rules: Rules | None) -> h.Node:
    """The class's shares closing in. Without `rules`, the exact values stay hidden."""
    pooled = {strategy: score for strategy, score in totals(rows).items() if score.trials}
    if not pooled:
        return h.p(".school-empty")[t("No results yet. The chart grows as the groups finish.")]
    drawing = figure(
        t,
        [trace for strategy in pooled for trace in _traces(t, rows, strategy)],
        height=340,
        showlegend=True,
        shapes=[_exact_line(strategy, rules) for strategy in pooled] if rules else [],
        xaxis={"title": {"text": t("Trials so far")}, "rangemode": "tozero", "zeroline": False},
        yaxis={"range": [-3, 103], "zeroline": False, **percent_axis(t)},
    )
    summary = t.all_of(
        f"{words.strategy_name(t, strategy)}: {score_text(t, score)}"
        for strategy, score in pooled.items()
    )
    return h.div(".school-pooled")[
        h.ul(".school-shares")[[_tile(t, *each, rules) for each in pooled.items()]],
        h.div[
            chart(t, drawing, summary),
            h.p(".muted")[
                t("Line: the class so far. Band: its 95% interval. Open marks: single groups."),
                [" ", t("Dashed: the exact value.")] if rules else None,
            ],
        ],
    ]


def _csv(rows: Iterable[Iterable[object]], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def _share(score: TrialCount) -> str:
    return f"{score.estimate.value:.4f}" if score.trials else ""


def excel_csv(t: Translator, rows: Iterable[Iterable[object]]) -> bytes:
    """A CSV file for Excel: with a byte order mark, and the separator of the reader's language."""
    separator = "," if t.conventions.decimal_mark == "." else ";"
    return _csv(rows, separator).encode("utf-8-sig", errors="replace")


def excel_file(t: Translator, rows: Sequence[GroupScore]) -> bytes:
    """The results for Excel. Each label starts with a word, so none reads as a formula or date."""
    heading = [*map(t, COLUMNS.values()), t("Share right")]
    body = [
        [
            group_name(t, row.group),
            words.strategy_name(t, row.strategy),
            row.score.trials,
            row.score.right,
            _share(row.score).replace(".", t.conventions.decimal_mark),
        ]
        for row in rows
    ]
    return excel_csv(t, [heading, *body])


def blank_file(t: Translator, rows: Sequence[GroupScore]) -> bytes:
    """A spreadsheet to fill in, numbered on from the groups that have results already."""
    taken = {row.group for row in rows}
    free = (label for label in map(str, count(1)) if label not in taken)
    heading = [t("Group"), t("Trials"), *(words.strategy_name(t, each) for each in ROUNDS)]
    return excel_csv(t, [heading, *([label, TRIALS, "", ""] for label in islice(free, 15))])


def geogebra_file(t: Translator, rows: Sequence[GroupScore]) -> bytes:
    """The chart's points, with commas and decimal points: only numbers below the headings."""
    strategies = list(totals(rows)) or list(ROUNDS)
    heading = [
        f"{words.strategy_name(t, strategy)}: {column}"
        for strategy in strategies
        for column in (t("Trials so far"), t("Share so far"), t("The group’s share"))
    ]
    columns = [
        [(pooled.trials, _share(pooled), _share(own)) for own, pooled in running(rows, strategy)]
        for strategy in strategies
    ]
    lines = zip_longest(*columns, fillvalue=("", "", ""))
    body = [[cell for step in line for cell in step] for line in lines]
    return _csv([heading, *body], ",").encode()
