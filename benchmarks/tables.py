"""How long a move takes to reach the other phones, with five tables of six playing at once.

Each phone is a scripted client as in classroom.py, so the network and the painting are left out.
A table makes one move at a time, and waits for its own pauses, so that every frame can be put down
to one move. It then thinks for less time than people do.

python -m benchmarks.tables [SECONDS]
"""

import asyncio
import json
import random
import re
import sys
import time
from contextlib import suppress

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1

from benchmarks.classroom import Visitor
from benchmarks.visitors import percentile, serving
from busstur.tables.pace import only_passes
from busstur.tables.table_file import TableFile

TABLES = (
    "rules=norwegian",
    "rules=swedish",
    "rules=norwegian&pyramid=bluff",
    "rules=swedish&questions=&deal=4",
    "rules=swedish&questions=&deal=4&pyramid=bluff",
)
PHONES, THINKING, PATIENCE = 6, (0.2, 0.6), 5
MOVE = re.compile(r'<button[^>]* data-do="((?:answer|give)-\w+)"')
ONWARD = re.compile(r'data-id="onward"><button[^>]* data-do="([^"]+)"')
TIMER = re.compile(r'data-do="([^"]+)" data-after="(\d+)"')


class Phone(Visitor):
    async def click(self):
        """It has not come for the trainer."""

    async def open(self, query):
        await self.arrive([])
        hello = {"event": "hello", "items": {}, "languages": ["en"], "address": self.server.url}
        await self.tell_widget(hello | {"query": query})
        self.answered, self.pushed = asyncio.Event(), asyncio.Event()
        self.reader = asyncio.create_task(self.read())

    async def read(self):
        while message := await self.socket.read_message():
            _, (header, _, _, content, *_) = deserialize_msg_from_ws_v1(message)
            if json.loads(header)["msg_type"] != "comm_msg":
                continue
            self.frame = json.loads(content)["data"]["content"]["frame"]
            if not self.frame.get("pushed"):
                self.answered.set()
            elif not self.pushed.is_set():
                self.pushed_at = time.perf_counter()
                self.pushed.set()

    async def act(self, name, value=None):
        self.answered.clear()
        content = {"event": "act", "name": name, "turn": self.frame["turn"], "value": value}
        data = {"method": "custom", "content": content}
        self.send("comm_msg", {"comm_id": self.widget, "data": data})
        await self.answered.wait()

    async def press(self, label):
        await self.act(re.search(rf'data-do="([^"]+)"[^>]*>{label}', self.frame["html"])[1])

    async def sit_down(self, name):
        await self.act(re.search(r"sit_down-\w+", self.frame["html"])[0], {"name": name})

    async def watch_scenes(self):
        while True:
            if timer := TIMER.search(self.frame["html"]):
                await asyncio.sleep(int(timer[2]) / 1000)
                await self.act(timer[1])
            elif onward := ONWARD.search(self.frame["html"]):
                await self.act(onward[1])
            else:
                return

    async def delay_since(self, start):
        """In milliseconds. A frame that never comes counts as the whole wait."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.pushed.wait(), PATIENCE)
            return (self.pushed_at - start) * 1000
        return PATIENCE * 1000


class Table:
    def __init__(self, server, rules):
        self.rules, self.rng = rules, random.Random(rules)
        self.file = TableFile(server.folder / "busstur" / "classes.sqlite3")
        self.phones = [Phone(server) for _ in range(PHONES)]
        self.moves, self.delays = 0, []

    @property
    def shared(self):
        return self.file.read(self.invitation, "").shared

    async def gather(self):
        host, *guests = self.phones
        await host.open(f"page=together&{self.rules}")
        await host.press("Open a table")
        self.invitation = re.search(r"/t/(\w+)", host.frame["html"])[1]
        link = f"page=game-table&invitation={self.invitation}"
        await asyncio.gather(*(guest.open(link) for guest in guests))
        for seat, phone in enumerate(self.phones):
            await phone.sit_down(f"Player {seat}")
        await host.press("Start the game")

    async def play(self, seconds):
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            was_moving = self.shared.runs_on
            await asyncio.sleep(self.rng.uniform(*THINKING))
            await asyncio.gather(*(phone.watch_scenes() for phone in self.phones))
            if self.shared.game.is_over:
                await self.phones[0].press("Next round")
            elif not was_moving:
                await self.move()

    async def move(self):
        asked = [phone for phone in self.phones if MOVE.search(phone.frame["html"])]
        if not asked:
            return
        mover, before = self.rng.choice(asked), self.shared
        buttons = MOVE.findall(mover.frame["html"])
        for phone in self.phones:
            phone.pushed.clear()
        start = time.perf_counter()
        # In a pyramid the last button passes, as most answers do.
        await mover.act(self.rng.choice([*buttons, *buttons[-1:] * len(buttons)]))
        now = self.shared
        others = [self.phones[seat] for seat in self.who_sees(before, now)]
        waits = (phone.delay_since(start) for phone in others if phone is not mover)
        self.delays += await asyncio.gather(*waits)
        self.moves += 1

    @staticmethod
    def who_sees(before, now):
        """A pass shows only to those who wait for it, and half an answer to nobody."""
        if not only_passes(now.game.events[len(before.game.events) :]):
            return range(PHONES)
        waiting = now.waiting_for()
        return [] if waiting == before.waiting_for() else set(range(PHONES)) - set(waiting)


async def main(seconds=60):
    with serving("busstur") as server:
        tables = [Table(server, rules) for rules in TABLES]
        await asyncio.gather(*(table.gather() for table in tables))
        await asyncio.gather(*(table.play(int(seconds)) for table in tables))
        for table in tables:
            for phone in table.phones:
                phone.reader.cancel()
    delays = [delay for table in tables for delay in table.delays]
    print(
        f"{len(tables)} tables of {PHONES} for {seconds} s: {sum(t.moves for t in tables)} moves, "
        f"{len(delays)} frames to other phones\n"
        f"  {percentile(delays, 0.5):.0f} ms median, {percentile(delays, 0.95):.0f} ms at 95%, "
        f"{max(delays):.0f} ms at most"
    )


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
