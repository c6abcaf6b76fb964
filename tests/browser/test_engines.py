"""The trainer, a game and a lesson in Firefox and WebKit. All other tests use Chromium."""

from contextlib import ExitStack
from functools import partial

import pytest

from tests.browser.engines import ENTER, Firefox, WebKit
from tests.browser.harness import FileServer, address


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def engine(request, tmp_path_factory):
    with ExitStack() as stack:
        yield request.param(stack, tmp_path_factory.mktemp("engine"))


@pytest.fixture(scope="module")
def site(site_root):
    site = FileServer(site_root)
    yield site
    site.stop()


@pytest.fixture
def url(host, request):
    return partial(address, request.getfixturevalue("site" if host == "site" else "server"))


@pytest.fixture
def tab(engine):
    yield engine
    assert engine.run("faults") == []
    assert engine.run("document.getElementById('old-browser').hidden")
    assert "Something went wrong" not in engine.run("document.body.innerText")


@pytest.mark.both_hosts
def test_the_trainer(tab, url):
    tab.open(url("?lang=en"))
    tab.click(".calls button")
    tab.wait_for(".verdict")
    tab.click("button", "Next")
    tab.wait_for(".calls button")
    tab.type("1")
    tab.wait_for("[data-answered='2']")
    assert tab.run("faults") == []
    tab.open(url("?lang=en"))
    tab.wait_for("[data-answered='2']")


@pytest.mark.parametrize("host", ["site"])
def test_a_game(tab, url):
    tab.open(url("?page=game&lang=en"))
    tab.click("button", "Swedish Bussen")
    for call in "Red", "Higher", "Inside", "Hearts":
        tab.click(".calls button", call)
    tab.wait_for(".game-felt[data-phase=pyramid]")
    assert tab.run("faults") == []
    tab.open(tab.run("location.href"))
    tab.wait_for(".game-felt[data-phase=pyramid]")


@pytest.mark.both_hosts
def test_a_lesson(tab, url):
    tab.open(url("voila/render/lessons/en/01-chance.ipynb"))
    tab.click("button", "About 50")
    tab.click("button", "Lock")
    tab.wait_for(".lesson-locked")
    tab.click(".part-steps a", "4")
    tab.click("button", "+1,000")
    tab.wait_for(".main-svg")
    tab.click(".part-steps a", "6")
    tab.click(".lesson-exercise ~ .lesson-exercise input")
    tab.type("40/51" + ENTER)
    tab.wait_for(".lesson-exercise", "That is right")


def test_the_site_with_its_server_stopped(tab, site_root, start_file_server):
    site = start_file_server(site_root)
    tab.open(site.url + "?lang=en")
    tab.wait_for("body[data-offline=remembered]")
    site.stop()
    tab.open(site.url + "?lang=en&page=lab&study=simulation&trials=1000")
    tab.wait_for(".lab-finding", "After 1,000 rides")
    tab.wait_for(".main-svg")
