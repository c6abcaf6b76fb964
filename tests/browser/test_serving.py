"""The server: kernels come and go with their visitors, and a visitor can reach nothing else."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.harness import assert_accessible, eventually


def get(server, path, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("GET", path, headers=headers)
    answer = connection.getresponse()
    return answer.status, answer.read()


def kernel_of(page):
    return json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]


@pytest.mark.parametrize("fork", ["1", "0"])
def test_a_reload_or_a_closed_tab_ends_its_kernel(
    start_server, visit, installed, monkeypatch, fork
):
    monkeypatch.setitem(installed, "BUSSTUR_FORK", fork)
    server = start_server("--abandoned-after", "3600")
    page = visit(at=server)
    for _ in range(2):
        page.reload()
        page.locator(".page").wait_for()
    eventually(lambda: len(server.kernels()) == 1)
    with page.expect_event("close"):
        page.close(run_before_unload=True)
    eventually(lambda: not server.kernels())
    assert len(server.output.splitlines()) == 1


def test_abandoned_kernels_are_freed_and_open_pages_kept(start_server, visit):
    server = start_server("--abandoned-after", "8")
    page = visit(at=server)
    get(server, "/voila/render/app.ipynb")
    assert len(server.kernels()) == 2
    eventually(lambda: len(server.kernels()) == 1, 60)
    page.locator(".calls button").first.click()
    expect(page.locator(".verdict")).to_be_visible()


def test_newcomers_to_a_full_server_are_told_and_players_carry_on(start_server, visit):
    server = start_server("--max-visitors", "3")
    player = visit(at=server)
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: get(server, "/voila/render/app.ipynb")[0], range(6))
    assert 1 <= list(answers).count(200) == len(server.kernels()) - 1 <= 2
    get(server, "/voila/render/app.ipynb")
    newcomer = visit("", at=server, ready="main", locale="sv-SE")
    expect(newcomer.get_by_role("heading")).to_have_text("Bussen är full")
    assert_accessible(newcomer)
    player.locator(".calls button").first.click()
    expect(player.locator(".verdict")).to_be_visible()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_stopping_leaves_no_process_behind(start_server, how):
    server = start_server()
    get(server, "/voila/render/app.ipynb")
    processes = server.processes()
    assert server.kernels()
    server.stop(how)

    def is_gone(process):
        try:
            return process.status() == "zombie"
        except psutil.NoSuchProcess:
            return True

    eventually(lambda: all(map(is_gone, processes)))
    assert "Traceback" not in server.output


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
    status, body = get(server, path)
    assert status == 404
    assert b"No bus stops here" in body


def test_a_loopback_server_answers_to_no_other_name(server):
    assert get(server, "/voila/render/app.ipynb", Host="school.example")[0] == 403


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
