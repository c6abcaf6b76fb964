"""Whatever breaks, a player, a game and a class group each carry on where they were."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.harness import assert_accessible, eventually, free_port, outlast_ipywidgets
from tests.browser.relay import Relay


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def call(page):
    page.locator(".calls button").first.click()


class Tabs:
    """One browser with a tab each for the trainer, a game and a class, one move into each."""

    def __init__(self, visit, at):
        self.trainer = visit(at=at)
        call(self.trainer)
        self.game = visit("?page=game&lang=en", at=at, beside=self.trainer)
        press(self.game, "Swedish Bussen")
        call(self.game)
        self.group = visit("?page=teacher&lang=en", at=at, beside=self.trainer)
        press(self.group, "Make the class link")
        self.group.goto(f"{at.url}{self.group.locator('.school-code').inner_text()}")
        press(self.group, "Start the experiment")
        call(self.group)
        self.group.locator(".after").wait_for()
        self.game.get_by_role("button", name="Higher").wait_for()
        self.card = self.game.locator(".game-hand .card").first.get_attribute("aria-label")

    def __iter__(self):
        return iter([self.trainer, self.game, self.group])

    def expect_nothing_lost(self):
        expect(self.trainer.locator("[data-answered]")).to_have_attribute("data-answered", "1")
        expect(self.game.locator(".game-hand .card").first).to_have_attribute(
            "aria-label", self.card
        )
        expect(self.game.get_by_role("button", name="Higher")).to_be_visible()
        expect(self.group.get_by_text("trial 2 of 20")).to_be_visible()


def carry_on(page):
    expect(page.locator(".lost")).to_contain_text("The connection is lost.")
    with page.expect_navigation():
        page.locator(".lost button").click()


@pytest.fixture
def network(start_server):
    server = start_server("--abandoned-after", "10")
    relay = Relay(server.port)
    yield server, relay
    relay.close()


def test_a_reload_and_a_closed_tab(visit, server):
    tabs = Tabs(visit, server)
    for page in tabs:
        page.reload()
    tabs.expect_nothing_lost()
    addresses, context = [page.url for page in tabs], tabs.trainer.context
    for page in tabs:
        page.close()
    tabs.trainer, tabs.game, tabs.group = (context.new_page() for _ in addresses)
    for page, address in zip(tabs, addresses, strict=True):
        page.goto(address)
    tabs.expect_nothing_lost()


def test_a_dropped_connection_is_announced_and_clicks_made_meanwhile_act_once(visit, start_server):
    # The shared server gives a kernel up sooner than Jupyter may come back to it.
    relay = Relay(start_server().port)
    page = visit(at=relay)
    relay.cut()
    # What is sent before the browser knows of the cut goes down with the socket.
    eventually(lambda: relay.refused)
    for key in "121":
        page.keyboard.press(key)
    expect(page.locator(".lost")).to_contain_text("The connection is lost.")
    relay.working = True
    # Jupyter waits longer and longer between its attempts to reconnect.
    expect(page.locator(".lost")).to_be_empty(timeout=120_000)
    press(page, "Next")
    expect(page.locator(".calls")).to_be_visible()
    expect(page.locator("[data-answered]")).to_have_attribute("data-answered", "1")
    relay.close()


def test_a_device_that_sleeps_until_its_kernels_are_culled(visit, network):
    server, relay = network
    tabs = Tabs(visit, relay)
    sessions = [page.context.new_cdp_session(page) for page in tabs]
    for session in sessions:
        session.send("Page.setWebLifecycleState", {"state": "frozen"})
    relay.cut()
    eventually(lambda: not server.kernels(), 60)
    relay.working = True
    for page, session in zip(tabs, sessions, strict=True):
        session.send("Page.setWebLifecycleState", {"state": "active"})
        page.bring_to_front()
        carry_on(page)
    tabs.expect_nothing_lost()


def test_a_kernel_that_dies_under_an_open_page(visit, start_server):
    server = start_server()
    page = visit(at=server)
    call(page)
    page.locator(".verdict").wait_for()
    server.kernels()[0].kill()
    press(page, "Next")
    carry_on(page)
    expect(page.locator("[data-answered]")).to_have_attribute("data-answered", "1")


def test_a_restarted_server(visit, start_server):
    server = start_server()
    tabs = Tabs(visit, server)
    server.stop()
    # While the server is down, the tap must not swap the app for the browser's error page.
    tabs.trainer.locator(".lost button").click()
    expect(tabs.trainer.locator(".lost button")).to_have_text("No answer yet. Try again")
    assert_accessible(tabs.trainer)
    expect(tabs.trainer.locator(".verdict")).to_be_visible()
    server = start_server("--port", server.port)
    # As an open tab does when it tries to connect again.
    assert server.get(f"/api/kernels/{uuid4()}/channels")[0] == 404
    for page in tabs:
        carry_on(page)
    tabs.expect_nothing_lost()
    assert len(server.output.splitlines()) == 1


def test_carrying_on_after_binder_has_stopped_the_server_starts_another(
    visit, start_server, tmp_path
):
    port = free_port()
    binder = f"http://127.0.0.1:{port}/"
    server = start_server(
        "--port", port, BINDER_LAUNCH_HOST=binder, BINDER_REQUEST="v2/gh/a/b/HEAD"
    )
    page = visit("?page=game&lang=en&token=secret", at=server)
    server.stop()
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", port), files) as hub:
        Thread(target=hub.serve_forever, daemon=True).start()
        carry_on(page)
        hub.shutdown()
    target = "voila/render/app.ipynb?page=game&lang=en&rules=norwegian"
    assert unquote(page.url) == f"{binder}v2/gh/a/b/HEAD?urlpath={target}"


def test_a_device_too_busy_for_ipywidgets_own_patience(visit):
    page = visit()
    outlast_ipywidgets(page)
    with page.expect_console_message(lambda message: "model not found" in message.text):
        page.reload()
    call(page)
    expect(page.locator(".verdict")).to_be_visible()


def test_a_page_on_its_way_out_hears_from_another_tab(visit):
    leaving = visit()
    staying = visit(beside=leaving)
    # Voilà drops its kernel here, but the page lives on until the next one has come.
    leaving.evaluate("dispatchEvent(new Event('beforeunload'))")
    call(staying)
    expect(leaving.locator(".lost")).to_contain_text("The connection is lost.")
    call(leaving)
    carry_on(leaving)
    expect(leaving.locator("[data-answered]")).to_have_attribute("data-answered", "1")
