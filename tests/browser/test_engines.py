"""The trainer, a game and a lesson in Firefox and WebKit. All other tests use Chromium."""

from contextlib import ExitStack

import pytest

from tests.browser.engines import ENTER, Firefox, WebKit


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def engine(request, tmp_path_factory):
    with ExitStack() as stack:
        yield request.param(stack, tmp_path_factory.mktemp("engine"))


@pytest.fixture
def tab(engine):
    yield engine
    assert engine.run("faults") == []
    assert engine.run("document.getElementById('old-browser').hidden")
    assert "Something went wrong" not in engine.run("document.body.innerText")


def test_the_trainer(tab, server):
    tab.open(server.url + "?lang=en")
    tab.click(".calls button")
    tab.wait_for(".verdict")
    tab.click("button", "Next")
    tab.wait_for(".calls button")
    tab.type("1")
    tab.wait_for("[data-answered='2']")
    assert tab.run("faults") == []
    tab.open(server.url + "?lang=en")
    tab.wait_for("[data-answered='2']")


def test_a_game(tab, server):
    tab.open(server.url + "?page=game&lang=en")
    tab.click("button", "Swedish Bussen")
    for call in "Red", "Higher", "Inside", "Hearts":
        tab.click(".calls button", call)
    tab.wait_for(".game-felt[data-phase=pyramid]")
    assert tab.run("faults") == []
    tab.open(tab.run("location.href"))
    tab.wait_for(".game-felt[data-phase=pyramid]")


def test_a_lesson(tab, server):
    tab.open(server.url + "voila/render/lessons/en/01-chance.ipynb")
    tab.click("button", "About 50")
    tab.click("button", "Lock")
    tab.wait_for(".lesson-locked")
    tab.click("button", "+1,000")
    tab.wait_for(".main-svg")
    tab.click(".lesson-exercise ~ .lesson-exercise input")
    tab.type("40/51" + ENTER)
    tab.wait_for(".lesson-exercise", "That is right")
