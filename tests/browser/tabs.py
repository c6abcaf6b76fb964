"""Tabs whose messages, frames and storage events each wait until a test lets them through."""

import json
import subprocess
from collections import deque
from pathlib import Path

from busstur.ui import kit
from tests.driver import Driver

EVERY = 10**6


class SharedStorage:
    """The browser's half is the app's own script, under Node.js."""

    def __init__(self):
        scripts = Path(__file__).with_suffix(".mjs"), Path(kit.__path__[0], "browser/storage.js")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.node = subprocess.Popen(["node", *scripts], **pipes, encoding="utf-8")

    def do(self, *command):
        print(json.dumps(command), file=self.node.stdin, flush=True)
        state = json.loads(self.node.stdout.readline())
        self.items, self.behind = state["stored"], state["behind"]
        return state


class Tab(Driver):
    def __init__(self, browser, name, query, app):
        self.browser, self.name, self.frame = browser, name, None
        self.messages, self.frames = deque(), deque()
        super().__init__(query, app=app)

    def do(self, *command):
        state = self.browser.do(self.name, *command)
        self.messages += state["sent"]
        self.hidden, self._late = state["hidden"], state["late"]

    def send(self, **message):
        self.do("greet" if message["event"] == "hello" else "act", message)

    def think(self):
        """Python answers the next message."""
        if self.messages:
            message = self.messages.popleft()
            self.frames.append((message, self.frame_from(lambda: self.app.receive(message))))

    def land(self):
        """The next frame reaches the browser."""
        if self.frames:
            _, frame = self.frames.popleft()
            self.do("land", frame)
            self._show(frame)

    @property
    def is_busy(self):
        return bool(self.messages or self.frames)

    @property
    def is_behind(self):
        return self.name in self.browser.behind

    @property
    def holds_late_writes(self):
        under_way = [*self.messages, *(message for message, _ in self.frames)]
        return bool(self._late) or any(message.get("late") for message in under_way)
