"""Makes the runtime: a few compressed files, and `runtime.json`, which says what each is called.

A file's name changes when its content does, so a browser may keep it for ever.
"""

import gzip
import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path

from busstur.base import languages
from busstur.runtime import sources
from busstur.runtime.cache import cache_folder, fingerprint, made_once, place_of
from busstur.runtime.fetching import (
    PINS,
    libraries_folder,
    packages_folder,
    pyodide_folder,
    run_node,
)

INDEX = "runtime.json"
_HERE = Path(__file__).parent
_BROWSER = _HERE / "browser"
_PYODIDE_FILES = {"wasm": "pyodide.asm.wasm", "engine": "pyodide.asm.mjs", "loader": "pyodide.mjs"}
# A JSON file of busstur's goes in the same part as its package.
_OWN_DATA = re.compile(r".*?/(busstur/.*)/[^/]*\.json")
_MODULE = re.compile(r"lib/python[\d.]+/(?:site-packages/)?([\w/-]+?)(?:/__init__)?\.(?:pyc|.*so)")
# Through its API, since esbuild's command is not the same on every system.
_BUNDLE = """
const [packages, entry, outfile] = process.argv.slice(1);
require(`${packages}/esbuild`).buildSync({
  entryPoints: [entry], outfile, nodePaths: [packages], bundle: true, minify: true, format: "esm",
});
"""


def _in_pyodide(script: str, **lent: Path) -> None:
    folders = (f"{name}={path}" for name, path in lent.items())
    run_node(_HERE / "in_node.mjs", pyodide_folder(), _HERE / script, *folders)


def _compile(files: sources.Files, compiled: Path, **lent: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in files:
            (Path(scratch) / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(scratch) / name).write_bytes(content)
        _in_pyodide("compiling.py", sources=Path(scratch), compiled=compiled, **lent)


def _compiled_libraries() -> Path:
    """The folder of compiled libraries, the standard one too. It outlasts busstur's releases."""
    recipe = _HERE / "sources.py", _HERE / "compiling.py", Path(languages.__file__)
    place = place_of("compiled", [*sorted(PINS.iterdir()), *recipe])
    files = sources.library_files(libraries_folder())
    return made_once(place, partial(_compile, files, pyodide=pyodide_folder()))


def _parts(scratch: Path) -> dict[str, dict[str, bytes]]:
    """Every file, by part and path. `start` also says which modules the others hold."""
    libraries, own = _compiled_libraries(), scratch / "own"
    own.mkdir()
    _compile(sources.own_files(), own)
    _in_pyodide("tracing.py", libraries=libraries, own=own, result=scratch)
    part_of = json.loads((scratch / "parts.json").read_bytes())
    parts: dict[str, dict[str, bytes]] = defaultdict(dict)
    modules: dict[str, str] = defaultdict(str)
    for name, path in (sources.files_in(libraries) | sources.files_in(own)).items():
        found, part = _MODULE.fullmatch(name), "start"
        if found:
            module = found[1].replace("/", ".")
            part = part_of.get(module, "rest")
            modules[part] += f"{module} "
        elif data := _OWN_DATA.fullmatch(name):
            part = part_of.get(data[1].replace("/", "."), part)
        parts[part][f"/{name}"] = path.read_bytes()
    del modules["start"]
    parts["start"]["/parts.json"] = json.dumps(modules).encode()
    return parts


def _joined(files: Mapping[str, bytes]) -> bytes:
    sizes = json.dumps([(name, len(content)) for name, content in files.items()])
    return b"".join([sizes.encode(), b"\n", *files.values()])


def _starter() -> str:
    """python.js, with the one part of Pyodide's list of packages that it cannot do without."""
    info = json.loads((pyodide_folder() / "pyodide-lock.json").read_bytes())["info"]
    script = (_BROWSER / "python.js").read_text(encoding="utf-8")
    return f"const LOCK_FILE = {json.dumps({'info': info, 'packages': {}})};\n{script}"


def named_by_content(name: str, content: bytes) -> str:
    stem, _, ending = name.rpartition(".")
    return f"{stem}-{fingerprint([content])}.{ending}"


def compressed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def _pack(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        contents = {name: _joined(files) for name, files in _parts(Path(scratch)).items()}
        editor = Path(scratch) / "editor.js"
        run_node("--eval", _BUNDLE, packages_folder(), _BROWSER / "editor.js", editor)
        contents["editor"] = editor.read_bytes()
    contents |= {name: (pyodide_folder() / at).read_bytes() for name, at in _PYODIDE_FILES.items()}
    # Not .gz, which some servers would have the browser unpack on the way.
    files = {f"{name}.bin": compressed(content) for name, content in contents.items()}
    files["starter.js"] = _starter().encode()
    files["licences.txt"] = sources.licences(libraries_folder(), packages_folder()).encode()
    index = {}
    for name, content in files.items():
        index[Path(name).stem] = named = named_by_content(name, content)
        (folder / named).write_bytes(content)
    (folder / INDEX).write_text(json.dumps(index), encoding="utf-8")


@cache
def _version() -> str:
    recipe = [path for path in sources.files_in(_HERE).values() if path.suffix != ".pyc"]
    own = (name.encode() + content for name, content in sources.own_files())
    return fingerprint([*(path.read_bytes() for path in recipe), *own])


def runtime_place() -> Path:
    """Where this installation's runtime is, if it has been made."""
    return cache_folder() / f"runtime-{_version()}"


def runtime_folder(before_work: Callable[[], object] = lambda: None) -> Path:
    """The runtime, fetched and made if need be. That takes a minute, and may raise `SetupError`."""
    if not runtime_place().is_dir():
        before_work()
    return made_once(runtime_place(), _pack)


def runtime_index(folder: Path) -> dict[str, str]:
    """The name of each file: `starter` and `licences` are plain text, and the rest are gzipped."""
    index: dict[str, str] = json.loads((folder / INDEX).read_bytes())
    return index
