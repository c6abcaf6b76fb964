from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from busstur import DECK, Companion, house_rules, read_cards
from tests.driver import Driver

SAMPLE = (Path(__file__).parents[2] / "samples" / "companion-1.json").read_text(encoding="utf-8")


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


def test_a_card_that_is_out_is_dimmed_and_refused():
    driver = companion()
    driver.submit(cards="6s")
    driver.click("6")
    assert driver.html.select_one(".out")["aria-label"] == "Spades"
    driver.click("Spades")
    assert "6♠ is already out" in driver.notice


def test_taps_that_do_not_wait_for_a_frame_all_count():
    driver = companion()
    driver.submit(cards="6s")
    driver.click("6")
    keys = "Hearts", "Spades", "9", "9", "9", "Clubs"
    for message in [driver.message_for(driver.control(key)) for key in keys]:
        driver.send(**message)
    assert driver.page.count.seen == read_cards("6h 9c 6s 9s")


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


def test_undos_that_come_before_the_page_has_answered_all_count():
    driver = companion()
    driver.submit(cards="4h 9s")
    undo = driver.message_for(driver.control("Undo"))
    driver.send(**undo)
    driver.send(**undo)
    assert not driver.page.count.seen


def test_cards_seen_outside_the_game_are_counted_and_answer_nothing():
    driver = companion()
    driver.click("Cards seen outside")
    driver.submit(cards="Ah Kh")
    driver = companion(storage=driver.storage)
    assert "Which card was turned?" in felt(driver)
    driver.click("Cards seen outside")
    assert "Black. 26 of 50" in felt(driver)


def table_of(players, query=""):
    driver = companion(query)
    driver.act("input[type=range]", str(players))
    return driver


def totals(driver):
    return [int(each.get_text()) for each in driver.html.select(".total [aria-hidden]")]


def test_a_swedish_table_is_followed_from_the_questions_to_the_climb():
    driver = table_of(2, "rules=swedish")
    driver.submit(cards="7h 2c 7s")
    assert "Player 1 Higher or lower?" in felt(driver)
    assert "shuffle it back" in felt(driver)
    driver.submit(cards="8h 3c 9h 4c 10h 5c")
    assert "Time for the pyramid: lay out 15 cards." in felt(driver)
    driver.submit(cards="7s")
    driver.click("Lay it")
    assert totals(driver) == [0, 1]
    driver.submit(cards="Jh Js Jd Jc Qh Qs Qd Qc Kh Ks Kd Kc Ah As")
    assert "Player 2 must ride the bus" in felt(driver)
    assert "ends the climb is 4/13" in felt(driver)
    driver.submit(cards="Ks")
    assert totals(driver) == [0, 4]


def test_calls_misses_and_gifts_make_the_score():
    driver = table_of(3)
    driver.click("Red")
    driver.submit(cards="6s")
    assert "Player 1: A miss: 1 penalty." in felt(driver)
    driver.submit(cards="9h")
    driver.click("It was a miss")
    driver.submit(cards="7h")
    driver.act(".companion-choice .toggle")
    gifts = [driver.message_for(driver.control(f"Player {n}")) for n in (2, 2, 3, 3)]
    for gift in gifts:
        driver.send(**gift)
    assert totals(driver) == [3, 2, 1]


def test_ten_players_are_told_to_gather_the_cards_for_the_bus():
    driver = table_of(10)
    driver.submit(cards=repr(DECK).rsplit(" ", 12)[0])
    assert "Time for the bus! Gather all the cards and shuffle. Lay out 6 cards" in felt(driver)
    assert "26 of 52" in felt(driver)
    driver.click("Skip it")
    assert "Settle who rides the bus" in felt(driver)
    driver.click("Player 7")
    assert "Player 7 · On the bus, card 1" in felt(driver)


def test_the_bus_ends_with_its_row_and_restarts_by_the_rule():
    driver = companion("length=5")
    driver.click("The bus starts")
    driver.submit(cards="2h 9h 5h 6h 7h")
    assert "Round 1 is over" in felt(driver)
    driver.click("It was a miss")
    assert "On the bus, card 1" in felt(driver)
    assert "Left in the deck: 52" in driver.text
    driver = companion("length=5&restart=discard", storage=driver.storage)
    assert "Left in the deck: 52" in driver.text
    driver.click("Count by the new rules")
    assert "Left in the deck: 47" in driver.text


def test_a_new_count_takes_the_chosen_rules_with_the_players_that_fit():
    driver = table_of(9)
    driver.click("German")
    assert "room for 7 players" in driver.notice
    assert "16 of 32" in felt(driver)
    assert "page=game-setup" in driver.control("Change the house rules")["href"]


def test_a_count_under_way_keeps_its_rules_until_asked():
    driver = companion()
    driver.submit(cards="2h")
    driver.click("German")
    driver.click("Count by the new rules")
    assert "Reshuffle first" in driver.notice
    driver.click("Keep the count’s rules")
    assert "other rules" not in driver.text
    assert "48 of 51" in felt(driver)


def on_the_table(driver):
    return [slot["data-id"] for slot in driver.html.select(".game-stage .game-slot[data-id]")]


def test_the_german_game_has_32_cards_and_a_free_card_on_the_bus():
    driver = table_of(2, "rules=german")
    assert [key.text for key in driver.html.select(".ranks button")] == [*"789", "10", *"JQKA"]
    driver.submit(cards="6s")
    assert "The deck of 32 cards has no 6♠" in driver.notice
    driver.click("The bus starts")
    driver.click("Player 2")
    assert "Player 2 · Free card 1 of 1" in felt(driver)
    driver.submit(cards="10s")
    assert "On the bus, card 1 Higher or lower? 10 Best call: Higher. 19 of 31" in felt(driver)
    assert on_the_table(driver) == ["10♠", *["None"] * 5]


def test_the_dutch_game_asks_for_a_suit_in_hand_and_ends_on_the_piles():
    driver = companion("rules=dutch")
    driver.submit(cards="2h 9s 5c")
    assert "Best call: Yes. 36 of 49" in felt(driver)
    driver.click("The bus starts")
    assert "Lay out 5 cards face up." in felt(driver)
    driver.submit(cards="2h 3h")
    assert on_the_table(driver) == ["2♥", "3♥", "None", "None", "None"]
    driver.submit(cards="4h 5h 6h Ks 3s")
    assert "Back to the first pile." in felt(driver)
    assert "Pile 1 of 5 Higher or lower? K Best call: Lower. 38 of 45" in felt(driver)


def test_the_table_is_told_when_to_shuffle_the_piles():
    count = Companion(house_rules("dutch", game="ride", deck=32))
    *cards, last = count.rules.deck.cards
    for card in cards:
        count = count.deal(card).miss()
    driver = companion("rules=dutch&game=ride&deck=32", storage={"companion": count.to_json()})
    assert "shuffle all" not in felt(driver)
    driver.submit(cards=repr(last))
    assert "shuffle all but the top cards" in felt(driver)


def test_the_english_diamond_stops_from_the_ten_and_costs_by_place():
    driver = companion("rules=english")
    driver.click("The bus starts")
    assert "ends the climb is 5/13" in felt(driver)
    driver.submit(cards="2h 3h 10s")
    assert (totals(driver), on_the_table(driver)) == ([3], ["None"] * 9)


def test_the_line_grows_with_each_face_card():
    driver = companion("game=ride&bus=line&length=3")
    assert "The chance of a penalty is 4/13" in felt(driver)
    driver.submit(cards="2h Qs")
    assert "Card 3 of 5" in felt(driver)
    driver.submit(cards="3h 4h 5h")
    assert ("Round 1 is over" in felt(driver), totals(driver)) == (True, [2])


def test_the_ladder_advises_on_stopping_and_adds_up_the_prizes():
    driver = companion("game=ladder")
    driver.submit(cards="2h 9s 5c")
    # Thirteen of the 49 cards are diamonds, and the top prize is 20.
    assert "5.31 by going on with the best play, and 4 by stopping" in felt(driver)
    assert driver.html.select_one(".companion-choice .primary").text == "Go on"
    driver.click("Stop")
    driver.click("Next round")
    driver = companion("game=ladder", storage=driver.storage)
    driver.click("Cards seen outside")
    driver.submit(cards="Ad")
    driver.click("Cards seen outside")
    driver.submit(cards="2h")
    assert "Points to expect" not in felt(driver)
    driver.click("Stop")
    assert "Won so far: 6 points" in driver.text


def test_the_best_call_on_the_ladder_is_the_one_worth_most_points():
    driver = companion("game=ladder&questions=colour,colour,suit,have-suit")
    driver.submit(cards="2h 9h")
    assert "Best call: Hearts. 11 of 50" in felt(driver)
    assert ["Hearts" in each.text for each in driver.html.select(".counts .best")] == [True]


def test_the_house_rules_lead_back_to_the_count():
    driver = companion()
    for name in "Change the house rules", "German", "Back to the count":
        driver.click(name)
    assert driver.page.count.rules == house_rules("german")


def test_a_card_is_laid_from_an_unknown_hand_in_two_taps():
    driver = table_of(3, "rules=swedish&questions=none&deal=2&rows=3")
    assert "Deal each player 2 cards face down." in felt(driver)
    driver.submit(cards="9s")
    before = driver.page.count
    driver.click("Player 3")
    driver.click("Undo")
    assert driver.page.count == before
    driver.click("Player 3")
    driver.click("Hearts")
    assert "Player 3 laid the 9 of hearts." in felt(driver)
    driver.submit(cards="Ks Kh Kd Kc Qs")
    assert "Player 1 ·" not in felt(driver)
    driver.submit(cards="2h")
    assert "name the driver first" in driver.notice
    driver.click("Nobody")
    assert "Level: Player 1 and Player 2. Settle who rides" in felt(driver)
    driver.click("Player 2")
    driver.submit(cards="Ks")
    assert totals(driver) == [0, 3, 0]


def test_a_claim_from_an_unknown_hand_can_be_a_bluff():
    driver = table_of(2, "pyramid=bluff&questions=none")
    driver.submit(cards="9s")
    for tap in "Player 2", "Call the bluff", "It was a bluff":
        driver.click(tap)
    assert totals(driver) == [2, 0]


def test_a_new_game_clears_the_score_and_can_be_undone():
    driver = companion("game=ride")
    driver.submit(cards="2h 2s")
    driver.click("Next round")
    assert "all rounds 1" in driver.text
    driver.click("New game")
    assert "all rounds" not in driver.text
    driver.click("Undo")
    assert "all rounds 1" in driver.text


def test_the_whole_deck_can_be_entered():
    driver = companion()
    driver.click("Cards seen outside")
    driver.submit(cards=repr(DECK))
    driver.click("Cards seen outside")
    assert "No cards are left" in felt(driver)


def test_a_count_from_the_first_release_opens():
    assert "On the bus, card 2" in felt(companion(storage={"companion": SAMPLE}))


def test_another_tab_is_followed():
    driver = companion()
    driver.send(event="stored", items={"companion": SAMPLE})
    assert "On the bus, card 2" in felt(driver)


@pytest.mark.parametrize(
    ("record", "cause"), [(SAMPLE[:50], "cut short"), (SAMPLE.replace(": 1,", ": 9,", 1), "newer")]
)
def test_an_unreadable_count_is_kept_until_a_new_one_is_asked_for(record, cause):
    driver = companion(storage={"companion": record})
    assert cause in driver.text
    assert driver.storage == {"companion": record}
    driver.click("Start a new count")
    assert "Left in the deck: 52" in companion(storage=driver.storage).text


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 1000), max_size=15), st.text(max_size=8))
def test_any_taps_leave_a_count_that_a_reload_restores(taps, typed):
    driver = companion()
    for tap in taps:
        buttons = driver.html.select(".companion button[data-do]:not([disabled])")
        driver.send(**driver.message_for(buttons[tap % len(buttons)]))
    driver.submit(cards=typed)
    assert companion(storage=driver.storage).page.count == driver.page.count


def test_the_table_can_gather_all_the_cards_for_its_ride():
    driver = companion()
    driver.submit(cards="2h 3h 4h 5h")
    assert "Left in the deck: 48" in driver.text
    driver.click("We gathered all the cards")
    assert "Left in the deck: 52" in companion(storage=driver.storage).text
    assert "On the bus, card 1" in felt(driver)
    driver.click("Undo")
    assert "Left in the deck: 48" in driver.text
