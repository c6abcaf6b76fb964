"""`busstur simulate game`: whole games between bots."""

from typing import Any

import click

from busstur.base.errors import InputError
from busstur.base.i18n import Translator, mark
from busstur.hosts.cli import ride_options, shared
from busstur.hosts.cli.progress import follow
from busstur.rules.files import rules_as_dict
from busstur.rules.strategies import BOTS


@click.command(
    "game", cls=shared.Command, help=mark("Play whole games between bots, and see who drives.")
)
@click.option(
    "--players", type=shared.Whole(), required=True, metavar="N", help=mark("How many bots play.")
)
@click.option(
    "--trials",
    type=shared.Whole(),
    required=True,
    metavar="GAMES",
    help=mark("How many games to play."),
)
@click.option(
    "--seed", type=shared.Whole(), metavar="S", help=mark("The same seed gives the same games.")
)
@click.option(
    "--strategy",
    default="counting",
    metavar="|".join(BOTS),
    help=mark("One strategy for all, or one for each seat, with commas. The default is counting."),
)
@ride_options.length
@ride_options.restart
@shared.answer_options
@click.pass_obj
def command(
    t: Translator,
    /,
    players: int,
    trials: int,
    seed: int | None,
    strategy: str,
    rules: str,
    as_json: bool,
    **options: Any,
) -> None:
    from busstur.simulate.games import bot_names, game_steps, seat_bots
    from busstur.ui.kit import words
    from busstur.ui.kit.option_words import rules_summary

    chosen = shared.chosen_rules(rules, **options)
    names = bot_names(strategy)
    if len(names) not in (1, players):
        raise InputError(
            "Give one strategy, or one for each of the {players} players, not {n}.",
            players=players,
            n=len(names),
        )
    bots = seat_bots(chosen, names if len(names) > 1 else players, names[0])
    results = follow(t, game_steps(chosen, bots, trials, seed), trials, lambda step: step.trials)
    if as_json:
        table = {"rules": rules_as_dict(chosen), "strategies": [bot.bot for bot in bots]}
        shared.echo_json({**table, **results.as_json()})
        return
    games = t.plural("{n} simulated game", "{n} simulated games", results.trials)
    seeded = t("seed {seed}", seed=results.seed)
    click.echo(f"{rules_summary(t, chosen)} · {games} · {seeded}\n")
    named: dict[object, str] = {name: words.strategy_name(t, name).lower() for name in BOTS}
    columns = {t("Seat"): [f"{seat} ({named[bot.bot]})" for seat, bot in enumerate(bots, start=1)]}
    penalties = [words.quantity(t, figure) for figure in results.penalties]
    if results.points:
        columns[t("Points, on average")] = [words.quantity(t, results.points)]
    elif chosen.game == "pub":
        columns[t("Penalties, on average")] = penalties
    else:
        drives = [words.quantity(t, figure, 1, percent=True) for figure in results.drives]
        columns |= {t("Rides the bus"): drives, t("Penalties, ride included"): penalties}
    shared.echo_columns([list(columns), *zip(*columns.values(), strict=True)])
