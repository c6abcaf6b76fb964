"""Seats and kernels come and go with their visitors."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.browser.harness import assert_accessible, eventually

AS_ON_IOS = "addEventListener('beforeunload', (event) => event.stopImmediatePropagation())"
IMPATIENT = "from busstur.hosts.server import seats; seats.BOARDING_SECONDS = 6"


def play(page):
    page.locator(".calls button").first.click()
    expect(page.locator(".verdict")).to_be_visible()


@pytest.mark.parametrize(("fork", "script"), [("1", ""), ("0", ""), ("1", AS_ON_IOS)])
def test_a_reload_or_a_page_left_ends_its_kernel(start_server, visit, fork, script):
    server = start_server("--abandoned-after", "3600", BUSSTUR_FORK=fork)
    page = visit(at=server)
    page.add_init_script(script)
    for _ in range(2):
        page.reload()
        page.locator(".page").wait_for()
    eventually(lambda: len(server.kernels()) == 1)
    page.goto("about:blank")
    eventually(lambda: not server.kernels())
    assert len(server.output.splitlines()) == 1


def test_a_closed_tab_ends_its_kernel(start_server, visit):
    server = start_server("--abandoned-after", "3600")
    page = visit(at=server)
    with page.expect_event("close"):
        page.close(run_before_unload=True)
    eventually(lambda: not server.kernels())


def test_loads_that_never_connect_give_way_to_one_who_waits(start_server, visit):
    server = start_server("--max-visitors", "3", "--abandoned-after", "3600")
    player = visit(at=server)
    newcomer = visit("missing", at=server, ready="main", locale="sv-SE")
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: server.get()[0], range(6))
    assert list(answers).count(200) == len(server.kernels()) - 1 == 2
    newcomer.goto(server.url)
    expect(newcomer.get_by_role("heading")).to_have_text("Bussen är full")
    newcomer.locator(".page").wait_for()
    play(newcomer)
    play(player)
    eventually(lambda: len(server.kernels()) == 2)


@pytest.mark.parametrize("script", ["", AS_ON_IOS])
def test_a_pupil_who_reloads_keeps_the_last_seat(start_server, visit, script):
    server = start_server("--max-visitors", "1")
    pupil = visit(at=server)
    waiting = visit(at=server, ready="main")
    pupil.add_init_script(script)
    for _ in range(2):
        pupil.reload()
        pupil.locator(".page").wait_for()
    for _ in range(5):
        pupil.goto(server.url, wait_until="commit")
    play(pupil)
    expect(waiting.get_by_role("heading")).to_have_text("The bus is full")
    assert_accessible(waiting)
    another_tab = visit(at=server, beside=pupil, ready="main")
    expect(another_tab.get_by_role("heading")).to_have_text("The bus is full")
    assert len(server.output.splitlines()) == 1


def test_a_page_whose_scripts_come_slowly_keeps_its_seat(start_server, visit):
    server = start_server(before=IMPATIENT)
    page, held = visit("missing", at=server, ready="main"), []
    page.route("**/voila.js", lambda route: held.append(route))
    page.goto(server.url, wait_until="commit")
    for _ in range(3):
        page.wait_for_event("response", lambda answer: "/api/kernels/" in answer.url)
    [script] = held
    script.continue_()
    play(page)


def test_a_page_that_lost_its_seat_before_it_connected_asks_for_another(start_server, visit):
    server = start_server(before=IMPATIENT)
    prefetched = server.get()[1]
    eventually(lambda: not server.kernels())
    page = visit("missing", at=server, ready="main")
    page.route(
        "**/app.ipynb",
        lambda route: route.fulfill(body=prefetched, content_type="text/html"),
        times=1,
    )
    page.goto(server.url + "voila/render/app.ipynb")
    play(page)
