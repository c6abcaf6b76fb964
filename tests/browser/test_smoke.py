"""The one browser test of a plain `pytest`: the built wheel serves a hand that can be played."""

from playwright.sync_api import expect


def test_a_hand_is_dealt_judged_and_counted(visit):
    page = visit()
    page.locator(".calls button").first.click()
    expect(page.locator(".turned .front .card")).to_be_visible()
    expect(page.locator(".deck-grid i")).to_have_count(52)
    page.reload()
    expect(page.locator("[data-answered]")).to_have_attribute("data-answered", "1")
