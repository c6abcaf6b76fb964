"""Folders that are made once, and are there whole or not at all."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

CACHE_VARIABLE = "BUSSTUR_CACHE"
# Several installations may share the cache, each with a folder of its own.
_KEPT_OF_A_KIND = 4
_UNFINISHED, _LONGEST_WORK_SECONDS = "busstur-unfinished-", 86_400


def fingerprint(contents: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for content in contents:
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()[:12]


def cache_folder() -> Path:
    named = os.environ.get(CACHE_VARIABLE)
    return Path(named).expanduser().resolve() if named else user_cache_path("busstur", False)


def place_of(kind: str, sources: Iterable[Path]) -> Path:
    """Where the cache keeps what is made from these files."""
    return cache_folder() / f"{kind}-{fingerprint(path.read_bytes() for path in sources)}"


def made_once(place: Path, fill: Callable[[Path], None]) -> Path:
    if place.is_dir():
        return place
    place.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=place.parent) as scratch:
        fresh = Path(scratch) / place.name
        fresh.mkdir()
        fill(fresh)
        try:
            fresh.rename(place)
        except OSError:
            # Another process may have been quicker.
            if not place.is_dir():
                raise
    # Another process may be tidying up as well.
    with suppress(FileNotFoundError):
        _drop_old(place)
    return place


def _drop_old(newest: Path) -> None:
    kind = newest.name.rpartition("-")[0]
    same = newest.parent.glob(f"{kind}-{'[0-9a-f]' * 12}")
    for old in sorted(same, key=lambda path: path.stat().st_mtime)[:-_KEPT_OF_A_KIND]:
        shutil.rmtree(old, ignore_errors=True)
    # Left by a process that was killed at its work.
    for scratch in newest.parent.glob(f"{_UNFINISHED}*"):
        if scratch.stat().st_mtime < time.time() - _LONGEST_WORK_SECONDS:
            shutil.rmtree(scratch, ignore_errors=True)
