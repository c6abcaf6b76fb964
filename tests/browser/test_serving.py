"""The server: it starts and stops wherever it is put, and a visitor can reach nothing else."""

import json
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

import psutil
import pytest
import websocket
from jupyter_client.session import Session
from playwright.sync_api import expect

from tests.browser.harness import eventually, free_port
from tests.browser.lesson_parts import open_part
from tests.browser.relay import Proxy

WIDGET = b"widget-view+json"


def kernel_of(page):
    return json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]


@pytest.mark.parametrize(
    "before",
    [
        "import os; os.environ['TMPDIR'] = os.path.abspath('t' * 120); os.mkdir('t' * 120)",
        "from multiprocessing import forkserver\n"
        "def refuse(*_): raise EOFError\n"
        "forkserver.read_signed = refuse",
    ],
    ids=["no room for the fork server's socket", "the fork server dies"],
)
def test_kernels_start_the_plain_way_if_forking_fails(start_server, before):
    server = start_server(before=before)
    assert WIDGET in server.get()[1]
    assert server.process.pid in [kernel.ppid() for kernel in server.kernels()]


def test_the_loop_is_not_of_the_systems_default_kind(start_server):
    # The default on Windows cannot watch ZeroMQ's sockets.
    server = start_server(before="import asyncio; asyncio.events.new_event_loop = None")
    assert WIDGET in server.get()[1]


def limit_files(ceiling):
    return f"from resource import *; setrlimit(RLIMIT_NOFILE, (256, {ceiling}))"


def new_kernel(server):
    return re.search(r'"kernelId": "([\w-]+)', server.get()[1].decode())[1]


def connect(server, kernel=None):
    """The connections that a page holds open, for a visitor without a browser."""
    return websocket.create_connection(
        f"ws://127.0.0.1:{server.port}/api/kernels/{kernel or new_kernel(server)}/channels"
    )


def test_a_kernel_that_is_still_spoken_to_ends_without_a_word(start_server):
    """Jupyter greets a kernel until it answers, and a visitor may leave in the middle of that."""
    server = start_server(BUSSTUR_FORK="0")
    for _ in range(3):
        kernel = new_kernel(server)
        line = connect(server, kernel)
        line.recv()
        farewell = Request(
            f"{server.url}voila/api/shutdown/{kernel}", b"_xsrf=ab", {"Cookie": "_xsrf=ab"}
        )
        urlopen(farewell).close()
        for _ in range(100):
            greeting = Session().msg("kernel_info_request") | {"channel": "control"}
            line.send(json.dumps(greeting, default=str))
            time.sleep(0.001)
        line.close()
        eventually(lambda: not server.kernels())
    assert len(server.output.splitlines()) == 1


def test_a_class_gets_in_under_the_limit_on_open_files_of_macos(start_server):
    server = start_server(before=limit_files("getrlimit(RLIMIT_NOFILE)[1]"))
    visitors = [connect(server) for _ in range(24)]
    assert len(server.kernels()) == len(visitors)
    assert len(server.output.splitlines()) == 1


def test_a_limit_that_cannot_be_raised_makes_a_smaller_bus(start_server):
    server = start_server(before=limit_files(256))
    visitors = [connect(server) for _ in range(9)]
    assert f"number of seats to {len(visitors)}." in server.output
    assert server.get()[0] == 503


@pytest.mark.parametrize(
    ("how", "fork", "loading"),
    [(signal.SIGINT, "1", 12), (signal.SIGTERM, "0", 12), (signal.SIGKILL, "1", 0)],
)
def test_stopping_leaves_no_process_behind(start_server, how, fork, loading):
    server = start_server(BUSSTUR_FORK=fork)
    server.get()
    with ThreadPoolExecutor(12) as pool:
        for _ in range(loading):
            pool.submit(server.get)
        eventually(lambda: len(server.kernels()) > loading // 3)
        processes = server.processes()
        server.stop(how)

    def is_gone(process):
        try:
            return process.status() == "zombie"
        except psutil.NoSuchProcess:
            return True

    eventually(lambda: all(map(is_gone, processes)))
    assert len(server.output.splitlines()) == 1


@pytest.mark.parametrize(
    "path",
    [
        "/api/kernels",
        "/api/contents",
        "/voila/tree",
        "/voila/api/contents/app.ipynb",
        "/voila/files/app.ipynb",
        "/voila/files/classes.sqlite3",
        "/voila/render/missing.ipynb",
        "/voila/render/../server/template/conf.json",
    ],
)
def test_there_is_no_list_of_files_or_kernels(server, path):
    status, body = server.get(path)
    assert status == 404
    assert b"No bus stops here" in body


def test_a_loopback_server_answers_to_no_other_name(server):
    status, body = server.get(Host="school.example")
    assert status == 403
    assert b"start it with --public-url" in body


@pytest.mark.parametrize("rewrites", [False, True])
def test_behind_a_proxy_on_loopback_under_a_sub_path(start_server, visit, rewrites):
    port = free_port()
    proxy = Proxy(port, rewrites=rewrites)
    server = start_server("--port", port, "--public-url", proxy.url.removesuffix("/"))
    page = visit("?page=teacher&lang=en", at=proxy)
    page.get_by_role("button", name="Make the class link").click()
    link = proxy.url + page.locator(".school-code").inner_text()
    expect(page.locator(f"[data-copy='{link}']").first).to_be_attached()
    page.goto(link)
    expect(page.get_by_role("button", name="Start the experiment")).to_be_visible()
    page.goto(proxy.url + "?page=lessons&lang=en")
    page.locator("a[href*='01-chance']").first.click()
    open_part(page, "simulate")
    page.locator("[data-chart]").first.scroll_into_view_if_needed()
    expect(page.locator(".main-svg").first).to_be_visible()
    eventually(lambda: len(server.kernels()) == 1)
    assert proxy.strays == []
    assert server.get(Host="other.example")[0] == 403
    proxy.close()


def test_there_is_one_cookie_and_it_ends_with_the_session(visit):
    cookies = visit().context.cookies()
    assert [(cookie["name"], cookie["expires"]) for cookie in cookies] == [("_xsrf", -1)]


def test_a_browser_too_old_for_the_styles_is_told(visit):
    page = visit()
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    page.add_init_script("CSS.supports = (...asked) => !asked.join().includes('light-dark')")
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_in_viewport()


def test_a_visitor_cannot_run_code(visit, tmp_path):
    page, proof = visit(), tmp_path / "ran"
    replies = page.evaluate(
        """([kernel, code]) => new Promise((resolve) => {
            const socket = new WebSocket(`ws://${location.host}/api/kernels/${kernel}/channels`);
            const send = (msg_type, content) => socket.send(JSON.stringify({
                header: {msg_id: msg_type, msg_type, session: "test", version: "5.3"},
                parent_header: {}, metadata: {}, channel: "shell", content}));
            const replies = [];
            socket.onopen = () => {
                send("execute_request", {code, silent: false});
                send("kernel_info_request", {});
            };
            socket.onmessage = ({data}) => {
                const {channel, header} = JSON.parse(data);
                if (channel === "shell") replies.push(header.msg_type);
                if (header.msg_type === "kernel_info_reply") resolve(replies);
            };
        })""",
        [kernel_of(page), f"open({str(proof)!r}, 'w')"],
    )
    assert replies == ["kernel_info_reply"]
    assert not proof.exists()


def test_a_visitor_sees_nothing_of_another(visit):
    first, second = visit(), visit()
    first.locator(".calls button").first.click()
    expect(first.locator("[data-answered='1']")).to_be_visible()
    expect(second.locator("[data-answered='0']")).to_be_visible()
    assert kernel_of(first) not in second.content()


def test_binary_messages_reach_a_page_whose_proxy_strips_the_subprotocol(start_server, visit):
    page = visit(at=start_server())
    page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(address) { super(address) } }"
    )
    page.reload()
    page.locator(".page").wait_for()
    size = page.evaluate(
        """async () => {
            const id = document.querySelector("[data-widget]").dataset.widget;
            const model = await jupyterapp.widgetManager.get_model(id);
            return new Promise((resolve) => {
                model.on("msg:custom", (_, [buffer]) => buffer && resolve(buffer.byteLength));
                model.send({event: "plotly"});
            });
        }"""
    )
    assert size > 100_000


def test_a_page_gets_all_its_widgets_in_one_message(visit):
    page, frames = visit(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    page.reload()
    page.locator(".page").wait_for()
    assert any(b"update_states" in frame for frame in frames)
