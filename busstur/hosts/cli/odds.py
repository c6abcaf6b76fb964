"""`busstur odds`: the exact odds of each call on one question."""

from typing import Any

import click

from busstur.base.i18n import Translator, mark
from busstur.hosts.cli import shared
from busstur.odds.calls import call_odds
from busstur.ui.kit import solutions, words


@click.command(
    cls=shared.Command,
    help=mark("Exact odds for one QUESTION: {questions}."),
)
@click.argument("question")
@click.option("--hand", multiple=True, metavar="CARDS", help=mark("Your cards, oldest first."))
@click.option("--seen", multiple=True, metavar="CARDS", help=mark("Other cards out of the deck."))
@shared.answer_options
@click.pass_obj
def command(
    t: Translator,
    /,
    question: str,
    hand: tuple[str, ...],
    seen: tuple[str, ...],
    rules: str,
    as_json: bool,
    **options: Any,
) -> None:
    chosen = shared.chosen_rules(rules, only=shared.QUESTION_RULES, **options)
    odds = call_odds(question, hand, seen, rules=chosen, lang=t.language)
    if as_json:
        shared.echo_json(odds.as_json())
        return
    click.echo(words.question_text(t, odds.question))
    if odds.hand:
        names = words.card_names(t, odds.hand)
        click.echo(t("Your hand: {cards}", cards=names))
    if odds.seen:
        names = words.card_names(t, odds.seen)
        click.echo(t("Also seen: {cards}", cards=names))
    click.echo(" · ".join([*solutions.deck_note(t, chosen), *words.rule_notes(t, odds)]) + "\n")
    shared.echo_columns(words.odds_rows(t, odds))
    click.echo("\n" + words.best_calls(t, odds.best))
