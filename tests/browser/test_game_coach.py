import pytest
from playwright.sync_api import expect

from busstur import Game, Player
from tests.browser.harness import assert_accessible
from tests.browser.test_game import press, sit_step_by_step

pytestmark = pytest.mark.both_hosts


def play_until(page, selector):
    """A ride is skipped or handed over. Otherwise the first button is pressed."""
    while not page.locator(selector).count():
        short_cut = page.locator("[aria-keyshortcuts=S]:enabled, [aria-keyshortcuts=R]:enabled")
        press(page, (short_cut if short_cut.count() else page.locator(".game-below .button")).first)


def test_a_round_against_experts_is_hinted_reviewed_and_replayed(visit):
    players = [Player("Bo", bot="expert"), Player("Cy", bot="expert"), "Åse"]
    # Cy's gift is the first thing to need NumPy. Then Åse calls red, and has one to give.
    rules = {"questions": ["colour", "higher-lower"], "length": 3}
    page = sit_step_by_step(visit, Game(players=players, top="2c Kd 2d Ks 9h", **rules))
    play_until(page, "[data-id=moves-give-2]")
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator(".game-news.hint")).to_contain_text("Your risk of riding is then")
    expect(page.locator(".game-compared tbody tr")).to_have_count(2)
    assert_accessible(page)
    play_until(page, ".game-felt[data-phase=over]")
    page.locator(".game-felt").get_by_role("link", name="Review the game").click()
    page.get_by_text("The risk of riding in round 1").click()
    expect(page.locator(".game-risks .ytick")).to_have_text(["Bo", "Cy", "Åse"])
    page.locator(".game-risks summary").click()
    assert_accessible(page)
    link = page.locator(".game-turning a").last
    move = link.inner_text().removeprefix("See move ")
    link.click()
    expect(page.locator(".game-felt")).to_contain_text(f"Move {move} of")
    page.go_back()
    expect(page.locator(".game-risks")).to_be_attached()
