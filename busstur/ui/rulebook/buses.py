"""Each kind of bus, and the options that change a ride."""

from typing import assert_never

import htpy as h

from busstur.base.i18n import Translator
from busstur.rules import Bus, LineBus, PilesBus, PyramidBus, RowBus
from busstur.rules.bus import BUS_LENGTHS, RESTARTS
from busstur.rules.questions import Question
from busstur.ui.kit.option_words import DIAMOND, MERCY_LENGTH, VALUES
from busstur.ui.kit.rule_names import option_name, restart_name, restart_rule
from busstur.ui.rulebook.pictures import bus_picture, picture, row, terms, topic, topics


def bus_rule(t: Translator, bus: Bus) -> str:
    """How a kind of bus is ridden."""
    match bus:
        case RowBus():
            return t(
                "The driver calls along a face-down row, and the questions go round and round. A "
                "miss means starting again from the first card. If a question lacks cards to "
                "compare with, they are turned first, free, on every attempt."
            )
        case PyramidBus(stop_from="ten"):
            return t(
                "The driver turns any one card in each row. A ten, a face card or an ace ends the "
                "climb, and the driver starts again, until a climb gets through every row."
            )
        case PyramidBus():
            return t(
                "The driver turns any one card in each row. A face card or an ace ends the climb, "
                "and the driver starts again, until a climb gets through every row."
            )
        case LineBus():
            return t(
                "The driver turns the cards one by one. A jack costs 1 and adds one card to the "
                "line, a queen 2, a king 3 and an ace 4. The ride ends when the line, or the deck, "
                "is used up."
            )
        case PilesBus():
            return t(
                "The driver calls higher or lower against each pile’s top card in turn, and the "
                "drawn card covers it, right or wrong. A miss means going back to the first pile. "
                "When the stock is empty, all but the top cards are shuffled."
            )
        case _:
            assert_never(bus)


def buses(t: Translator) -> h.Node:
    lead = t(
        "Any game can end with any bus. A row, a line or the piles can number from {fewest} to "
        "{most}, and fewer on a lone ride.",
        fewest=BUS_LENGTHS[0],
        most=BUS_LENGTHS[-1],
    )
    own_questions = t(
        "The row asks the game’s questions, unless you give it a list of its own, such as only "
        "higher or lower."
    )
    shapes = t(
        "The rows can have any widths: this is the diamond. You may agree that a ten ends the "
        "climb too."
    )
    return topics(
        _kind(t, RowBus(length=MERCY_LENGTH, questions=(Question.HIGHER_LOWER,)), own_questions),
        _kind(t, PyramidBus(rows=DIAMOND), shapes),
        _kind(t, LineBus()),
        _kind(t, PilesBus()),
        _other_rows(t),
        _restarts(t),
        _costs(t),
        lead=lead,
    )


def _kind(t: Translator, bus: Bus, *more: str) -> h.Element:
    return topic(option_name(t, "bus", bus.name), bus_picture(t, bus), bus_rule(t, bus), *more)


def _other_rows(t: Translator) -> h.Element:
    mercy = t(
        "Only {shortest} cards instead of {usual}. Any length up to {longest} can be played.",
        shortest=MERCY_LENGTH,
        usual=RowBus.length,
        longest=BUS_LENGTHS[-1],
    )
    growing = t(
        "Every restart adds a card. If the row is dealt anew each time, most rides never finish: "
        "they end when the row outgrows the deck, or when the table stops them."
    )
    for_two = t(
        "Two drivers are picked, one after the other. Each has a row from the same stock, and "
        "they take turns until both have cleared their own."
    )
    return topic(
        t("Other rows"),
        picture(t("Mercy bus"), row(t, "", MERCY_LENGTH)),
        terms((t("Mercy bus"), mercy), (t("Growing bus"), growing), (t("Bus for two"), for_two)),
    )


def _restarts(t: Translator) -> h.Element:
    return topic(
        t("After a miss on the bus"),
        None,
        terms(*((restart_name(t, rule), restart_rule(t, rule)) for rule in RESTARTS)),
        t("These are for the row and the pyramid bus, but only a row can be kept."),
    )


def _costs(t: Translator) -> h.Element:
    return topic(
        t("What a miss costs"),
        None,
        terms(*((t(each.name), t(each.meaning)) for each in VALUES["bus-penalty"].values())),
        t("Only on the pyramid bus can a miss cost the card’s face value."),
    )
