"""A chart whose script does not come."""

import pytest
from playwright.sync_api import expect

SAID = "(box) => ['::before', '::after'].map((part) => getComputedStyle(box, part).content)"


@pytest.mark.both_hosts
def test_a_chart_says_what_it_lacks_and_comes_when_it_can(start_server, visit):
    page = visit("?lang=nb", at=start_server(), service_workers="block")
    page.route("**/*plotly*", lambda route: route.fulfill(status=503))
    page.reload()
    page.locator(".calls button").first.click()
    box = page.locator("[data-chart]").first
    box.scroll_into_view_if_needed()
    expect(box).to_have_class("unloaded")
    lack, summary = box.evaluate(SAID)
    assert "Diagrammet er ikke lastet inn" in lack
    assert box.get_attribute("aria-label") in summary
    page.unroute("**/*plotly*")
    expect(box.locator(".trace.bars").first).to_be_visible()
    assert box.evaluate(SAID) == ["none", "none"]
