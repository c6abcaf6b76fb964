"""Writes the site into a folder. It replaces and removes only files that it has written itself."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from busstur.base.errors import FileError

LISTING = "busstur-site.txt"
_HEADING = "# The files that `busstur site` has written here, and may replace. Version 1."
_RETIRED = "# Of the version before, for pages that are still open:"
_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def own_files(folder: Path) -> tuple[set[str], set[str]]:
    """The files of the last build and of the one before. Refuses a folder with others' files."""
    if not folder.exists():
        return set(), set()
    if (folder / LISTING).is_file():
        heading, _, names = (folder / LISTING).read_text("utf-8", "replace").partition("\n")
        if heading == _HEADING:
            current, _, retired = names.partition(_RETIRED)
            return _within(folder, current), _within(folder, retired)
    if folder.is_dir() and all(path.name in _CLUTTER for path in folder.iterdir()):
        return set(), set()
    raise _not_ours(folder)


def _within(folder: Path, names: str) -> set[str]:
    inside = folder.resolve()
    return {name for name in names.splitlines() if inside in (folder / name).resolve().parents}


def _not_ours(path: Path) -> FileError:
    return FileError(
        "{path} was not made by “busstur site”, so it is left as it is. Name a new or empty"
        " folder.",
        path=path,
    )


def _put(path: Path, content: bytes) -> None:
    """Write a file in one step, so that a server that shows the folder never sends half of it."""
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.unfinished")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _list(folder: Path, current: Iterable[str], retired: Iterable[str]) -> None:
    lines = [_HEADING, *sorted(current), _RETIRED, *sorted(retired), ""]
    _put(folder / LISTING, "\n".join(lines).encode())


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the site. The last version's files stay one more build, for pages that are open."""
    current, retired = own_files(folder)
    for name in files.keys() - current - retired:
        if (folder / name).exists():
            raise _not_ours(folder / name)
    # Listed first, so that a build that breaks off can be run again.
    _list(folder, current | files.keys(), retired)
    for name, content in files.items():
        _put(folder / name, content)
    staying = (current - files.keys()) or (retired - files.keys())
    for name in retired - staying - files.keys():
        (folder / name).unlink(missing_ok=True)
    _list(folder, files, staying)
