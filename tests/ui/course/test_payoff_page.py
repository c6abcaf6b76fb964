import pytest

from tests.driver import Driver
from tests.ui.course.playing import finish

TIMER = "[data-after]"


def settle(driver):
    while driver.html.select_one(TIMER):
        driver.act(TIMER)
    return driver


def opened(query=""):
    return settle(Driver(f"?page=payoff&{query}"))


def test_it_says_which_seats_questions_and_counts_pay():
    driver = Driver("?page=course")
    driver.click("Where counting pays")
    settle(driver)
    assert (
        "In seat 8 counting saves 0.44 penalties a round, and in the first seat 0.06" in driver.text
    )
    figures = [each.text for each in driver.html.select(".payoff-bars b")]
    assert figures == ["0.06", "0.01", "0.01", "0.35", "94%", "54%", "18%", "14%"]
    assert "counting gains little there" in driver.text
    redeal, discard, keep = (each.text for each in driver.html.select("tbody tr:last-child td"))
    assert (redeal, discard[0], keep.split()) == ("43", "≈", ["≈", "7"])
    driver.click("Count the cards")
    assert driver.html.select(".count-method")


def test_it_follows_a_change_of_rules_and_marks_what_is_simulated():
    driver = opened()
    driver.click("Swedish Bussen")
    settle(driver)
    assert "Your bus asks for no calls" in driver.text
    assert all("estimate" in tag.text for tag in driver.html.select(".payoff .tag"))


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("restart=keep&length=4&deck=32", "memory beats any count"),
        ("game=ride&restart=discard&length=4", "counting shortens the ride"),
        ("game=pub", "Only your own cards"),
        ("game=ladder", "Only your own cards"),
        ("bus=piles&length=3", "High-low count ≈"),
        ("growing=true&length=4", "a row that does not grow"),
    ],
)
def test_it_speaks_of_the_players_own_game(query, said):
    assert said in opened(query).text


def test_the_opening_test_leads_to_it():
    driver = Driver("?page=stage&stage=opening")
    finish(driver)
    assert "counting gains little there" in driver.text
    driver.click("See the figures")
    assert driver.control("Continue: The turning point")


def test_the_cheat_card_has_each_counts_rules_and_the_trainer_says_the_same():
    card = Driver("?page=cheat-card").text
    assert "High-low count (17% / 18%)" in card
    assert "Add 1 for 7 and below, and take 1 for 9 and above" in card
    assert "at least −4 on 7, 0 on 8 and +5 on 9" in card
    for query in "level=red-black", "level=suits", "level=red-black&rules=dutch":
        first, _, last = Driver(f"?page=count&{query}").html.select(".count-method li")
        assert f"{first.text} {last.text}" in Driver(f"?page=cheat-card&{query}").text
