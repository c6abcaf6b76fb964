"""Every file of the site."""

import base64
import hashlib
import json
import os
from pathlib import Path
from unittest.mock import patch

from busstur.base.hosting import SITE_VARIABLE
from busstur.hosts.ahead import FIRST_HANDS, first_hand
from busstur.hosts.site.pages import MANIFEST, pages
from busstur.runtime.cache import fingerprint
from busstur.runtime.packing import compressed, named_by_content, runtime_index
from busstur.ui.kit.assets import plotly_script, script, stylesheet

SERVICE_WORKER = "service-worker.js"
_HERE = Path(__file__).parent
_FOLDER = "files"
_LATER_PARTS = ["pages", "numpy", "sheets", "rest"]
_VERSION_MARK = "version-of-the-site"


def _script(*names: str) -> str:
    return "\n".join((_HERE / "browser" / name).read_text(encoding="utf-8") for name in names)


def _assets(runtime: Path) -> dict[str, tuple[str, bytes]]:
    """The path and content of each file that is named after its content, by its short name."""
    index = runtime_index(runtime)
    own = {
        "runtime.json": json.dumps(index),
        "worker.js": (runtime / index["starter"]).read_text("utf-8")
        + _script("memory.js", "worker.js"),
        "page.js": script() + _script("offline.js", "page.js"),
        "styles.css": stylesheet(),
    }
    contents = {name: text.encode() for name, text in own.items()} | {
        "plotly.bin": compressed(plotly_script().read_bytes()),
        "icon.png": (_HERE / "icon.png").read_bytes(),
    }
    contents |= {f"hand-{number}.bin": first_hand(number) for number in range(FIRST_HANDS)}
    named = {short: (name, (runtime / name).read_bytes()) for short, name in index.items()}
    named |= {Path(name).stem: (named_by_content(name, it), it) for name, it in contents.items()}
    return {short: (f"{_FOLDER}/{name}", content) for short, (name, content) in named.items()}


def _manifest(icon: str) -> str:
    """The web app manifest. It has no `id`, which would be the same for every site on a host."""
    icons = [
        {"src": icon, "sizes": "512x512", "type": "image/png", "purpose": purpose}
        for purpose in ("any", "maskable")
    ]
    look = {"display": "standalone", "background_color": "#12573f", "theme_color": "#12573f"}
    place = {"start_url": "./", "scope": "./"}
    return json.dumps(
        {"name": "Busstur", **place, **look, "icons": icons, "version": _VERSION_MARK}
    )


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


@patch.dict(os.environ, {SITE_VARIABLE: "1"})
def site_files(runtime: Path) -> dict[str, bytes]:
    """Every file's content by its path. No file comes before one that it refers to.

    Meanwhile the pages take themselves to be on the site, as some of them are drawn ahead.
    """
    assets = _assets(runtime)
    paths = {short: path for short, (path, _) in assets.items()}
    sizes = {short: len(assets[short][1]) for short in runtime_index(runtime)}
    settings: dict[str, object] = {"sizes": sizes, "later": _LATER_PARTS, "version": _VERSION_MARK}
    settings["hands"] = [paths.pop(f"hand-{number}") for number in range(FIRST_HANDS)]
    texts = {MANIFEST: _manifest(paths["icon"]), **dict(pages(paths, settings))}
    keeper = _script(SERVICE_WORKER)
    version = fingerprint(text.encode() for text in [*texts.values(), keeper])
    files = dict(assets.values())
    listed = {path: _integrity(content) for path, content in files.items()} | dict.fromkeys(texts)
    known = f'const VERSION = "{version}";\nconst FILES = {json.dumps(listed)};\n'
    files |= {path: text.replace(_VERSION_MARK, version).encode() for path, text in texts.items()}
    return files | {SERVICE_WORKER: (known + keeper).encode()}
