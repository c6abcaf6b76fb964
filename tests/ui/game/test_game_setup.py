import pytest

from busstur import house_rules
from busstur.rules.files import rules_from_toml
from busstur.rules.option_values import CHOICES, OPTIONS
from busstur.rules.options import options_of
from tests.driver import Driver
from tests.ui.game.games import reload, set_up, text

TOGGLES = ".panel:has(.game-part) .toggle"


def test_every_option_and_value_can_be_reached():
    reached = set()
    for query in "pyramid=lay", "rules=swedish&bus=row&game=ride":
        driver = set_up(query)
        start = driver.app.visit.rules
        for place in range(len(driver.html.select(TOGGLES))):
            driver.app.visit.rules = start
            driver.send(event="stored", items={})
            driver.send(**driver.message_for(driver.html.select(TOGGLES)[place]))
            assert driver.notice == ""
            reached |= set(options_of(driver.app.visit.rules).items())
    wanted = {(option, value) for option, values in CHOICES.items() for value in values}
    wanted |= {("length", n) for n in range(1, 11)} | {("rows", n) for n in range(3, 8)}
    assert wanted | {("growing", True), ("drivers", 2)} <= reached
    assert set(OPTIONS) - {option for option, _ in reached} == {"top-stake", "penalty-name"}


def test_typed_options_reach_the_link_the_file_and_the_game():
    driver = set_up("rules=swedish")
    driver.act("[data-id=pyramid] input", " 10")
    driver.act("[data-id=penalty] input", "push-ups")
    driver.click("Most penalties")
    wanted = house_rules("swedish", top_stake=10, penalty_name="push-ups", driver="most-penalties")
    link = driver.html.select_one("[data-copy]")["data-copy"]
    assert Driver("?" + link.split("?")[1]).app.visit.rules == wanted
    driver.click("Save the rules")
    assert rules_from_toml(driver.downloads["busstur-rules.toml"]) == wanted
    driver.click("Start the game")
    assert driver.page.game.rules == wanted


@pytest.mark.parametrize(
    ("query", "button", "option", "value"),
    [
        ("game=ride&length=2", "Whole game", "length", 5),
        ("rules=swedish&rows=3&top-stake=4", "7", "top-stake", 7),
        ("rules=swedish", "No pyramid", "driver", "most-penalties"),
        ("restart=keep&growing=true&length=9", "Pyramid bus", "restart", "discard"),
    ],
)
def test_an_option_that_cannot_stand_gives_way(query, button, option, value):
    driver = set_up(query)
    driver.click(button)
    assert (driver.notice, options_of(driver.app.visit.rules)[option]) == ("", value)


@pytest.mark.parametrize(
    ("query", "players", "reason"),
    [("", 1, "at least two players"), ("rules=swedish", 10, "room for 9 players")],
)
def test_an_impossible_table_is_refused_with_the_reason(query, players, reason):
    driver = set_up(query, [None] * players)
    assert reason in text(driver, ".game-go")
    driver.click("Start the game")
    assert reason in driver.notice


def test_a_misspelt_option_is_named_and_changes_nothing():
    driver = set_up("ace=low")
    driver.upload(b'lenght = 7\nace = "high"')
    assert "“lenght”. Did you mean length?" in driver.notice
    assert driver.app.visit.rules == house_rules(ace="low")
    driver.upload(b"length = 7")
    assert driver.app.visit.rules == house_rules(length=7)


def test_the_table_is_any_mix_and_is_remembered():
    driver = set_up()
    driver.click("Remove player 2")
    driver.click("Add a person")
    driver.act(".game-chairs li:nth-child(2) select", "")
    driver.act(".game-chairs li:nth-child(1) input", " Åse ")
    driver.act(".game-chairs li:nth-child(2) input", "åse")
    assert "both called “Åse”" in text(driver, ".game-go")
    driver.act(".game-chairs li:nth-child(2) input", "Bo")
    driver = reload(driver)
    driver.click("Start the game")
    seated = [(player.name, player.bot) for player in driver.page.game.players]
    assert seated == [("Åse", None), ("Bo", None), ("Fermat", "guess"), ("", None)]


def test_a_refused_field_stops_the_start_and_the_file_but_not_a_choice():
    driver, typed = set_up("rules=swedish"), {"[data-id=pyramid] input": "500"}
    for name in "Start the game", "Save the rules":
        driver.click(name, typed | {"[data-id=penalty] input": "hops"})
        assert "from 5 to 100, not 500" in driver.notice
        assert driver.frame["refused"]
    assert (driver.frame["place"]["page"], driver.downloads) == ("game-setup", {})
    driver.click("No pyramid", typed)
    assert driver.app.visit.rules == house_rules("swedish", pyramid="none", penalty_name="hops")


def test_start_carries_a_name_that_has_just_been_corrected():
    driver = set_up(bots=[None, None])
    for seat in 1, 2:
        driver.act(f".game-chairs li:nth-child({seat}) input", "Bo")
    driver.click("Start the game", {".game-chairs li:nth-child(2) input": "Åse"})
    assert [player.name for player in driver.page.game.players] == ["Bo", "Åse"]


def test_house_rules_that_are_left_for_a_rule_set_stay_on_offer():
    driver = set_up("ace=low&length=8")
    assert driver.control("Your own house rules")["aria-pressed"] == "true"
    driver.click("Norwegian Busstur")
    assert driver.app.visit.rules == house_rules()
    driver = reload(driver)
    driver.click("Your own house rules")
    assert driver.app.visit.rules == house_rules(ace="low", length=8)


def test_opening_a_rule_file_can_be_undone():
    driver = set_up("ace=low")
    driver.upload(b"length = 7")
    driver.click("Undo")
    assert driver.app.visit.rules == house_rules(ace="low")


def test_a_class_is_asked_for_no_name():
    assert not set_up("class=1").html.select("input:not([type=file])")
