"""Writes the site into a folder. It replaces and removes only files that it has written itself."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from busstur.errors import FileError

LISTING = "busstur-site.txt"
_HEADING = "# The files that `busstur site` has written here, and may replace. Version 1."
_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def own_files(folder: Path) -> set[str]:
    """Those of an earlier build. Any other folder that is not empty is refused."""
    if not folder.exists():
        return set()
    if (folder / LISTING).is_file():
        heading, *names = (folder / LISTING).read_text("utf-8", "replace").splitlines() or [""]
        if heading == _HEADING:
            inside = folder.resolve()
            return {name for name in names if inside in (folder / name).resolve().parents}
    if folder.is_dir() and all(path.name in _CLUTTER for path in folder.iterdir()):
        return set()
    raise _not_ours(folder)


def _not_ours(path: Path) -> FileError:
    return FileError(
        "{path} was not made by “busstur site”, so it is left as it is. Name a new or empty"
        " folder.",
        path=path,
    )


def _put(path: Path, content: bytes) -> None:
    """A server may be showing the folder, and must never send half a file."""
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.unfinished")
    unfinished.write_bytes(content)
    unfinished.replace(path)


def _list(folder: Path, names: Iterable[str]) -> None:
    _put(folder / LISTING, "\n".join([_HEADING, *sorted(names), ""]).encode())


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    earlier = own_files(folder)
    for name in files.keys() - earlier:
        if (folder / name).exists():
            raise _not_ours(folder / name)
    # Listed first, so that a build that breaks off can be run again.
    _list(folder, earlier | files.keys())
    for name, content in files.items():
        _put(folder / name, content)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
    _list(folder, files)
