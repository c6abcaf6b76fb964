import json
from itertools import cycle

import pytest
from bs4 import BeautifulSoup

from busstur.base.i18n import ENGLISH
from busstur.rules import PRESETS
from busstur.training.course import STAGES
from busstur.training.drills import DRILLED
from busstur.training.tasks import solutions
from busstur.ui.course.outcomes import missed
from busstur.ui.kit.history import History
from tests.driver import Driver
from tests.ui.course.playing import answer, finish, give, play, play_trainer, progress_of


@pytest.mark.parametrize("query", ["lang=en", "lang=sv&rules=swedish", "lang=nb&rules=german"])
def test_the_course_leads_from_the_opening_test_to_the_cheat_card(query):
    driver = Driver(f"?page=course&{query}")
    for stage in STAGES:
        driver.act(".training-hero .primary")
        assert driver.page.run.stage == stage
        play(driver, right=False)
        finish(driver)
    opening, final = (figure.text for figure in driver.html.select(".stats dd"))
    assert (opening[:2], final[:2]) == ("89", "94")
    driver.act(".training-hero .primary")
    assert len(driver.html.select(".training-cheat h3")) == (8 if "rules" in query else 9)
    assert len(Driver("?page=course", storage=driver.storage).html.select("li.done")) == len(STAGES)


def test_the_opening_test_ends_in_a_list_of_steps_that_open():
    driver = Driver("?page=stage&stage=opening")
    finish(driver)
    assert len({line.text for line in driver.html.select("ol small")}) == len(STAGES)
    driver.act("ol a[href*=gap]")
    finish(driver)
    assert "Step passed: The gap rule" in driver.text
    assert driver.html.select_one(".training-route")["aria-label"] == "1 of 8 steps passed"


@pytest.mark.parametrize(
    ("drill", "called"), [("gap", True), ("winners", False), ("chance", False)]
)
def test_only_a_call_that_the_player_made_is_marked_as_theirs(drill, called):
    driver = Driver(f"?page=drill&drill={drill}")
    assert "0 right of 0" not in driver.text
    answer(driver)
    assert ("your call" in driver.html.select_one(".counts").text) == called


def test_a_norwegian_claim_is_a_melding():
    driver = Driver("?page=stage&stage=pyramids&pyramid=bluff&lang=nb")
    assert "Anna melder" in driver.text
    assert "Prøv først" in driver.text
    assert "Godta meldingen" in driver.text
    answer(driver, right=False)
    assert "påst" not in driver.text


def test_a_step_is_played_before_it_is_explained():
    driver = Driver("?page=stage&stage=gap")
    play(driver)
    assert "7 or more" not in driver.text
    answer(driver, right=False)
    assert "7 or more" in driver.text
    assert "0 of 5 in a row" in driver.text
    assert "explanation follows" not in driver.text
    assert "Inside means" in driver.text
    assert driver.html.select_one(".training-mistake strong").text in driver.announced[-1]


def test_a_test_gives_no_help_and_a_failed_one_can_be_taken_again():
    driver = Driver("?page=stage&stage=final")
    while driver.page.task:
        assert not driver.html.select(".verdict, .deck, .training-lesson")
        answer(driver, right=False)
    assert "Not passed yet" in driver.text
    assert len(driver.html.select(".training-missed li:has(.card)")) == 18
    assert len(driver.html.select(".training-missed .training-pyramid")) == 2
    assert driver.html.select_one(".primary").text == "Today’s practice"
    driver.click("Take it again")
    finish(driver)
    assert "You passed" in driver.text


def test_a_reload_comes_back_to_the_same_hand():
    driver = Driver("?page=stage&stage=final")
    play(driver)
    again = Driver(driver.frame["place"]["query"], storage=driver.storage, seed=2)
    assert again.page.task == driver.page.task
    assert "Hand 2 of 18" in again.text


def test_a_tab_that_is_behind_does_not_set_the_test_back():
    ahead = Driver("?page=stage&stage=final")
    play(ahead)
    behind = Driver("?page=stage&stage=final", storage=ahead.storage)
    play(ahead)
    play(ahead)
    behind.send(event="stored", items=ahead.storage)
    play(behind)
    assert "Hand 4 of 18" in behind.text


@pytest.mark.parametrize(
    ("drill", "rules"),
    [*zip([*DRILLED, "nonsense"], cycle(PRESETS), strict=False), ("bus", "dutch")],
)
def test_every_drill_plays_and_says_that_its_hands_are_selected(drill, rules):
    driver = Driver(f"?page=drill&drill={drill}&rules={rules}")
    for right in True, False, True:
        play(driver, right)
    assert "2 right of 3" in driver.text
    assert "hands are selected" in driver.text
    assert progress_of(driver).trainer.calls == 0
    assert list(progress_of(driver).losses("dealt")) == []


def at_a_hidden_table():
    """Only set work asks this, so the drill of another skill is turned to it."""
    driver = Driver("?page=drill")
    driver.page.skill = "memory"
    play(driver)
    return driver


def test_hidden_cards_leave_the_page():
    driver = at_a_hidden_table()
    shown, players = [], len(driver.page.task.odds.seen) // 4
    while not driver.html.select(".calls"):
        shown += driver.html.select(".others .card")
        driver.click(f"Hide these cards ({len(shown) // 4} of {players})")
    assert len(shown) == len(driver.page.task.odds.seen)
    assert not driver.html.select(".others")
    rated = progress_of(driver).rows("rated")
    answer(driver)
    assert driver.html.select(".others .card") == shown
    assert progress_of(driver).rows("rated") == rated


def test_an_estimate_is_scored_and_plotted_and_a_typo_is_no_mistake():
    driver = Driver("?page=drill&drill=chance")
    give(driver, "likely")
    assert "not a chance" in driver.notice
    assert progress_of(driver).answered == 0
    true = driver.page.task.odds[driver.page.task.call].win
    give(driver, "0,5")
    assert "Brier score: 0.250" in driver.text
    drawing = json.loads(driver.html.select_one("[data-id=calibration] [data-chart]")["data-chart"])
    assert drawing["data"][1]["x"] == [50]
    assert drawing["data"][1]["y"] == pytest.approx([100 * true], abs=0.06)


def test_the_speed_round_waits_for_the_start_and_keeps_the_best_score():
    driver = Driver("?page=speed")
    for marks in [True, True, True, False], [True]:
        assert not driver.html.select("[data-after]")
        driver.click("Start the clock")
        for right in marks:
            answer(driver, right)
        driver.act("[data-after]")
        assert "Your best score: 2" in driver.text
        assert len(driver.html.select(".training-missed li")) == marks.count(False)


def test_the_progress_page_shows_the_players_own_errors():
    driver = Driver("?page=drill&drill=pivot")
    rank, [best] = driver.page.task.odds.hand[-1].rank, solutions(driver.page.task)
    play(driver, right=False)
    driver.click("My progress")
    [marked] = driver.html.select(".strategy .marked")
    assert marked.parent.select("td").index(marked) == rank - 1
    assert marked["title"].lower().startswith(best)
    assert "Practise next: The turning point" in driver.text
    losses, bars = (json.loads(each["data-chart"]) for each in driver.html.select("[data-chart]"))
    assert bars["data"][1]["text"][:2] == ["0 of 1", ""]
    bottom, top = losses["layout"]["yaxis"]["range"]
    assert bottom == 0 < losses["data"][0]["y"][0] < top


def test_the_trainers_settings_and_tally_survive_a_reload():
    driver = Driver()
    for name in "Which suit", "Higher or lower", "Inside or outside":
        driver.click(name)
    driver.act("[type=range]", "3")
    play_trainer(driver, 6)
    again = Driver(storage=driver.storage, seed=2)
    assert again.html.select_one(".question").text == "Which suit?"
    assert again.html.select(".others")
    assert again.html.select_one(".stats") == driver.html.select_one(".stats")
    assert "of 6" in again.html.select_one(".stats").text


def test_the_trainer_names_mistakes_and_only_mistakes():
    driver, seen = Driver(), set()
    for _ in range(12):
        driver.act(".calls button")
        seen.add((driver.page.answer.is_best, bool(driver.html.select(".training-mistake"))))
        driver.click("Next")
    assert seen == {(True, False), (False, True)}


def test_three_right_of_three_is_shown_as_that():
    driver = Driver("?page=drill&drill=pivot")
    for _ in range(3):
        play(driver)
    driver.click("My progress")
    assert "The turning point 3 of 3" in driver.text
    assert "30%" not in driver.frame["html"]


def test_a_badge_goes_when_the_hand_is_called_right():
    driver = Driver("?page=drill&drill=pivot")
    rank = driver.page.task.odds.hand[-1].rank
    play(driver, right=False)
    while driver.page.task.odds.hand[-1].rank != rank:
        play(driver)
    assert len(Driver("?page=progress", storage=driver.storage).html.select(".marked")) == 1
    play(driver)
    assert not Driver("?page=progress", storage=driver.storage).html.select(".marked")


def test_every_page_agrees_that_the_final_test_passes_the_course():
    assert "15 of 18 pass the course" in Driver("?page=course").text
    driver = Driver("?page=stage&stage=final")
    for _ in range(3):
        play(driver, right=False)
    finish(driver)
    for page in "stage", "course", "progress", "":
        assert "You passed the course" in Driver(f"?page={page}", storage=driver.storage).text
    driver.click("Take it again")
    while driver.page.task:
        play(driver, right=False)
    assert "your pass stands" in driver.text


@pytest.mark.parametrize(
    "rules",
    [
        "ace=low&ties=redraw&bus=line&deck=36",
        "rules=english&worths=2,2,9",
        "rules=german&pyramid=bluff",
    ],
)
def test_the_ones_you_missed_are_the_hands_that_were_played(rules):
    driver, played = Driver(f"?page=stage&stage=final&{rules}"), []
    while task := driver.page.task:
        played.append(task)
        play(driver, right=False)
    later = Driver("?page=stage&stage=final&rules=norwegian", storage=driver.storage)
    assert later.html.select_one(".training-missed") == BeautifulSoup(
        str(missed(ENGLISH, played, 18)), "html.parser"
    ).select_one(".training-missed")


def test_misses_that_the_first_release_kept_no_cards_for_are_counted_and_not_made_up():
    driver = Driver("?page=course")
    driver.app.visit.kept(History).add({"runs": {"final": (1, 5, 0, 0, *[1] * 16)}})
    driver.send(event="redraw", seen=99)
    ending = Driver("?page=stage&stage=final", storage=driver.storage)
    assert "were not saved: 2." in ending.text
    assert not ending.html.select(".training-missed")


def test_the_course_names_its_rules_and_has_a_switch():
    driver = Driver("?page=course")
    driver.click("Swedish Bussen")
    driver.click("Start the course")
    assert "Swedish Bussen · Ace is high · A card of the same rank: Draw again" in driver.text
