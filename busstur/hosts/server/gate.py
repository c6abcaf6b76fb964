"""The requests by which a page gets its seat, holds it and gives it up."""

import asyncio
import secrets
from typing import Any

from jupyter_server.auth.identity import User
from jupyter_server.base.handlers import APIHandler
from jupyter_server.services.kernels.handlers import KernelHandler
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado import web
from voila.tornado.handler import TornadoVoilaHandler
from voila.voila_identity_provider import VoilaIdentityProvider

from busstur.hosts.server import notices
from busstur.hosts.server.seats import Seat, Seats

# Voilà waits for ever for a kernel that dies as it starts.
_RENDER_SECONDS = 180


class NoLogin(VoilaIdentityProvider):  # type: ignore[misc]
    """Gives all visitors one identity. Jupyter's default keeps one for each in a cookie."""

    def get_user(self, handler: web.RequestHandler) -> User:
        return User("visitor")


def _seats(handler: web.RequestHandler) -> Seats:
    seats: Seats = handler.settings["seats"]
    return seats


class Gate(TornadoVoilaHandler):  # type: ignore[misc]
    """Renders a notebook, unless the server has all the visitors that it takes."""

    seat: Seat | None = None
    _is_gone = False

    @property
    def kernel_manager(self) -> Seat | None:
        return self.seat

    async def head(self, path: str) -> None:
        """Tell a waiting page whether it would get a seat now."""
        self.set_header("Cache-Control", "no-store")
        self.set_status(200 if _seats(self).has_room_for(self._browser()) else 503)

    async def get(self, path: str) -> None:
        seats, browser = _seats(self), self._browser()
        # In a reload, the request for the new page can overtake the old page's farewell.
        for _ in range(10):
            if seats.has_room_for(browser) or not seats.has_seated(browser):
                break
            await asyncio.sleep(0.1)
        if not seats.has_room_for(browser):
            notices.write_full(self, seats.count)
        elif not self._is_gone:
            await self._render(path, browser)

    async def _render(self, path: str, browser: str) -> None:
        self.seat, former = _seats(self).take(browser)
        try:
            if former:
                # However fast a visitor reloads, one kernel at a time is started for it.
                await former.rendered.wait()
            if not self._is_gone:
                await asyncio.wait_for(super().get(path), _RENDER_SECONDS)
        finally:
            _seats(self).finish_rendering(self.seat)

    def _browser(self) -> str:
        """The cookie that identifies this browser, set here if leaving.js has not set it."""
        token: str | None = self.get_cookie("_xsrf")
        if not token:
            token = secrets.token_hex(16)
            self.set_cookie("_xsrf", token, path=self.base_url, samesite="Lax")
        return token

    def on_connection_close(self) -> None:
        self._is_gone = True
        if self.seat:
            _seats(self).leave(self.seat)

    def write_error(self, status_code: int, **_: Any) -> None:
        if self.check_host():
            notices.write_error(self, status_code)
        else:
            notices.write_wrong_host(self)


class KernelState(KernelHandler):
    """Answers a page that asks about its kernel, while it loads or after losing the connection."""

    SUPPORTED_METHODS = ("GET",)

    async def get(self, kernel_id: str) -> None:
        seat = _seats(self).of_kernel(kernel_id)
        if seat is None:
            raise web.HTTPError(404)
        _seats(self).hear_from(seat)
        await super().get(kernel_id)  # type: ignore[misc]


class Channels(KernelWebsocketHandler):
    """Built on Jupyter's handler, since Voilà's hangs the server on a binary message to a client
    without the newer WebSocket subprotocol, which a proxy may strip."""

    _seat: Seat | None = None

    async def open(self, kernel_id: str) -> None:
        # Without this, the frame after a ping waits some 40 ms for an acknowledgement.
        self.set_nodelay(True)
        self._seat = _seats(self).of_kernel(kernel_id)
        if self._seat:
            _seats(self).connect(self._seat)
        await super().open(kernel_id)  # type: ignore[no-untyped-call]

    def on_close(self) -> None:
        if self._seat:
            _seats(self).disconnect(self._seat)
        super().on_close()  # type: ignore[no-untyped-call]

    def write_error(self, status_code: int, **_: Any) -> None:
        """No page: a socket has no reader, and Jupyter's page needs files that are not served."""


class Farewell(APIHandler):
    def post(self, kernel_id: str) -> None:
        if seat := _seats(self).of_kernel(kernel_id):
            _seats(self).leave(seat)
        self.set_status(204)
