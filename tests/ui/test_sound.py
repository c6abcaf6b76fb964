from busstur.ui.kit.sounds import NOTES
from tests.driver import Driver
from tests.ui.game.games import sit, stacked, text, wait


def sounds(driver):
    return [effect["notes"] for effect in driver.frame["effects"] if effect["effect"] == "sound"]


def is_on(driver):
    return driver.control("Sound")["aria-pressed"] == "true"


def test_sound_is_off_until_it_is_switched_on_and_then_stays_with_the_device():
    driver = Driver()
    assert not is_on(driver)
    driver.click("Sound")
    assert len(sounds(driver)) == 1
    driver = Driver(storage=driver.storage)
    assert is_on(driver)
    assert not sounds(driver)
    driver.click("Someone else’s turn")
    assert is_on(driver)
    driver.click("Sound")
    assert not is_on(driver)
    assert not sounds(driver)


def at_table(sound):
    return sit(stacked("6s 9h Kd 2c 2h 2d"), storage={"sound": sound})


def test_a_game_is_silent_while_the_sound_is_off():
    driver = at_table("off")
    driver.click("Red")
    assert not sounds(driver)


def test_own_results_sound_once_and_an_opponents_miss_is_no_alarm():
    driver = at_table("on")
    for name, heard in [
        ("Red", "wrong"),
        ("Face up", None),
        ("Higher", "right"),
        ("Bot 2", None),
        ("Inside", "wrong"),
        ("Undo", None),
        ("Inside", "wrong"),
        ("Hearts", "wrong"),
    ]:
        driver.click(name)
        assert sounds(driver) == ([list(map(list, NOTES[heard]))] if heard else [])
    assert driver.html.select(".game-news.bad")
    while "Bot 2 called" not in driver.text or "Same rank" not in text(driver, ".game-news"):
        wait(driver)
    assert sounds(driver) == [list(map(list, NOTES["card"]))]
    assert driver.html.select(".game-news.plain")
    assert driver.html.select(".theirs .missed")
