"""What the app does where the published rules are silent."""

import htpy as h

from busstur.cards import DECKS
from busstur.i18n import Translator, mark
from busstur.rules import RowBus
from busstur.rules.bus import MAX_MISSES_AT_ONE_PLACE
from busstur.ui.rulebook.pictures import topic, topics

_DECISIONS = {
    mark("During the questions"): (
        mark("If only tying cards are left, a tie is not drawn again, and is a plain miss."),
        mark("A player with nobody to give to hands nothing out."),
        mark("In the pub game you answer all four questions, even after a miss."),
    ),
    mark("In the pyramid"): (
        mark("Everyone who has cards is asked in turn, so passing gives nothing away."),
        mark("A true claim sheds its card even if it is not challenged, and you may claim again."),
        mark("A bluff sheds nothing, so it shows afterwards. It ends your claims on that card."),
        mark("A caught bluff counts as your own penalty. Other claims count as received."),
    ),
    mark("Picking the driver"): (
        mark("Only this round’s penalties count. Hands are shown again after the pyramid."),
        mark("Votes are open, in seat order, and never for yourself."),
        mark(
            "The game’s own tie-break applies however the driver is picked. It costs nothing, "
            "and uses a freshly shuffled deck. The highest cut drives, and suits do not rank."
        ),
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
        mark("The growing bus and the bus for two start from all 52 cards."),
        mark(
            "A growing ride ends unfinished when the row would outgrow the deck, or pass {longest} "
            "cards with two drivers. That last miss costs its penalty too."
        ),
        mark(
            "A cleared row stays on the table while the other rides on. Stopping ends both rides."
        ),
        mark("On the pyramid bus the ace costs the most, even when it is low."),
        mark("With only a bus ride, the first seat drives, so you take a round each."),
    ),
}


def decisions(t: Translator) -> h.Node:
    numbers = {
        "misses": MAX_MISSES_AT_ONE_PLACE,
        "longest": RowBus(drivers=2).longest(DECKS[52]),
    }
    lead = t("The published rules leave some things open. This is how the app settles them.")
    return [
        h.p(".rulebook-lead")[lead],
        topics(
            [
                topic(t(title), None, h.ul[[h.li[t(each, **numbers)] for each in points]])
                for title, points in _DECISIONS.items()
            ]
        ),
    ]
