"""`busstur site`: the whole product as static files."""

import os
from pathlib import Path

import click

from busstur.base.errors import FileError
from busstur.base.i18n import Translator, mark
from busstur.hosts.cli import shared


@click.command(
    cls=shared.Command,
    help=mark("Write the app and the lessons to FOLDER, as a website that needs no Python server."),
)
@click.argument("folder", type=Path)
@shared.lang_option
@click.pass_obj
def command(t: Translator, folder: Path) -> None:
    from busstur.hosts.site.contents import site_files
    from busstur.hosts.site.folder import own_files, write_site
    from busstur.runtime.handing import fetch_runtime

    folder = shared.full_path(folder)
    try:
        # A wrong folder is refused before the long wait.
        own_files(folder)
        files = site_files(fetch_runtime(t, click.echo))
        write_site(folder, files)
    except OSError as error:
        raise FileError(
            "The site cannot be written. {path}: {cause}",
            path=error.filename or folder,
            cause=error.strerror,
        ) from None
    click.echo(
        t(
            "The site is in {folder} ({size} MB). Publish that folder, or try it here with:",
            folder=folder,
            size=t.number(sum(map(len, files.values())) / 1e6),
        )
    )
    # macOS and Debian have no `python`.
    python = "py" if os.name == "nt" else "python3"
    click.echo(f'{python} -m http.server --bind 127.0.0.1 --directory "{folder}"')
