import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

from busstur import Player
from busstur.training import course
from busstur.training.course import StageResult
from busstur.training.tasks import solutions
from busstur.ui.game import rated_moves
from busstur.ui.kit.history import History
from tests.driver import Driver
from tests.ui.backups import backup_of, restored
from tests.ui.course.playing import answer, play, practise, progress_of
from tests.ui.game.games import BOT, reload, sit, stacked, text

SAMPLE = Path(__file__).parents[2] / "samples" / "progress-4.json"


def rated(driver):
    """The kinds of the decisions that count, oldest first, and whether each cost something."""
    rows = sorted(progress_of(driver).rows("rated").items(), key=lambda item: item[1])
    return [(key.split()[0], bool(row[1])) for key, row in rows]


def at_a_gift(players=("", BOT, BOT, BOT), **storage):
    """The first seat has called red, rightly, and then higher on a two."""
    game = stacked("2h Kh 5s", players)
    for move in "red", "give 3 1", "higher":
        game.play(move)
    return sit(game, storage={f"game-{key}": value for key, value in storage.items()})


def weigh(driver):
    while driver.html.select_one("[data-do^=weigh]"):
        driver.act("[data-do^=weigh]")


def test_a_wrong_gift_is_explained_with_the_risks_and_the_rules_of_thumb():
    driver = Driver("?page=stage&stage=giving&rules=swedish")
    assert "gifts do not pick the driver" in driver.text
    assert len(driver.html.select(".game-seats li")) == 4
    assert "Give it all" not in driver.text
    best = driver.html.select(".game-seats strong")[int(solutions(driver.page.task)[0])].text
    answer(driver, right=False)
    assert f"Not quite Give to {best}, and your risk" in text(driver, ".verdict")
    rows = [row.select("th, td") for row in driver.html.select("[data-id=compared] tbody tr")]
    risks = [float(row[1].text.partition("%")[0]) for row in rows]
    assert best in rows[0][0].text
    assert risks[0] + 1.9 < min(risks[1:])
    assert "Give it all to whoever has most" in text(driver, ".training-lesson")
    assert "Simulated" in text(driver, ".training-lesson .label")
    # With the rule in view, the next is no longer unaided.
    driver.act(".after button")
    answer(driver)
    assert rated(driver) == [("gift", True)]


def test_one_who_passed_the_course_without_the_step_keeps_the_pass_and_is_offered_it():
    driver = Driver("?page=drill")
    play(driver)
    done = (stage for stage in course.STAGES if stage != "giving")
    driver.app.visit.kept(History).add(*(course.result_entry(s, StageResult(18, 18)) for s in done))
    driver.click("My progress")
    assert "You passed the course" in driver.text
    assert "7 of 8" in driver.text
    assert "stage=giving" in driver.control("Continue: Whom to give to")["href"]


def test_a_few_days_of_practice_deal_what_the_rating_lacks(monkeypatch):
    driver = Driver("?page=drill&drill=pivot")
    play(driver)
    driver.click("My progress")
    assert "Too few decisions" in driver.text
    assert len(driver.html.select(".training-rating li")) == 4
    assert "page=today" in driver.html.select_one(".training-rating a")["href"]
    for day in range(4):
        monkeypatch.setattr("busstur.ui.kit.history.time", lambda day=day: 4e9 + day * 86_400)
        driver = Driver("?page=today", storage=driver.storage)
        practise(driver)
    assert "Your rating 100" in driver.text
    driver.click("My progress")
    assert text(driver, ".training-rating .figure strong") == "100"
    assert text(driver, ".training-rating li").startswith("You 100 Expert")


def test_a_known_answer_does_not_count(monkeypatch):
    driver = Driver("?page=drill&drill=pivot")
    play(driver, right=False)
    monkeypatch.setattr("busstur.ui.kit.history.time", lambda: 4e9)
    again = Driver("?page=today", storage=driver.storage)
    play(again)
    before = rated(again)
    assert practise(again, 1)[0][0] == "missed"
    assert rated(again) == before


def test_a_gift_is_weighed_after_the_click_and_counts_once_in_two_tabs_and_a_backup():
    driver = at_a_gift()
    other = reload(driver)
    for tab in driver, other:
        tab.click("Bot 2")
        assert rated(tab) == []
        weigh(tab)
    both = restored(backup_of(driver.storage), driver.storage)
    assert rated(both) == rated(restored(backup_of(driver.storage), {})) == [("gift", True)]


def test_numpy_is_loaded_for_the_rating_only_while_the_others_play(monkeypatch):
    monkeypatch.setattr(rated_moves, "sys", SimpleNamespace(modules={}))
    driver = at_a_gift()
    driver.act(".game-targets button")
    while driver.page.live.can_move:
        assert not driver.html.select("[data-do^=weigh]")
        driver.act(".game-below button:not([aria-pressed])")
    weigh(driver)
    assert driver.page.game.phase == "questions"
    assert "gift" in dict(rated(reload(driver)))


def test_a_move_after_an_undo_or_a_hint_does_not_count_but_the_first_try_does():
    driver = at_a_gift(pace="tap")
    driver.click("Bot 2")
    driver.click("Undo")
    driver.click("Bot 4")
    weigh(driver)
    for label in "Outside", "Undo", "Inside":
        driver.click(label)
    assert rated(driver) == [("gift", True), ("obvious", True)]
    game = stacked("2h Kh")
    for move in "red", "give 1 1":
        game.play(move)
    hinted = sit(game)
    hinted.click("Hint")
    hinted.click("Higher")
    assert rated(hinted) == []


def test_a_mistake_that_the_coach_warns_of_counts_and_its_correction_does_not():
    game = stacked("2h Kh")
    for move in "red", "give 1 1":
        game.play(move)
    driver = sit(game, storage={"game-coach": "warn"})
    driver.click("Lower")
    assert "Are you sure?" in driver.text
    driver.click("Higher")
    assert rated(driver) == [("obvious", True)]


def test_nothing_counts_where_several_people_share_the_device():
    driver = at_a_gift(("Åse", Player("Bo"), BOT, BOT))
    driver.click("Bo")
    weigh(driver)
    driver.click("Outside")
    assert rated(driver) == []


def test_the_fourth_format_opens_with_its_rating_and_without_numpy():
    code = (
        "import sys, busstur.ui.app as pages; items = {'progress.a': sys.stdin.read()};"
        "hello = {'event': 'hello', 'items': items, 'languages': [], 'query': '?page=progress',"
        " 'address': 'http://127.0.0.1/app'};"
        "print('from 30 decisions' in pages.App().receive(hello)['html'], 'numpy' in sys.modules)"
    )
    script = "import os, sys; os.environ['BUSSTUR_SITE'], sys.modules['scipy'] = '1', None;" + code
    output = subprocess.check_output([sys.executable, "-c", script], input=SAMPLE.read_bytes())
    assert output.split() == [b"True", b"False"]
