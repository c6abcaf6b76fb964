"""`busstur runtime`: fetches Python for the browser before any pupil waits for it."""

import click

from busstur.base.i18n import Translator, mark
from busstur.hosts.cli import shared
from busstur.runtime.handing import fetch_runtime


@click.command(
    cls=shared.Command,
    help=mark("Fetch the Python that the lessons’ cells run on, so that no pupil has to wait."),
)
@shared.lang_option
@click.pass_obj
def command(t: Translator) -> None:
    folder = fetch_runtime(t, click.echo)
    click.echo(t("Python for the browser is ready."))
    click.echo(folder)
