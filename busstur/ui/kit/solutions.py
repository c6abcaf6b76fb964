"""Words for solved and simulated figures about a ride or a seat."""

from collections.abc import Mapping

from busstur.i18n import Translator, mark
from busstur.quantity import Exact, Quantity
from busstur.rules import NORWEGIAN, PyramidBus, Rules
from busstur.rules.strategies import Strategy
from busstur.ui.kit import words
from busstur.ui.kit.rule_names import restart_name

# Each figure's label and decimals, by its name in JSON.
RIDE_FIGURES = {
    "first_try": (mark("Cleared at the first attempt"), 2),
    "finish": (mark("Rides that ever finish"), 2),
    "attempts": (mark("Attempts, on average"), 2),
    "penalties": (mark("Penalties, on average"), 2),
    "median": (mark("Attempts that half the rides need at most"), 0),
    "nine_in_ten": (mark("Attempts that nine in ten need at most"), 0),
    "cards": (mark("Cards turned, on average"), 2),
    "longer_ride": (mark("Attempts until both have finished"), 2),
}
PUB_FIGURES = {
    "first_try": (mark("Every question right in one turn"), 2),
    "turns": (mark("Turns, on average"), 2),
    "median": (mark("Turns that half the games need at most"), 0),
    "nine_in_ten": (mark("Turns that nine in ten games need at most"), 0),
}
CHANCES = ("first_try", "finish")
# Longer fractions tell a reader nothing, and are left to the JSON.
_LONGEST_FRACTION = 15


def bus_description(t: Translator, rules: Rules, strategy: Strategy) -> list[str]:
    """Which bus is ridden and how, in a few short parts."""
    bus = rules.bus
    restart = t("After a miss: {rule}", rule=restart_name(t, bus.restart).lower())
    if isinstance(bus, PyramidBus):
        return [t("Pyramid bus"), restart]
    return [
        t.plural("Bus of {n} card", "Bus of {n} cards", bus.length),
        restart,
        *[t("Growing bus")] * bus.growing,
        *[t("Bus for two")] * (bus.drivers > 1),
        words.strategy_name(t, strategy),
        words.ace_rule(t, rules.ace),
    ]


def deck_note(t: Translator, rules: Rules) -> list[str]:
    """The deck, unless it has all the cards."""
    return [t.plural("{n} card", "{n} cards", len(rules.deck))] * (rules.deck != NORWEGIAN.deck)


def figure_rows(
    t: Translator,
    figures: Mapping[str, Quantity],
    labels: Mapping[str, tuple[str, int]] = RIDE_FIGURES,
) -> list[list[str]]:
    """A label and a value for each figure."""
    rows = []
    for name, figure in figures.items():
        label, decimals = labels[name]
        shown = chance(t, figure) if name in CHANCES else words.quantity(t, figure, decimals)
        rows.append([t(label), shown])
    return rows


def chance(t: Translator, figure: Quantity) -> str:
    """A percentage that says how it was obtained, with its fraction if that is short."""
    shown = words.quantity(t, figure, 4 if 0 < figure.value < 0.01 else 2, percent=True)
    if not isinstance(figure, Exact) or figure.fraction.denominator == 1:
        return shown
    if len(str(figure.fraction)) > _LONGEST_FRACTION:
        return shown
    places = 10**6 if figure.value < 0.01 else 10**4
    sign = "=" if (figure.fraction * places).denominator == 1 else "≈"
    return f"{figure.fraction} {sign} {shown}"
