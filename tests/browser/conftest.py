"""Every browser test runs against the built wheel, installed outside the checkout.

A test that is marked `both_hosts` runs under Voilà, and on the static site with its server stopped.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from busstur.runtime.cache import CACHE_VARIABLE, cache_folder
from busstur.runtime.packing import runtime_folder
from tests.browser.harness import (
    CHROMIUM_FLAGS,
    PROJECTOR,
    PYTHON,
    SCHOOL,
    FileServer,
    Server,
    address,
    do_without,
    find_chromium,
    wait_until_kept,
)

expect.set_options(timeout=20_000)


def pytest_ignore_collect(collection_path, config):
    """The slow tests run only when they are named, as in `pytest tests/browser`."""
    is_named = config.args_source is pytest.Config.ArgsSource.ARGS
    return None if is_named or collection_path.name == "test_smoke.py" else True


def pytest_generate_tests(metafunc):
    marks = {mark.name for mark in metafunc.definition.iter_markers()}
    named = [mark.args[0] for mark in metafunc.definition.iter_markers("parametrize")]
    has_host = any("host" in names for names in named)
    if "both_hosts" in marks and "voila_only" not in marks and not has_host:
        metafunc.parametrize("host", ["voila", "site"])


@pytest.fixture
def host():
    return "voila"


@pytest.fixture(scope="package")
def chromium():
    """Playwright's launcher, and the options to launch with."""
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            do_without("No Chromium found: install it, or name it in BUSSTUR_CHROMIUM")
        yield playwright.chromium, {"executable_path": path, "args": CHROMIUM_FLAGS}


@pytest.fixture(scope="package")
def browser(chromium):
    launcher, options = chromium
    return launcher.launch(**options)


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
    # The servers have homes of their own, but fetch Python for the browser only once.
    paths[CACHE_VARIABLE] = cache_folder()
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


@pytest.fixture(scope="package")
def runtime():
    """Python for the browser, made before any test's patience is running."""
    if not shutil.which("npm"):
        do_without("No npm found: install Node.js")
    return runtime_folder()


@pytest.fixture(scope="package")
def site_root(installed, runtime, tmp_path_factory):
    """A file server's folder, with the site in it."""
    root = tmp_path_factory.mktemp("www")
    command = [PYTHON, "-m", "busstur", "site", root / FileServer.PATH]
    subprocess.run(command, cwd=root, env=installed, check=True)
    return root


@pytest.fixture
def start_file_server():
    started = []

    def start(root, port=0):
        started.append(FileServer(root, port))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def start_server(host, installed, tmp_path, request):
    if host == "site":
        root, start = map(request.getfixturevalue, ["site_root", "start_file_server"])
        yield lambda _="--port", port=0: start(root, port)
    else:
        yield from _servers(installed, tmp_path)


@pytest.fixture(scope="package")
def stopped_site(site_root, chromium, tmp_path_factory):
    """A site whose server is gone, and a browser profile that has been there once."""
    (launcher, options), profile = chromium, tmp_path_factory.mktemp("profile")
    site = FileServer(site_root)
    try:
        with launcher.launch_persistent_context(profile, **options) as context:
            context.pages[0].goto(site.url)
            wait_until_kept(context.pages[0])
            # So that only the site's own copy can answer.
            context.new_cdp_session(context.pages[0]).send("Network.clearBrowserCache")
    finally:
        site.stop()
    return site, profile


@pytest.fixture(scope="package")
def server(installed, tmp_path_factory):
    for start in _servers(installed, tmp_path_factory.mktemp("home")):
        yield start("--abandoned-after", "30")


@pytest.fixture
def visit(host, chromium, browser, request, tmp_path_factory):
    """Opens the app in a new browser profile, or in a new tab of `beside`'s.

    The test fails if a page throws, shows an internal error, or asks anything of another host.
    """
    contexts, profiles, faults = [], [], []

    def note_outside(call):
        parts = urlsplit(call.url)
        if parts.scheme.startswith("http") and parts.hostname not in ("127.0.0.1", SCHOOL):
            faults.append(call.url)

    def note_error(error):
        # Notebook 7 throws one of its own as it starts, on any notebook.
        if not re.match(r".*'schema'\)\s+at \S+/static/notebook/", error.stack or ""):
            faults.append(error)

    def returning_visitor(**options):
        (launcher, launch), (_, profile) = chromium, request.getfixturevalue("stopped_site")
        profiles.append(shutil.copytree(profile, tmp_path_factory.mktemp("visitor") / "profile"))
        return launcher.launch_persistent_context(profiles[-1], **launch, **options)

    def visit(query="?lang=en", *, at=None, beside=None, ready=".page", **options):
        is_offline = host == "site" and at is None
        if beside is None:
            start = returning_visitor if is_offline else browser.new_context
            contexts.append(start(**{"viewport": PROJECTOR} | options))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", note_error)
        page.on("request", note_outside)
        if is_offline:
            at, _ = request.getfixturevalue("stopped_site")
        page.goto(address(at or request.getfixturevalue("server"), query))
        page.locator(ready).first.wait_for()
        if ready.startswith("."):
            # What is drawn ahead has its own tests. The others begin when Python has taken over.
            expect(page.locator("[data-ahead]")).to_have_count(0, timeout=60_000)
        return page

    yield visit
    for context in contexts:
        for page in context.pages:
            faults += page.get_by_text("Something went wrong").all_inner_texts()
        context.close()
    for profile in profiles:
        shutil.rmtree(profile, ignore_errors=True)
    assert faults == []
