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


def saved_rules(storage):
    return {key: text for key, text in storage.items() if key.startswith("rules.")}


def test_playing_by_a_links_rules_saves_none():
    driver = Driver("?page=stage&stage=pivot&ace=low")
    play(driver)
    assert saved_rules(driver.storage) == {}
    assert Driver(driver.frame["place"]["query"], storage=driver.storage).page.task == (
        driver.page.task
    )


@pytest.mark.parametrize("start", ["", "?page=lab", "?page=lab&study=seats", "?page=game"])
def test_an_address_shows_its_reader_the_senders_rules(start):
    assert rules_at(Driver(start).frame["place"]["query"], chosen("Ace is low")) == NORWEGIAN


def test_a_friends_link_leaves_the_readers_rules_and_house_rules_alone():
    storage = chosen("Ace is low")
    before = saved_rules(storage)
    lab = Driver("?page=lab&study=simulation&deck=32&length=3", storage=storage)
    while lab.html.select("[data-after]"):
        lab.act("[data-after]")
    lab.click("Simulate again")
    lab.click("Trainer")
    lab.act(".calls button")
    assert saved_rules(storage) == before


def test_leaving_a_friends_house_rules_keeps_the_readers_own():
    setup = Driver("?page=game-setup&deck=32", storage=chosen("Ace is low"))
    setup.click("Swedish Bussen")
    assert rules_at("", setup.storage) == SWEDISH
    setup.click("Your own house rules")
    assert setup.app.visit.rules == house_rules(ace="low")


def test_undoing_a_choice_brings_back_what_was_saved():
    setup = Driver("?page=game-setup&deck=32", storage=chosen("Ace is low"))
    before = saved_rules(setup.storage)
    setup.upload(b'rules = "swedish"\nlength = 4\nbus = "line"')
    assert saved_rules(setup.storage) != before
    setup.click("Undo")
    assert (setup.app.visit.rules, saved_rules(setup.storage)) == (house_rules(deck=32), before)


def go_back(driver, query):
    address = "http://127.0.0.1/app"
    driver.send(event="hello", items=driver.storage, languages=[], address=address, query=query)


def test_back_after_a_reload_keeps_the_rules_that_were_chosen():
    storage = chosen("Ace is low")
    reloaded = Driver("?page=course&ace=low", storage=storage)
    go_back(reloaded, "?rules=swedish&deck=32")
    reloaded.act(".calls button")
    assert reloaded.app.visit.rules == rules_at("", storage) == house_rules(ace="low")


def test_back_out_of_a_class_leaves_its_rules_behind():
    driver = Driver("?class=x&rules=swedish", storage=chosen("Ace is low"))
    go_back(driver, "")
    assert driver.app.visit.rules == house_rules(ace="low")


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
    course = Driver("?rules=swedish", storage=storage)
    course.act(".calls button")
    course.click("Course")
    assert course.app.visit.rules == SWEDISH
    course.click("Your own house rules")
    assert course.app.visit.rules == house_rules(ace="low")


def test_back_keeps_the_rules_and_the_language_that_were_chosen():
    driver = Driver("?rules=swedish&lang=en")
    driver.click("Ace is low")
    driver.click("Bokmål")
    go_back(driver, "?page=course&rules=swedish&lang=en")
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
    before = saved_rules(storage)
    driver = Driver("?page=game-setup", app=App(rules=rules), storage=storage)
    for name in "Snap", "Norwegian Busstur", "Your own house rules":
        driver.click(name)
    assert driver.app.visit.rules == house_rules(rules, ties="snap")
    assert saved_rules(storage) == before
