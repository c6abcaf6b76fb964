"""The plans on paper, and a lesson as its teacher has adapted it."""

import re

import pytest
from playwright.sync_api import expect

from busstur.base.i18n import LANGUAGES
from busstur.school.syllabus import LESSONS
from tests.browser.harness import assert_accessible
from tests.browser.lesson_parts import open_part


def a4_pages(page):
    pdf = page.pdf(prefer_css_page_size=True)
    return len(re.findall(rb"/MediaBox \[0 0 59[45]\.\d+ 841\.\d+\]", pdf))


def add_question(page, question, answer):
    page.locator("[name=question]").fill(question)
    page.locator("[name=answer]").fill(answer)
    page.locator(".own-questions [type=submit]").click()
    expect(page.locator(".plan-answers")).to_contain_text(question)


def test_every_plan_and_overview_prints_on_one_page(visit):
    page, pages = visit("?page=plan&lang=en"), {}
    heading = page.locator(".school-masthead").first
    for language in LANGUAGES:
        page.locator(f".languages [lang={language}]").click()
        expect(page.locator("html")).to_have_attribute("lang", language)
        for lesson in LESSONS:
            page.locator(".plan-tools select").select_option(str(lesson.number))
            expect(heading).to_contain_text(f" {lesson.number}: ")
            pages[language, lesson.number] = a4_pages(page)
        page.locator(".plan-to-weeks").click()
        expect(page.locator(".plan-weeks")).to_be_visible()
        for stage in page.locator(".school-tools .toggle").all():
            stage.click()
            expect(heading).to_contain_text(stage.inner_text())
            pages[language, stage.inner_text()] = a4_pages(page)
        page.go_back()
        expect(page.locator(".plan-sheet")).to_be_visible()
    assert {sheet: count for sheet, count in pages.items() if count != 1} == {}


@pytest.mark.both_hosts
def test_a_teacher_adapts_a_lesson_and_sees_it_as_pupils_will(visit):
    page = visit("?page=weeks&lang=en")
    assert_accessible(page)
    page.get_by_role("link", name="Lesson 1:").click()
    page.locator("summary", has_text="Your own questions").click()
    for n in range(3):
        add_question(page, f"You hold a ten, and {n} aces are gone. What is P(higher)?", "0.3")
    expect(page.locator("[name=question]")).to_be_focused()
    assert a4_pages(page) == 1
    for part in "Predict", "Simulate", "In Python":
        page.get_by_role("button", name=part, exact=True).click()
    expect(page.locator(".school-masthead")).to_contain_text("40 minutes")
    page.get_by_label("The link stops after").select_option("1.explain")
    expect(page.get_by_role("link", name="See it as")).to_have_attribute("href", re.compile("stop"))
    assert_accessible(page)

    page.get_by_role("link", name="See it as pupils do").click()
    headings = page.locator(".prose h2:visible")
    expect(headings).to_have_text([re.compile("Play")])
    open_part(page, "explain")
    expect(page.get_by_text("Part 3 of 3")).to_be_visible()
    expect(page.get_by_text("This is the end")).to_be_visible()
    # The prediction's answer stands under Explain, and goes with the prediction.
    expect(page.locator(":is(.lesson-predict, .printed, .code, .notice):visible")).to_have_count(0)
    page.get_by_role("link", name="Bokmål").click()
    expect(headings).to_have_text([re.compile("Forklar")])
    page.emulate_media(media="print")
    expect(headings).to_have_text(list(map(re.compile, ["Spill", "Tell", "Forklar"])))
    page.emulate_media(media="screen")
    page.get_by_role("link", name="Neste leksjon").first.click()
    expect(page.get_by_text("Del 1 av 7")).to_be_visible()
    expect(page.locator(".lesson-predict").first).to_be_visible()
