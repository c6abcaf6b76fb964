import random
from dataclasses import replace
from urllib.parse import parse_qsl

import pytest

from busstur import call_odds
from busstur.cards import DECK, Deck, card_set
from busstur.coach.hands import deal
from busstur.rules import NORWEGIAN, PRESETS, house_rules
from busstur.rules.questions import Question
from busstur.ui.analysis.reading import AddressedPosition
from busstur.ui.kit.positions import in_english, position_query
from tests.driver import Driver
from tests.ui.course.playing import answer

EXAMPLE = "?page=analyse&question=inside-outside&hand=4h+Qs&seen=7c+9d"
UNUSUAL = "rules=norwegian&deck=32&ace=low&ties=redraw"


def address(driver):
    return driver.frame["place"]["query"]


def cards(driver):
    query = dict(parse_qsl(address(driver)[1:]))
    return query.get("hand", ""), query.get("seen", "")


def go_back(driver, query):
    items, here = dict(driver.storage), "http://127.0.0.1/app"
    driver.send(event="hello", items=items, languages=["en"], address=here, query=query)


def test_an_address_opens_its_position():
    driver = Driver(EXAMPLE)
    assert not driver.notice
    assert [each.text for each in driver.html.select(".counts strong")] == ["26 of 48", "16 of 48"]
    assert "hypergeom" in driver.html.select_one(".in-scipy").text


def test_each_count_has_its_total_its_call_and_its_cost():
    driver = Driver("?page=analyse&question=suit&hand=Qh&seen=2c+3c+9s")
    rows = [row.get_text(" ", strip=True) for row in driver.html.select(".data tbody tr")]
    # Of the 48 cards left, 13 are diamonds, 12 spades and 11 clubs. A miss costs 4.
    assert rows[0] == "Own hand only Diamonds, Clubs or Spades 25.5% +0.08"
    assert rows[1] == "Red-black count −3 Diamonds 27.1% ★ best"
    assert rows[4] == "Every card recalled Diamonds 27.1% ★ best"


def test_the_address_follows_each_tap_and_the_question_follows_the_hand():
    driver = Driver("?page=analyse")
    for name in "queen of spades", "4 of hearts", "Cards seen", "7 of clubs", "2 of clubs":
        driver.click(name)
    driver.click("2 of clubs")
    assert cards(driver) == ("Qs 4h", "7c")
    assert driver.announced[-1] == "Inside or outside? Best call: Inside. 27 of 49"
    driver.act("select", "have-suit")
    assert "Add 1 card to your hand." in driver.text
    assert Driver(address(driver)).html.select_one(".felt") == driver.html.select_one(".felt")


def test_typed_cards_mean_the_same_to_a_friend_with_another_language_and_other_rules():
    mine, friends = Driver("?page=analyse&lang=nb"), {"rules.1": UNUSUAL}
    mine.act("[name=hand]", "KD")
    link = mine.html.select_one(".row [data-copy]")["data-copy"]
    friend = Driver(link[link.index("?") :], storage=friends, languages=["en"])
    assert cards(friend) == ("Qc", "")
    assert "Lower 40 of 51" in friend.text
    assert friends == {"rules.1": UNUSUAL}
    assert Driver("?page=analyse&lang=nb&hand=KD").page.position.hand == (DECK[24],)


@pytest.mark.parametrize("language", ["en", "nb", "sv"])
def test_what_a_field_shows_is_read_back_as_the_same_cards(language):
    driver = Driver(f"?page=analyse&lang={language}&seen={in_english(DECK)}")
    driver.act("[name=seen]", driver.html.select_one("[name=seen]")["value"])
    assert cards(driver) == ("", in_english(DECK))


@pytest.mark.parametrize(
    ("broken", "said"),
    [
        ("hand=4h+Zz", "“Zz” is not a card"),
        ("hand=4h&seen=4h", "4♥ is given twice"),
        ("hand=4h&question=insde", "“insde” is not a choice"),
        ("hand=4h&cards=32", "has no 4♥"),
        ("hand=4h&aces=up", "“up” is not a choice"),
        ("hand=4h&miss=0", "miss"),
        ("hand=4h&seen=" + "x" * 3000, "is not a card"),
    ],
)
def test_a_broken_address_says_why_and_stays_as_it_is(broken, said):
    driver = Driver(f"?page=analyse&{broken}")
    assert said in driver.notice
    assert broken in address(driver)
    assert not driver.html.select(".counts")


def test_a_pile_that_cannot_be_read_is_kept_until_it_is_mended():
    driver = Driver("?page=analyse&lang=sv&hand=4h+Qs&seen=Kd+Zz")
    driver.act(".entry-deck button")
    assert driver.html.select_one("[name=seen]")["value"] == "K♦ Zz"
    driver.act("[name=seen]", "K♦ spader dam")
    assert cards(driver) == ("4h", "Kd Qs")
    driver.act("[name=hand]", "4h 4h")
    assert driver.notice
    assert cards(driver) == ("4h", "Kd Qs")


def test_putting_the_cards_back_can_be_undone():
    driver = Driver(EXAMPLE)
    driver.click("Put them all back")
    assert cards(driver) == ("", "")
    driver.click("Undo")
    assert "26 of 48" in driver.text


def test_a_positions_rules_are_not_the_visitors():
    driver = Driver(EXAMPLE)
    driver.click("Draw again")
    assert "26 of 42" in Driver(address(driver)).text
    assert (driver.app.visit.rules, driver.storage) == (NORWEGIAN, {})


@pytest.mark.parametrize("usual", [*PRESETS.values(), house_rules(deck=36, ace="low")])
def test_a_position_keeps_its_odds_under_anyones_rules(usual):
    rng, few = random.Random(1), Deck(card_set(DECK[::2]), is_own=True)
    tables = [*PRESETS.values(), house_rules(deck=32, ties="inclusive")]
    dealt = [deal(question, rules, rng, others=True) for rules in tables for question in Question]
    own = call_odds("suit", "2h", rules=replace(NORWEGIAN, deck=few))
    for odds in *dealt, own, replace(own, at_stake=7):
        assert AddressedPosition(position_query(odds, usual), usual).odds.calls == odds.calls


def test_back_finds_the_trainers_hand_and_its_verdict():
    driver = Driver()
    assert not driver.html.select(".analysis-link")
    driver.act(".calls button")
    before, odds, felt = address(driver), driver.page.odds, driver.html.select_one(".felt")
    driver.click("Analyse")
    assert driver.page.position.odds.calls == odds.calls
    driver.act(".entry-deck button")
    go_back(driver, before)
    assert driver.html.select_one(".felt") == felt


def test_the_pages_own_link_leads_back_to_the_course():
    driver = Driver("?page=stage&stage=gap")
    answer(driver, right=False)
    felt = driver.html.select_one(".felt")
    driver.click("Analyse")
    driver.click("Back: Course")
    assert driver.html.select_one(".felt") == felt


def test_a_waiting_page_hears_what_another_tab_stored():
    driver = Driver("?page=companion")
    driver.click("Analyse")
    Driver("?page=companion", storage=driver.storage).submit(cards="6s")
    go_back(driver, "?page=companion")
    assert "32 of 51" in driver.text


def test_a_waiting_page_is_not_the_next_persons():
    driver = Driver()
    driver.act(".calls button")
    driver.click("Analyse")
    driver.send(event="stored", items={"person": "another"})
    assert not driver.html.select(".analysis-back")
    driver.click("Trainer")
    assert driver.html.select(".calls")


def test_the_lab_leads_here():
    driver = Driver("?page=lab")
    driver.click("Analyse a position")
    assert "Red 26 of 52" in driver.text
