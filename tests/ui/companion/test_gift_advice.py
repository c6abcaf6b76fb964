import pytest

from busstur.cards import card_set, read_cards
from busstur.coach.advice import advise
from busstur.engine import Companion, Game
from busstur.rules import house_rules
from busstur.rules.files import rules_link
from busstur.ui.kit.people import COMPANION_KEY
from tests.driver import Driver

FACE_DOWN = house_rules(questions="none", deal=4, pyramid="lay")


def showing(count):
    storage = {COMPANION_KEY: count.to_json()}
    return Driver(f"?page=companion&{rules_link(count.rules)}", storage=storage)


def advice_in(driver):
    driver.act("[data-after]")
    return driver.html.select_one("[data-id=gift-advice]").text


def test_the_advice_is_the_coachs_in_a_game_with_the_same_cards():
    game = Game(players=3, top="4h Qs 7c")
    for move in "black", "lower":
        game.play(move)
    game.play("inside")
    count = Companion(players=3).play("black").deal("4h").play("lower").deal("Qs").deal("7c")
    assert advise(count.position.giving).prospects == advise(game.view(0)).prospects


def test_the_advice_comes_after_the_card_and_goes_with_the_gift():
    driver = showing(Companion(players=3).deal("4h"))
    assert "risk of riding" in advice_in(driver)
    assert driver.announced[-1] in driver.text
    driver.act(".companion-choice button")
    assert not driver.html.select("[data-id=gift-advice], [data-after]")


def test_the_coach_knows_only_the_cards_that_were_entered():
    count = Companion(FACE_DOWN, players=3).deal("4h").play("lay").deal("4s")
    view, entered = count.position.giving, read_cards("4h 4s")
    assert card_set(card for hand in view.dealt for card in hand) == card_set(entered[1:])
    assert not any(card for hand in view.hands for card in hand)
    assert view.unseen == FACE_DOWN.deck.bits & ~card_set(entered)
    assert "risk of riding" in advice_in(showing(count))


@pytest.mark.parametrize("players", [1, 2])
def test_there_is_no_advice_without_a_choice(players):
    assert not showing(Companion(players=players).deal("4h")).html.select("[data-after]")
