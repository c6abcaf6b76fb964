"""Every browser test runs against the built wheel, installed outside the checkout."""

import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import (
    CHROMIUM_FLAGS,
    PROJECTOR,
    SCHOOL,
    Server,
    do_without,
    find_chromium,
)

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            do_without("No Chromium found: install it, or name it in BUSSTUR_CHROMIUM")
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="package")
def installed(tmp_path_factory):
    """The environment variables under which `busstur` is the installed wheel."""
    folder, root = tmp_path_factory.mktemp("wheel"), Path(__file__).parents[2]
    python = [sys.executable, "-m"]
    subprocess.run([*python, "hatchling", "build", "-twheel", "-d", folder], cwd=root, check=True)
    [wheel], site = folder.glob("*.whl"), folder / "site"
    subprocess.run(
        [*python, "pip", "install", "--no-deps", "--no-index", "-t", site, wheel], check=True
    )
    paths = {"PYTHONPATH": site, "JUPYTER_PATH": site / "share" / "jupyter"}
    return os.environ | {"LC_ALL": "C.UTF-8"} | {name: str(path) for name, path in paths.items()}


def _servers(installed, folder):
    started = []

    def start(*options, module=None, before="", **variables):
        """Start `busstur serve` with more options, or another module. It has a home of its own.

        `before` is Python to run first, and `variables` go into its environment.
        """
        serve = ["busstur", "serve", "--no-browser", "--port", "0"]
        home = {"HOME": str(folder), "XDG_DATA_HOME": str(folder / "data")}
        arguments = ["-m", *([module] if module else serve), *options]
        if before:
            arguments[:2] = "-c", f"{before}\nimport busstur.__main__"
        started.append(Server(arguments, folder, installed | home | variables))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def start_server(installed, tmp_path):
    yield from _servers(installed, tmp_path)


@pytest.fixture(scope="package")
def server(installed, tmp_path_factory):
    for start in _servers(installed, tmp_path_factory.mktemp("home")):
        yield start("--abandoned-after", "30")


@pytest.fixture
def visit(browser, request):
    """Opens the app in a new browser profile, or in a new tab of `beside`'s.

    The test fails if a page throws, shows an internal error, or asks anything of another host.
    """
    contexts, faults = [], []

    def note_outside(call):
        parts = urlsplit(call.url)
        if parts.scheme.startswith("http") and parts.hostname not in ("127.0.0.1", SCHOOL):
            faults.append(call.url)

    def note_error(error):
        # Notebook 7 throws one of its own as it starts, on any notebook.
        if not re.match(r".*'schema'\)\s+at \S+/static/notebook/", error.stack or ""):
            faults.append(error)

    def visit(query="?lang=en", *, at=None, beside=None, ready=".page", **options):
        if beside is None:
            contexts.append(browser.new_context(**{"viewport": PROJECTOR} | options))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", note_error)
        page.on("request", note_outside)
        page.goto((at or request.getfixturevalue("server")).url + query)
        page.locator(ready).first.wait_for()
        return page

    yield visit
    for context in contexts:
        for page in context.pages:
            faults += page.get_by_text("Something went wrong").all_inner_texts()
        context.close()
    assert faults == []
