"""Run in Pyodide by packing.py: finds which modules each part must hold, by importing them."""

import json
import sys
import sysconfig
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules, walk_packages

_LENT = Path("/lent")
_LIBRARIES = sysconfig.get_path("purelib").lstrip("/")
_FIRST_HAND = """
    busstur.widgets.whole_app busstur.ui.trainer.trainer_page
    babel.dates babel.lists babel.numbers cattrs
"""
# What busstur imports only inside a function, and what a pupil is likely to.
_BESIDE_THE_PAGES = "segno tomli_w statistics _strptime _suggestions"


def _load(names: list[str]) -> None:
    for name in names:
        # Some are for another system, need SciPy, or wait for a later part.
        with suppress(ImportError, LookupError, ValueError):
            import_module(name)


def _parts() -> dict[str, str]:
    """The part of each module: the first that needs it."""
    parts: dict[str, str] = {}

    def close(part: str) -> None:
        parts.update({name: part for name, module in sys.modules.items() if module} | parts)

    sys.modules["numpy"] = None  # type: ignore[assignment]
    import_module("busstur.hosts.site.inside").start()
    _load(_FIRST_HAND.split())
    close("start")
    own = walk_packages(import_module("busstur").__path__, "busstur.", onerror=lambda _: None)
    names = [module.name for module in own]
    _load([*names, *_BESIDE_THE_PAGES.split()])
    parts.update(dict.fromkeys(names, "pages") | parts)
    close("pages")
    del sys.modules["numpy"]
    _load(["numpy.random", "numpy.ma", "numpy.fft", *names])
    close("numpy")
    encodings = iter_modules(import_module("encodings").__path__, "encodings.")
    _load(["openpyxl", "charset_normalizer", *(module.name for module in encodings)])
    close("sheets")
    return parts


if __name__ == "__main__":
    sys.path += [str(_LENT / name / _LIBRARIES) for name in ("libraries", "own")]
    (_LENT / "result" / "parts.json").write_text(json.dumps(_parts()))
