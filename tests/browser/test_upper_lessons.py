"""From the teacher's results to the test in lesson 11."""

import pytest
from playwright.sync_api import expect

from tests.browser.cells import Cell
from tests.browser.harness import PHONE, assert_accessible
from tests.browser.lesson_parts import open_part
from tests.browser.test_classroom import open_tab, press

pytestmark = [pytest.mark.both_hosts, pytest.mark.usefixtures("runtime")]


def test_a_class_tests_its_own_results_and_corrects_them(visit):
    page = visit("?page=teacher&lang=en&ties=redraw", viewport=PHONE)
    press(page, "Make the class link")
    expect(page.locator(".school-code")).to_be_visible()
    open_tab(page, "Class results")
    totals = {"Trials of each": "300", "Right by guessing": "150", "Right by counting": "230"}
    for label, typed in totals.items():
        page.get_by_label(label).fill(typed)
    press(page, "Add the totals")
    page.get_by_role("link", name="Open the lesson with these totals").click()
    open_part(page, "explain")

    findings = page.locator(".panel:has(.lesson-findings)")
    expect(findings).to_contain_text("p = 1/2", timeout=60_000)
    expect(findings).to_contain_text("at least 230 right of 300 by guessing is < 0.001%")
    findings.get_by_text("Type in the totals").click()
    for typed, said in ("301", "301 right of 300"), ("160", "we keep H₀"):
        findings.get_by_label("Right by counting").fill(typed)
        # Any sooner, a second press counts as a double click.
        page.wait_for_timeout(450)
        press(page, "Test these numbers")
        expect(page.get_by_text(said).last).to_be_visible()
    assert_accessible(page)

    page.reload()
    expect(findings).to_contain_text("Counting: 160 of 300", timeout=60_000)
    press(page, "Remove the typed numbers")
    expect(findings).to_contain_text("Counting: 230 of 300")

    cell = Cell(page, 1)
    cell.run("def margin(k, n):\n    return (k * (n - k) / n**3) ** 0.5")
    expect(cell.outcome).to_contain_text("That is the standard error")
