"""Voilà with only the routes that the app needs."""

import asyncio
import logging
import os
import signal
import socket
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado import web
from tornado.httpserver import HTTPServer
from traitlets.config import Config
from voila.app import Voila

from busstur.present.assets import PLOTLY_URL_VARIABLE, plotly_script
from busstur.server.forking import CAN_FORK
from busstur.server.gate import Gate, NotFound
from busstur.server.kernels import ForkingKernelManager, OwnKernelSpecs
from busstur.server.static import SCRIPT_NAME, ScriptHandler

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = next(
    folder / "notebooks"
    for folder in (_PACKAGE, _PACKAGE.parent)
    if (folder / "notebooks").is_dir()
)
TEMPLATE = Path(__file__).parent / "template"
FRONT_PAGE = "/voila/render/app.ipynb"
# A Unix socket's path has about 100 letters, and its file name takes half.
_LONGEST_SOCKET_FOLDER = 50
_TO_CLASS = {"url": FRONT_PAGE + "?page=class&class={0}", "permanent": False}
_KEPT_ROUTES = ("/api/kernels/", "/voila/api/shutdown/")


@dataclass(frozen=True)
class Hosting:
    loopback: bool
    max_visitors: int
    # Seconds that a kernel is kept for a visitor whose connection is gone.
    abandoned_after: int


class _ToFrontPage(web.RequestHandler):
    def get(self) -> None:
        query = self.request.query
        self.redirect(FRONT_PAGE + (f"?{query}" if query else ""))


def _config(connection_dir: str, abandoned_after: int) -> Config:
    config = Config()
    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.allow_theme_override = "NO"
    config.VoilaConfiguration.strip_sources = False
    config.VoilaConfiguration.kernel_spec_manager_class = OwnKernelSpecs
    config.MappingKernelManager.cull_idle_timeout = abandoned_after
    config.MappingKernelManager.cull_interval = max(1, abandoned_after // 4)
    if os.name == "posix" and len(connection_dir) <= _LONGEST_SOCKET_FOLDER:
        # Sockets in a private folder: other users cannot listen, and kernels race for no ports.
        config.KernelManager.transport = "ipc"
    if CAN_FORK:
        manager = f"{ForkingKernelManager.__module__}.{ForkingKernelManager.__name__}"
        config.AsyncMappingKernelManager.kernel_manager_class = manager
    return config


def _application(connection_dir: str, hosting: Hosting) -> web.Application:
    voila = Voila(
        config=_config(connection_dir, hosting.abandoned_after),
        config_file_paths=[],
        root_dir=str(NOTEBOOKS),
        log_level=logging.ERROR,
    )
    voila.initialize([])
    logging.getLogger("tornado").setLevel(logging.ERROR)
    voila.connection_dir = connection_dir
    voila.template_paths.insert(0, str(TEMPLATE))

    plotly = plotly_script()
    scripts = f"/scripts/{version('voila')}-{version('plotly')}"
    os.environ[PLOTLY_URL_VARIABLE] = f"{scripts}/plotly/{plotly.name}"
    voila.voila_configuration.page_config_hook = lambda page, **_: (
        page
        | {
            "fullStaticUrl": f"{scripts}/voila",
            "fullLabextensionsUrl": f"{scripts}/extensions",
        }
    )
    folders = {
        "plotly": [plotly.parent],
        "voila": voila.static_paths,
        "extensions": voila.labextensions_path,
    }
    settings = voila.init_settings()
    rendering = {
        "max_visitors": hosting.max_visitors,
        "arriving": set(),
        "template_paths": voila.template_paths,
        "config": voila.config,
        "voila_configuration": voila.voila_configuration,
    }
    routes: list[Any] = [
        ("/", _ToFrontPage),
        # A class code alone is an address short enough to copy from the board.
        ("/([A-Za-z]{6})/?", web.RedirectHandler, _TO_CLASS),
        (r"/voila/render/([\w/-]+\.ipynb)", Gate, rendering),
        *(
            (f"{scripts}/{name}/{SCRIPT_NAME}", ScriptHandler, {"folders": paths})
            for name, paths in folders.items()
        ),
        # Jupyter's own handler. Voilà's hangs the server on a binary message to a client without
        # the newer WebSocket subprotocol, which a proxy may strip.
        (r"/api/kernels/(?P<kernel_id>[\w-]+)/channels", KernelWebsocketHandler),
        *(route for route in voila.init_handlers() if route[0].startswith(_KEPT_ROUTES)),
    ]
    # On loopback, a request that names another host is a web page reaching in through DNS.
    settings["allow_remote_access"] = not hosting.loopback
    return web.Application(routes, default_handler_class=NotFound, **settings)


async def run(sockets: list[socket.socket], hosting: Hosting, ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM, and then end every kernel."""
    with tempfile.TemporaryDirectory(prefix="busstur-") as connection_dir:
        application = _application(connection_dir, hosting)
        server = HTTPServer(application)
        server.add_sockets(sockets)
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        ready()
        await stop.wait()
        server.stop()
        await application.settings["kernel_manager"].shutdown_all(now=True)
