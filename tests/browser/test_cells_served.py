"""How Python reaches the cells under `busstur serve` and under plain Voilà."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.request import urlopen

import psutil
import pytest
from playwright.sync_api import expect

from busstur.runtime.cache import cache_folder
from busstur.runtime.packing import runtime_folder
from busstur.school.syllabus import lesson_path
from tests.browser.cells import LESSON, READY, SOLUTION, START_MS, Cell
from tests.browser.engines import ENTER
from tests.browser.harness import eventually, free_port
from tests.browser.notebooks import TOKEN, jupyter_options
from tests.browser.relay import Proxy
from tests.browser.test_engines import engine, tab  # noqa: F401

pytestmark = pytest.mark.usefixtures("runtime")

END = "\ue010"
INDEX = "/scripts/python/runtime.json"
# Makes the runtime by copying one, when the test says that the download is over.
SLOW_PACKING = """
import pathlib, shutil, time
from busstur.runtime import packing
pack = packing._pack
def slowly(folder):
    print("packing", flush=True)
    if not pathlib.Path("has-node").exists():
        return pack(folder)
    while not pathlib.Path("downloaded").exists():
        time.sleep(0.05)
    shutil.copytree({made!r}, folder, dirs_exist_ok=True)
packing._pack = slowly
"""


def test_the_server_fetches_python_once_and_tries_again_when_it_is_mended(
    start_server, visit, tmp_path
):
    port = free_port()
    proxy = Proxy(port, rewrites=True)
    server = start_server(
        *("--port", port, "--public-url", proxy.url, "--lang", "nb"),
        before=SLOW_PACKING.format(made=str(runtime_folder())),
        BUSSTUR_CACHE=str(tmp_path / "cache"),
        PATH="",
    )
    cell = Cell(visit(LESSON, at=proxy, ready=READY))
    expect(cell.status).to_contain_text("Python could not be loaded")
    cell.plain_box.fill(SOLUTION)
    cell.button("Run").click()
    cell.wait()
    assert server.output.count("packing") == 2
    assert server.output.count("Installer Node.js") == 1

    (tmp_path / "has-node").touch()
    cell.button("Run").click()
    expect(cell.status).to_contain_text("Python is on its way")
    with ThreadPoolExecutor(30) as pupils:
        assert {status for status, _ in pupils.map(server.get, [INDEX] * 30)} == {202}
    cell.plain_box.press("Control+End")
    cell.page.keyboard.type("print('before'")
    (tmp_path / "downloaded").touch()
    expect(cell.code).to_be_focused()
    cell.page.keyboard.type(", 'after')")
    cell.button("Run").click()
    expect(cell.printed).to_have_text("before after", timeout=START_MS)
    expect(cell.outcome).to_contain_text("Right!")
    assert server.output.count("packing") == 3
    assert server.output.count("Henter Python") == server.output.count("er klart") == 1
    assert proxy.strays == []
    proxy.close()

    with urlopen(server.url + INDEX[1:]) as index:
        assert index.headers["Cache-Control"] == "no-store"
        wasm = json.load(index)["wasm"]
    with urlopen(f"{server.url}scripts/python/{wasm}") as file:
        assert "immutable" in file.headers["Cache-Control"]
    assert {server.get(f"/scripts/python/{name}")[0] for name in ("..", "other.bin")} == {404}


def test_plain_voila_sends_python_through_the_kernel_once_the_cache_has_it(
    start_server, visit, tmp_path, pytestconfig
):
    name = lesson_path(1, "en")
    (tmp_path / "lesson.ipynb").write_bytes(
        (pytestconfig.rootpath / "notebooks" / name).read_bytes()
    )
    cache = tmp_path / "cache"
    jupyter = start_server(*jupyter_options(), module="jupyterlab", BUSSTUR_CACHE=str(cache))
    cell = Cell(visit(f"voila/render/lesson.ipynb?token={TOKEN}", at=jupyter))
    expect(cell.status).to_contain_text("Python could not be loaded")
    eventually(lambda: "busstur runtime" in jupyter.output)

    runtime_folder()
    cache.symlink_to(cache_folder())
    cell.plain_box.fill(SOLUTION)
    cell.plain_box.press("Control+Enter")
    expect(cell.outcome).to_contain_text("Right!", timeout=START_MS)


def test_a_cell_works_on_plain_http_under_another_name(start_server, chromium):
    """As on a teacher's laptop, which is no secure context."""
    (launcher, options), port = chromium, free_port()
    address = f"http://laptop.test:{port}/"
    start_server("--port", port, "--public-url", address)
    flags = [
        *options["args"],
        "--host-resolver-rules=MAP laptop.test 127.0.0.1",
        "--no-proxy-server",
    ]
    with launcher.launch(**options | {"args": flags}) as browser:
        page = browser.new_page()
        page.goto(address + LESSON)
        assert not page.evaluate("isSecureContext")
        cell = Cell(page)
        cell.run(SOLUTION)
        expect(cell.outcome).to_contain_text("Right!")


def nothing_is_looping():
    """Whether the browser's processes are at rest. WebKit can leave an ended worker running."""
    processes = psutil.Process().children(recursive=True)
    with suppress(psutil.Error):
        before = [process.cpu_times().user for process in processes]
        time.sleep(1)
        return before == pytest.approx([each.cpu_times().user for each in processes], abs=0.1)
    return False


def test_a_cell_in_firefox_and_webkit(tab, server):  # noqa: F811
    tab.open(server.url + LESSON)
    tab.click(".python-cell strong")
    tab.click(".cm-line", "print(")
    tab.type(f"{END};print('is', 6 * 7)")
    tab.click(".cell-run")
    tab.wait_for(".cell-printed", "is 42")
    tab.wait_for(".cell-outcome", "Not yet")

    tab.click(".cm-line", "print(")
    tab.type(f"{END};print('for ever'){ENTER}while True: pass")
    tab.click(".cell-run")
    tab.wait_for(".cell-printed", "for ever")
    tab.click(".cell-stop")
    tab.wait_for(".cell-status", "was stopped")
    tab.click(".cell-reset button")
    tab.wait_for(".cell-reset", "Put my code back")
    tab.click(".cell-run")
    tab.wait_for(".cell-outcome", "Not yet")
    eventually(nothing_is_looping, 60)
