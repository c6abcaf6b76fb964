import re

import pytest
from playwright.sync_api import expect

from busstur.base.i18n import ENGLISH
from busstur.school.exercises.topics import generate
from tests.browser.harness import PHONE, assert_accessible
from tests.browser.test_classroom import press

pytestmark = pytest.mark.both_hosts


def a4_pages(page):
    pdf = page.pdf(prefer_css_page_size=True)
    return len(re.findall(rb"/MediaBox \[0 0 59[45]\.\d+ 841\.\d+\]", pdf))


@pytest.mark.voila_only
def test_a_lesson_leads_to_practice_that_works_by_keyboard(visit):
    page = visit("voila/render/lessons/en/02-gap.ipynb#in-python", ready=".onward", viewport=PHONE)
    page.get_by_role("link", name="Practise: ").click()
    expect(page.get_by_label("Topic", exact=False).first).to_have_value("gap", timeout=60_000)
    page.wait_for_url(re.compile("series="))
    series = re.search(r"series=(\d+)", page.url)[1]
    first, second = (generate(ENGLISH, "gap", 1, f"practice {series}", n) for n in (0, 1))
    box = page.locator("[name=answer]")
    box.fill(first.key)
    page.keyboard.press("Enter")
    expect(page.locator(".verdict.good")).to_be_visible()
    assert_accessible(page)
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.locator(".lesson-number")).to_have_text("2")
    expect(box).to_be_focused()
    expect(box).to_have_value("")
    page.reload()
    expect(page.locator(".lesson-ask")).to_contain_text(second.question, timeout=60_000)
    expect(page.locator(".stats dd")).to_have_text(["1", "0", "0"])


def test_a_class_s_test_prints_on_whole_sheets_and_keeps_its_guide(visit):
    page = visit("?page=worksheets&kind=test&lang=sv")
    page.locator(".panel .primary").click()
    papers = page.locator(".school-paper")
    expect(papers).to_have_count(8)
    assert a4_pages(page) == 8
    page.locator("summary").click()
    page.locator(".paper-topics select").last.select_option("1")
    expect(page.locator(".paper-task")).to_have_count(26)
    assert a4_pages(page) == 8
    assert_accessible(page)
    asked = page.locator(".school-ask").all_text_contents()
    press(page, "Bedömningsanvisningar")
    expect(papers).to_have_count(2)
    assert page.locator(".school-ask").all_text_contents() == asked
    assert_accessible(page)
    page.reload()
    expect(papers).to_have_count(8, timeout=60_000)
