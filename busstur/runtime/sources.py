"""Which files of the libraries and of busstur go to the browser."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from busstur.base.i18n import own_sentences
from busstur.base.languages import CONVENTIONS

_PACKAGE = Path(__file__).parents[1]
_NOT_FOR_A_BROWSER = re.compile(
    r"__main__|hosts/build|(hosts/cli|hosts/server|notebooks|tutorial)/"
    r"|widgets/(exercise|function_check|prediction|written)\."
    r"|(runtime|hosts/site)/(?!(__init__|inside)\.py)"
)
_LIBRARY_FILE = re.compile(
    r"(?!.*/(tests|f2py|_pyinstaller)/).*\.py|(?!.*_tests?\.).*-emscripten\.so"
    r"|babel/global\.dat"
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
    own = {language: own_sentences(language) for language in CONVENTIONS if language != "en"}
    english = list(dict.fromkeys(text for sentences in own.values() for text in sentences))
    columns = {language: [own[language].get(text, "") for text in english] for language in own}
    for language, column in (columns | {"en": english}).items():
        yield f"busstur/locale/{language}.json", json.dumps(column, ensure_ascii=False).encode()


def babel_locales() -> set[str]:
    """Each language's locale, and those that it inherits from."""
    from babel.core import get_global

    found = {"root"}
    for language in CONVENTIONS.values():
        name = language.locale
        while name:
            found.add(name)
            name = get_global("parent_exceptions").get(name) or name.rpartition("_")[0]
    return found


def library_files(folder: Path) -> Files:
    locales = {f"babel/locale-data/{name}.dat" for name in babel_locales()}
    for name, path in files_in(folder).items():
        if name in locales or _LIBRARY_FILE.fullmatch(name):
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
