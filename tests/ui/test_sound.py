from tests.driver import Driver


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
