import pytest
from hypothesis import given, settings

from busstur import house_rules
from busstur.base.i18n import LANGUAGES, Translator
from busstur.rules.files import rules_from_query, rules_from_toml, rules_link
from busstur.rules.option_values import CHOICES, OPTIONS
from busstur.rules.options import options_of
from busstur.ui.app import App
from busstur.ui.kit.option_words import table_sentence
from busstur.ui.kit.rule_parts import LABELS
from tests.driver import Driver
from tests.rule_sets import rule_sets
from tests.ui.game.games import reload, set_up, text

TOP_CARD = "[data-id=pyramid] input:last-child"


@pytest.fixture
def no_forecast(monkeypatch):
    """It has its own tests, and is what takes the time."""
    monkeypatch.setattr("busstur.ui.kit.forecast.rules_forecast", lambda *_: None)


def rules_of(driver):
    """The rules on screen, which the address must hold too."""
    assert rules_from_query(driver.frame["place"]["query"]) == driver.app.visit.rules
    return driver.app.visit.rules


@pytest.mark.usefixtures("no_forecast")
def test_every_value_can_be_tapped_and_reaches_the_address():
    reached = set()
    for query in "pyramid=lay", "rules=swedish&questions=none", "rules=german&game=ride":
        driver = set_up(query)
        visit, start = driver.app.visit, driver.app.visit.rules
        toggles = driver.html.select(".game-part .toggle")
        for act, toggle in [(visit.controls[each["data-do"]].act, each) for each in toggles]:
            if toggle.text == "No pyramid" and "none" in query:
                continue
            visit.rules = start
            act()
            assert rules_from_query(visit.query_string({})) == visit.rules
            reached |= {(name, str(value)) for name, value in options_of(visit.rules).items()}
    numbers = {"length": range(1, 11), "rows": range(3, 8), "deal": range(1, 11), "drivers": [2]}
    others = {"deck": [52, 36, 32], "growing": [True], "hands-out": [True, False]}
    wanted = CHOICES | numbers | others | {"bus-rows": [[1, 2, 3, 2, 1]], "questions": [[]]}
    assert {(name, str(each)) for name, values in wanted.items() for each in values} <= reached
    assert set(OPTIONS) - set(LABELS) == {"top-stake"}


@pytest.mark.usefixtures("no_forecast")
def test_lists_reach_the_address_the_link_the_file_and_the_game():
    driver = set_up("rules=swedish&bus=row")
    driver.click("Add: Do you have the suit?")
    driver.click("Move up number 5")
    driver.click("Remove number 5", {"[aria-label='The stake for question 2']": "7"})
    driver.act(TOP_CARD, " 10")
    driver.act("[data-id=pyramid] input", "2")
    driver.act("[data-id=option-bus-questions] [aria-label^='Move down']")
    driver.act("[data-id=penalty] input", "push-ups")
    wanted = house_rules(
        "swedish",
        questions="colour, higher-lower, inside-outside, have-suit",
        stakes=[1, 7, 1, 1],
        worths=[2, 2, 3, 4, 10],
        bus="row",
        bus_questions="higher-lower, colour, inside-outside, have-suit",
        penalty_name="push-ups",
    )
    link = driver.html.select_one("[data-copy]")["data-copy"]
    assert "stakes=1,7,1,1" in link
    assert rules_of(reload(driver)) == rules_of(Driver("?" + link.split("?")[1])) == wanted
    driver.click("Save the rules")
    assert rules_from_toml(driver.downloads["busstur-rules.toml"]) == wanted
    driver.click("Dutch Bussen")
    driver.upload(driver.downloads["busstur-rules.toml"])
    driver.click("Start the game")
    assert driver.page.game.rules == wanted


@pytest.mark.usefixtures("no_forecast")
@pytest.mark.parametrize(
    ("query", "button", "then", "said"),
    [
        ("game=ride&length=2", "Whole game", "length=3", "changed too: Bus – Row of 3."),
        ("rules=swedish&rows=3&top-stake=4", "7", "rules=swedish&rows=7", "worth 1, 2, 3, 4, 5, 6"),
        ("rules=dutch&worths=2,4,6,9", "7", "rules=dutch&worths=2,4,6,6,6,6,9", "6, 6, 6, 9."),
        (
            "pyramid=lay&top-stake=9",
            "No pyramid",
            "",
            "applies: Pyramid – Rows worth 1, 2, 3, 4, 9.",
        ),
        ("restart=keep&growing=true", "Pyramid bus", "bus=pyramid", "Keep the row · Growing bus."),
        ("", "No questions", "questions=none&pyramid=lay", "Lay cards; Driver – Most cards left."),
        ("rules=dutch&questions=&deal=6", "Pub game", "rules=dutch&game=pub", "6 cards each."),
        (
            "stakes=5,6,7,8",
            "Remove number 3",
            "questions=colour,higher-lower,suit&stakes=5,6,8",
            "8",
        ),
        ("questions=suit&stakes=5", "Add: Which", "questions=suit,suit&stakes=5,5", "Stakes 5, 5."),
        ("game=ladder&prizes=1,2,3,9", "Whole game", "", "applies: Questions – Prizes 1, 2, 3, 9."),
    ],
)
def test_a_change_that_takes_others_with_it_says_so_and_can_be_undone(query, button, then, said):
    driver = set_up(query)
    driver.click(button)
    assert said in driver.notice
    assert rules_of(driver) == rules_from_query(then)
    driver.click("Undo")
    assert rules_of(driver) == rules_from_query(query)


@pytest.mark.usefixtures("no_forecast")
@pytest.mark.parametrize(
    ("query", "selector", "typed", "reason"),
    [
        ("", "[aria-label^='Remove number 1']", None, "“Higher or lower?” cannot be number 1"),
        ("rules=german", "[data-id=bus] [aria-label^=Remove]", None, "“The questions along the"),
        ("rules=dutch&questions=none", "[data-id=pyramid] .toggle", None, "needs a pyramid"),
        ("rules=swedish", "[data-id=bus] input", "3 12", "“Cards in each row” must be from 1 to"),
        ("rules=swedish&deck=32", "[data-id=bus] input", "9 9 9 9", "needs 36 cards"),
        ("game=ladder", ".game-number", "", "The prize for question 1 must be a whole number"),
    ],
)
def test_what_cannot_be_played_is_refused_in_the_screens_words(query, selector, typed, reason):
    driver = set_up(query)
    driver.act(selector, typed)
    assert reason in driver.notice
    assert rules_of(driver) == rules_from_query(query)
    driver.click("Ace is low")
    assert driver.notice == ""


@pytest.mark.usefixtures("no_forecast")
@settings(max_examples=6, derandomize=True, deadline=None)
@given(rule_sets())
def test_any_rules_are_shown_in_every_language(rules):
    for page in "game-setup", "rules&part=table":
        for language in LANGUAGES:
            app, query = App(), f"?page={page}&lang={language}&{rules_link(rules)}"
            hello = {"event": "hello", "items": {}, "languages": [], "address": "/"}
            html = app.receive(hello | {"query": query})["html"]
            assert (app.visit.notice, app.visit.rules) == (None, rules)
            assert table_sentence(Translator(language), rules) in html


def test_a_link_with_bad_rules_says_why_and_leaves_the_visitors_own():
    driver = Driver("?page=game-setup&stakes=1,2", storage={"rules.1": "ace=low"})
    assert "in this link cannot be used" in driver.notice
    assert "one number for each question or row: 4, not 2" in driver.notice
    assert rules_of(driver) == house_rules(ace="low")


@pytest.mark.usefixtures("no_forecast")
def test_the_rules_decide_how_many_can_play():
    driver = set_up("rules=german", [None] * 6)
    driver.click("Add a bot")
    assert "room for 7 players" in driver.text
    with pytest.raises(LookupError):
        driver.control("Add a bot")
    driver.click("Ladder")
    driver.click("Whole game")
    assert "7 players" in text(driver, ".game-go")
    driver.click("Ladder")
    driver.click("Start the game")
    assert len(driver.page.game.players) == 1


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
    driver, typed = set_up("rules=swedish"), {TOP_CARD: "500"}
    for name in "Start the game", "Save the rules":
        driver.click(name, typed | {"[data-id=penalty] input": "hops"})
        assert "row 5 must be from 1 to 100, not 500" in driver.notice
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
    assert not set_up("class=1").html.select("input:not([type=file], .game-number)")


@pytest.mark.parametrize(
    ("language", "name", "note"),
    [
        ("en", "Bot: expert", "An expert remembers them all."),
        ("nb", "Robot: ekspert", "En ekspert husker alle."),
        ("sv", "Robot: expert", "En expert minns alla."),
    ],
)
def test_the_expert_is_offered_with_its_memory(language, name, note):
    driver = set_up(f"lang={language}", bots=[None, "expert"])
    assert driver.html.select("option[selected]")[1].text == name
    assert note in driver.text
