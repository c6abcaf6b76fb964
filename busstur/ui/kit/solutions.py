"""Words for solved and simulated figures about a ride or a seat."""

from collections.abc import Mapping
from typing import assert_never

from busstur.base.i18n import Translator, mark
from busstur.base.quantity import Exact, Quantity
from busstur.rules import NORWEGIAN, LineBus, PilesBus, PyramidBus, RowBus, Rules, house_rules
from busstur.rules.options import bus_options, options_of
from busstur.rules.strategies import StrategyName
from busstur.ui.kit import words
from busstur.ui.kit.option_words import VALUES, option_phrase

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


def bus_description(t: Translator, rules: Rules, strategy: StrategyName) -> list[str]:
    """Which bus is ridden and how, in a few short parts."""
    bus, plain = rules.bus, options_of(house_rules(game="ride", bus=rules.bus.name))
    own = {option: options_of(rules)[option] for option in bus_options(bus)}
    parts = [_bus_name(t, rules)]
    if "restart" in own:
        rule = t(VALUES["restart"][own["restart"]].name)
        parts.append(t("After a miss: {rule}", rule=rule.lower()))
    unusual = [option for option, value in own.items() if value != plain[option]]
    parts += phrases(t, rules, *(name for name in unusual if name not in ("length", "restart")))
    parts += deck_note(t, rules)
    if isinstance(bus, RowBus | PilesBus):
        parts += [words.strategy_name(t, strategy), words.ace_rule(t, rules.ace)]
        parts += phrases(t, rules, "ties") * rules.ranking.inclusive
    return parts


def _bus_name(t: Translator, rules: Rules) -> str:
    match bus := rules.bus:
        case RowBus() if not bus.free_cards:
            return t.plural("Bus of {n} card", "Bus of {n} cards", bus.length)
        case RowBus() | LineBus() | PilesBus():
            return option_phrase(t, rules, "length", bus.length)
        case PyramidBus():
            return option_phrase(t, rules, "bus", bus.name)
        case _:
            assert_never(bus)


def phrases(t: Translator, rules: Rules, *options: str) -> list[str]:
    """A few words on how each of these options is set."""
    values = options_of(rules)
    return [option_phrase(t, rules, option, values[option]) for option in options]


def deck_note(t: Translator, rules: Rules) -> list[str]:
    """The deck, unless it has all the cards."""
    return phrases(t, rules, "deck") * (rules.deck != NORWEGIAN.deck)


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
