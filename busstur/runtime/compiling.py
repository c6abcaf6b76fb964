"""Run in Pyodide by packing.py: turns the standard library and every lent folder into bytecode.

A browser would otherwise compile each module at every visit, which is most of Pyodide's start.
"""

import marshal
import sysconfig
import warnings
import zipfile
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_LENT = Path("/lent")
_STANDARD, _LIBRARIES = (Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib"))
# The packages that keep their docstrings: Pyodide reads its own, and busstur's are for `help`.
_WHOLE = {"_pyodide", "pyodide", "busstur"}


def _sources() -> Iterator[tuple[Path, bytes]]:
    """Each source file's content, with the path that it will have in the browser."""
    if (_LENT / "pyodide").is_dir():
        with zipfile.ZipFile(_LENT / "pyodide" / "python_stdlib.zip") as archive:
            for name in archive.namelist():
                if not name.endswith("/"):
                    yield _STANDARD / name, archive.read(name)
    for path in (_LENT / "sources").rglob("*"):
        if path.is_file():
            yield _LIBRARIES / path.relative_to(_LENT / "sources"), path.read_bytes()


def _bytecode(place: Path, source: bytes) -> bytes:
    level = 0 if _WHOLE & set(place.parts) else 2
    code = compile(source, place, "exec", dont_inherit=True, optimize=level)
    # With no source beside it, the rest of the header is never checked.
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


if __name__ == "__main__":
    warnings.simplefilter("ignore", SyntaxWarning)
    for place, content in _sources():
        target = _LENT / "compiled" / place.relative_to(place.anchor)
        target.parent.mkdir(parents=True, exist_ok=True)
        if place.suffix == ".py":
            target.with_suffix(".pyc").write_bytes(_bytecode(place, content))
        else:
            target.write_bytes(content)
