from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from busstur import DECK, read_cards
from tests.driver import Driver

SAMPLE = (Path(__file__).parents[1] / "samples" / "companion-1.json").read_text(encoding="utf-8")


def companion(query="", **options):
    return Driver(f"?page=companion&{query}", **options)


def felt(driver):
    return driver.html.select_one(".felt").get_text(" ", strip=True)


@pytest.mark.parametrize("taps", [("6", "Spades"), ("Spades", "6"), ("9", "6", "Spades")])
def test_a_card_is_two_taps_in_either_order(taps):
    driver = companion()
    for tap in taps:
        driver.click(tap)
    assert "Entered: 6 of spades." in felt(driver)
    assert "Best call: Higher. 32 of 51 (63%)" in felt(driver)
    assert "32 of 51" in driver.announced[-1]


def test_a_card_that_is_out_cannot_be_tapped():
    driver = companion()
    driver.submit(cards="6s")
    driver.click("6")
    assert driver.html.select_one("[aria-label=Spades]").has_attr("disabled")


@pytest.mark.parametrize(("language", "name"), [("en", "king of diamonds"), ("nb", "kløver dame")])
def test_typed_letters_are_read_in_the_language_and_shown(language, name):
    driver = companion(f"lang={language}")
    driver.submit(cards="KD")
    assert name in felt(driver)


@pytest.mark.parametrize(("typed", "cause"), [("7h 6s", "already out"), ("7h 1x", "1x")])
def test_a_bad_entry_is_named_and_changes_nothing(typed, cause):
    driver = companion()
    driver.submit(cards="6s")
    before = felt(driver), dict(driver.storage)
    driver.submit(cards=typed)
    assert cause in driver.notice
    assert (felt(driver), driver.storage) == before


def test_a_reshuffle_can_be_undone_even_after_a_reload():
    driver = companion()
    driver.submit(cards="4h 9s")
    driver.click("We reshuffled")
    assert "Left in the deck: 52" in driver.text
    again = companion(storage=driver.storage)
    again.click("Undo")
    assert "Outside. 28 of 50" in felt(again)


def test_a_repeated_undo_acts_once():
    driver = companion()
    driver.submit(cards="4h 9s")
    undo = driver.message_for(driver.control("Undo"))
    driver.send(**undo)
    driver.send(**undo)
    assert driver.page.count.seen == read_cards("4h")


def test_pyramid_cards_are_counted_and_answer_nothing():
    driver = companion()
    driver.click("Cards with no question")
    driver.submit(cards="Ah Kh")
    driver = companion(storage=driver.storage)
    assert "Which card was turned?" in felt(driver)
    driver.click("Cards with no question")
    assert "Black. 26 of 50" in felt(driver)


def test_a_swedish_table_goes_question_by_question_and_redraws_ties():
    driver = companion("rules=swedish")
    driver.act("input[type=range]", "2")
    driver.submit(cards="7h 2c 7s")
    assert "Player 1 Higher or lower?" in felt(driver)
    assert "shuffle it back" in felt(driver)
    assert "ends the climb is 8/25" in driver.text


def test_the_bus_ends_with_its_row_and_restarts_by_the_rule():
    driver = companion("length=5")
    driver.click("The bus starts")
    driver.submit(cards="2h 9h 5h 6h 7h")
    assert "last card of the row" in felt(driver)
    driver.click("A miss")
    assert "On the bus, card 1" in felt(driver)
    assert "Left in the deck: 52" in driver.text
    driver.click("Put aside")
    assert "Left in the deck: 47" in driver.text


def test_the_whole_deck_can_be_entered():
    driver = companion()
    driver.submit(cards=repr(DECK))
    assert "No cards are left" in felt(driver)


def test_a_count_from_the_first_release_opens():
    assert "On the bus, card 2" in felt(companion(storage={"companion": SAMPLE}))


def test_another_tab_is_followed():
    driver = companion()
    driver.send(event="stored", items={"companion": SAMPLE})
    assert "On the bus, card 2" in felt(driver)


@pytest.mark.parametrize(
    ("record", "cause"), [(SAMPLE[:50], "damaged"), (SAMPLE.replace(": 1,", ": 2,", 1), "newer")]
)
def test_an_unreadable_count_is_kept_until_a_new_one_is_asked_for(record, cause):
    driver = companion(storage={"companion": record})
    assert cause in driver.text
    assert driver.storage == {"companion": record}
    driver.click("Start a new count")
    assert "Left in the deck: 52" in companion(storage=driver.storage).text


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 1000), max_size=15), st.text(max_size=8))
def test_any_taps_leave_a_count_that_a_reload_restores(taps, typed):
    driver = companion()
    for tap in taps:
        buttons = driver.html.select(".companion button[data-do]:not([disabled])")
        driver.send(**driver.message_for(buttons[tap % len(buttons)]))
    driver.submit(cards=typed)
    assert companion(storage=driver.storage).page.count == driver.page.count
