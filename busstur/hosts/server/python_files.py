"""Python for the browser, fetched when a lesson first asks for it, and then served from here."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from tornado import web

from busstur.base.errors import SetupError
from busstur.base.i18n import Translator
from busstur.hosts.server.static import FOR_EVER
from busstur.runtime.handing import fetch_runtime, runtime_file
from busstur.runtime.packing import INDEX

# How long a request waits before it is told to ask again. No proxy gives up that soon.
_WAIT_SECONDS = 1.5


class RuntimeSupply:
    """Fetches the runtime, one attempt at a time however many ask, and tells the host once."""

    def __init__(self, t: Translator, tell_host: Callable[[str], object]) -> None:
        self._t, self._tell_host = t, tell_host
        self._attempt: asyncio.Future[Path | None] | None = None
        self._has_announced = False
        self._last_failure = ""

    def attempt(self, *, may_retry: bool) -> "asyncio.Future[Path | None]":
        """Gives the runtime's folder, or None if it cannot be had."""
        if self._attempt is None or (may_retry and _is_fruitless(self._attempt)):
            self._attempt = asyncio.get_running_loop().run_in_executor(None, self._fetch)
        return self._attempt

    def _fetch(self) -> Path | None:
        t = self._t
        try:
            folder = fetch_runtime(t, self._announce)
        except SetupError as error:
            if error.text != self._last_failure:
                lack = t("Pupils cannot run their Python yet. All else in the lessons works.")
                self._tell_host(f"{lack} {error.say(t)}")
            self._last_failure = error.text
            return None
        if self._has_announced:
            self._tell_host(t("Python for the browser is ready."))
        self._has_announced, self._last_failure = False, ""
        return folder

    def _announce(self, wait: str) -> None:
        if not self._has_announced:
            self._tell_host(wait)
        self._has_announced = True


def _is_fruitless(attempt: "asyncio.Future[Path | None]") -> bool:
    if not attempt.done():
        return False
    folder = None if attempt.exception() else attempt.result()
    # The cache may have been emptied since.
    return not (folder and folder.is_dir())


class RuntimeHandler(web.RequestHandler):
    """Answers 202 while the runtime is on its way. Asking again with `waiting` starts nothing."""

    def initialize(self, supply: RuntimeSupply) -> None:
        self.supply = supply

    async def get(self, name: str) -> None:
        attempt = self.supply.attempt(may_retry="waiting" not in self.request.query_arguments)
        await asyncio.wait([attempt], timeout=_WAIT_SECONDS)
        self.set_header("Cache-Control", "no-store")
        if not attempt.done():
            self.set_status(202)
        elif not (folder := attempt.result()):
            self.set_status(503)
        elif (content := runtime_file(folder, name)) is None:
            self.set_status(404)
        else:
            self.set_header("Content-Type", "application/octet-stream")
            if name != INDEX:
                self.set_header("Cache-Control", FOR_EVER)
            self.write(content)

    def compute_etag(self) -> None:
        return None
