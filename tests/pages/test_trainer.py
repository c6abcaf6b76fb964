import random
from collections import Counter
from fractions import Fraction

import pytest

from busstur import DECK, call_odds, read_card
from busstur.coach.hands import Answer, turn_card
from busstur.i18n import ENGLISH
from busstur.present.table import verdict_words
from tests.driver import Driver


def call_first(driver):
    driver.act(".calls button")


@pytest.mark.parametrize("seed", range(10))
def test_it_opens_on_one_of_the_two_main_questions_with_the_tie_rule(seed):
    driver = Driver(seed=seed)
    question = driver.html.select_one(".question").text
    assert question in ("Higher or lower?", "Inside or outside?")
    assert "Same rank costs double" in driver.html.select_one(".notes").text


@pytest.mark.parametrize(
    ("call", "card", "headline", "detail"),
    [
        ("lower", "2c", "Best call, and it won", "No penalty"),
        ("lower", "Kc", "Best call, unlucky card", "You take 2 penalties"),
        ("lower", "9c", "Best call, unlucky card", "you take 4 penalties"),
        ("higher", "Kc", "Lucky card, but not the best call", "costs 0.31 more"),
        ("higher", "2c", "Not the best call", "Best call: Lower"),
    ],
)
def test_the_verdict_is_on_the_decision(call, card, headline, detail):
    said = verdict_words(ENGLISH, Answer(call_odds("higher-lower", "9h"), call, read_card(card)))
    assert said[0] == headline
    assert detail in said[1]


@pytest.mark.parametrize("call", ["higher", "lower"])
def test_equally_good_calls_are_both_right(call):
    answer = Answer(call_odds("higher-lower", "8h"), call, read_card("2c"))
    assert (answer.is_best, answer.cost) == (True, 0)


def test_luck_averages_zero_over_the_deck():
    odds = call_odds("inside-outside", "4h Js")
    cards = [card for card in DECK if card not in odds.hand]
    assert sum(Answer(odds, "inside", card).luck for card in cards) == Fraction(0)


def test_redraw_turns_every_other_card_equally_often():
    odds, rng = call_odds("higher-lower", "9h", ties="redraw"), random.Random(1)
    counts = Counter(turn_card(odds, "lower", rng).card for _ in range(4800))
    assert {card.rank for card in counts} == set(range(2, 15)) - {9}
    assert len(counts) == 48
    assert 60 < min(counts.values()) <= max(counts.values()) < 140


def test_the_grid_agrees_with_the_counts():
    driver = Driver()
    driver.click("Other players")
    for _ in range(20):
        call_first(driver)
        cells = Counter(cell["class"][0] for cell in driver.html.select(".deck-grid i"))
        shown = driver.html.select_one(".counts strong").text
        assert shown == f"{cells['win']} of {52 - cells['seen']}"
        assert cells["seen"] == len(driver.html.select(".others .card, .hand > .card"))
        driver.click("Next")


def test_colour_and_suit_can_be_switched_on():
    driver, asked = Driver(), set()
    driver.click("Red or black")
    driver.click("Which suit")
    for _ in range(40):
        asked.add(driver.html.select_one(".question").text)
        call_first(driver)
        driver.click("Next")
    assert len(asked) == 4
