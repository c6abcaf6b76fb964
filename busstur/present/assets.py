"""What the browser loads: the stylesheets and plotly.js."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

STYLES = Path(__file__).parent / "styles"
# Set by a server that offers plotly.js at an address.
PLOTLY_URL_VARIABLE = "BUSSTUR_PLOTLY_URL"


@cache
def stylesheet(*names: str) -> str:
    """The named sheets, or all with `base` first. Their rules lie under `.busstur`."""
    names = names or ("base", *sorted({path.stem for path in STYLES.glob("*.css")} - {"base"}))
    return "\n".join((STYLES / f"{name}.css").read_text(encoding="utf-8") for name in names)


def plotly_script() -> Path:
    """The plotly.js that comes with the plotly package, found without importing it."""
    spec = find_spec("plotly")
    assert spec is not None
    return Path(str(spec.origin)).parent / "package_data" / "plotly.min.js"
