"""What the app does where the published rules are silent."""

import htpy as h

from busstur.base.i18n import Translator, mark
from busstur.rules import PRESETS, LineBus, PilesBus
from busstur.rules.bus import MAX_MISSES_AT_ONE_PLACE
from busstur.rules.options import options_of, usual_prizes
from busstur.ui.kit import words
from busstur.ui.kit.option_words import option_phrase
from busstur.ui.kit.rule_sets import OTHER_PRESETS
from busstur.ui.rulebook.pictures import terms, topic, topics

_DECISIONS = {
    mark("During the questions"): (
        mark("If only tying cards are left, a tie is not drawn again, and is a plain miss."),
        mark("A player with nobody to give to hands nothing out."),
        mark("In the pub game you answer every question, even after a miss."),
        mark("Stakes and prizes belong to the places in the list, and stay when questions move."),
    ),
    mark("In the pyramid"): (
        mark("Everyone who has cards is asked in turn, so passing gives nothing away."),
        mark("A true claim sheds its card even if it is not challenged, and you may claim again."),
        mark("A bluff sheds nothing, so it shows afterwards. It ends your claims on that card."),
        mark("A caught bluff counts as your own penalty. Other claims count as received."),
        mark("Hands that were dealt face down are shown when the pyramid is done."),
    ),
    mark("Picking the driver"): (
        mark("Only this round’s penalties count. Hands are shown again after the pyramid."),
        mark("Votes are open, in seat order, and never for yourself."),
        mark(
            "The game’s own tie-break applies however the driver is picked. It costs nothing, "
            "and uses a freshly shuffled deck. The highest cut drives, and suits do not rank."
        ),
        mark("A tie-break uses the same size of deck as the table."),
        mark("For a second driver the whole choice is made again."),
    ),
    mark("During the ride"): (
        mark(
            "The published wording can mean that the row is kept, but the published odds assume "
            "a new one. We deal anew unless you choose otherwise."
        ),
        mark(
            "On a kept row the missed card may come straight back. After {misses} misses running "
            "at one place the row is dealt anew, as the card you need may lie later in it."
        ),
        mark("Only a row can grow, or have two drivers. Both start from the whole deck."),
        mark(
            "A growing ride ends unfinished when the row would outgrow the deck, or half of it "
            "with two drivers. That last miss costs its penalty too."
        ),
        mark(
            "A cleared row stays on the table while the other rides on. Stopping ends both rides."
        ),
        mark("On the pyramid bus and the line bus the ace costs the most, even when it is low."),
        mark("Enough cards are turned free for every question in the row’s list."),
        mark("Unless you choose otherwise, the line has {line} cards and there are {piles} piles."),
        mark("With only a bus ride, the first seat drives, so you take a round each."),
    ),
    mark("On the ladder"): (
        mark("If your table draws again after a tie, it does so on the ladder too."),
        mark("With more or fewer questions the prizes are 2, 3 and so on, and the last is {top}."),
    ),
}


def decisions(t: Translator) -> h.Node:
    numbers = {
        "misses": MAX_MISSES_AT_ONE_PLACE,
        "line": LineBus.length,
        "piles": PilesBus.length,
        "top": usual_prizes(1)[-1],
    }
    lead = t("The published rules leave some things open. This is how the app settles them.")
    return topics(
        [
            topic(t(title), None, h.ul[[h.li[t(each, **numbers)] for each in points]])
            for title, points in _DECISIONS.items()
        ],
        topic(
            t("Elsewhere"),
            None,
            t("Tables differ on these points, so we have chosen:"),
            terms(*((words.rule_set_name(t, name), _chosen(t, name)) for name in OTHER_PRESETS)),
        ),
        lead=lead,
    )


def _chosen(t: Translator, preset: str) -> str:
    rules, options = PRESETS[preset], options_of(PRESETS[preset])
    open_points = "stakes", "hands-out", "ties", "tie-break", "restart"
    return " · ".join(option_phrase(t, rules, o, options[o]) for o in open_points if o in options)
