"""`busstur tutorial`: the notebooks in a folder of the user's own, open in JupyterLab."""

import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import click

from busstur.base.errors import FileError, InputError
from busstur.base.i18n import Translator, mark
from busstur.hosts.cli import shared
from busstur.school.syllabus import NOTEBOOKS, chapter_path


def copy_notebooks(folder: Path) -> tuple[int, int]:
    """Copy the notebooks that are missing. Returns how many were copied and how many were there."""
    names = [
        path.relative_to(NOTEBOOKS)
        for pattern in ("*.ipynb", "*/*/*.ipynb")
        for path in NOTEBOOKS.glob(pattern)
    ]
    copied = 0
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError), (folder / name).open("xb") as copy:
            copy.write((NOTEBOOKS / name).read_bytes())
            copied += 1
    return copied, len(names) - copied


@click.command(
    cls=shared.Command,
    help=mark(
        "Copy the notebooks to FOLDER, or to busstur-notebooks, and open the tutorial in "
        "JupyterLab. Nothing is overwritten."
    ),
)
@click.argument("folder", type=Path, default="busstur-notebooks")
@click.option("--copy-only", is_flag=True, help=mark("Do not start JupyterLab."))
@click.option(
    "--port", type=shared.Whole(1, 65535), metavar="PORT", help=mark("JupyterLab’s port.")
)
@click.option("--no-browser", is_flag=True, help=mark("Do not open a browser."))
@click.option("--allow-root", is_flag=True, help=mark("Let JupyterLab run as root."))
@shared.lang_option
@click.pass_obj
def command(
    t: Translator,
    folder: Path,
    copy_only: bool,
    port: int | None,
    no_browser: bool,
    allow_root: bool,
) -> None:
    folder = shared.full_path(folder)
    try:
        copied, kept = copy_notebooks(folder)
    except OSError as error:
        raise FileError(
            "The notebooks cannot be copied to {folder}: {cause}",
            folder=folder,
            cause=error.strerror,
        ) from None
    click.echo(
        t(
            "The notebooks are in {folder}. Copied: {copied}. Left as they were: {kept}.",
            folder=folder,
            copied=copied,
            kept=kept,
        )
    )
    if copy_only:
        return
    if not find_spec("jupyterlab"):
        install = f'"{sys.executable}" -m pip install jupyterlab nbval pandas'
        raise InputError(
            "JupyterLab is not installed. Run this, and then try again: {command}",
            command=install,
        )
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{chapter_path(1, t.language)}",
            *[f"--port={port}"] * bool(port),
            *["--no-browser"] * no_browser,
            *["--allow-root"] * allow_root,
        ]
    )
