"""Pyodide and the editor from npm, and the libraries from pip, at the versions in `pins/`."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from busstur.base.errors import SetupError
from busstur.runtime.cache import cache_folder, made_once, place_of

PINS = Path(__file__).with_name("pins")
_NPM_FILES = "package.json", "package-lock.json"
_WHEELS = PINS / "wheels.txt"
# MarkupSafe has no wheel for the browser, but any of its wheels has the same code in Python.
_PLATFORMS = "--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux2014_x86_64"
_OLDEST_NODE = 20
_LINES_SHOWN = 4


def _program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise _no_node()
    return path


def _no_node() -> SetupError:
    return SetupError(
        "Python for the browser is fetched with npm. Install Node.js {version} or later, which has"
        " npm, and try again.",
        version=_OLDEST_NODE,
    )


def _run(*command: str | Path, folder: Path | None = None) -> tuple[bool, str]:
    """Run a command. Returns whether it succeeded, and the last lines of its output."""
    done = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    lines = (done.stderr if done.returncode else done.stdout).strip().splitlines()
    return not done.returncode, "\n".join(line[:200] for line in lines[-_LINES_SHOWN:])


def run_node(*arguments: str | Path) -> str:
    worked, said = _run(_program("node"), *arguments)
    if not worked:
        raise SetupError(
            "Node.js could not pack Python for the browser. Update Node.js, delete the folder"
            " {folder}, and try again. Node.js said:\n{said}",
            folder=cache_folder(),
            said=said,
        )
    return said


def _download(tool: str, *command: str | Path, folder: Path) -> None:
    worked, said = _run(*command, folder=folder)
    if not worked:
        raise SetupError(
            "{tool} could not fetch Python for the browser. Connect to the internet, and try"
            " again: it is needed only once. {tool} said:\n{said}",
            tool=tool,
            said=said,
        )


def _fetch_packages(files: list[Path], folder: Path) -> None:
    npm = _program("npm")
    if int(run_node("--version").lstrip("v").partition(".")[0]) < _OLDEST_NODE:
        raise _no_node()
    for path in files:
        shutil.copyfile(path, folder / path.name)
    quiet = "--no-audit", "--no-fund", "--no-update-notifier", "--fetch-retries=0"
    _download("npm", npm, "ci", "--ignore-scripts", "--no-bin-links", *quiet, folder=folder)


def _fetch_wheels(pins: Path, folder: Path) -> None:
    if not find_spec("pip"):
        raise SetupError(
            "pip is not installed. Run this, and then try again: {command}",
            command=f'"{sys.executable}" -m ensurepip',
        )
    download = sys.executable, "-m", "pip", "download", "--requirement", pins
    for_browser = *_PLATFORMS, "--python-version=3.14", "--only-binary=:all:"
    plainly = "--no-deps", "--retries=1", "--disable-pip-version-check"
    _download("pip", *download, *for_browser, *plainly, folder=folder)
    for wheel in list(folder.glob("*.whl")):
        shutil.unpack_archive(wheel, folder, "zip")
        wheel.unlink()


def packages_folder(pins: Path = PINS) -> Path:
    """The folder of the npm packages, which are fetched on first use."""
    files = [pins / name for name in _NPM_FILES]
    fetched = made_once(place_of("npm", files), lambda folder: _fetch_packages(files, folder))
    return fetched / "node_modules"


def pyodide_folder() -> Path:
    return packages_folder() / "pyodide"


def libraries_folder(pins: Path = _WHEELS) -> Path:
    """The folder of the unpacked wheels, which are fetched on first use."""
    return made_once(place_of(pins.stem, [pins]), lambda folder: _fetch_wheels(pins, folder))
