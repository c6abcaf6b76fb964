"""`busstur simulate`: estimates from many rides or games."""

from typing import TYPE_CHECKING, Any

import click

from busstur.base.i18n import Translator, mark
from busstur.hosts.cli import ride_options, shared, simulate_game
from busstur.hosts.cli.progress import follow
from busstur.rules.files import rules_as_dict

if TYPE_CHECKING:
    from busstur.simulate.ride_results import BusEstimate


@click.group(cls=shared.Group, help=mark("Estimate the odds by simulating rides or whole games."))
@shared.lang_option
def command() -> None:
    pass


@command.command(help=mark("Ride the bus many times, each time from the whole deck."))
@click.option(
    "--trials", type=shared.Whole(), required=True, metavar="RIDES", help=mark("How many rides.")
)
@click.option(
    "--seed", type=shared.Whole(), metavar="S", help=mark("The same seed gives the same rides.")
)
@ride_options.length
@ride_options.restart
@ride_options.growing
@ride_options.drivers
@ride_options.strategy
@shared.answer_options
@click.pass_obj
def bus(
    t: Translator,
    /,
    trials: int,
    seed: int | None,
    growing: bool,
    strategy: str,
    rules: str,
    as_json: bool,
    **options: Any,
) -> None:
    from busstur.simulate.bus import bus_steps

    chosen = shared.chosen_rules(rules, game="ride", growing=growing or None, **options)
    steps = bus_steps(chosen, strategy=strategy, trials=trials, seed=seed)
    rides = follow(t, steps, trials, lambda step: step.trials)
    if as_json:
        asked = {"rules": rules_as_dict(chosen), "strategy": rides.strategy}
        shared.echo_json({**asked, **rides.as_json()})
        return
    click.echo(" · ".join(_heading(t, rides)) + "\n")
    shared.echo_columns([["", t("Estimate"), t("95% interval")], *_rows(t, rides)])


def _heading(t: Translator, rides: "BusEstimate") -> list[str]:
    from busstur.ui.kit.solutions import bus_description

    assert isinstance(rides.strategy, str)
    parts = bus_description(t, rides.rules, rides.strategy)
    counted = t.plural("{n} simulated ride", "{n} simulated rides", rides.trials)
    return [*parts, counted, t("seed {seed}", seed=rides.seed)]


def _rows(t: Translator, rides: "BusEstimate") -> list[list[str]]:
    from busstur.ui.kit.solutions import CHANCES, RIDE_FIGURES

    rows = []
    for name, figure in rides.figures().items():
        label, decimals = RIDE_FIGURES[name]
        show = t.percent if name in CHANCES else t.number
        value, low, high = (show(x, decimals) for x in (figure.value, figure.low, figure.high))
        rows.append([t(label), value, f"{low} – {high}"])
    return rows


command.add_command(simulate_game.command)
