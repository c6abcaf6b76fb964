"""The options that say which bus is ridden and how, for `solve` and `simulate`."""

import click

from busstur.i18n import mark

length = click.option("--length", metavar="N", help=mark("The cards in the row, from 1 to 10."))
restart = click.option(
    "--restart", metavar="redeal|keep|discard", help=mark("What a miss does to the row.")
)
growing = click.option("--growing", is_flag=True, help=mark("Every restart adds a card."))
drivers = click.option("--drivers", metavar="1|2", help=mark("Give 2 for the bus for two."))
strategy = click.option(
    "--strategy",
    default="counting",
    metavar="guess|basic|counting|optimal",
    help=mark("How the calls are made. The default is counting."),
)
