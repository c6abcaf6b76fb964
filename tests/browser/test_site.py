"""What only the static site does: start from nothing, keep a copy, and take a new version."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from busstur.school.syllabus import lesson_path
from tests.browser.harness import (
    PHONE,
    SCHOOL,
    FileServer,
    assert_accessible,
    eventually,
    wait_until_kept,
)
from tests.browser.test_course import call
from tests.browser.test_game import START, button, expect_moves
from tests.browser.test_trainer import expect_answered

SIMULATION = "?lang=en&page=lab&study=simulation&trials=1000"
CACHES = "caches.keys()"
# The next release, whose pages and script differ from this one's.
NEXT_RELEASE = """
import busstur.ui.kit.assets as assets
styles = assets.stylesheet()
assets.stylesheet = lambda: styles + "body { --release: next; }"
import busstur.__main__
"""


@pytest.fixture
def site(site_root, start_file_server):
    return start_file_server(site_root)


@pytest.fixture
def own_root(site_root, tmp_path):
    """A copy that a test may change."""
    return shutil.copytree(site_root, tmp_path / "www", ignore=shutil.ignore_patterns("*.log"))


@pytest.fixture
def publish_next(own_root, installed):
    def publish():
        command = [sys.executable, "-c", NEXT_RELEASE, "site", own_root / FileServer.PATH]
        subprocess.run(command, cwd=own_root, env=installed, check=True)

    return publish


def release(page):
    return page.evaluate("getComputedStyle(document.body).getPropertyValue('--release')") or "first"


def look_for_update(page):
    """Gives the state in which the new version's service worker ends."""
    return page.evaluate(
        """async () => {
          const registration = await (await navigator.serviceWorker.ready).update();
          const worker = registration.installing ?? registration.waiting;
          while (worker?.state === "installing") {
            await new Promise((on) => (worker.onstatechange = on));
          }
          return worker?.state ?? "redundant";
        }"""
    )


def open_page(page, name):
    page.locator(".top").get_by_role("link", name=name, exact=True).click()


def test_a_first_visit_shows_the_table_at_once_and_fetches_only_what_it_needs(
    visit, site, site_root
):
    page = visit(at=site, ready="#starting progress", service_workers="block")
    page.locator(".calls button").first.wait_for()
    assert page.workers
    expect(page.locator("#starting")).to_have_count(0)
    page.keyboard.press("1")
    expect_answered(page, 1)
    needed = site.asked_for() - {"plotly", "hand"}
    assert needed - {"icon"} == {"styles", "page", "worker", "loader", "engine", "wasm", "start"}
    files = site_root / FileServer.PATH / "files"
    assert sum(next(files.glob(f"{name}-*")).stat().st_size for name in needed) < 6_900_000

    open_page(page, "Play")
    button(page, "Norwegian Busstur").wait_for()
    assert not {"numpy", "sheets", "rest"} & site.asked_for()
    page.goto(site.url + SIMULATION)
    expect(page.locator(".lab-finding")).to_contain_text("After 1,000 rides")
    assert {"numpy", "sheets", "rest"} & site.asked_for() == {"numpy"}


def test_the_first_page_goes_on_when_the_server_stops_and_the_site_can_be_installed(visit, site):
    page = visit(at=site, viewport=PHONE)
    expect(page.get_by_text("works offline")).to_be_hidden()
    wait_until_kept(page)
    expect(page.get_by_text("works offline")).to_be_visible()
    session = page.context.new_cdp_session(page)
    faults = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    assert json.loads(session.send("Page.getAppManifest")["data"])["name"] == "Busstur"
    site.stop()
    session.send("Network.clearBrowserCache")
    open_page(page, "Lab")
    button(page, "Simulate rides").click()
    expect(page.locator(".chart .trace.scatter").first).to_be_visible()
    expect(page.locator(".notice")).to_have_count(0)


def test_plain_http_from_another_computer_works_without_a_copy(visit, site):
    # Browsers trust `localhost` as they do HTTPS, so this one is made not to.
    page = visit(at=site, ready="body", service_workers="block")
    page.add_init_script("delete Navigator.prototype.serviceWorker; delete window.caches")
    page.goto(site.url.replace("127.0.0.1", SCHOOL) + "?lang=en&page=teacher")
    button(page, "Make the class link").click()
    expect(page.locator(".school-qr")).to_be_visible()
    link = page.locator(".school-link").inner_text()
    assert link.startswith(page.url.partition("?")[0] + "?page=class&")
    page.goto(link)
    page.get_by_role("link", name="Open the lesson").click()
    expect(page.locator(".lesson-predict").first).to_be_visible()
    page.get_by_role("link", name="Svenska").click()
    page.get_by_role("link", name="Alla lektioner").first.click()
    expect(page.get_by_role("link", name="Tillbaka till klassen")).to_be_visible()


def test_a_file_that_does_not_come_is_told_of(visit, own_root, start_file_server):
    site, files = start_file_server(own_root), own_root / FileServer.PATH / "files"
    numpy, wasm = next(files.glob("numpy-*")), next(files.glob("wasm-*"))
    away = numpy.rename(own_root / "away")
    page = visit(SIMULATION, at=site, service_workers="block", ready=".notice")
    expect(page.locator(".notice")).to_contain_text("could not be fetched")
    away.rename(numpy)
    page.reload()
    expect(page.locator(".lab-finding")).to_contain_text("After 1,000 rides")

    wasm.write_bytes(wasm.read_bytes()[:100_000])
    page = visit(at=site, ready="#failed:visible")
    expect(page.locator("#failed")).to_contain_text("kunde inte starta")
    assert_accessible(page)


def test_a_long_wait_is_shown_and_a_page_that_comes_back_catches_up(visit, site):
    page = visit(at=site, service_workers="block")
    call(page, 1)
    # As in the back/forward cache, the page hears nothing of what is written meanwhile.
    move = "(type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true }))"
    page.evaluate(move, "pagehide")
    page.evaluate("localStorage.clear()")
    page.evaluate(move, "pageshow")
    expect_answered(page, 0)

    held = []
    page.context.route("**/pages-*", lambda route: held.append(route))
    open_page(page, "Play")
    expect(page.locator("#working")).to_be_visible()
    held[0].continue_()
    button(page, "Norwegian Busstur").wait_for()
    expect(page.locator("#working")).to_be_hidden()


def test_a_copy_that_never_began_or_has_been_emptied_is_made_good(
    visit, own_root, start_file_server
):
    site, keeper = start_file_server(own_root), own_root / FileServer.PATH / "service-worker.js"
    away = keeper.rename(own_root / "away")
    page = visit(at=site)
    page.wait_for_function("Boolean(window.ononline)")
    away.rename(keeper)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text("works offline")).to_be_visible()

    page.evaluate("caches.delete(site.python.memory.cache)")
    page.reload()
    expect(page.get_by_text("works offline")).to_be_visible()
    site.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    call(page, 1)


def test_a_page_that_is_opened_from_its_folder_says_what_to_do(visit, site, site_root):
    page = visit(at=site, ready="body")
    page.goto((site_root / FileServer.PATH / "index.html").as_uri())
    expect(page.locator("[role=alert]:visible")).to_contain_text("python -m http.server")


def test_a_new_version_comes_whole_and_never_in_mid_game(
    visit, own_root, start_file_server, publish_next
):
    site = start_file_server(own_root)
    page = visit(at=site)
    call(page, 1)
    open_page(page, "Play")
    button(page, "Norwegian Busstur").click()
    button(page, "Red").click()
    wait_until_kept(page)

    # Half published: a lesson is still the old one.
    lesson = own_root / FileServer.PATH / lesson_path(8, "sv").replace(".ipynb", ".html")
    old = lesson.read_bytes()
    publish_next()
    new = lesson.read_bytes()
    lesson.write_bytes(old)
    assert look_for_update(page) == "redundant"
    lesson.write_bytes(new + b"<!-- A host may add to a page. -->")
    downloads = site.output.count("/files/wasm-")
    assert look_for_update(page) == "installed"
    assert site.output.count("/files/wasm-") == downloads

    page.reload()
    expect_moves(page, 1)
    other = visit(at=site, beside=page)
    assert [release(page), release(other)] == ["first", "first"]

    page.close()
    site.stop()
    other.reload()
    expect_answered(other, 1)
    assert release(other) == "next"
    eventually(lambda: len(other.evaluate(CACHES)) == 1)
    other.goto(site.url + START)
    other.get_by_role("link", name="Carry on").click()
    expect_moves(other, 1)


def test_two_sites_on_one_host_keep_apart(visit, own_root, start_file_server, publish_next):
    """One even lies inside the other, and is of another version."""
    outer = own_root / FileServer.PATH
    shutil.move(shutil.copytree(outer, own_root / "copy"), outer / "inner")
    publish_next()
    site = start_file_server(own_root)
    first = visit(at=site)
    wait_until_kept(first)
    second = visit("inner/?lang=en", at=site, beside=first)
    wait_until_kept(second)
    call(second, 1)
    call(second, 2)
    call(first, 1)
    site.stop()
    for page, answered, version in (first, 1, "next"), (second, 2, "first"):
        page.reload()
        expect_answered(page, answered)
        assert release(page) == version


def test_a_damaged_copy_of_the_memory_is_made_again_and_each_start_deals_anew(visit, site):
    page = visit(at=site)
    wait_until_kept(page)
    size = "caches.match(site.python.memory.address).then((it) => it.blob()).then((it) => it.size)"
    page.evaluate(
        """caches.open(site.python.memory.cache)
          .then((cache) => cache.put(site.python.memory.address, new Response("0".repeat(64))))"""
    )
    page.reload()
    wait_until_kept(page)
    assert page.evaluate(size) > 10**6
    page.get_by_label("Your seat").fill("5")
    deals = set()
    for _ in range(2):
        expect(page.locator(".others .card")).to_have_count(16)
        page.goto(site.url + "?lang=en")
        deals.add(page.locator(".others").inner_html())
    assert len(deals) == 2


def test_backups_go_between_voila_and_the_site(visit, site, tmp_path):
    def carry(source, target):
        source.get_by_role("link", name="Backup").click()
        with source.expect_download() as download:
            button(source.locator(".page"), "Save a backup").click()
        target.get_by_role("link", name="Backup").click()
        target.get_by_label("Restore a backup").set_input_files(download.value.path())
        target.locator(".notice.info").wait_for()
        for page in source, target:
            open_page(page, "Trainer")

    served, static = visit("?lang=en&page=teacher"), visit(at=site, service_workers="block")
    button(served, "Make the class link").click()
    code = served.locator(".school-code").inner_text()
    open_page(served, "Trainer")
    call(served, 1)
    carry(served, static)
    expect_answered(static, 1)
    call(static, 2)
    carry(static, served)
    expect_answered(served, 2)
    static.goto(site.url + "?lang=en&page=teacher")
    expect(static.locator(".school-code")).to_have_text(code)
    expect(static.get_by_text(re.compile("private link|busstur serve|Tutorial"))).to_have_count(0)
