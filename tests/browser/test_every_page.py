import pytest
from playwright.sync_api import expect

from busstur.ui.kit.registry import PAGES
from tests.browser.harness import assert_accessible

SECTIONS = [name for name, entry in PAGES.items() if entry.under is None]


def open_in_place(page, query):
    """Go to an address as the Back button would, without loading the app again."""
    page.locator("main").evaluate("main => main.dataset.old = ''")
    page.evaluate(
        "query => { history.pushState(null, '', query); dispatchEvent(new Event('popstate')) }",
        query,
    )
    expect(page.locator("main[data-old]")).to_have_count(0)


# Swedish has the longest words.
@pytest.mark.parametrize("section", SECTIONS)
def test_every_page_is_accessible(visit, section):
    page = visit("?lang=sv")
    for name, entry in PAGES.items():
        if section in (name, entry.under):
            open_in_place(page, f"?lang=sv&page={name}")
            assert_accessible(page)


def test_the_menu_and_the_back_button_keep_language_and_rules(visit):
    page = visit("?lang=nb&rules=swedish")
    page.get_by_role("link", name="Regler").click()
    expect(page).to_have_title("Regler · Busstur")
    assert "lang=nb&rules=swedish" in page.url
    page.go_back()
    expect(page.locator(".notes")).to_contain_text("nytt kort uten straff")
