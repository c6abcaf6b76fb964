"""`busstur class summary`: a class's pooled results, from a spreadsheet."""

from dataclasses import asdict
from typing import Any

import click

from busstur.base.errors import FileError, excerpt
from busstur.base.i18n import Translator, mark
from busstur.hosts.cli import shared


@click.group(cls=shared.Group, help=mark("Work with a class’s results."))
def command() -> None:
    pass


def _read(file: str, most: int) -> bytes:
    try:
        with click.open_file(file, "rb") as opened:
            content: bytes = opened.read(most)
    except OSError as error:
        raise FileError(
            "The sheet {file} cannot be opened: {cause}",
            file=excerpt(file, 200),
            cause=error.strerror,
        ) from None
    return content


@command.command(
    help=mark("Pool a CSV or .xlsx FILE with the columns group, strategy, trials and right.")
)
@click.argument("file")
@shared.answer_options
@click.pass_obj
def summary(t: Translator, /, file: str, rules: str, as_json: bool, **options: Any) -> None:
    from busstur.school.scores import totals
    from busstur.school.sheets import read_sheet
    from busstur.school.tables import MAX_BYTES
    from busstur.ui.school.results import left_out_note, summary_table

    chosen = shared.chosen_rules(rules, only=("deck", "ace", "ties"), **options)
    sheet = read_sheet(_read(file, MAX_BYTES + 1))
    if note := left_out_note(t, sheet.sums, sheet.absent):
        click.echo(note, err=True)
    if as_json:
        pooled = {strategy: asdict(score) for strategy, score in totals(sheet.rows).items()}
        shared.echo_json({"strategies": pooled})
    else:
        shared.echo_table(summary_table(t, sheet.rows, chosen))
