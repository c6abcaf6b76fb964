"""The parts of a game, each with its options, and which of them a table plays by."""

from typing import NamedTuple

from busstur.base.i18n import mark
from busstur.rules import Rules
from busstur.rules.options import OptionValue, options_of
from busstur.rules.questions import Ties


class GamePart(NamedTuple):
    title: str
    # Each option with its label, in the order shown.
    labels: dict[str, str]


GAME_PARTS = {
    "game": GamePart(mark("Game"), {"game": mark("What to play")}),
    "cards": GamePart(
        mark("Cards"),
        {"deck": mark("The deck"), "ace": mark("The ace"), "ties": mark("A card of the same rank")},
    ),
    "questions": GamePart(
        mark("Questions"),
        {
            "questions": mark("The questions, in order"),
            "stakes": mark("Stake"),
            "prizes": mark("Prize"),
            "deal": mark("Cards dealt to each player"),
            "order": mark("Who is asked next"),
            "hands-out": mark("After a right call"),
        },
    ),
    "pyramid": GamePart(
        mark("Pyramid"),
        {
            "pyramid": mark("Between the questions and the bus"),
            "rows": mark("Rows in the pyramid"),
            "worths": mark("What the rows are worth, from the bottom"),
        },
    ),
    "driver": GamePart(
        mark("Driver"),
        {"driver": mark("Who rides the bus"), "tie-break": mark("If players are level")},
    ),
    "bus": GamePart(
        mark("Bus"),
        {
            "bus": mark("Kind of bus"),
            "length": mark("Length of the bus"),
            "bus-rows": mark("Cards in each row"),
            "stop-from": mark("What ends a climb"),
            "restart": mark("After a miss"),
            "bus-penalty": mark("What a miss costs"),
            "bus-questions": mark("The questions along the row"),
            "growing": mark("Growing bus"),
            "drivers": mark("Bus for two"),
        },
    ),
    "penalty": GamePart(mark("Penalty"), {"penalty-name": mark("Your table’s name for a penalty")}),
}
LABELS = {option: label for part in GAME_PARTS.values() for option, label in part.labels.items()}
_UNPLAYED_PARTS = {
    "ride": ("questions", "pyramid", "driver"),
    "pub": ("pyramid", "driver", "bus"),
    "ladder": ("pyramid", "driver", "bus", "penalty"),
}


def tie_in_play(rules: Rules, ties: Ties) -> Ties:
    """What a tie rule comes to at this table: the bus and the ladder have no stakes to double."""
    only_bus = rules.game == "ride" or not rules.questions.asked
    if ties == "inclusive" or not (only_bus or rules.game == "ladder"):
        return ties
    return ties if ties == "redraw" and not only_bus else "single"


def played_options(rules: Rules) -> dict[str, OptionValue]:
    """The options that bear on this kind of game. `worths` stands for `top-stake` too."""
    options = {"penalty-name": "", **options_of(rules)}
    options["ties"] = tie_in_play(rules, rules.questions.ties)
    if rules.pyramid:
        options["worths"] = list(rules.pyramid.row_worths)
    unplayed = {
        option for part in _UNPLAYED_PARTS.get(rules.game, ()) for option in GAME_PARTS[part].labels
    }
    if rules.shuffles_each_turn or not rules.questions.asked:
        unplayed.add("order")
    if rules.game == "ladder" or not rules.questions.asked:
        unplayed |= {"stakes", "hands-out"}
    return {name: options[name] for name in LABELS if name in options and name not in unplayed}


def played_parts(rules: Rules) -> dict[str, dict[str, OptionValue]]:
    """The options that bear on this game, grouped by the part of the game that they belong to."""
    played = played_options(rules)
    parts = {
        name: {option: played[option] for option in part.labels if option in played}
        for name, part in GAME_PARTS.items()
    }
    return {name: options for name, options in parts.items() if options}
