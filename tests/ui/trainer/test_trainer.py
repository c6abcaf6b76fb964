import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from busstur import DECK, call_odds, read_card
from busstur.base.i18n import ENGLISH
from busstur.coach.hands import Answer, hand_from, turn_card
from busstur.rules import NORWEGIAN
from busstur.ui.kit.felt import verdict_words
from tests.driver import Driver
from tests.ui.course.playing import finish


def call_first(driver):
    driver.act(".calls button")


def reloaded(driver):
    return Driver(driver.frame["place"]["query"], storage=driver.storage, seed=99)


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
    driver.act("[type=range]", "5")
    for _ in range(20):
        call_first(driver)
        cells = Counter(cell["class"][0] for cell in driver.html.select(".deck-grid i"))
        shown = driver.html.select_one(".counts strong").text
        assert shown == f"{cells['win']} of {52 - cells['seen']}"
        assert cells["seen"] == len(driver.html.select(".others .card, .hand > .card"))
        driver.click("Next")


@pytest.mark.parametrize(
    ("rules", "seat", "cards"),
    [("norwegian", 1, 0), ("norwegian", 4, 12), ("norwegian", 13, 48), ("swedish", 4, 6)],
)
def test_a_seat_sees_the_cards_of_the_seats_before_it(rules, seat, cards):
    driver = Driver(f"?rules={rules}")
    driver.click("Inside or outside")
    driver.act("[type=range]", str(seat))
    for _ in range(3):
        assert len(driver.html.select(".others .card")) == cards
        call_first(driver)
        driver.click("Next")
    assert f"Your seat: {seat}" in Driver(storage=driver.storage).text


def test_the_first_releases_setting_for_other_players_gives_a_seat_among_them():
    assert "Your seat: 5" in Driver(storage={"trainer-settings.1": "suit others"}).text


def test_colour_and_suit_can_be_switched_on():
    driver, asked = Driver(), set()
    driver.click("Red or black")
    driver.click("Which suit")
    for _ in range(40):
        asked.add(driver.html.select_one(".question").text)
        call_first(driver)
        driver.click("Next")
    assert len(asked) == 4


@pytest.mark.parametrize("seed", range(8))
def test_a_reload_brings_back_the_hand_until_it_is_answered(seed):
    driver = Driver("?ace=low", seed=seed)
    for name in "Red or black", "Which suit":
        driver.click(name)
    driver.act("[type=range]", str(13 - seed))
    assert reloaded(driver).page.odds == driver.page.odds
    call_first(driver)
    assert reloaded(driver).page.odds != driver.page.odds
    driver.click("Next")
    assert reloaded(driver).page.odds == driver.page.odds


@given(st.text("abZ-é ", max_size=8))
@example("a-a")
@example("abcd-")
@example("-abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
def test_any_hand_in_the_address_gives_a_hand_to_call_on(code):
    driver = Driver(f"?hand={code}")
    assert (len(driver.html.select(".calls")), driver.notice) == (1, "")
    assert hand_from(code, NORWEGIAN) in (None, driver.page.odds)


def test_the_course_is_one_tap_from_the_first_hand_and_goes_on_where_it_was_left():
    driver = Driver()
    driver.click("Start the course")
    finish(driver)
    driver.click("Trainer")
    assert driver.html.select_one(".training-route .here").text == "1"
    driver.click("Continue: The turning point")
    assert driver.page.run.stage == "pivot"


def test_the_tally_says_what_it_measures():
    driver = Driver()
    call_first(driver)
    answer, (_, cost, luck) = driver.page.answer, driver.html.select(".training-tally > div")
    assert "expected extra penalties" in cost.dt.text
    assert float(cost.dd.text) == pytest.approx(answer.cost, abs=0.006)
    assert "penalties spared (+)" in luck.dt.text
    assert float(luck.dd.text.replace("−", "-")) == pytest.approx(answer.luck, abs=0.06)
