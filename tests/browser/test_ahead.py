"""Frames that are drawn ahead: on the site, under `busstur serve` and under plain Voilà."""

import re

import pytest
from playwright.sync_api import expect

from busstur.school.syllabus import NOTEBOOKS
from tests.browser.conftest import _servers
from tests.browser.harness import PROJECTOR, FileServer, address, free_port

LESSON = "voila/render/lessons/en/01-chance.ipynb"
PYTHON = re.compile(r"/files/worker-|/voila\.js")
CALLS = ".felt .calls button"


@pytest.fixture(scope="module", params=["site", "serve", "plain"])
def home(request, installed, tmp_path_factory):
    """A function that gives the address of a query or a lesson."""
    if request.param == "site":
        site = FileServer(request.getfixturevalue("site_root"))
        yield lambda query: address(site, query)
        site.stop()
    elif request.param == "serve":
        yield lambda query: request.getfixturevalue("server").url + query
    else:
        for start in _servers(installed, tmp_path_factory.mktemp("plain")):
            options = "--no-browser", "--Voila.ip=127.0.0.1", f"--port={free_port()}"
            url = start(NOTEBOOKS, *options, module="voila").url
            yield lambda query, url=url: url + re.sub(r"^\?", "voila/render/app.ipynb?", query)


class Visitor:
    """A browser to which Python does not come until it is let in."""

    def __init__(self, context, home):
        self.context, self._home, self._held, self.faults = context, home, [], []
        self._is_holding = True
        context.route(PYTHON, self._hold)
        context.on("weberror", lambda fault: self.faults.append(fault.error))

    def _hold(self, route):
        self._held.append(route) if self._is_holding else route.continue_()

    def open(self, query):
        page = self.context.new_page()
        page.goto(self._home(query), wait_until="commit")
        return page

    def let_python_in(self):
        self._is_holding = False
        for route in self._held:
            route.continue_()


@pytest.fixture
def visitor(browser, home):
    with browser.new_context(viewport=PROJECTOR, locale="sv-SE", service_workers="block") as own:
        yield (visitor := Visitor(own, home))
        assert visitor.faults == []


def wait_for_python(page):
    page.locator(".page").first.wait_for(state="attached")
    expect(page.locator("[data-ahead]")).to_have_count(0, timeout=60_000)


def expect_answered(page, count):
    expect(page.locator("[data-answered]")).to_have_attribute("data-answered", str(count))


def test_a_call_counts_once_after_a_reload_before_python_was_up(visitor):
    page = visitor.open("?lang=en")
    page.get_by_role("button", name=re.compile("^(Higher|Inside)$")).click()
    expect_answered(page, 1)
    expect(page.locator("[data-ahead]").get_by_role("button", name="Next")).to_be_visible()

    page.reload(wait_until="commit")
    visitor.let_python_in()
    expect_answered(page, 1)
    wait_for_python(page)
    page.locator(CALLS).first.click()
    expect_answered(page, 2)
    page.reload()
    expect_answered(page, 2)


@pytest.mark.parametrize("home", ["site", "serve"], indirect=True)
def test_python_takes_the_verdict_over_as_it_stands_while_another_tab_starts(visitor):
    page = visitor.open("?token=secret")
    page.locator(CALLS).last.click()
    onward, felt = page.get_by_role("button", name="Nästa"), page.locator(".felt")
    expect(onward).to_be_focused()
    shown, spoken = felt.aria_snapshot(), page.get_by_role("status").inner_text()
    felt.evaluate("(felt) => felt.querySelector('.hand').isTheSame = true")

    other = visitor.open("?lang=en")
    visitor.let_python_in()
    for tab in page, other:
        wait_for_python(tab)
        expect_answered(tab, 1)
    assert (felt.aria_snapshot(), page.get_by_role("status").inner_text()) == (shown, spoken)
    assert felt.locator(".hand").evaluate("(hand) => hand.isTheSame")
    expect(onward).to_be_focused()
    assert "secret" not in page.url
    onward.click()
    page.locator(CALLS).first.click()
    expect_answered(other, 2)


@pytest.mark.parametrize("home", ["serve"], indirect=True)
def test_next_and_a_link_wait_for_python(visitor):
    page = visitor.open("?lang=en")
    page.locator(CALLS).first.click()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status")).to_have_text("Python is starting")
    page.get_by_role("link", name="Rules").click()
    visitor.let_python_in()
    expect(page).to_have_title(re.compile("^Rules"))
    page.go_back()
    expect_answered(page, 1)


@pytest.mark.parametrize("home", ["serve"], indirect=True)
def test_nothing_is_shown_ahead_under_other_rules_or_for_another_hand(visitor):
    pages = [visitor.open(query) for query in ("?rules=swedish", "?hand=f-", "?page=rules")]
    (plain := visitor.open("?rules=norwegian")).locator("[data-ahead] .page").wait_for()
    plain.evaluate("localStorage['busstur.rules.1'] = 'rules=swedish'")
    pages.append(visitor.open("?lang=en"))
    for page in pages:
        page.wait_for_function("window.bussturPage")
    plain.wait_for_timeout(500)
    assert [page.locator(".page").count() for page in pages] == [0] * len(pages)


@pytest.mark.parametrize("home", ["site", "plain"], indirect=True)
def test_a_lesson_is_answered_before_python_is_up(visitor):
    page = visitor.open(LESSON)
    prediction = page.locator('[data-name="1.predict"]')
    prediction.get_by_role("button", name="About 60%").click()
    prediction.get_by_role("button", name="Lock my prediction").click()
    expect(prediction).to_contain_text("Your prediction is locked: About 60%")
    page.evaluate("location.hash = 'exercises'")
    boxes = page.locator('[data-name="1.exercises"] input')
    boxes.first.fill("12/52")
    boxes.first.press("Enter")
    boxes.nth(1).fill("1/")

    visitor.let_python_in()
    expect(page.get_by_text("Solved: 1 of")).to_be_visible(timeout=60_000)
    expect(boxes.nth(1)).to_be_focused()
    expect(boxes.nth(1)).to_have_value("1/")
    page.reload()
    expect(page.get_by_text("Solved: 1 of")).to_be_visible(timeout=60_000)
    expect(prediction).to_contain_text("Your prediction is locked: About 60%")
