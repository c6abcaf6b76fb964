import pytest

from busstur import house_rules
from busstur.cards import DECKS, Deck
from busstur.rules import NORWEGIAN, SWEDISH
from busstur.ui.app import App
from tests.driver import Driver
from tests.ui.course.playing import play


def rules_at(query, storage, **options):
    return Driver(query, storage=storage, **options).app.visit.rules


def chosen(*names):
    driver = Driver()
    for name in names:
        driver.click(name)
    return driver.storage


def test_the_root_address_keeps_the_ace_and_the_tie_rule():
    assert rules_at("", chosen("Ace is low", "Snap")) == house_rules(ace="low", ties="snap")
    assert rules_at("", chosen("Ace is low", "Ace is high")) == NORWEGIAN


def test_a_links_rules_are_remembered_once_they_are_played_by():
    driver = Driver("?page=stage&stage=pivot&ace=low")
    assert rules_at("", driver.storage) == NORWEGIAN
    play(driver)
    assert Driver("?page=stage&stage=pivot", storage=driver.storage).page.task == driver.page.task


def test_a_shared_link_to_the_usual_rules_holds_for_a_reader_who_has_others():
    link = Driver("?page=game-setup").html.select_one("[data-copy]")["data-copy"]
    assert rules_at(link[link.index("?") :], chosen("Ace is low")) == NORWEGIAN


def test_a_tab_keeps_its_rules_when_another_changes_them():
    driver, storage = Driver(), chosen("Ace is low")
    driver.send(event="stored", items=storage)
    assert rules_at(driver.frame["place"]["query"], storage) == NORWEGIAN


def test_a_class_and_a_notebook_neither_take_nor_change_the_visitors_rules():
    storage = chosen("Ace is low")
    in_class = Driver("?class=x", storage=storage)
    in_notebook = Driver(app=App(rules=SWEDISH), storage=storage)
    assert (in_class.app.visit.rules, in_notebook.app.visit.rules) == (NORWEGIAN, SWEDISH)
    for driver in in_class, in_notebook:
        driver.act(".calls button")
    assert rules_at("", storage) == house_rules(ace="low")


def test_an_older_tab_does_not_take_back_rules_chosen_since():
    older = Driver()
    Driver(storage=older.storage).click("Ace is low")
    older.send(event="stored", items=older.storage)
    older.act(".calls button")
    assert rules_at("", older.storage) == house_rules(ace="low")


def test_house_rules_stay_on_offer_after_playing_by_a_links():
    storage = chosen("Ace is low")
    Driver("?rules=swedish", storage=storage).act(".calls button")
    course = Driver("?page=course", storage=storage)
    assert course.app.visit.rules == SWEDISH
    course.click("Your own house rules")
    assert course.app.visit.rules == house_rules(ace="low")


def test_back_keeps_the_rules_and_the_language_that_were_chosen():
    driver = Driver("?rules=swedish&lang=en")
    driver.click("Ace is low")
    driver.click("Norsk")
    back = {"address": "http://127.0.0.1/app", "query": "?page=course&rules=swedish&lang=en"}
    driver.send(event="hello", items=driver.storage, languages=[], **back)
    assert driver.frame["place"]["query"] == "?page=course&lang=nb&rules=swedish&ace=low"


def test_damaged_rules_give_the_usual_ones():
    assert rules_at("", {"rules.1": "ace=sideways"}) == NORWEGIAN


def test_the_labs_ace_is_the_labs_alone():
    driver = Driver("?page=lab")
    high = driver.html.select_one(".strategy")
    driver.click("Ace is low")
    assert driver.html.select_one(".strategy") != high
    driver.click("Trainer")
    assert driver.app.visit.rules == rules_at("", driver.storage) == NORWEGIAN


@pytest.mark.parametrize("deck", [32, Deck(DECKS[36].bits, is_own=True)])
def test_a_cells_house_rules_are_on_offer_but_never_stored(deck):
    storage, rules = chosen("Ace is low"), house_rules(deck=deck, length=3)
    before = {key: text for key, text in storage.items() if key.startswith("rules")}
    driver = Driver("?page=game-setup", app=App(rules=rules), storage=storage)
    for name in "Snap", "Norwegian Busstur", "Your own house rules":
        driver.click(name)
    assert driver.app.visit.rules == house_rules(rules, ties="snap")
    assert before.items() <= storage.items()
