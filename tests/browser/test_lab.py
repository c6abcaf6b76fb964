import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE, assert_accessible

pytestmark = pytest.mark.both_hosts


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.voila_only
def test_the_strategy_chart_shifts_by_keyboard_and_survives_a_reload(visit):
    page = visit("?lang=en&page=lab")
    card = page.get_by_role("button", name="2 of hearts")
    card.press("Enter")
    expect(page.locator("td.moved").first).to_be_visible()
    expect(card).to_be_focused()
    assert_accessible(page)
    page.reload()
    expect(card).to_have_attribute("aria-pressed", "true")


def test_a_long_simulation_is_drawn_as_it_goes_and_can_be_stopped(visit):
    page = visit("?lang=en&page=lab&study=simulation&trials=1000000&ride=7&strategy=guess")
    expect(page.locator(".lab-finding")).to_contain_text("The exact answer is 373")
    press(page, "Stop")
    expect(page.get_by_role("button", name="Carry on")).to_be_focused()
    expect(page.locator(".chart .trace.scatter")).to_have_count(3)
    assert_accessible(page)
    press(page, "100")
    expect(page.locator(".lab-finding")).to_contain_text("After 100 rides")
    expect(page.locator(".page progress")).to_have_count(0)


def test_the_companion_takes_taps_and_typing_and_survives_a_reload(visit):
    page = visit("?lang=nb&page=companion", viewport=PHONE)
    press(page.locator(".ranks"), "6")
    press(page, "Spar")
    expect(page.locator(".companion-advice")).to_contain_text("32 av 51")
    box = page.get_by_role("textbox")
    box.fill("ruter dame")
    box.press("Enter")
    expect(page.locator(".companion-last")).to_contain_text("ruter dame")
    expect(box).to_have_value("")
    expect(box).to_be_focused()
    assert_accessible(page)
    page.reload()
    press(page, "Angre")
    expect(page.locator(".companion-advice")).to_contain_text("32 av 51")


@pytest.mark.voila_only
def test_the_rules_are_readable(visit):
    page = visit("?lang=sv&page=rules")
    press(page, "Varianter")
    expect(page.get_by_role("heading", name="Bluffpyramid")).to_be_visible()
    assert_accessible(page)
