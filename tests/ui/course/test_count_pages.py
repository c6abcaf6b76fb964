import pytest

from busstur.cards import read_card
from busstur.training import count_record as record
from busstur.training.count_record import LEVELS
from busstur.ui.kit.history import History
from tests.driver import Driver
from tests.ui.course.card_counter import CardCounter


def names(driver, selector):
    return [card["aria-label"] for card in driver.html.select(f"{selector} .card")]


def press(driver, name):
    keys = driver.html.select(".count-felt fieldset button")
    [key] = [key for key in keys if next(key.stripped_strings).replace("−", "-") == name]
    driver.send(**driver.message_for(key))


def play_round(driver, level, start="Deal the cards"):
    counter = CardCounter(level)
    driver.click(start)
    while "?" in (heading := driver.html.select_one(".count-felt h2").get_text()):
        counter.see(names(driver, ".count-run"))
        for name in counter.answer(heading, names(driver, ".count-hand > span")):
            press(driver, name)
        assert not driver.html.select(".count-correction"), driver.text
    return heading


def progress_of(driver):
    return driver.app.visit.kept(History).progress


def at_the_first_count(query="?page=count", **options):
    driver = Driver(query, **options)
    driver.click("Deal the cards")
    counter = CardCounter("red-black")
    counter.see(names(driver, ".count-run"))
    return driver, counter


@pytest.mark.parametrize("level", LEVELS)
def test_doing_as_a_level_says_passes_it_and_quickens_the_cards(level):
    driver = Driver(f"?page=count&level={level}")
    before = record.pace_at(progress_of(driver), level)
    endings = [play_round(driver, level)]
    while endings[-1] != "Level passed" and len(endings) < 5:
        endings.append(play_round(driver, level, "Another round"))
    # A ride can be over before it has asked for two counts.
    assert [each for each in endings if "bus" not in each] == ["A clean round", "Level passed"]
    reloaded = progress_of(Driver(storage=driver.storage))
    assert record.is_passed(reloaded, level)
    assert record.pace_at(reloaded, level) < before
    assert record.next_level(reloaded) == ("suits" if level == "red-black" else "red-black")


def test_a_wrong_count_is_dealt_again_and_stays_wrong_after_a_reload():
    driver, counter = at_the_first_count()
    press(driver, f"{counter.lead + 2:+}".replace("+0", "0"))
    blacks = [card for card in counter.out if card.colour == "black"]
    assert len(names(driver, ".count-again")) == len(counter.out)
    assert len(names(driver, ".count-again .suspect")) == len(blacks)
    assert not driver.html.select(".count-run")
    progress = progress_of(Driver(storage=driver.storage))
    [score] = record.rounds_played(progress)
    assert (score.finished, score.counts, score.counts_right) == (0, 1, 0)
    assert record.pace_at(progress, "red-black") > 1500


def test_the_keys_below_zero_have_a_minus_sign():
    keys = at_the_first_count()[0].html.select(".count-keys button")
    assert [next(key.stripped_strings) for key in keys[11:]] == [f"−{n}" for n in range(1, 11)]


def corrections(level, question):
    """The counter and the screen after each wrong call on a question, with all else right."""
    for seed in range(6):
        driver, counter = Driver(f"?page=count&level={level}", seed=seed), CardCounter(level)
        driver.click("Deal the cards")
        while "?" in (heading := driver.html.select_one(".count-felt h2").get_text()):
            counter.see(names(driver, ".count-run"))
            answer = counter.answer(heading, hand := names(driver, ".count-hand > span"))
            if heading.startswith(question) and "You have seen" not in heading:
                calls = {"Red", "Black"} if question == "Red" else {"Higher", "Lower"}
                answer = calls - {*answer}
            for name in answer:
                press(driver, name)
            if shown := driver.html.select_one(".count-correction"):
                yield counter, hand, shown.get_text(" ")
                break


def test_a_wrong_colour_is_told_in_cards_and_with_the_rule():
    counter, _, said = next(corrections("red-black", "Red"))
    left = 52 - len(counter.out)
    more = (left + abs(counter.lead)) // 2
    assert f"That wins {more} of {left}," in said
    assert f"wins {left - more} of {left}." in said
    assert "Above 0, call black." in said


@pytest.mark.parametrize("level", ["suits", "keep"])
def test_a_wrong_call_on_ranks_says_how_many_cards_win(level):
    _, [card], said = next(corrections(level, "Higher"))
    rank = read_card(card).rank
    most = 4 * max(rank - 2, 14 - rank)
    assert (f"ranks: {most} cards" if level == "keep" else f"er {most} and ") in said


def test_a_paused_run_is_untimed_and_leaves_the_pace():
    driver, counter = at_the_first_count()
    driver.click("Pause the cards")
    press(driver, *counter.answer("What is the count?", []))
    [score] = record.rounds_played(progress_of(driver))
    assert (score.pace, score.timed_cards, score.untimed_cards) == (1500, 0, len(counter.out))


def test_a_screen_reader_is_told_each_card_and_has_no_clock():
    first = Driver("?page=count")
    first.click("Screen reader")
    driver, _ = at_the_first_count(storage=first.storage)
    said = [beat["data-say"].strip(". ") for beat in driver.html.select("[data-say]")]
    assert said[1:] == names(driver, ".count-run")[1:]
    assert not driver.html.select("[data-ms]")


def test_a_tally_can_be_taken_back_and_a_late_key_answers_nothing():
    driver, counter = at_the_first_count("?page=count&level=suits")
    late = driver.message_for(driver.control("9"))
    driver.send(**late)
    driver.click("Take back the last number")
    for name in counter.answer("How many", []):
        press(driver, name)
    assert "Right count" in driver.text
    driver.send(**late)
    assert [slot.get_text()[-1] for slot in driver.html.select(".count-tallies > span")] in (
        [],
        ["?"] * 4,
    )


def test_the_progress_page_gives_a_share_only_after_five_rounds():
    driver = Driver("?page=count&level=keep")
    for played in range(1, 6):
        play_round(driver, "keep")
        panel = Driver("?page=progress", storage=driver.storage).html.select_one(".count-shares")
        assert (f"Still to go: {5 - played}" in panel.get_text()) == (played < 5)
        driver.click("All levels")
    assert float(panel.select_one(".figure strong").get_text().strip("%")) > 90
    assert "s a card" in panel.get_text()
