"""Which files of the libraries and of busstur go to the browser."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from busstur.base.i18n import LANGUAGES, catalogue

_PACKAGE = Path(__file__).parents[1]
_NOT_FOR_A_BROWSER = re.compile(
    r"__main__|(hosts/cli|hosts/server|notebooks|tutorial)/"
    r"|(runtime|hosts/site)/(?!(__init__|inside)\.py)"
)
_LOCALES = "root", "en", "en_001", "en_GB", "nb", "no", "sv"
_LIBRARY_FILE = re.compile(
    r"(?!.*/(tests|f2py|_pyinstaller)/).*\.py|(?!.*_tests?\.).*-emscripten\.so"
    rf"|babel/(global|locale-data/({'|'.join(_LOCALES)}))\.dat"
)
_LICENCE = re.compile(r"(?i)(.*/)?(licen[cs]e|copying|notice)[^/]*")

Files = Iterator[tuple[str, bytes]]


def files_in(folder: Path) -> dict[str, Path]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def own_files() -> Files:
    for name, path in files_in(_PACKAGE).items():
        if path.suffix in (".py", ".pyi", ".css", ".json") and not _NOT_FOR_A_BROWSER.match(name):
            yield f"busstur/{name}", path.read_bytes()
    for language in LANGUAGES:
        sentences = json.dumps(catalogue(language), ensure_ascii=False)
        yield f"busstur/locale/{language}.json", sentences.encode()


def library_files(folder: Path) -> Files:
    for name, path in files_in(folder).items():
        if _LIBRARY_FILE.fullmatch(name):
            yield name, path.read_bytes()


def licences(*folders: Path) -> str:
    """The terms that must follow the libraries wherever they are copied."""
    texts = [
        f"==== {name}\n\n{path.read_text(encoding='utf-8', errors='replace')}"
        for folder in folders
        for name, path in files_in(folder).items()
        if _LICENCE.fullmatch(name)
    ]
    pyodide = (
        "==== Pyodide\n\nMozilla Public License 2.0. Source: https://github.com/pyodide/pyodide"
    )
    python = "==== Python\n\nPSF License, version 2. Source: https://github.com/python/cpython"
    return "\n\n".join([pyodide, python, *texts])
