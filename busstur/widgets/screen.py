"""The base of all widgets. It carries messages to an `App`, and its frames to the browser."""

import asyncio
import gzip
import logging
import os
import secrets
import sys
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

import anywidget
import ipywidgets
import traitlets

from busstur.odds.hypergeometric import ways
from busstur.ui.app import App, log
from busstur.ui.kit.assets import (
    PLOTLY_URL_VARIABLE,
    PYTHON_URL_VARIABLE,
    plotly_script,
    script,
    stylesheet,
)

# Voilà shows nothing that a callback prints, so errors go to the server's own terminal.
log.addHandler(logging.StreamHandler(sys.__stderr__))

_ASSETS = {"script": script(), "styles": stylesheet()}
# One page may show kernels of different releases.
_ASSETS_ID = zlib.crc32("".join(_ASSETS.values()).encode())
_WATCH_SECONDS = 0.03


class _Assets(ipywidgets.Widget):  # type: ignore[misc]
    """The script and styles. A kernel's widgets all refer to one, so any export takes it along."""

    content = traitlets.Dict().tag(sync=True)
    _shared: ClassVar[Self | None] = None

    @classmethod
    def shared(cls) -> Self:
        if not (cls._shared and cls._shared.comm):
            cls._shared = cls(content=_ASSETS)
        return cls._shared


class Screen(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("loader.js").read_text(encoding="utf-8")
    _assets = traitlets.Instance(_Assets).tag(sync=True, **ipywidgets.widget_serialization)
    _assets_id = traitlets.Int(_ASSETS_ID).tag(sync=True)
    # The model's id, by which our template finds the widget's place. anywidget does not tell it.
    _id = traitlets.Unicode().tag(sync=True)
    plotly_url = traitlets.Unicode().tag(sync=True)
    python_url = traitlets.Unicode().tag(sync=True)
    _no_kernel = traitlets.Unicode().tag(sync=True)
    _is_watching = False

    def __init__(self, app: App, **traits: Any) -> None:
        self.app, name = app, secrets.token_hex(16)
        super().__init__(
            model_id=name,
            _id=name,
            _assets=_Assets.shared(),
            _no_kernel=app.visit.t(
                "This widget needs a kernel. Open the notebook in Jupyter, and run the cell."
            ),
            plotly_url=os.environ.get(PLOTLY_URL_VARIABLE, ""),
            python_url=os.environ.get(PYTHON_URL_VARIABLE, ""),
            **traits,
        )
        self.on_msg(self._receive)

    def get_state(self, key: object = None, drop_defaults: bool = False) -> Any:
        """The state with its defaults, which an export would drop though the browser needs them."""
        return super().get_state(key)

    def _receive(self, _: object, message: dict[str, Any], buffers: Sequence[bytes]) -> None:
        if message.get("event") == "plotly":
            # Only `busstur serve` has an address for the script; elsewhere it comes this way.
            self.send({"plotly": True}, [gzip.compress(plotly_script().read_bytes(), 1)])
        elif message.get("event") == "python":
            self._send_python(str(message.get("name")))
        elif message.get("event") == "assets":
            self.send({"assets": _ASSETS})
        else:
            self.reply(message, buffers)

    def _send_python(self, name: str) -> None:
        """A file of the runtime, if the cache has it. No visitor's kernel starts a download."""
        from busstur.runtime.handing import runtime_file
        from busstur.runtime.packing import runtime_place

        content = runtime_file(runtime_place(), name)
        self.send({"python": name}, [content] if content else [])
        if not runtime_place().is_dir():
            t = self.app.visit.t
            lack = t("Pupils cannot run their Python yet. All else in the lessons works.")
            cure = t("Run this on the server: {command}", command="busstur runtime")
            log.warning("%s %s", lack, cure)

    def reply(self, message: Mapping[str, Any], buffers: Sequence[bytes]) -> None:
        self.send({"frame": self.next_frame(message, buffers)})
        # Loads SciPy while the player looks at the first hand, and not after the first call.
        ways(0, 0)
        self._watch()

    def _watch(self) -> None:
        """Look for news soon, on the loop of the browser's messages, so the two never overlap."""
        if self.app.visit.has_news and self.comm and not self._is_watching:
            self._is_watching = True
            asyncio.get_running_loop().call_later(_WATCH_SECONDS, self._push_news)

    def _push_news(self) -> None:
        self._is_watching = False
        if frame := self.app.look_for_news():
            self.send({"frame": frame})
        self._watch()

    def next_frame(
        self, message: Mapping[str, Any], buffers: Sequence[bytes] = ()
    ) -> dict[str, Any]:
        frame, t = self.app.receive(message, buffers), self.app.visit.t
        return frame | {"restarted": t("The kernel has restarted. Run the cell again.")}
