"""The system's Firefox and WebKit, by WebDriver, since Playwright drives only its own builds."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from urllib.request import ProxyHandler, Request, build_opener

import websocket

from tests.browser.harness import do_without, eventually, free_port

ENTER = "\ue007"
_QUIET_FIREFOX = """
user_pref("network.proxy.type", 0);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
"""
_FIND = """[...document.querySelectorAll(%s)].find((each) => each.textContent.includes(%s))"""
_WATCH = """(window.faults = [], ["error", "unhandledrejection"].forEach((kind) =>
  addEventListener(kind, (event) => faults.push(String(event.message ?? event.reason)))))"""


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or do_without(f"No {names[0]} found")


@contextmanager
def _running(command, port, home):
    """A process and its children, from when it listens on the port."""

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with (home / "browser.log").open("w") as log:
        variables = os.environ | {"HOME": str(home)}
        process = subprocess.Popen(
            command, env=variables, stdout=log, stderr=log, start_new_session=True
        )
    try:
        eventually(listens, 60)
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)


class Engine:
    """One tab, used with a real pointer and keyboard. A subclass can `go`, `run` and `perform`."""

    def open(self, address):
        self.go(address)
        self.run(_WATCH)

    def wait_for(self, selector, text=""):
        """Gives a script for the first element that matches, and holds the text."""
        element = _FIND % (json.dumps(selector), json.dumps(text))
        eventually(lambda: self.run(f"Boolean({element})"), 60)
        return element

    def click(self, selector, text=""):
        element = self.wait_for(selector, text)
        self.run(f"{element}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
        box = self.run(f"{element}.getBoundingClientRect()")
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        steps = [
            {"type": "pointerMove", **middle},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
            # Longer than a double click takes.
            {"type": "pause", "duration": 500},
        ]
        self.perform({"type": "pointer", "id": "mouse", "actions": steps})

    def type(self, keys):
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keyboard", "actions": steps})

    def run(self, script):
        return json.loads(self.evaluate(f"JSON.stringify(({script}) ?? null)"))


class Firefox(Engine):
    """Through WebDriver BiDi, which Firefox speaks without geckodriver."""

    def __init__(self, stack: ExitStack, home):
        port, program = free_port(), _program("firefox-esr", "firefox")
        (home / "user.js").write_text(_QUIET_FIREFOX)
        command = [program, "--headless", "--profile", home, f"--remote-debugging-port={port}"]
        stack.enter_context(_running(command, port, home))
        self._numbers, self._socket = count(), websocket.WebSocket()
        stack.callback(self._socket.shutdown)

        def connects():
            with suppress(websocket.WebSocketBadStatusException):
                self._socket.connect(f"ws://127.0.0.1:{port}/session", suppress_origin=True)
            return self._socket.connected

        eventually(connects)
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **params):
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        answer = json.loads(self._socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def go(self, address):
        self._ask("browsingContext.navigate", context=self._tab, url=address, wait="interactive")

    def evaluate(self, script):
        target = {"context": self._tab}
        answer = self._ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return answer["result"]["value"]

    def perform(self, source):
        self._ask("input.performActions", context=self._tab, actions=[source])


class WebKit(Engine):
    """WebKitGTK's MiniBrowser, on a virtual screen."""

    def __init__(self, stack: ExitStack, home):
        port = free_port()
        screen = [_program("xvfb-run"), "-a", "-s", "-screen 0 1280x900x24"]
        stack.enter_context(
            _running([*screen, _program("WebKitWebDriver"), f"--port={port}"], port, home)
        )
        self._address = f"http://127.0.0.1:{port}/session"
        self._address += "/" + self._ask("", capabilities={})["sessionId"]

    def _ask(self, path, **body):
        request = Request(self._address + path, json.dumps(body).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
            return json.load(answer)["value"]

    def go(self, address):
        self._ask("/url", url=address)

    def evaluate(self, script):
        return self._ask("/execute/sync", script=f"return {script}", args=[])

    def perform(self, source):
        self._ask("/actions", actions=[source])
