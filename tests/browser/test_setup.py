from playwright.sync_api import expect

from tests.browser.harness import PHONE, assert_accessible

SETUP = "?page=game-setup&lang=en"


def button(scope, name):
    return scope.get_by_role("button", name=name)


def test_a_phone_sets_lists_that_outlive_a_reload_and_back(visit):
    page = visit(SETUP, viewport=PHONE, has_touch=True)
    expect(button(page, "English Ride the Bus")).to_be_hidden()
    page.get_by_text("More ways to play").tap()
    button(page, "English Ride the Bus").tap()
    expect(page.locator(".game-sentence")).to_contain_text("a diamond")
    for part in page.locator(".game-part summary").all():
        part.tap()
    page.get_by_label("The stake for question 4").fill("9")
    button(page, "Add: Do you have the suit?").tap()
    expect(page.locator(".notice")).to_contain_text("Stakes 1, 2, 3, 9, 9")
    page.get_by_label("Cards in each row").fill("2 3 2")
    button(page, "36 cards").tap()
    expect(page.locator(".game-sentence")).to_contain_text("36 cards")
    assert_accessible(page)
    page.get_by_role("link", name="Rules", exact=True).tap()
    button(page, "Your table").tap()
    expect(page.locator(".rulebook-lead")).to_contain_text("rows of 2-3-2 cards")
    assert_accessible(page)
    page.go_back()
    expect(page.locator(".game-sentence")).to_be_visible()
    page.reload()
    expect(page.locator("[data-id=questions] summary")).to_contain_text("Stakes 1, 2, 3, 9, 9")
    assert "bus-rows=2,3,2" in page.url


def test_the_focus_follows_a_question_that_is_moved_or_removed(visit):
    page = visit(f"{SETUP}&questions=colour,suit,higher-lower")
    questions = page.locator("[data-id=questions]")
    questions.locator("summary").press("Enter")
    button(questions, "Move up number 2").press("Enter")
    expect(button(questions, "Move down number 1: Which suit?")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(button(questions, "Add: Red or black?")).to_be_focused()
    assert "questions=colour,higher-lower" in page.url
