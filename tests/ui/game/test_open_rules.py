"""What the table shows and says under the open house rules."""

import re
from fractions import Fraction

import pytest

from busstur import Game
from busstur.bots.playing import bot_move
from tests.ui.game.games import BOT, cards, open_review, sit, stacked, text, wait

BACK = "face-down card"


def ride(top, **options):
    return sit(stacked(top, [""], game="ride", **options))


def ladder(top, *moves, **options):
    game = stacked(top, [""], game="ladder", **options)
    for move in moves:
        game.play(move)
    return game


def test_a_hand_has_a_place_for_each_question_and_their_stakes():
    driver = sit(stacked("7s", questions=["suit"] * 6, stakes=[9, 1, 1, 1, 1, 1], deck=32))
    assert len(driver.html.select(".game-hand .game-slot")) == 6
    assert text(driver, ".notes") == "A miss costs 9"
    assert "32 cards" in text(driver, ".game-phase")


def test_a_new_lead_card_is_seen_before_it_is_called_against():
    driver = ride("6s 9h 2c", length=3, bus_questions=["higher-lower"], bus_penalty="place")
    assert cards(driver, ".game-road") == ["6 of spades", BACK, BACK, BACK]
    driver.click("Higher")
    assert "A miss or the same rank costs 2" in text(driver, ".notes")
    driver.click("Higher")
    assert cards(driver, ".game-road .missed") == ["2 of clubs"]
    assert not driver.html.select(".calls")
    wait(driver)
    [lead] = cards(driver, ".game-road .compared")
    assert f"Turned for free: {lead}." in text(driver, ".game-news")
    assert driver.html.select(".calls")
    assert not driver.html.select(".missed")


def test_the_same_rank_is_no_miss_where_nothing_ties():
    driver = ride("6s", bus_questions=["higher-lower"], ties="inclusive")
    assert text(driver, ".notes").startswith("A miss costs 1 Ace is high Same rank counts")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, "jack: 1 queen: 2 king: 3 ace: 4"),
        ({"stop_from": "ten"}, "10 or jack: 1 queen: 2 king: 3 ace: 4"),
        ({"bus_penalty": "one"}, "Jack, queen, king or ace costs 1"),
        ({"stop_from": "ten", "bus_penalty": "place"}, "10, jack, queen, king or ace costs 2"),
    ],
)
def test_a_climb_says_what_ends_it(options, said):
    driver = ride("2s", bus="pyramid", bus_rows=[1, 3, 1], **options)
    driver.click("Turn card 1")
    assert len(driver.html.select("button.game-place")) == 3
    assert text(driver, ".notes").replace(", or", " or") == said


def test_the_line_grows_and_is_turned_to_its_end():
    driver = ride("Qs 2h 3h 4h", bus="line", length=2)
    driver.click("Turn the next card")
    assert cards(driver, ".game-line") == ["queen of spades", BACK, BACK, BACK]
    assert text(driver, ".game-news strong") == "2 penalties, and 2 more cards."
    for _ in range(3):
        driver.click("Turn the next card")
    assert text(driver, ".game-news") == "✓ Off the bus! You took 2 penalties."


def test_a_pile_shows_what_it_was_compared_with_and_the_next_call_waits_for_nothing():
    driver = ride("6s 9h Kd 2c", bus="piles", length=3)
    driver.click("Higher")
    assert cards(driver, ".covered") == ["6 of spades"]
    assert cards(driver, ".missed.compared") == ["2 of clubs"]
    assert "“higher” on the 6 of spades and got the 2 of clubs" in driver.announced[-1]
    assert driver.announced[-1].endswith("Higher or lower? Pile 1: 2 of clubs.")


def test_the_piles_reshuffle_is_told():
    driver = ride("", deck="2s 3s 4s Ah", bus="piles", length=3)
    driver.click("Higher")
    assert "all but the top cards were shuffled" in text(driver, ".game-news")


def test_dealt_hands_are_secret_from_the_start_and_shown_when_the_driver_is_named():
    options = {"questions": [], "deal": 2, "rows": 3}
    game = stacked("2s 3s Ah Kh 5c 6c 7c 8c 9c 10c", ["Åse", "Bo"], "swedish", **options)
    driver = sit(game)
    assert not re.search("of spades|of hearts", driver.frame["html"] + "".join(driver.announced))
    driver.click("Show my cards")
    assert cards(driver, ".game-held") == ["2 of spades", "3 of spades"]
    assert "of hearts" not in driver.frame["html"]
    driver.click("Hide my cards")
    for _ in range(6):
        driver.click("We all pass")
    assert text(driver, ".question") == "Bo must ride the bus"
    assert cards(driver, ".game-seats")[2:] == ["king of hearts", "ace of hearts"]


def test_a_game_without_own_penalties_has_no_split():
    game = Game("swedish", ["", BOT], seed=1, questions=[], deal=4)
    while not game.is_over:
        game.play(bot_move(game))
    driver = sit(game)
    open_review(driver)
    assert not driver.html.select(".game-sum")
    assert len(driver.html.select(".chart")) == len(driver.html.select(".game-risks .chart"))


def test_the_ladder_is_climbed_for_points_round_after_round():
    driver = sit(ladder("2h 9s", penalty_name="push-ups"))
    for button in "Red", "Go on for 3 points", "Higher":
        driver.click(button)
    assert text(driver, ".game-ladder [aria-current] .unseen") == "3 points"
    assert text(driver, ".game-points dd") == "0 0 0.00"
    driver.click("Stop keep 3 points")
    assert text(driver, ".game-news strong") == "Prize: 3 points."
    driver.click("Play again")
    assert text(driver, ".game-points :is(dd, li)") == "3 1 3.00 3"
    assert not re.search("penalt|push-ups", text(driver, ".game-felt, .game-points, .game-log"))


def test_the_coach_prices_a_ladder_in_points():
    # With a heart in the hand, another suit comes up in 13 of 51 cards, and wins 4.
    game = ladder("2h", "red", questions=["colour", "suit"], prizes=[3, 4])
    driver = sit(game, storage={"game-coach": "warn"})
    driver.click("Go on")
    assert "Going on wins 1.02 on average" in text(driver, ".game-news")
    assert "“Go on” wins 1.98 points fewer" in text(driver, ".game-news")


def test_a_ladders_review_adds_up_to_the_points_won():
    options = {"questions": ["colour", "suit"], "prizes": [3, 4]}
    driver = sit(ladder("2h 5s", "red", "go-on", "spades", **options))
    open_review(driver)
    figures = re.findall(r"[-+−]?[\d.]+", text(driver, ".game-sum dd"))
    expected, lost, luck, won = (Fraction(each.replace("−", "-")) for each in figures)
    assert (expected, lost, won) == (Fraction(3, 2), Fraction("-1.98"), 4)
    assert expected + lost + luck == won
    assert "penalt" not in text(driver, ".game-review")
    driver.click("Retry 1 mistake")
    driver.click("Stop")
    assert "That is sound play." in driver.announced[-1]


def test_the_replay_steps_from_round_to_round_and_never_into_the_open_one():
    game = ladder("2h", "black", "next-round", "red")
    if not game.is_over:
        game.stop()
    game.next_round()
    driver = sit(game)
    for button in "Review the game", "Watch the replay", "Next move", "Next move":
        driver.click(button)
    assert text(driver, ".game-phase").startswith("Round 2")
    driver.click("Previous move")
    assert text(driver, ".question") == "Round 1 is over"
    driver.act("label:last-of-type input[type=range]", "3")
    assert text(driver, ".question") == "Round 1 is over"
