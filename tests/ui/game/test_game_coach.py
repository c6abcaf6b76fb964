"""Hints and warnings on the moves that are judged by playing the round out."""

import re

import pytest

from busstur import Game
from busstur.engine import Move
from tests.ui.game.games import BOT, finish, open_review, sit, stacked, text
from tests.ui.game.positions import BO, CY, after_the_questions, last_gift, played

WARN = {"game-coach": "warn"}
# Åse gets the spades from the six up, and Bo the hearts from the two.
HANDS = "6s 7s 8s 9s 2h 3h 4h 5h"


def hint(game, *first):
    driver = sit(game)
    for button in (*first, "Hint"):
        driver.click(button)
    return driver


def rows(driver):
    found = driver.html.select(".game-compared tbody tr")
    return [[cell.get_text(" ", strip=True) for cell in row] for row in found]


def test_a_hint_on_the_last_gift_is_exact():
    driver = hint(last_gift())
    # A gift to Cy leaves all three level.
    said = (
        "Best move: Give 1 to Bo. Your risk of riding is then 0%, against 33% with “Give 1 to Cy”."
    )
    assert said in text(driver, ".game-news")
    assert driver.announced[-1] == said
    assert [row[:2] for row in rows(driver)] == [
        ["Give 1 to Bo ★ best", "0.0%"],
        ["Give 1 to Cy ✕ worse", "32.8% +32.8"],
    ]
    assert "The risks are exact" in text(driver, ".game-compared")
    assert driver.text.count("play like counting bots") == 1
    driver.click("Bo")
    assert driver.page.game.history[7].helped == "hint"


def test_a_vote_has_a_hint():
    driver = hint(played(last_gift(driver="vote"), "give 0 1", "vote 2", "vote 0"))
    # Åse and Bo have a vote each, and hers would make it two for Bo, or one for all.
    assert "Best move: Vote for Bo. Your risk of riding is then 0%, against 33%" in driver.text


def test_thirteen_players_and_a_large_stake_give_a_short_table_of_whole_gifts():
    game = played(stacked("2h", ["", *[BOT] * 12], stakes=[20, 20, 20, 20]), "red")
    driver = hint(game)
    first = driver.html.select(".game-compared > .scroll tbody tr")
    assert (len(first), len(rows(driver))) == (5, 12)
    assert all(row[0].startswith("Give 20 to") for row in rows(driver))
    assert "Simulated" in text(driver, ".game-compared")
    assert "are as good, as far as the coach can tell" in text(driver, ".game-news")
    for name, *figures in rows(driver)[1:]:
        added = [re.search(r"(-?[\d.]+)\s±([\d.]+)", each) for each in figures]
        if all(abs(float(each[1])) < float(each[2]) for each in added if each):
            assert "as good" in name


def test_where_cards_pick_the_driver_a_gift_is_free():
    game = played(
        after_the_questions(
            "6s 2h 2c 7s 3h 3c 8s 4h 4c 9s 5h 5c 6d", ["", BO, CY], rules="swedish"
        ),
        "lay",
    )
    driver = hint(game)
    assert text(driver, ".game-news p") == (
        "Give to whomever you like. Cards pick the driver, so this changes nobody’s risk of riding."
    )
    assert not rows(driver)


@pytest.mark.parametrize(
    ("claimer", "turned", "said"),
    [
        (BO, "Kd", "Call the bluff. Bo got 2♥ 3♥ 4♥ 5♥ face up, so it is a bluff."),
        (BO, "3d", "Accept. Bo got 2♥ 3♥ 4♥ 5♥ face up, so the claim is true."),
        ("Bo", "Kd", "Call the bluff. Bo never got this rank, so it is a bluff."),
        ("Bo", "3d", "Accept. Bo got this rank face up, so the claim is true."),
    ],
)
def test_the_coach_recalls_a_hand_but_spreads_no_persons(claimer, turned, said):
    game = after_the_questions(f"{HANDS} {turned}", ["Åse", claimer], pyramid="bluff")
    driver = hint(played(game, "pass", "claim 0"), *["Show my cards"] * (claimer == "Bo"))
    assert f"Best move: {said}" in text(driver, ".game-news")
    assert "costs you 1.00 more on this card." in text(driver, ".game-news")
    assert ("♥" in driver.text) == (claimer == BO)


def test_catching_a_known_bluff_is_best_even_where_bots_would_pay_it_back():
    game = finish(Game(players=["", BOT, BOT, BOT], seed=4, pyramid="bluff")).at(44)
    driver = hint(game)
    assert "so it is a bluff." in text(driver, ".game-news")
    assert "Best move: Call the bluff." in text(driver, ".game-news")


@pytest.mark.parametrize(("worth", "is_warned"), [(1, False), (2, True)])
def test_accepting_a_known_bluff_gets_a_warning_if_it_is_costly(worth, is_warned):
    options = {"pyramid": "bluff", "rows": 3, "worths": [worth, 3, 4]}
    game = after_the_questions(f"{HANDS} Kd", ["Åse", BO], **options)
    driver = sit(played(game, "pass", "claim 0"), storage=WARN)
    driver.click("Accept")
    assert ("Are you sure? Best move: Call the bluff." in driver.text) == is_warned


def test_a_simulated_cost_is_told_as_rough_and_after_its_reason():
    driver = bluffing([1, 2, 3])
    driver.click("Hint")
    said = r"Pass. You lack the rank, so a claim is a bluff. On average, .* about [\d.]+ more in"
    assert re.search(said, text(driver, ".game-news"))


def test_a_hint_on_a_vote_says_how_the_rest_are_expected_to_vote():
    game = after_the_questions("", ["Åse", "Bo", "Cy"], driver="vote")
    assert "if those still to vote pick whoever has the fewest" in hint(game).text
    assert "still to vote" not in hint(played(game, "vote 1", "vote 2")).text


def test_several_best_moves_are_not_called_as_good_as_a_mistake():
    game = played(stacked("2h 3h 4d 5s", ["Åse", BOT]), "black", "lower", "inside")
    assert "Equally good: Clubs and Spades." in hint(game).text
    driver = open_review(sit(finish(played(game, "hearts"))))
    assert "Hearts Best move: Clubs or Spades. Questions" in text(driver, ".game-decisions")


def test_a_card_that_was_laid_cannot_be_claimed_again():
    game = after_the_questions(f"{HANDS} 3d", ["Åse", BO], pyramid="bluff")
    driver = hint(played(game, "pass", "claim 0", "accept", "claim 0"))
    assert "Bo already laid every card of this rank, so it is a bluff." in driver.text


def test_of_a_hand_that_was_dealt_face_down_there_is_only_a_chance():
    game = stacked(f"{HANDS} Kd", ["Åse", BO], pyramid="bluff", questions=[], deal=4)
    driver = hint(played(game, "pass", "claim 0"))
    assert re.search(r"face down. The chance that the claim is true is \d\d%", driver.text)
    assert "♥" not in driver.text


def test_a_late_tap_on_hint_shows_nothing_of_the_next_hand():
    driver = sit(after_the_questions("6s 2h 7s 3h 8s 4h 9s 5h 2d", ["Åse", "Bo"], rules="swedish"))
    late = driver.message_for(driver.html.select_one("[aria-keyshortcuts=H]"))
    driver.click("Pass")
    curtain = driver.text
    driver.send(**late)
    assert "Pass the device to Bo." in curtain
    assert (driver.text, driver.page.game.hinted) == (curtain, False)


def test_a_warning_marks_the_players_own_move():
    options = {"questions": ["colour"], "stakes": [2], "bus_questions": ["colour"]}
    game = played(
        stacked("2h 3h 4h", [BO, CY, "Åse"], **options), "black", "red", "give 2 2", "red"
    )
    driver = sit(game, storage=WARN)
    # Bo and Åse have 2 each, so this would leave all three level.
    driver.click("Cy")
    assert "Are you sure?" in driver.text
    assert "against 33% with “Give 2 to Cy”" in text(driver, ".game-news")
    assert rows(driver)[-1][0] == "Give 2 to Cy ✕ worse your move"
    driver.click("Cy")
    assert driver.page.game.history[4][1:] == (Move("give", 1, 2), "hint")


def bluffing(worths):
    """Åse holds no king, queen or jack, and they are turned first."""
    game = after_the_questions(
        f"{HANDS} Kd Qd Jd", ["Åse", BO], pyramid="bluff", rows=3, worths=worths
    )
    return sit(game, storage={**WARN, "game-pace": "skip"})


def test_a_small_mistake_is_left_for_the_review():
    driver = bluffing([1, 2, 3])
    driver.click("Bo")
    assert "Are you sure?" not in driver.text
    assert "claim 1" in [str(each.move) for each in driver.page.game.history]


def test_one_who_goes_through_with_a_bluff_is_not_nagged_about_the_next():
    driver = bluffing([9, 9, 9])
    driver.click("Bo")
    assert "You lack the rank, so a claim is a bluff." in text(driver, ".game-news")
    driver.click("Bo")
    while driver.page.game.turn.kind == "answer":
        driver.click("Call the bluff")
    driver.click("Bo")
    history = driver.page.game.history
    claims = [each.helped for each in history if str(each.move) == "claim 1"]
    assert claims == ["hint", None]
