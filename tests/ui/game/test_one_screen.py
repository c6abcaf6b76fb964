"""Several people round one device, who come and go."""

import random

import pytest

from busstur import Game
from tests.hidden_cards import cards_named, picked_up_by_others
from tests.ui.game.games import BOT, play_on, reload, set_up, sit, stacked


def back_from_the_rules(driver):
    """As the browser's Back button does it."""
    query = driver.frame["place"]["query"]
    driver.click("Read the rules")
    driver.send(event="hello", items=driver.storage, languages=["en"], address="/", query=query)


@pytest.mark.parametrize("pyramid", ["lay", "bluff"])
def test_no_hand_is_open_after_a_reload_or_a_visit_to_the_rules_at_any_move(pyramid):
    rules = {"deck": 32, "rows": 3, "questions": ["colour", "higher-lower"], "pyramid": pyramid}
    driver, rng = sit(Game("swedish", ["Åse", "Bo", BOT], seed=1, **rules)), random.Random(1)
    game, opened = driver.page.game, 0
    while game.phase != "bus":
        play_on(driver, rng)
        if game.phase != "pyramid":
            continue
        hands = picked_up_by_others(game, None)
        assert not cards_named(reload(driver).frame["html"]) & hands
        if driver.html.select(".game-held"):
            opened += 1
            assert not cards_named(driver.frame["html"]) & picked_up_by_others(game, game.turn.seat)
            back_from_the_rules(driver)
            assert not cards_named(driver.frame["html"]) & hands
            driver.click("Show my cards")
            play_on(driver, rng)
    assert opened >= 3


@pytest.mark.parametrize(("player", "label"), [("", "Ride the rest for me"), (BOT, "Skip ahead")])
def test_a_hopeless_ride_is_refused_before_its_first_move(player, label):
    driver = sit(stacked("", [player], game="ride", length=10, bus_questions=["suit"]))
    driver.click(label)
    assert ("too many moves" in driver.notice, driver.page.game.history) == (True, [])
    driver.click("Stop")
    assert driver.page.game.is_over


@pytest.mark.parametrize("names", [("Åse", "A\u030ase"), ("Player 2", "")])
def test_two_players_cannot_be_shown_under_one_name(names):
    driver = set_up(bots=[None, None])
    for n, name in enumerate(names, 1):
        driver.act(f"[aria-label='Name of player {n}']", name)
    driver.click("Start the game")
    assert "Two players are both called" in driver.notice
