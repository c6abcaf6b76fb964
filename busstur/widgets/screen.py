"""The one widget. It carries messages to an `App`, and its frames to the browser."""

import gzip
import logging
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from busstur.odds.hypergeometric import ways
from busstur.pages.app import App, log
from busstur.present.assets import PLOTLY_URL_VARIABLE, plotly_script, stylesheet

# The browser's half, joined into one module.
_SCRIPTS = sorted((Path(__file__).parent / "browser").glob("*.js"))

# Voilà shows nothing that a callback prints, so errors go to the server's own terminal.
log.addHandler(logging.StreamHandler(sys.__stderr__))


class Screen(anywidget.AnyWidget):
    _esm = "\n".join(script.read_text(encoding="utf-8") for script in _SCRIPTS)
    _css = stylesheet()
    plotly_url = traitlets.Unicode().tag(sync=True)

    def __init__(self, app: App) -> None:
        super().__init__(plotly_url=os.environ.get(PLOTLY_URL_VARIABLE, ""))
        self.app = app
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        if message.get("event") == "plotly":
            # Only `busstur serve` has an address for the script; elsewhere it comes this way.
            self.send({"plotly": True}, [gzip.compress(plotly_script().read_bytes(), 1)])
            return
        self.send({"frame": self.app.receive(message, buffers)})
        # Loads SciPy while the player looks at the first hand, and not after the first call.
        ways(0, 0)
