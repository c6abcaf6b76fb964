"""What each count would say of a position, and what following it would cost."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import mean

import htpy as h

from busstur.base.i18n import Translator
from busstur.cards import SUITS
from busstur.cards.deck import SUIT_SIGNS
from busstur.odds.calls import Odds
from busstur.odds.count_odds import count_odds
from busstur.rules.counts import COUNT_NAMES, Tag
from busstur.rules.questions import Call
from busstur.ui.kit import words
from busstur.ui.kit.controls import data_table, panel
from busstur.ui.kit.panels import signed


def count_table(t: Translator, odds: Odds) -> h.Element:
    title = t("What each count says")
    rows: list[Sequence[h.Node]] = [[t("Way of counting"), t("Call"), t("Cost")]]
    for name in COUNT_NAMES:
        known = count_odds(name, odds)
        heading = [words.strategy_name(t, name), " ", h.small[_total(t, known.total)]]
        rows.append([heading, *_says(t, odds, known.best, known.win[known.best[0]])])
    rows.append([t("Every card recalled"), *_says(t, odds, odds.best, odds.best_chance)])
    note = t(
        "A count knows your hand, how many other cards are out, and its total for them. The chance"
        " is exact for someone who knows only that. The cost is the penalties that its call adds"
        " here on average, with equal calls picked at random."
    )
    return panel(title, data_table(rows, title), h.p(".muted")[note])


def _total(t: Translator, total: Tag) -> str:
    if isinstance(total, int):
        return signed(t, total, 0)
    signs = (SUIT_SIGNS[suit] + "\N{VARIATION SELECTOR-15}" for suit in SUITS)
    return " ".join(f"{sign}{tally}" for sign, tally in zip(signs, total, strict=False))


def _says(t: Translator, odds: Odds, calls: Sequence[Call], chance: Fraction) -> list[h.Node]:
    cost = mean(map(odds.cost, calls))
    names = t.any_of(words.call_name(t, call) for call in calls)
    if len(calls) == len(odds.calls):
        names = t("Any call")
    return [
        [names, " ", h.small[t.percent(chance, 1)]],
        f"+{t.number(cost, 2)}" if cost else h.span(".tag.good")["★ ", t("best")],
    ]
