"""What the browser loads: our script, the stylesheets and plotly.js."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

_KIT = Path(__file__).parent
# Set by a server that offers plotly.js at an address.
PLOTLY_URL_VARIABLE = "BUSSTUR_PLOTLY_URL"
# Set by a server that offers the index of Python for the browser at an address.
PYTHON_URL_VARIABLE = "BUSSTUR_PYTHON_URL"


@cache
def stylesheet(*names: str) -> str:
    """The named stylesheets, or all with `base` first. Their rules lie under `.busstur`."""
    stylesheets = {path.stem: path for path in _KIT.parent.rglob("*.css")}
    names = names or ("base", *sorted(stylesheets.keys() - {"base"}))
    return "\n".join(stylesheets[name].read_text(encoding="utf-8") for name in names)


def script() -> str:
    """The browser's half, joined into one module."""
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(_KIT.glob("browser/*.js")))


def plotly_script() -> Path:
    """The plotly.js that comes with the plotly package, found without importing it."""
    spec = find_spec("plotly")
    assert spec is not None
    return Path(str(spec.origin)).parent / "package_data" / "plotly.min.js"
