"""The options that say which bus is ridden and how, for `solve` and `simulate`."""

import click

from busstur.base.i18n import mark
from busstur.hosts.cli.shared import rule_flag, together
from busstur.rules.strategies import STRATEGY_NAMES

kind = rule_flag("bus", mark("The kind of bus."))
# What is laid out.
length = together(
    kind,
    rule_flag("length", mark("The calls of a row, the cards of a line, or the piles."), "1…10"),
    rule_flag("bus-questions", mark("The questions that are repeated along a row."), "A,B,…"),
    rule_flag("bus-rows", mark("The rows of the pyramid bus, from the bottom."), "5,4,3,2,1"),
)
# What a miss is, and what it leads to.
restart = together(
    rule_flag("stop-from", mark("The lowest rank that ends a climb.")),
    rule_flag("bus-penalty", mark("What a miss costs: 1, its place, or the card.")),
    rule_flag("restart", mark("What a miss does to the row.")),
)
growing = click.option("--growing", is_flag=True, help=mark("Every restart adds a card."))
drivers = click.option("--drivers", metavar="1|2", help=mark("Give 2 for the bus for two."))
strategy = click.option(
    "--strategy",
    default="counting",
    metavar="|".join(STRATEGY_NAMES),
    help=mark("How the calls are made. The default is counting."),
)
