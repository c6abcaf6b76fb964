"""What the chosen house rules will cost, in a few lines for the set-up screen."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

import htpy as h

from busstur.base.i18n import Translator
from busstur.base.quantity import Estimate, Quantity
from busstur.forecast import ladder_forecast, ride_forecast, seat_forecast
from busstur.odds.pub import pub_turns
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
    lines, assumption = _lines(t, rules, players), _assumption(t, rules)
    return h.div(".forecast")[
        h.ul[
            [
                h.li(class_={"warns": line.warns})[line.text, " ", source_tag(t, line.source)]
                for line in lines
            ]
        ],
        h.p(".muted")[assumption],
    ]


def source_tag(t: Translator, figure: Quantity | None) -> h.Node:
    if isinstance(figure, Estimate):
        return h.span(".tag")[t("estimate, {n} trials", n=t.number(figure.trials))]
    return h.span(".tag")[t("exact")] if figure else None


def _lines(t: Translator, rules: Rules, players: int) -> Iterator[_Line]:
    match rules.game:
        case "full":
            yield from _ride(t, rules)
            if rules.questions.asked and players in table_sizes(rules):
                yield _questions(t, rules, players)
        case "ride":
            yield from _ride(t, rules)
        case "pub":
            yield from _pub(t, rules)
        case "ladder":
            worth = ladder_forecast(rules)
            points = t.number(worth.value, 2)
            yield _Line(t("A climb of the ladder gives {n} points on average.", n=points), worth)
        case _:
            assert_never(rules.game)


def _assumption(t: Translator, rules: Rules) -> str:
    if rules.game == "ladder":
        return t("For a player who makes the best calls, and stops at the best moment.")
    if rules.game == "pub":
        return t("For players who count the cards.")
    return t(
        "For players who count the cards, and a ride that starts from all {n}.", n=len(rules.deck)
    )


def _ride(t: Translator, rules: Rules) -> Iterator[_Line]:
    ride = ride_forecast(rules)
    figures = ride.figures
    if not figures:
        text = t("Rides on this bus are too long to forecast here. The table can always stop one.")
        yield _Line(text, warns=True)
    elif "finish" in figures:
        yield _growing(t, figures["finish"])
    else:
        if "median" in figures:
            yield _attempts(t, figures["median"], figures["nine_in_ten"])
        cost = words.quantity(t, figures["penalties"], 1)
        yield _Line(t("A driver’s penalties on the ride, on average: {n}.", n=cost))
    if figures and ride.as_if_alone:
        yield _Line(t("These figures are for one driver. Sharing the deck changes them somewhat."))


def _growing(t: Translator, finish: Quantity) -> _Line:
    most = finish.high if isinstance(finish, Estimate) else finish.value
    share = t.percent(finish.value or most, 1 if finish.value < 0.1 else 0)
    if not finish.value:
        text = t("Most growing rides never finish: fewer than {share} do.", share=share)
    elif most < _HALF:
        text = t("Most growing rides never finish: only about {share} do.", share=share)
    else:
        text = t("About {share} of growing rides finish.", share=share)
    return _Line(text, finish, warns=most < _HALF)


def _attempts(t: Translator, median: Quantity, tail: Quantity) -> _Line:
    text = t(
        "Half of all rides take {median} attempts or more; one in ten takes {tail} or more.",
        median=t.number(median.value),
        tail=t.number(tail.value),
    )
    return _Line(text, median)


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
        "Misses on the questions cost the first seat {first} penalties on average, "
        "and the last seat {last}.",
        first=t.number(first.value, 1),
        last=t.number(last.value, 1),
    )
    return _Line(text, first if isinstance(first, Estimate) else last)
