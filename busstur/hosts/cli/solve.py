"""`busstur solve`: exact answers, or labelled estimates where those are out of reach."""

from typing import Any

import click

from busstur.base.errors import InputError
from busstur.base.i18n import Translator, mark
from busstur.base.quantity import Exact
from busstur.hosts.cli import ride_options, shared
from busstur.hosts.cli.progress import follow
from busstur.rules import Rules
from busstur.rules.files import rules_as_dict
from busstur.rules.strategies import STRATEGIES, StrategyName, named_strategy
from busstur.ui.kit import solutions, words

# The pyramid limits how many can sit at the table.
_SEAT_RULES = (*shared.QUESTION_RULES, "order", "game", "pyramid", "rows")

_seed_option = click.option(
    "--seed",
    type=shared.Whole(),
    default=0,
    metavar="S",
    help=mark("The seed, if it has to be simulated."),
)


@click.group(cls=shared.Group, help=mark("Solve a part of the game, exactly where possible."))
def command() -> None:
    pass


@command.command(help=mark("A seat's chances and expected penalties on the questions."))
@click.option(
    "--seat", type=shared.Whole(), default=1, metavar="N", help=mark("The seat, counted from 1.")
)
@click.option(
    "--players", type=shared.Whole(), metavar="N", help=mark("How many sit at the table.")
)
@ride_options.strategy
@_seed_option
@shared.answer_options
@click.pass_obj
def questions(
    t: Translator,
    /,
    seat: int,
    players: int | None,
    strategy: str,
    seed: int,
    rules: str,
    as_json: bool,
    **options: Any,
) -> None:
    from busstur.solve import solve_questions

    chosen = shared.chosen_rules(rules, only=_SEAT_RULES, **options)
    if chosen.game == "ladder":
        raise InputError(
            "The ladder is played for points, not penalties. Use busstur solve ladder."
        )
    named = named_strategy(strategy)
    solved = solve_questions(chosen, seat=seat, players=players, strategy=named, seed=seed)
    if as_json:
        _echo_json(chosen, named, solved.as_json())
        return
    place = t("Seat {seat} of {players}", seat=solved.seat, players=solved.players)
    heading = [words.rule_set_name(t, chosen.preset), place, *_calling(t, chosen, named)]
    # Who else has been dealt what.
    dealing = ["game"] if chosen.shuffles_each_turn else ["order"] * (solved.players > 1)
    heading += solutions.phrases(t, chosen, "stakes", *dealing)
    rows = [
        [words.question_text(t, question), solutions.chance(t, win), t.number(cost.value, 2)]
        for question, win, cost in zip(
            chosen.questions.asked, solved.win, solved.costs, strict=True
        )
    ]
    _echo(heading, [["", t("Chance of a right call"), t("Expected penalties")], *rows])
    total = words.quantity(t, solved.penalties)
    click.echo("\n" + t("Expected penalties from own misses: {total}", total=total))
    _echo_if_simulated(t, solved.trials, solved.seed)


@command.command(help=mark("The chance of clearing the bus, and how long a ride takes."))
@ride_options.length
@ride_options.restart
@ride_options.growing
@ride_options.drivers
@ride_options.strategy
@click.option(
    "--trials",
    type=shared.Whole(),
    metavar="RIDES",
    help=mark("How many rides, if it has to be simulated."),
)
@_seed_option
@shared.answer_options
@click.pass_obj
def bus(
    t: Translator,
    /,
    growing: bool,
    strategy: str,
    trials: int | None,
    seed: int,
    rules: str,
    as_json: bool,
    **options: Any,
) -> None:
    from busstur.solve import solve_bus

    named = named_strategy(strategy)
    solved = solve_bus(
        shared.chosen_rules(rules, game="ride", growing=growing or None, **options),
        strategy=named,
        trials=trials,
        seed=seed,
        follow=lambda steps, total: follow(t, steps, total, lambda step: step.trials),
    )
    if as_json:
        _echo_json(solved.rules, named, solved.as_json())
        return
    heading = solutions.bus_description(t, solved.rules, named)
    _echo(heading, solutions.figure_rows(t, solved.figures))
    _echo_if_simulated(t, solved.trials, solved.seed)


@command.command(help=mark("How many turns it takes until someone gets every question right."))
@ride_options.strategy
@shared.answer_options
@click.pass_obj
def pub(t: Translator, /, strategy: str, rules: str, as_json: bool, **options: Any) -> None:
    from busstur.odds.pub import pub_turns
    from busstur.solve import percentiles

    chosen = shared.chosen_rules(rules, game="pub", **options)
    named = named_strategy(strategy)
    turns = pub_turns(named, chosen)
    figures = {
        "first_try": Exact(turns.first_try),
        "turns": Exact(turns.mean),
        **percentiles(turns),
    }
    if as_json:
        _echo_json(chosen, named, {name: figure.as_json() for name, figure in figures.items()})
        return
    heading = [
        t("Pub game"),
        *solutions.phrases(t, chosen, "questions"),
        *_calling(t, chosen, named),
    ]
    _echo(heading, solutions.figure_rows(t, figures, solutions.PUB_FIGURES))


@command.command(help=mark("The points to expect on the ladder, stopping at the best moment."))
@shared.rule_flag("prizes", mark("What each step lets you stop with."), "2,3,4,20")
@click.option(
    "--strategy",
    default="optimal",
    metavar="|".join(STRATEGIES),
    help=mark("How the calls are made. The default is optimal."),
)
@shared.answer_options
@click.pass_obj
def ladder(t: Translator, /, strategy: str, rules: str, as_json: bool, **options: Any) -> None:
    from busstur.solve import solve_ladder

    named = named_strategy(strategy)
    solved = solve_ladder(shared.chosen_rules(rules, game="ladder", **options), strategy=named)
    if as_json:
        _echo_json(solved.rules, named, solved.as_json())
        return
    steps = solutions.phrases(t, solved.rules, "game", "questions", "prizes")
    worth = [t("Points, on average"), words.quantity(t, solved.worth, 4)]
    _echo([*steps, *_calling(t, solved.rules, named)], [worth])


def _calling(t: Translator, rules: Rules, strategy: StrategyName) -> list[str]:
    ties = t("Ties: {rule}", rule=words.tie_rule_name(t, rules.questions.ties).lower())
    deck = solutions.deck_note(t, rules)
    return [words.strategy_name(t, strategy), *deck, words.ace_rule(t, rules.ace), ties]


def _echo(heading: list[str], rows: list[list[str]]) -> None:
    click.echo(" · ".join(heading) + "\n")
    shared.echo_columns(rows)


def _echo_json(rules: Rules, strategy: StrategyName, answer: dict[str, object]) -> None:
    shared.echo_json({"rules": rules_as_dict(rules), "strategy": strategy, **answer})


def _echo_if_simulated(t: Translator, trials: int, seed: int | None) -> None:
    if trials:
        note = t(
            "Not all of this can be solved exactly, so it was simulated "
            "(trials: {trials}, seed: {seed}). The intervals are 95%.",
            trials=t.number(trials),
            seed=seed,
        )
        click.echo("\n" + note)
