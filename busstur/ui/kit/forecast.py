"""What the chosen house rules will cost, in a few lines for the set-up screen."""

from collections.abc import Iterator
from typing import NamedTuple

import htpy as h

from busstur.forecast import ride_forecast, seat_forecast
from busstur.i18n import Translator
from busstur.odds.pub import pub_turns
from busstur.quantity import Estimate, Quantity
from busstur.rules import Rules
from busstur.rules.table import table_sizes
from busstur.solve import percentiles
from busstur.ui.kit import words

_HALF = 0.5


class _Line(NamedTuple):
    text: str
    # The figure whose kind the line is tagged with.
    source: Quantity | None = None
    warns: bool = False


def rules_forecast(t: Translator, rules: Rules, players: int) -> h.Element:
    """A list with no heading. A table that cannot play these rules gets the ride's lines alone."""
    lines = list(_pub(t, rules) if rules.game == "pub" else _ride(t, rules))
    if rules.game == "full" and players in table_sizes(rules):
        lines.append(_questions(t, rules, players))
    return h.div(".forecast")[
        h.ul[
            [
                h.li(class_={"warns": line.warns})[line.text, " ", source_tag(t, line.source)]
                for line in lines
            ]
        ],
        h.p(".muted")[_assumption(t, rules)],
    ]


def source_tag(t: Translator, figure: Quantity | None) -> h.Node:
    if isinstance(figure, Estimate):
        return h.span(".tag")[t("estimate, {n} trials", n=t.number(figure.trials))]
    return h.span(".tag")[t("exact")] if figure else None


def _assumption(t: Translator, rules: Rules) -> str:
    if rules.game == "pub":
        return t("For players who count the cards.")
    return t("For players who count the cards, and a ride that starts from all 52.")


def _ride(t: Translator, rules: Rules) -> Iterator[_Line]:
    ride = ride_forecast(rules)
    figures = ride.figures
    if finish := figures.get("finish"):
        share = t.percent(finish.value, 1 if finish.value < 0.1 else 0)
        mostly_not = isinstance(finish, Estimate) and finish.high < _HALF
        if mostly_not:
            text = t("Most growing rides never finish: only about {share} do.", share=share)
        else:
            text = t("About {share} of growing rides finish.", share=share)
        yield _Line(text, finish, warns=mostly_not)
        return
    median, tail = (t.number(figures[name].value) for name in ("median", "nine_in_ten"))
    text = t(
        "Half of all rides take {median} attempts or more; one in ten takes {tail} or more.",
        median=median,
        tail=tail,
    )
    yield _Line(text, figures["median"])
    cost = words.quantity(t, figures["penalties"], 1)
    yield _Line(t("A driver’s penalties on the ride, on average: {n}.", n=cost))
    if ride.as_if_alone:
        yield _Line(t("These figures are for one driver. Sharing the deck changes them somewhat."))


def _pub(t: Translator, rules: Rules) -> Iterator[_Line]:
    turns = percentiles(pub_turns("counting", rules))
    text = t(
        "Half of all games take {median} turns or more; one in ten takes {tail} or more.",
        median=t.number(turns["median"].value),
        tail=t.number(turns["nine_in_ten"].value),
    )
    yield _Line(text, turns["median"])


def _questions(t: Translator, rules: Rules, players: int) -> _Line:
    first, last = seat_forecast(rules, players)
    text = t(
        "Misses on the four questions cost the first seat {first} penalties on average, "
        "and the last seat {last}.",
        first=t.number(first.value, 1),
        last=t.number(last.value, 1),
    )
    return _Line(text, last)
