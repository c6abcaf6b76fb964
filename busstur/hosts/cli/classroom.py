"""`busstur class summary`: a class's pooled results, from a spreadsheet."""

from dataclasses import asdict
from typing import Any

import click

from busstur.base.errors import FileError, excerpt, whole_number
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
@click.option(
    "--count",
    "counted",
    metavar="ROW",
    multiple=True,
    help=mark("Count this row as a group’s, even if it looks like a sum or an average."),
)
@shared.answer_options
@click.pass_obj
def summary(
    t: Translator, /, file: str, counted: tuple[str, ...], rules: str, as_json: bool, **options: Any
) -> None:
    from busstur.school.scores import totals
    from busstur.school.spreadsheet_cells import MAX_BYTES
    from busstur.school.spreadsheets import read_spreadsheet
    from busstur.ui.school.results import summary_rows

    chosen = shared.chosen_rules(rules, only=("deck", "ace", "ties"), **options)
    vouched_for = {whole_number(each, None, "--count") for each in counted}
    scores = []
    left_out: dict[str, list[int]] = {"figure": [], "absent": []}
    for row in read_spreadsheet(_read(file, MAX_BYTES + 1)):
        if row.reason is None or (row.scores and row.number in vouched_for):
            scores += row.scores
        elif row.status in left_out:
            left_out[row.status].append(row.number)
        else:
            remedy = mark("Row {number}: {cause} Delete the row, or add --count {number}.")
            refusal = remedy if row.scores else mark("Row {number}: {cause}")
            raise FileError(refusal, number=row.number, cause=row.reason.say)
    if not scores:
        raise FileError("The sheet has no results below its headings.")
    if figures := left_out["figure"]:
        note = t("Rows left out as sums or averages: {numbers}.", numbers=_some(figures))
        click.echo(note, err=True)
    if absent := left_out["absent"]:
        click.echo(t("Rows with no result: {numbers}.", numbers=_some(absent)), err=True)
    if as_json:
        pooled = {strategy: asdict(score) for strategy, score in totals(scores).items()}
        shared.echo_json({"strategies": pooled})
    else:
        shared.echo_columns(summary_rows(t, scores, chosen))


def _some(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:10])) + (" …" if numbers[10:] else "")
