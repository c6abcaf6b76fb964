"""The whole course, this step too, is played on both hosts in `test_course`."""

from playwright.sync_api import expect

from tests.browser.harness import PHONE, assert_accessible
from tests.browser.test_course import press


def test_on_a_phone_a_gift_is_picked_in_view_and_explained(visit):
    page = visit("?lang=nb&page=stage&stage=giving", viewport=PHONE)
    expect(page.locator(".game-targets")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    press(page.locator(".calls button").first)
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-id=compared] tbody tr")).to_have_count(3)
    assert_accessible(page)
