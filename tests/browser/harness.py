"""Servers and checks for the tests that use a real browser."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection
from urllib.parse import quote

import psutil
import pytest
from axe_playwright_python.sync_playwright import Axe

from busstur.school.syllabus import site_page

PHONE, PROJECTOR = {"width": 360, "height": 740}, {"width": 1280, "height": 720}
# Browsers take this name for loopback, and the server takes it for another host.
SCHOOL = "school.localhost"
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Another installation of Python and the dependencies for the servers to run on.
PYTHON = os.environ.get("BUSSTUR_PYTHON", sys.executable)
_BROWSERS = "chromium", "chromium-browser", "google-chrome", "chrome"


def find_chromium(playwright):
    """The browser named by BUSSTUR_CHROMIUM, one on the PATH, or Playwright's own."""
    names = os.environ.get("BUSSTUR_CHROMIUM", ""), *_BROWSERS, playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, names)), None)


def do_without(reason):
    """Skip a test whose browser is missing, except in CI, which must run them all."""
    pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "The condition never came true"
        time.sleep(0.05)


class Server:
    """A server process on loopback, with its output in a file."""

    def __init__(self, arguments, folder, environment):
        self.folder = folder
        self._log = folder / f"server-{time.monotonic_ns()}.log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [PYTHON, *map(str, arguments)],
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        address = re.compile(r"http://(?:127\.0\.0\.1|localhost):([1-9]\d*)(?:/|\n)")
        eventually(lambda: address.search(self.output) or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.output
        self.port = address.search(self.output)[1]
        self.url = f"http://127.0.0.1:{self.port}/"

    @property
    def output(self):
        return self._log.read_text()

    def get(self, path="/voila/render/app.ipynb", **headers):
        """The status and body that a client without scripts or cookies gets."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET", path, headers=headers)
        answer = connection.getresponse()
        return answer.status, answer.read()

    def processes(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kernels(self):
        """Kernels are the server's living descendants that lead a session of their own."""
        found = []
        for process in self.processes():
            try:
                if os.getsid(process.pid) == process.pid and process.status() != "zombie":
                    found.append(process)
            except (ProcessLookupError, psutil.Error):
                continue
        return found

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        try:
            self.process.wait(30)
        finally:
            self.process.kill()


class FileServer(Server):
    """Python's plain file server, with a site some folders down."""

    PATH = "school/class 9b/"

    def __init__(self, root, port=0):
        options = "--bind", "127.0.0.1", "--directory", root, port
        super().__init__(["-u", "-m", "http.server", *options], root, os.environ)
        self.root_url, self.url = self.url, self.url + quote(self.PATH)

    def asked_for(self):
        """The files that have been sent, by their names without the hash."""
        return set(re.findall(r"/files/([a-z]+)-\S+ HTTP/1.1. 200", self.output))


def address(host, query):
    """Tests name a lesson as Voilà does."""
    notebook = re.match(r"voila/render/([^?#]+)(.*)", query)
    if notebook and isinstance(host, FileServer):
        return host.url + site_page(notebook[1]) + notebook[2]
    return host.url + query


def wait_until_kept(page):
    """Until the site has all that it needs to start quickly, and with no server."""
    page.locator("body[data-offline=remembered]").wait_for(timeout=90_000)


def outlast_ipywidgets(page):
    """As on a busy device. ipywidgets polls for a widget every 100 ms, and gives up after 2 s."""
    page.add_init_script(
        "const wait = setTimeout;"
        "setTimeout = (f, ms, ...a) => wait(f, ms === 100 ? 4000 : ms, ...a)"
    )


def assert_accessible(page):
    """No WCAG 2.1 AA violation that axe-core can find, light or dark, and no sideways scroll."""
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]
    for scheme in "dark", "light":
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        results = Axe().run(page, options={"runOnly": tags, "resultTypes": ["violations"]})
        assert results.violations_count == 0, f"{scheme}: {results.generate_report()}"
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    page.wait_for_function("document.documentElement.scrollWidth <= 320", timeout=5000)
    page.set_viewport_size(size)
