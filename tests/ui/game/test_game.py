import pytest

from busstur import Game, Player, play
from busstur.bots.playing import bot_move
from busstur.engine import game_from_json
from busstur.ui.kit.history import History
from tests.driver import Driver
from tests.ui.game.games import BOT, cards, reload, set_up, sit, stacked, text, wait

BACK = "face-down card"


def played_until(game, reached):
    while not reached(game):
        game.play(bot_move(game))
    return game


def in_the_pyramid(players, top, **options):
    return played_until(stacked(top, players, "swedish", **options), lambda g: g.phase == "pyramid")


@pytest.mark.parametrize(
    ("door", "preset"), [("Norwegian Busstur", "norwegian"), ("Swedish Bussen", "swedish")]
)
def test_one_tap_starts_a_game_against_bots(door, preset):
    driver = Driver("?page=game")
    driver.act(f".game-door:-soup-contains('{door}')")
    game = driver.page.game
    assert (game.rules.preset, [bool(p.bot) for p in game.players]) == (preset, [0, 1, 1, 1])
    assert "Your turn" in text(driver, ".game-turn")
    assert text(driver, ".question") == "Red or black?"


def test_one_line_opens_the_start_screen_in_a_notebook():
    frame = play("sv", "swedish").app.receive({"event": "hello", "items": {}, "languages": []})
    assert 0 < frame["html"].index("Svenska Bussen") < frame["html"].index("Norska Busstur")


def test_a_card_stays_in_view_before_the_turn_passes():
    driver = sit(stacked("6s 9h", rules="swedish"))
    driver.click("Red")
    assert cards(driver, ".game-hand") == ["6 of spades"]
    assert text(driver, ".game-news strong") == "A miss: 1 penalty."
    assert "You called “red” and got the 6 of spades." in driver.announced[-1]
    wait(driver)
    assert "Bot 2’s turn" in text(driver, ".game-turn")
    assert cards(driver, ".game-hand") == ["9 of hearts"]
    wait(driver)
    assert (text(driver, ".game-turn"), text(driver, ".question")) == (
        "Your turn",
        "Higher or lower?",
    )


def test_penalties_are_split_as_the_player_likes():
    driver = sit(stacked("6s 9h", ["Åse", "Bo", "Cy"], penalty_name="push-ups"))
    driver.click("Red")
    driver.click("Higher")
    assert text(driver, ".question") == "Hand out 2 × push-ups"
    driver.click("1")
    driver.click("Bo")
    driver.click("Cy")
    assert [score.received for score in driver.page.game.scores] == [0, 1, 1]


def test_the_portion_lasts_a_whole_handing_out_and_quick_taps_all_count():
    game = stacked("6s 9h 7d 2c", ["Åse", "Bo", "Cy"])
    for move in "red", "lower", "outside", "clubs":
        game.play(move)
    driver = sit(game)
    taps = [
        driver.message_for(driver.control(name)) for name in ("1", "Bo", "Cy", "Bo", "Bo", "Cy")
    ]
    for tap in taps:
        driver.send(**tap)
    assert [score.received for score in driver.page.game.scores] == [0, 3, 1]


def test_a_replayed_click_or_timer_acts_once():
    driver = sit(stacked("6s 9h", rules="swedish"))
    for control in (lambda: driver.control("Red")), lambda: driver.html.select_one("[data-after]"):
        message = driver.message_for(control())
        driver.send(**message)
        moves = len(driver.page.game.history)
        driver.send(**message)
        assert len(driver.page.game.history) == moves


def test_skipping_the_bots_stops_where_the_driver_is_named():
    driver = sit(stacked("6s 6h 6d 2c", ["", BOT, BOT]))
    for call in "Red", "Lower", "Inside", "Hearts":
        driver.click(call)
    driver.click("Skip ahead")
    assert text(driver, ".question") == "You must ride the bus"
    assert len(cards(driver, ".game-seats")) == 12
    assert not driver.html.select("[data-after]")


def test_a_driver_calls_again_while_the_miss_is_in_view():
    driver = sit(stacked("6s 2h", [""], game="ride"))
    driver.click("Black")
    driver.click("Higher")
    assert cards(driver, ".game-road") == ["6 of spades", "2 of hearts", *[BACK] * 4]
    assert text(driver, ".question") == "Red or black?"
    driver.click("Red")
    assert len(driver.page.game.history) == 3


def test_a_ride_is_handed_over_taken_back_and_stopped():
    driver = sit(stacked("", [""], game="ride"))
    driver.click("Ride the rest for me")
    assert text(driver, ".game-news strong") == "Off the bus!"
    driver.click("Undo")
    assert cards(driver, ".game-road") == [BACK] * 6
    driver.click("Stop")
    assert text(driver, ".game-news strong") == "The ride was stopped."


def test_a_ride_handed_over_on_the_bus_for_two_goes_on_between_the_others_attempts():
    driver = sit(stacked("", ["Åse", "Bo"], game="ride", drivers=2, length=10))
    driver.click("Ride the rest for me")
    game = driver.page.game
    while game.view().rides[0].attempts < 4:
        if driver.html.select(".calls"):
            assert game.turn.seat == 1
        driver.act(".calls button" if driver.html.select(".calls") else "[data-after]")
    assert {helped for turn, _, helped in game.history if turn.seat == 0} == {"auto"}


def test_an_undo_during_a_bots_ride_can_be_redone():
    game = stacked("6s 9h 7d 2c 5s 5h 5d", length=10)
    for move in "black", "give 1 1", "higher", "give 1 2", "inside", "give 1 3", "clubs":
        game.play(move)
    played_until(game, lambda game: game.phase == "bus" and game.view().rides[0].attempts > 2)
    driver = sit(game)
    driver.click("Undo")
    assert driver.page.game.phase == "questions"
    driver.click("Bring back")
    assert reload(driver).page.game.history == game.history


@pytest.mark.parametrize(
    ("players", "turned", "tone"),
    [
        (["", BOT], "7d", "bad"),
        (["", BOT], "5d", "good"),
        ([BOT, ""], "7d", "good"),
        ([BOT, ""], "5d", "bad"),
        (["Åse", "Bo"], "7d", "plain"),
    ],
)
def test_a_called_claim_is_good_or_bad_news_as_the_person_sees_it(players, turned, tone):
    game = stacked(f"2h 2d 5c 9s 3h 4d 6c Ks {turned}", players, pyramid="bluff")
    played_until(game, lambda game: game.phase == "pyramid").play("claim 1")
    game.play("challenge")
    assert sit(game).html.select_one(".game-news")["class"][-1] == tone


def test_rounds_have_running_totals():
    driver = sit(stacked("", [""], game="ride"))
    for button in "Ride the rest", "Next round", "Ride the rest":
        driver.click(button)
    first, second = (scores[0].bus for scores in driver.page.game.round_scores)
    assert text(driver, ".game-standings td").split()[-2:] == [str(second), str(first + second)]


HANDS = "2s 3h 4s 5h 6s 7h 8s 9h 2c"


def test_hands_are_hidden_until_their_owner_asks():
    driver = sit(in_the_pyramid(["Åse", "Bo"], HANDS))
    assert "Pass the device to Åse." in driver.text
    assert "spades" not in driver.frame["html"]
    driver.click("Show my cards")
    assert cards(driver, ".game-held") == [f"{rank} of spades" for rank in (2, 4, 6, 8)]
    assert "of hearts" not in driver.frame["html"]
    driver.click("Hold it")
    assert "Pass the device to Bo." in driver.text
    assert "of spades" not in driver.frame["html"]


def test_a_hand_can_be_hidden_again_with_its_hint():
    driver = sit(in_the_pyramid(["Åse", "Bo"], HANDS))
    curtain = driver.text
    for button in "Show my cards", "Hint", "Hide my cards":
        driver.click(button)
    assert driver.text == curtain


def test_the_curtain_does_not_tell_who_holds_the_rank():
    def curtain(top):
        driver = sit(in_the_pyramid(["Åse", "Bo"], top), storage={"game-coach": "warn"})
        before = driver.text
        driver.click("Pass")
        return before, driver.text

    assert curtain(HANDS) == curtain(HANDS.replace("2s", "As"))


def test_everyone_passes_in_one_tap():
    driver = sit(in_the_pyramid(["Åse", "Bo"], HANDS))
    driver.click("We all pass")
    assert "Card 2 of 15" in driver.text
    assert "Pass the device to Åse." in driver.text


def test_a_kept_row_is_not_given_away_by_the_log():
    driver = sit(stacked("6s 2h", [""], game="ride", restart="keep"))
    for call in "Black", "Higher":
        driver.click(call)
    wait(driver)
    assert "6 of spades" not in driver.frame["html"]


def test_a_hint_shows_the_count_and_is_no_skill():
    driver = sit(stacked("6s 9h"))
    driver.click("Red")
    driver.click("Hint")
    assert "Best move: Higher. It wins with 32 of 51 cards." in text(driver, ".game-news")
    driver = reload(driver)
    driver.click("Higher")
    assert driver.page.game.history[-1].helped == "hint"


def test_a_warning_comes_once_before_a_costly_call():
    driver = sit(stacked("6s 9h"), storage={"game-coach": "warn"})
    driver.click("Red")
    driver.click("Lower")
    assert "“Lower” costs you 0.63 more" in text(driver, ".game-news")
    assert len(driver.page.game.history) == 1
    driver.click("Lower")
    assert len(driver.page.game.history) == 2


def test_with_no_coach_there_is_no_hint():
    driver = sit(stacked("6s"))
    driver.click("No coach")
    assert "Hint" not in text(driver, ".game-tools")


@pytest.mark.parametrize(("call", "noted"), [("Lower", True), ("Higher", False)])
def test_a_persons_mistake_is_kept_for_practice(call, noted):
    driver = sit(stacked("6s 9h"))
    driver.click("Red")
    driver.click(call)
    assert bool(driver.app.visit.kept(History).progress.open_mistakes) == noted


def test_a_name_appears_as_typed():
    game = played_until(Game(players=["<b>Åse</b>", BOT], seed=2), lambda g: g.is_over)
    driver = sit(game)
    for onward in "Review the game", "Watch the replay", "Back to the table":
        assert "<b>Åse</b>" in driver.text
        assert not driver.html.select("b:-soup-contains('Åse')")
        driver.click(onward)


def test_reading_a_games_rules_leaves_the_visitors_own_alone():
    driver = sit(Game("swedish", ace="low"))
    rules = driver.app.visit.rules
    driver.click("Read the rules")
    assert (driver.app.visit.rules, rules.ace) == (rules, "high")
    assert "Swedish Bussen · Ace is low" in reload(driver).text
    driver.click("Back to the table")
    assert driver.page.game.rules.ace == "low"


@pytest.mark.parametrize(("preset", "part"), [("swedish", "swedish"), ("dutch", "table")])
def test_a_rule_set_without_a_chapter_is_spelt_out(preset, part):
    driver = sit(Game(preset))
    driver.click("Read the rules")
    assert driver.html.select(f'.rulebook > [data-id="{part}"]')


def test_house_rules_are_not_named_as_their_rule_set():
    driver = set_up("questions=none&pyramid=lay")
    assert "House rules · 4 players" in text(driver, ".game-go")
    driver.click("Start the game")
    driver.click("New game")
    assert text(driver, ".game-kept strong") == "House rules"


def test_the_tenth_card_of_a_climb_has_a_key():
    driver = sit(Game("swedish", [""], game="ride", bus_rows=[10, 1]))
    keys = [each["aria-keyshortcuts"] for each in driver.html.select("button.game-place")]
    assert "".join(keys) == "1234567890"


def test_a_saved_game_is_the_game():
    driver = sit(Game("swedish", ["Åse", Player(bot="guess")], seed=3))
    driver.click("Red")
    driver.click("Save the game")
    saved = game_from_json(driver.downloads["busstur-game.json"])
    assert saved.view() == driver.page.game.view()
