"""The cheat card's part on counts: each one's plain rules, and what they keep."""

from dataclasses import replace
from functools import lru_cache

import htpy as h

from busstur.base.i18n import Translator
from busstur.odds.plain_rules import plain_rules, plain_share
from busstur.rules import Rules
from busstur.rules.counts import COUNT_NAMES, CountName
from busstur.solve import count_share
from busstur.ui.kit import words
from busstur.ui.kit.counts import full_table, how_to_call, how_to_keep


@lru_cache(maxsize=16)
def counts_section(t: Translator, rules: Rules) -> h.Element:
    """`rules` come from `course_rules`."""
    seat, measured = full_table(rules), rules
    note = t(
        "In brackets: the exact share of counting’s gain that the rules keep at seat {seat}, and"
        " the most that this count can keep.",
        seat=seat,
    )
    if rules.questions.ties == "redraw":
        measured = replace(rules, questions=replace(rules.questions, ties="single"))
        note += " " + t("Both are worked out as if a tie were a miss.")
    counts = [
        h.p[
            h.strong[words.strategy_name(t, count), _shares(t, count, measured, seat), "."],
            f" {how_to_keep(t, count, rules)} {how_to_call(t, count, rules)}",
        ]
        for count in COUNT_NAMES
    ]
    return h.section(".training-counts")[
        h.h3[t("A count that you can keep")], h.div(".columns")[counts], h.p(".muted")[note]
    ]


def _shares(t: Translator, count: CountName, rules: Rules, seat: int) -> str:
    kept = plain_share(plain_rules(count, rules, seat), rules, seat, seat)
    most = count_share(count, rules, seat=seat)
    if kept is None or most is None:
        return ""
    return f" ({t.percent(kept)} / {t.percent(most.value)})"
