"""Voilà with only the routes that the app needs."""

import asyncio
import atexit
import logging
import os
import re
import signal
import socket
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, NoReturn
from urllib.parse import urlsplit

import zmq
from tornado import web
from tornado.httpserver import HTTPServer
from traitlets.config import Config
from voila.app import Voila

from busstur.base.hosting import database_path
from busstur.hosts.ahead import first_hand
from busstur.hosts.server import TEMPLATE
from busstur.hosts.server.gate import Channels, Farewell, Gate, KernelState, NoLogin
from busstur.hosts.server.kernels import OwnKernelSpecs, VisitorKernelManager, kill_kernels
from busstur.hosts.server.notices import NotFound
from busstur.hosts.server.python_files import RuntimeHandler, RuntimeSupply
from busstur.hosts.server.seats import Seats
from busstur.hosts.server.static import SCRIPT_NAME, ScriptHandler
from busstur.runtime.packing import INDEX
from busstur.school.syllabus import NOTEBOOKS
from busstur.tables.table_file import TableFile
from busstur.ui.kit.assets import PLOTLY_URL_VARIABLE, PYTHON_URL_VARIABLE, plotly_script

FRONT_PAGE = "voila/render/app.ipynb"
# A Unix socket's path has about 100 letters, and its file name takes half.
_LONGEST_SOCKET_FOLDER = 50
_KERNEL = r"(?P<kernel_id>[\w-]+)"
_TICK_SECONDS = 0.2


@dataclass(frozen=True)
class Hosting:
    loopback: bool
    max_visitors: int
    # Seconds that a kernel is kept for a visitor whose connection is gone.
    abandoned_after: int
    # Where a proxy shows the app, ending in a slash. Empty if there is none.
    public_url: str
    python: RuntimeSupply

    @property
    def base_url(self) -> str:
        return urlsplit(self.public_url).path or "/"


class _ToFrontPage(web.RequestHandler):
    def get(self, class_code: str = "", work: str = "") -> None:
        page = f"work&work={work}" if work else "class"
        query = f"page={page}&class={class_code}&" if class_code else ""
        address = f"{self.settings['base_url']}{FRONT_PAGE}?{query}{self.request.query}"
        self.redirect(address.rstrip("?&"))


class _ToSharedTable(web.RequestHandler):
    def get(self, invitation: str | None) -> None:
        page = f"game-table&invitation={invitation}" if invitation else "together"
        address = f"{self.settings['base_url']}{FRONT_PAGE}?page={page}&{self.request.query}"
        self.redirect(address.rstrip("&"))


class _Alive(web.RequestHandler):
    """Answers where a Jupyter server does, for a page that has lost its connection."""

    def get(self) -> None:
        self.set_status(204)


def _config(connection_dir: str) -> Config:
    config = Config()
    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.allow_theme_override = "NO"
    config.VoilaConfiguration.strip_sources = False
    config.VoilaConfiguration.kernel_spec_manager_class = OwnKernelSpecs
    if os.name == "posix" and len(connection_dir) <= _LONGEST_SOCKET_FOLDER:
        # Sockets in a private folder: other users cannot listen, and kernels race for no ports.
        config.KernelManager.transport = "ipc"
    manager = f"{VisitorKernelManager.__module__}.{VisitorKernelManager.__name__}"
    config.AsyncMappingKernelManager.kernel_manager_class = manager
    return config


def _script_routes(voila: Voila) -> list[tuple[Any, ...]]:
    """Routes for the page's scripts, which Voilà and the kernels are told to ask for."""
    plotly = plotly_script()
    scripts = f"scripts/{version('voila')}-{version('plotly')}"
    address = voila.base_url + scripts
    os.environ[PLOTLY_URL_VARIABLE] = f"{address}/plotly/{plotly.name}"
    voila.voila_configuration.page_config_hook = lambda page, **_: (
        page
        | {
            "fullStaticUrl": f"{address}/voila",
            "fullLabextensionsUrl": f"{address}/extensions",
        }
    )
    folders = {
        "plotly": [plotly.parent],
        "voila": voila.static_paths,
        "extensions": voila.labextensions_path,
    }
    return [
        (f"/{scripts}/{name}/{SCRIPT_NAME}", ScriptHandler, {"folders": paths})
        for name, paths in folders.items()
    ]


def _routes(voila: Voila, python: RuntimeSupply) -> list[Any]:
    os.environ[PYTHON_URL_VARIABLE] = f"{voila.base_url}scripts/python/{INDEX}"
    rendering = {
        "template_paths": voila.template_paths,
        "config": voila.config,
        "voila_configuration": voila.voila_configuration,
    }
    routes: list[tuple[Any, ...]] = [
        ("/?", _ToFrontPage),
        # A class code alone is an address short enough to copy from the board.
        ("/([A-Za-z]{6})/?", _ToFrontPage),
        ("/([A-Za-z]{6})/([A-Za-z]{4})/?", _ToFrontPage),
        ("/[tT](?:/([0-9a-f]+))?/?", _ToSharedTable),
        # Not the tutorial, which writes files and starts programs on the computer that runs it.
        (r"/voila/render/((?:app|lessons/[\w/-]+)\.ipynb)", Gate, rendering),
        *_script_routes(voila),
        (r"/scripts/python/([\w.-]+)", RuntimeHandler, {"supply": python}),
        ("/api", _Alive),
        (f"/api/kernels/{_KERNEL}", KernelState),
        (f"/api/kernels/{_KERNEL}/channels", Channels),
        (f"/voila/api/shutdown/{_KERNEL}", Farewell),
    ]
    # Some proxies pass the sub-path on, and some take it off.
    prefix = f"(?:{re.escape(voila.base_url.rstrip('/'))})?"
    return [(prefix + path, *rest) for path, *rest in routes]


def _application(connection_dir: str, hosting: Hosting) -> web.Application:
    voila = Voila(
        config=_config(connection_dir),
        config_file_paths=[],
        root_dir=str(NOTEBOOKS),
        base_url=hosting.base_url,
        identity_provider_class=NoLogin,
        log_level=logging.ERROR,
    )
    voila.initialize([])
    logging.getLogger("tornado").setLevel(logging.ERROR)
    voila.connection_dir = connection_dir
    voila.template_paths.insert(0, str(TEMPLATE))
    routes, settings = _routes(voila, hosting.python), voila.init_settings()
    kernels = settings["kernel_manager"]
    # ZeroMQ's own limit would end at about 170 visitors.
    kernels.context.set(zmq.MAX_SOCKETS, 100 + 20 * hosting.max_visitors)
    settings |= {
        "seats": Seats(kernels, hosting.max_visitors, hosting.abandoned_after),
        # On loopback, a request that names another host is a web page reaching in through DNS.
        "allow_remote_access": not hosting.loopback,
        # In milliseconds. A device that sleeps or leaves the network closes no connection.
        "ws_ping_interval": 10_000,
        # Tornado's own log would list every visitor who waits for a seat, as an error.
        "log_function": lambda _: None,
    }
    if hosting.public_url:
        public = urlsplit(hosting.public_url)
        settings["local_hostnames"] = ["localhost", public.hostname]
        settings["allow_origin"] = f"{public.scheme}://{public.netloc}"
    return web.Application(routes, default_handler_class=NotFound, **settings)


def _clear_away_tables() -> None:
    """Delete old tables now and every hour, so that they go even if nobody opens a new one."""
    loop = asyncio.get_running_loop()
    loop.call_later(3600, _clear_away_tables)
    if path := database_path():
        loop.run_in_executor(None, TableFile(path).clear_away)


async def _serve(
    sockets: list[socket.socket], connection_dir: str, hosting: Hosting, ready: Callable[[], None]
) -> None:
    application = _application(connection_dir, hosting)
    HTTPServer(application).add_sockets(sockets)
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: signals.append(received))
    # The first drawing imports what the others need, and no visitor should wait for that.
    first_hand(0)
    ready()
    _clear_away_tables()
    # On Windows a signal does not wake the loop, so it is looked for.
    while not signals:
        await asyncio.sleep(_TICK_SECONDS)
        application.settings["seats"].free_overdue()


def run(sockets: list[socket.socket], hosting: Hosting, ready: Callable[[], None]) -> NoReturn:
    """Serve until Ctrl-C or SIGTERM, and then end every kernel and this process."""
    # ZeroMQ cannot use the loop that Windows has by default.
    loop = asyncio.SelectorEventLoop()
    asyncio.set_event_loop(loop)
    with tempfile.TemporaryDirectory(prefix="busstur-") as connection_dir:
        try:
            loop.run_until_complete(_serve(sockets, connection_dir, hosting, ready))
        finally:
            kill_kernels()
    # Voilà's tasks for pages that are still loading cannot be cancelled, and would hold up an exit.
    atexit._run_exitfuncs()
    os._exit(0)
