"""Thirty visitors as the teacher's laptop meets them, with their browsers elsewhere.

Each visitor is a small client that asks for what Chromium was seen to ask for: the page, every
script, the widgets' state, and then clicks.

python -m benchmarks.classroom [bare] [stock] [busstur]
"""

import asyncio
import html
import json
import random
import re
import sys
import time
import uuid

import psutil
from jupyter_client.session import json_packer
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from playwright.async_api import async_playwright
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from benchmarks import visitors
from benchmarks.visitors import CLICKS, VISITORS, megabytes, percentile, serving

CONNECTIONS = 6
MOVE = re.compile(r'<button[^>]*data-do="([^"]+)"[^>]*aria-keyshortcuts="[1N]"')


async def files_of(browser, server):
    """What a browser fetches up to its second hand, and what it fetches after that."""
    page, asked = await visitors.new_page(browser), []
    page.on("request", lambda request: asked.append(request.url))
    await visitors.two_hands(page, server)
    first = len(asked)
    await asyncio.sleep(3)
    await page.close(run_before_unload=True)
    static = re.compile(rf"{server.url}.*\.(js|css|woff2?)\b")
    return [[url for url in part if static.match(url)] for part in (asked[:first], asked[first:])]


class Visitor:
    def __init__(self, server):
        self.server = server
        self.http = AsyncHTTPClient(force_instance=True, max_clients=CONNECTIONS)
        self.frame = None

    async def fetch(self, urls):
        options = {"headers": {"Accept-Encoding": "gzip"}, "decompress_response": False}
        await asyncio.gather(
            *(
                self.http.fetch(url, connect_timeout=300, request_timeout=300, **options)
                for url in urls
            )
        )

    def send(self, kind, content, metadata=None):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": metadata or {}}
        packed = serialize_msg_to_ws_v1(message | {"content": content}, "shell", json_packer)
        self.socket.write_message(packed, binary=True)

    async def ask(self, comm, data):
        self.send("comm_msg", {"comm_id": comm, "data": data})
        while True:
            _, (header, _, _, content, *_) = deserialize_msg_from_ws_v1(
                await self.socket.read_message()
            )
            if json.loads(header)["msg_type"] == "comm_msg":
                return json.loads(content)["data"]

    async def tell_widget(self, content):
        answer = await self.ask(self.widget, {"method": "custom", "content": content})
        self.frame = answer.get("content", {}).get("frame")

    async def arrive(self, files):
        page = (await self.http.fetch(self.server.url, request_timeout=300)).body.decode()
        await self.fetch(files)
        kernel = re.search(r'"kernelId": "([\w-]+)"', page)[1]
        address = f"ws://127.0.0.1:{self.server.port}/api/kernels/{kernel}/channels"
        self.socket = await websocket_connect(
            f"{address}?session_id={uuid.uuid4()}",
            connect_timeout=300,
            subprotocols=["v1.kernel.websocket.jupyter.org"],
        )
        control = {"comm_id": "control", "target_name": "jupyter.widget.control", "data": {}}
        self.send("comm_open", control, {"version": "1.0.0"})
        states = (await self.ask("control", {"method": "request_states"}))["states"]
        models = {state["model_name"]: comm for comm, state in states.items()}
        self.widget = models.get("ButtonModel") or models["AnyModel"]
        if "ButtonModel" not in models:
            hello = {"event": "hello", "items": {}, "languages": ["nb"], "address": self.server.url}
            await self.tell_widget(hello)
        await self.click()

    async def click(self):
        start, content = time.perf_counter(), {"event": "click"}
        if self.frame:
            name = html.unescape(MOVE.search(self.frame["html"])[1])
            content = {"event": "act", "name": name, "turn": self.frame["turn"]}
        await self.tell_widget(content)
        return (time.perf_counter() - start) * 1000

    async def play(self, later_files, rng):
        await self.fetch(later_files)
        delays = []
        for _ in range(CLICKS):
            await asyncio.sleep(rng.uniform(0.5, 1.5))
            delays.append(await self.click())
        return delays


async def main():
    print(f"{VISITORS} visitors at once, each clicking about once a second")
    for name in sys.argv[1:] or ("bare", "stock", "busstur", visitors.UNFORKED):
        with serving(name) as server:
            async with async_playwright() as playwright:
                first_files, later_files = await files_of(await visitors.launch(playwright), server)
            crowd, rng = [Visitor(server) for _ in range(VISITORS)], random.Random(1)
            start = time.perf_counter()
            await asyncio.gather(*(visitor.arrive(first_files) for visitor in crowd))
            arrived = time.perf_counter() - start
            played = await asyncio.gather(*(visitor.play(later_files, rng) for visitor in crowd))
            delays = [delay for each in played for delay in each]
            memory = megabytes([psutil.Process(server.process.pid), *server.processes()])
        print(
            f"  {name:22} all playing in {arrived:5.1f} s, {memory:5.0f} MB in all, clicks "
            f"{percentile(delays, 0.5):.0f} ms median and {percentile(delays, 0.95):.0f} ms at 95%"
        )


if __name__ == "__main__":
    asyncio.run(main())
