"""What the hosts share when they hand the runtime to a lesson's cells."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from busstur.base.errors import SetupError
from busstur.base.i18n import Translator
from busstur.runtime.cache import CACHE_VARIABLE, cache_folder
from busstur.runtime.packing import INDEX, runtime_folder, runtime_index


def fetch_runtime(t: Translator, tell_host: Callable[[str], object]) -> Path:
    """The runtime's folder, or a `SetupError`. The host is told if there is a wait."""
    wait = t("Fetching Python for the browser. That takes a minute or two, and is done only once.")
    try:
        return runtime_folder(lambda: tell_host(wait))
    except OSError as error:
        raise SetupError(
            "Python for the browser cannot be kept in {folder} ({cause}). Name another folder in"
            " {variable}, and start again.",
            folder=cache_folder(),
            cause=error.strerror or error,
            variable=CACHE_VARIABLE,
        ) from None


def runtime_file(folder: Path, name: str) -> bytes | None:
    """The index or a file that it names, and nothing else."""
    with suppress(OSError):
        if name == INDEX or name in runtime_index(folder).values():
            return (folder / name).read_bytes()
    return None
