"""The house rules in words: each option's values, with a name and what the value does."""

from typing import NamedTuple

from busstur.i18n import Translator, mark
from busstur.rules import PRESETS, RowBus, Rules
from busstur.rules.options import options_of
from busstur.ui.kit import words


class Value(NamedTuple):
    name: str
    meaning: str


VALUES: dict[str, dict[str, Value]] = {
    "game": {
        "full": Value(mark("Whole game"), mark("Four questions each, and then someone rides.")),
        "ride": Value(mark("Bus ride only"), mark("Straight onto the bus, one player a round.")),
        "pub": Value(mark("Pub game"), mark("Round the table until someone gets all four right.")),
        "ladder": Value(mark("Ladder"), mark("Alone, for points: stop in time, or lose it all.")),
    },
    "ties": {
        "double": Value(mark("Double"), mark("A miss, at twice the stake.")),
        "single": Value(mark("Plain miss"), mark("It costs what any miss costs.")),
        "snap": Value(mark("Snap"), mark("The player and the dealer each take the stake.")),
        "redraw": Value(mark("Draw again"), mark("It is shuffled back for free.")),
        "inclusive": Value(mark("Higher and inside"), mark("Nothing ties.")),
    },
    "pyramid": {
        "none": Value(mark("No pyramid"), mark("From the questions straight to the bus.")),
        "lay": Value(mark("Lay cards"), mark("Lay a card of the turned rank, and hand out.")),
        "bluff": Value(mark("Bluff pyramid"), mark("Claim the turned rank, truly or not.")),
    },
    "driver": {
        "most-penalties": Value(mark("Most penalties"), mark("Own and received count together.")),
        "most-cards": Value(mark("Most cards left"), mark("Counted after the pyramid.")),
        "vote": Value(mark("By vote"), mark("Everyone votes for someone else.")),
    },
    "bus": {
        "row": Value(mark("Row bus"), mark("Call a whole row of cards right.")),
        "pyramid": Value(mark("Pyramid bus"), mark("Climb to the top past face cards and aces.")),
        "line": Value(mark("Line bus"), mark("Turn every card. Face cards and aces add more.")),
        "piles": Value(mark("Piles bus"), mark("Call higher or lower on each pile in turn.")),
    },
    "restart": {
        "redeal": Value(mark("Deal anew"), mark("All its cards are shuffled back.")),
        "keep": Value(mark("Keep the row"), mark("Only the missed card is replaced: remember!")),
        "discard": Value(mark("Put aside"), mark("Turned cards stay out, so counting pays.")),
    },
}


def value_name(t: Translator, rules: Rules, option: str) -> str:
    return t(VALUES[option][str(options_of(rules)[option])].name)


def game_title(t: Translator, preset: str, game: str) -> str:
    return words.rule_set_name(t, preset) if game == "full" else t(VALUES["game"][game].name)


def part_summaries(t: Translator, rules: Rules) -> dict[str, list[str]]:
    """What is chosen for each part of the game that these rules play."""
    bus, pyramid = rules.bus, rules.pyramid
    parts = {"cards": [words.ace_rule(t, rules.ace)]}
    if rules.game != "ride":
        parts["cards"].append(t("Same rank: {n}", n=value_name(t, rules, "ties").lower()))
    if rules.game == "full":
        parts["pyramid"] = [value_name(t, rules, "pyramid")]
        if pyramid:
            parts["pyramid"].append(
                t("{n} rows, top card {top}", n=pyramid.rows, top=pyramid.worths[-1])
            )
        parts["driver"] = [value_name(t, rules, "driver")]
    if rules.game != "pub":
        shape = (
            t("Row of {n}", n=bus.length)
            if isinstance(bus, RowBus)
            else value_name(t, rules, "bus")
        )
        parts["bus"] = [shape]
        if "restart" in options_of(rules):
            parts["bus"].append(value_name(t, rules, "restart"))
        parts["bus"] += [t("Growing bus")] * bus.growing + [t("Bus for two")] * (bus.drivers > 1)
    return parts


def rules_summary(t: Translator, rules: Rules) -> str:
    """What differs from the rule set."""
    usual = [each for part in part_summaries(t, PRESETS[rules.preset]).values() for each in part]
    chosen = [each for part in part_summaries(t, rules).values() for each in part]
    changed = [each for each in chosen if each not in usual]
    title = game_title(t, rules.preset, rules.game)
    return " · ".join(filter(None, [title, *changed, rules.penalty_name]))
