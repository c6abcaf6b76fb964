import pytest
from playwright.sync_api import expect

from busstur import Game, Player
from tests.browser.harness import PHONE, assert_accessible
from tests.browser.test_game import START, button, open_game, press

pytestmark = pytest.mark.both_hosts


def test_a_round_against_experts_is_hinted_reviewed_and_replayed(visit):
    players = ["Åse", Player("Bo", bot="expert"), Player("Cy", bot="expert")]
    game = Game(
        players=players, top="2h 9s", seed=3, questions=["colour", "higher-lower"], length=3
    )
    game.play("red")
    page = visit(START, viewport=PHONE, reduced_motion="reduce")
    open_game(page, game)
    page.get_by_text("Coach, pace and saving").click()
    button(page, "Skip them").click()
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator(".game-news")).to_contain_text("Best move: Give 1 to")
    expect(page.locator(".game-compared tbody tr")).to_have_count(2)
    assert_accessible(page)
    while page.locator(".game-felt").get_attribute("data-phase") != "over":
        rest = button(page, "Ride the rest")
        press(page, rest if rest.count() else page.locator(".game-below .button").first)
    page.locator(".game-felt").get_by_role("link", name="Review the game").click()
    expect(page.locator(".game-risks .ytick")).to_have_text(["Åse", "Bo", "Cy"])
    page.locator(".game-risks summary").click()
    assert_accessible(page)
    link = page.locator(".game-turning a").last
    move = link.inner_text().removeprefix("See move ")
    link.click()
    expect(page.locator(".game-felt")).to_contain_text(f"Move {move} of")
    page.go_back()
    expect(page.locator(".game-risks")).to_be_visible()
