import re
from collections import Counter

import pytest

from busstur import call_odds
from busstur.training import giving
from busstur.training.count_record import next_level
from busstur.training.daily import PLAN, DailyPractice, days_practised
from busstur.training.drills import DRILLED
from busstur.training.mistakes import position_key
from busstur.training.schedule import days_to_review
from busstur.training.tasks import GiftTask, skill_shown
from busstur.ui.kit import history
from busstur.ui.kit.history import History, note_game_mistake
from tests.driver import Driver
from tests.ui.course.playing import answer, practise, progress_of

DAY, HOUR = 86_400, 3600
# 4 October 2024.
FIRST = 20_000


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [FIRST * DAY + 12.0 * HOUR]
    monkeypatch.setattr(history, "time", lambda: now[0])
    return now


def today(storage=None, query="", **more):
    return Driver(f"?page=today&{query}", storage=storage, **more)


def course_text(storage, **more):
    return Driver("?page=course", storage=storage, **more).text


def status(driver):
    return driver.html.select_one(".training-run .status").text


def test_a_newcomer_gets_a_whole_practice_and_tomorrow_what_they_missed(clock):
    driver = Driver("?page=course")
    driver.click("Start today’s practice")
    assert status(driver) == f"1 of {len(PLAN)}"
    first = practise(driver, len(PLAN) - 5) + practise(driver, right=False)
    mistakes = progress_of(driver).open_mistakes
    assert {purpose for purpose, _ in first} <= {"mixed", "rating", "new"}
    assert re.search(r"For your rating \d of 9", driver.text)
    assert "Clean counting rounds 3 of 3" in driver.text
    assert next_level(progress_of(driver)) == "suits"
    assert "1 day practised" in driver.text
    assert "Done for today" in course_text(driver.storage)
    assert today(driver.storage).page.task is None

    clock[0] += DAY
    second = practise(driver := today(driver.storage))
    again = [task.odds for purpose, task in second if purpose == "missed"]
    assert again
    assert set(again) <= set(mistakes)
    assert not [
        task for purpose, task in second if purpose != "missed" and (purpose, task) in first
    ]
    assert progress_of(driver).open_mistakes == []
    assert {"winners", "chance"} <= progress_of(driver).rows("answers").keys()


def test_a_reload_and_a_second_tab_go_on_from_the_same_hand():
    one = today()
    practise(one, 3)
    two = today(one.storage, seed=2)
    assert (two.page.task, status(two)) == (one.page.task, status(one))
    practise(one, 1)
    two.send(event="stored", items=one.storage)
    answer(two, right=False)
    assert "has moved on" in two.notice
    assert (two.page.task, progress_of(two).answered) == (one.page.task, 4)


def test_a_counting_round_that_two_tabs_play_is_one_step():
    practise(one := today(), PLAN.index("round"))
    two = today(one.storage)
    practise(one, 2)
    two.send(event="stored", items=one.storage)
    practise(two, 1)
    assert (two.page.task, status(two)) == (one.page.task, status(one))


def test_the_day_turns_at_the_players_own_midnight(clock):
    clock[0] = FIRST * DAY + 21 * HOUR
    practise(driver := today(utcOffset=120), 2)
    clock[0] += 2 * HOUR
    assert "Start today’s" in course_text(driver.storage, utcOffset=120)
    assert "Continue today’s" in course_text(driver.storage, utcOffset=-300)


@pytest.mark.parametrize("offset", [None, "120", 10**9, 1.5])
def test_an_impossible_time_zone_is_utc(offset):
    assert progress_of(today(utcOffset=offset)).today == FIRST


def test_a_practice_goes_on_past_midnight_but_not_the_next_morning(clock):
    clock[0] = (FIRST + 1) * DAY - 60
    practise(driver := today(), 1)
    clock[0] += 120
    practise(driver, 1)
    assert status(today(driver.storage)).startswith("3 of")
    clock[0] += 8 * HOUR
    answer(driver)
    assert status(driver).startswith("1 of")
    assert days_practised(progress_of(driver)) == {FIRST: False}


def test_a_practice_that_ends_after_midnight_has_its_summary_and_leaves_the_new_days(clock):
    clock[0] = (FIRST + 1) * DAY - 60
    practise(driver := today(), 1)
    clock[0] += 120
    practise(driver)
    assert "practice done" in driver.text
    assert "Start today’s" in course_text(driver.storage)


def test_a_gap_takes_nothing_from_the_days_practised(clock):
    storage = {}
    for days in 1, 3, 60:
        practise(today(storage), 1)
        clock[0] += days * DAY
        page = Driver("?page=course", storage=storage)
        if days == 3:
            assert "2 days practised October 4, 2024 and October 5, 2024" in page.text
    assert "3 days practised" in page.text
    assert not page.html.select(".training-days .begun")


def test_after_a_long_break_all_that_is_due_is_worked_off_in_days(clock):
    driver = today()
    driver.app.visit.kept(History).add(
        {"days": {f"{skill} {FIRST - 90}": (3, 3) for skill in DRILLED}},
        {"recent": {f"{skill} 1": (1, 1) for skill in DRILLED}},
    )
    driver.send(event="redraw", seen=99)
    due = []
    for _ in range(3):
        asked = practise(driver := today(driver.storage))
        due.append(sum(days_to_review(progress_of(driver), skill) == 0 for skill in DRILLED))
        assert len(due) > 1 or Counter(purpose for purpose, _ in asked)["due"] == 15
        clock[0] += DAY
    assert due[0] <= 7
    assert due[-1] == 0


def test_a_hand_that_is_missed_again_waits_for_another_day(clock):
    driver, king = Driver("?page=course"), call_odds("higher-lower", "Kh", "2c 3c")
    note_game_mistake(driver.app.visit, king, "higher")
    driver.click("Start today’s practice")
    asked = practise(driver, 2, right=False) + practise(driver)
    clock[0] += DAY
    asked += practise(today(driver.storage), 2)
    missed = [position_key(task.odds) for purpose, task in asked if purpose == "missed"]
    assert missed == [position_key(king)] * 2


def test_a_mistake_points_to_the_step_that_teaches_it():
    answer(driver := today(), right=False)
    step = skill_shown(driver.page.task)
    driver.click("Learn it in the course")
    assert driver.page.run.stage == step


@pytest.mark.parametrize(
    "old", ["drill&drill=weak", "drill&drill=retry", "drill&drill=rating", "stage&stage=daily"]
)
def test_a_retired_drills_address_leads_to_the_practice(old):
    driver = Driver(f"?page={old}&lang=nb&rules=swedish")
    assert driver.frame["place"]["query"] == "?page=today&lang=nb&rules=swedish"
    answer(driver)
    assert driver.html.select(".verdict")


def test_the_address_of_keep_the_count_leads_to_the_counting_trainer():
    assert Driver("?page=drill&drill=memory").frame["place"]["page"] == "count"


@pytest.mark.parametrize("query", ["?page=today", "?page=stage&stage=giving"])
def test_a_gift_is_found_while_the_verdict_before_it_is_read(query, monkeypatch):
    driver, gifts = Driver(query), 0
    while not gifts:
        answer(driver)
        if driver.html.select("[data-after]"):
            driver.act("[data-after]")
            assert not driver.html.select("[data-after]")
        with monkeypatch.context() as patched:
            patched.delattr(giving, "_gifts")
            driver.act(".after button")
        gifts += isinstance(driver.page.task, GiftTask)


def test_the_hand_that_was_found_ahead_is_the_one_that_a_reload_deals(monkeypatch):
    driver = Driver("?page=today")
    answer(driver)
    driver.act("[data-after]")
    reloaded = Driver("?page=today", storage=dict(driver.storage))
    monkeypatch.delattr(DailyPractice, "hand")
    driver.act(".after button")
    assert driver.page.task == reloaded.page.task
