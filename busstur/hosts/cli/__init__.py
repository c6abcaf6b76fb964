"""The `busstur` command. Each subcommand is a module here, loaded only when it is asked for."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from busstur.base.errors import InputError
from busstur.base.i18n import mark
from busstur.hosts.cli.shared import Group, spoken_language, usage_error

# The module of each command, which defines it as `command`.
COMMANDS = {
    "serve": "serve",
    "site": "site",
    "runtime": "runtime",
    "tutorial": "tutorial",
    "odds": "odds",
    "solve": "solve",
    "simulate": "simulate",
    "class": "classroom",
}


class _Commands(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{COMMANDS[cmd_name]}").command
        return command


@click.group(
    cls=_Commands,
    help=mark("Learn to count in Busstur. With no command, the app opens in your browser."),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="busstur", help=mark("Show the version."))
def busstur() -> None:
    pass


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for stream in sys.stdout, sys.stderr:
        # Windows gives a file or pipe a code page, which lacks signs such as ≈.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help", "--version")):
        given.insert(0, "serve")
    t = spoken_language(given)
    try:
        status = busstur.main(given, "busstur", standalone_mode=False, obj=t)
    except click.Abort:
        sys.exit(130)
    except (InputError, click.ClickException) as error:
        click.echo(
            error.say(t) if isinstance(error, InputError) else usage_error(error, t), err=True
        )
        sys.exit(2)
    sys.exit(status or 0)
