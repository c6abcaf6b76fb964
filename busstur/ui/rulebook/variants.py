"""Every variant and house rule."""

import htpy as h

from busstur.i18n import Translator
from busstur.rules import NORWEGIAN, PyramidRules
from busstur.rules.bus import BUS_LENGTHS, RESTARTS
from busstur.rules.description import PYRAMID_ROWS
from busstur.ui.kit.rule_names import option_name, restart_name, restart_rule
from busstur.ui.rulebook.pictures import picture, pyramid, row, terms, topic, topics


def variants(t: Translator) -> h.Node:
    lead = t("Variants can be combined. Agree on them before the first card is dealt.")
    return [
        h.p(".rulebook-lead")[lead],
        topics(_bluff(t), _buses(t), _restarts(t), _ties(t), _driver(t), _shorter(t)),
    ]


def _bluff(t: Translator) -> h.Element:
    rows = PyramidRules("bluff").rows
    return topic(
        option_name(t, "pyramid", "bluff"),
        picture(t("Each row’s worth"), pyramid(t, rows, ["6s Jd 2c"]), small=True),
        t(
            "Between the questions and the bus, pick up your cards and turn a pyramid. In turn, "
            "you may claim to hold the turned rank and point at another player."
        ),
        t(
            "They accept and take the row’s worth, or challenge you. After a challenge, whoever "
            "was wrong takes double. A true claim sheds the card."
        ),
        t(
            "Either pyramid can have from {fewest} to {most} rows if the cards suffice, and you "
            "may raise the worth of its top card.",
            fewest=PYRAMID_ROWS[0],
            most=PYRAMID_ROWS[-1],
        ),
    )


def _buses(t: Translator) -> h.Element:
    shortest, longest = BUS_LENGTHS[0], BUS_LENGTHS[-1]
    mercy = t(
        "Only {shortest} cards instead of {usual}. Any length up to {longest} can be played.",
        shortest=shortest,
        usual=NORWEGIAN.bus.length,
        longest=longest,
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
        t("Other buses"),
        picture(t("Mercy bus"), row(t, "", shortest)),
        terms((t("Mercy bus"), mercy), (t("Growing bus"), growing), (t("Bus for two"), for_two)),
    )


def _restarts(t: Translator) -> h.Element:
    return topic(
        t("After a miss on the bus"),
        None,
        terms(*((restart_name(t, rule), restart_rule(t, rule)) for rule in RESTARTS)),
        t("Either game can use either bus. The pyramid bus cannot keep its cards."),
    )


def _ties(t: Translator) -> h.Element:
    meanings = {
        "double": t("You take twice the stake. This is the Norwegian rule."),
        "single": t("You take the stake, as for any other miss."),
        "snap": t("You and the dealer take the stake each."),
        "redraw": t("The card is shuffled back, and your call stands. This is the Swedish rule."),
    }
    return topic(
        t("A card of the same rank"),
        None,
        terms(*((option_name(t, "ties", rule), text) for rule, text in meanings.items())),
        t("On the bus a tie is always a plain miss."),
    )


def _driver(t: Translator) -> h.Element:
    return topic(
        t("The driver and the ace"),
        picture(t("With the ace low, it comes before the two"), row(t, "As 2h 3c")),
        t(
            "The driver can be picked by most penalties, by most cards left or by a vote. "
            "Most cards left is the usual rule when there is a pyramid, and needs one."
        ),
    )


def _shorter(t: Translator) -> h.Element:
    pub = t(
        "Only the four questions, from a fresh shuffle every turn. Go round the table until "
        "someone gets all four right."
    )
    ride = t("Skip the questions, and ride the bus with all 52 cards.")
    return topic(
        t("Shorter games"),
        None,
        terms((option_name(t, "game", "pub"), pub), (option_name(t, "game", "ride"), ride)),
        t("Both can be played alone."),
    )
