"""Each page has a seat and a kernel. This module decides when it gets them and loses them."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

# How long a seat waits for a page to connect. A page that is still loading renews it.
BOARDING_SECONDS = 12
# How long the seat of a page that was left is kept for the same browser's next page.
KEPT_SECONDS = 5


class Seat:
    """One page's place on the server. It poses as Voilà's kernel manager to learn its kernel."""

    def __init__(self, browser: str, kernels: Any) -> None:
        self.browser = browser
        self.kernel_id = ""
        self.rendered = asyncio.Event()
        self.connections = 0
        self.has_connected = False
        self.is_left = False
        self.last_heard = 0.0
        self._kernels = kernels
        self._ending: asyncio.Task[None] | None = None

    async def start_kernel(self, **launch: Any) -> str:
        self.kernel_id = str(await self._kernels.start_kernel(**launch))
        return self.kernel_id

    def get_kernel(self, kernel_id: str) -> Any:
        return self._kernels.get_kernel(kernel_id)

    def end_kernel(self) -> None:
        self._ending = self._ending or asyncio.create_task(self._end_once_rendered())

    async def _end_once_rendered(self) -> None:
        # Voilà neither stops nor closes its sockets if the kernel goes in the middle of a page.
        await self.rendered.wait()
        if self.kernel_id in self._kernels:
            # A kernel has nothing to save. Asked to go, it can hang or complain in the terminal.
            await self._kernels.shutdown_kernel(self.kernel_id, now=True)


class Seats:
    """All the server's seats. A browser is known by its cookie, and has a seat for each tab."""

    def __init__(
        self,
        kernels: Any,
        count: int,
        abandoned_after: int,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.count = count
        self._kernels, self._abandoned_after, self._clock = kernels, abandoned_after, clock
        self._taken: set[Seat] = set()

    def has_room_for(self, browser: str) -> bool:
        return len(self._taken) < self.count or self._to_take_over(browser) is not None

    def has_seated(self, browser: str) -> bool:
        return any(seat.browser == browser for seat in self._taken)

    def _to_take_over(self, browser: str) -> Seat | None:
        """A seat that this browser has left or, if no other is free, lost its connection to."""
        own = [seat for seat in self._taken if seat.browser == browser]
        spare = [seat for seat in own if seat.is_left]
        if len(self._taken) >= self.count:
            spare += [seat for seat in own if seat.has_connected and not seat.connections]
        return spare[0] if spare else None

    def take(self, browser: str) -> tuple[Seat, Seat | None]:
        """A seat for a browser that there is room for, and the one that it replaces."""
        former, seat = self._to_take_over(browser), Seat(browser, self._kernels)
        if former:
            self._free(former)
        self._taken.add(seat)
        return seat, former

    def of_kernel(self, kernel_id: str) -> Seat | None:
        return next((seat for seat in self._taken if seat.kernel_id == kernel_id), None)

    def hear_from(self, seat: Seat) -> None:
        seat.last_heard = self._clock()

    def finish_rendering(self, seat: Seat) -> None:
        seat.rendered.set()
        self.hear_from(seat)
        if not seat.kernel_id:
            self._free(seat)

    def connect(self, seat: Seat) -> None:
        seat.connections += 1
        seat.has_connected = True

    def disconnect(self, seat: Seat) -> None:
        seat.connections -= 1
        self.hear_from(seat)

    def leave(self, seat: Seat) -> None:
        seat.is_left = True
        seat.end_kernel()
        self.hear_from(seat)

    def free_overdue(self) -> None:
        for seat in [seat for seat in self._taken if self._is_overdue(seat)]:
            self._free(seat)

    def _is_overdue(self, seat: Seat) -> bool:
        if not seat.rendered.is_set():
            return False
        silence = self._clock() - seat.last_heard
        if seat.is_left:
            return silence > KEPT_SECONDS
        if seat.has_connected:
            return not seat.connections and silence > self._abandoned_after
        return silence > BOARDING_SECONDS

    def _free(self, seat: Seat) -> None:
        self._taken.discard(seat)
        seat.end_kernel()
