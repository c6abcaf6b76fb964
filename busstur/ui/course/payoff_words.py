"""Where counting pays, in sentences that need no simulation."""

from typing import assert_never

import htpy as h

from busstur.base.i18n import Translator
from busstur.rules import LineBus, PilesBus, PyramidBus, RowBus, Rules
from busstur.ui.kit.controls import panel
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button


def bus_verdict(t: Translator, rules: Rules) -> str:
    """What helps on the bus of these rules. Empty in a game without one."""
    if rules.game not in ("full", "ride"):
        return ""
    match rules.bus:
        case RowBus(restart=restart):
            return {
                "redeal": t("Your bus is dealt anew after a miss, so counting gains little there."),
                "discard": t("Your bus runs the deck down, so counting shortens the ride."),
                "keep": t("On your bus the cards stay where they lie, so memory beats any count."),
            }[restart]
        case PilesBus():
            return t("On your bus only the ranks matter, so colours and suits tell you nothing.")
        case PyramidBus() | LineBus():
            return t("Your bus asks for no calls, so counting gains nothing there.")
        case _:
            assert_never(rules.bus)


def payoff_teaser(page: Page) -> h.Element:
    t, rules = page.t, page.visit.rules
    has_seats = rules.game == "full" and bool(rules.questions.asked)
    seats = t("The later you sit, the more cards you have seen, and the more counting saves.")
    return panel(
        t("Where counting pays"),
        h.p[seats if has_seats else None, " ", bus_verdict(t, rules)],
        h.div(".row")[link_button(t("See the figures for your rules"), page.link("payoff"))],
    )
