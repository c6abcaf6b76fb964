"""One backup of everything, and taking turns at one device."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from busstur.base.hosting import DATABASE_VARIABLE
from busstur.school.codes import new_class_code
from busstur.ui.kit.registry import PAGES
from busstur.ui.school.teachers_classes import TeachersClasses
from tests.driver import Driver
from tests.ui.backups import backup_of, restored
from tests.ui.course.playing import play, play_trainer, progress_of
from tests.ui.game.games import cards, reload, sit, stacked
from tests.ui.school.pupils import CLASS, CODE, answer_teacher, at_work

SAMPLE = Path(__file__).parents[2] / "samples" / "backup-1.json"
ANSWERS = {"lessons.1.1.prediction": "2", "lessons.1.1.red": "1/2"}


def well_used():
    """A browser with three hands, a game, two lesson answers and a class."""
    storage = ANSWERS | {"theme": "dark"}
    play_trainer(Driver(storage=storage), 3)
    sit(stacked("6s 9h"), storage=storage).click("Red")
    Driver("?page=teacher", storage=storage).click("Make the class link")
    results = Driver("?page=results", storage=storage)
    results.submit("form:has([name=group])", guess="9", counting="15")
    return storage


def assert_has_everything(storage):
    assert progress_of(Driver(storage=storage)).answered == 3
    game = Driver("?page=game", storage=storage)
    game.click("Carry on")
    assert cards(game, ".game-hand")[0] == "6 of spades"
    assert ANSWERS.items() <= storage.items()
    assert "15 of 20" in Driver("?page=results", storage=storage).text


@pytest.mark.parametrize(("old", "new"), [("", ""), ("a.db", ""), ("", "b.db"), ("a.db", "b.db")])
def test_a_backup_carries_everything_to_another_host(old, new, monkeypatch, tmp_path):
    monkeypatch.setenv(DATABASE_VARIABLE, old and str(tmp_path / old))
    file = backup_of(well_used())
    monkeypatch.setenv(DATABASE_VARIABLE, new and str(tmp_path / new))
    driver = restored(file, {})
    assert "3 practice hands, 1 game, 2 lesson answers and 1 class." in driver.notice
    assert_has_everything(driver.storage)
    assert restored(file, driver.storage).notice.endswith("It had nothing new.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_format_opens(encoding):
    assert_has_everything(restored(SAMPLE.read_text().encode(encoding), {}).storage)


def test_a_restore_overwrites_no_answer_and_says_so():
    driver = restored(SAMPLE.read_bytes(), {"lessons.1.1.red": "26/52"})
    assert driver.storage["lessons.1.1.red"] == "26/52"
    assert "1 answer or count was different here" in driver.notice


def test_a_game_that_went_on_elsewhere_is_added_and_its_own_beginning_is_not():
    here = sit(stacked("6s 9h"))
    there = Driver(here.frame["place"]["query"], storage=dict(here.storage))
    early = backup_of(here.storage)
    here.click("Red")
    there.click("Black")
    assert "game" not in restored(early, here.storage).notice
    assert "1 game" in restored(backup_of(there.storage), here.storage).notice
    assert "game" not in restored(backup_of(there.storage), here.storage).notice
    assert str(reload(here).page.game.history[0].move) == "red"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer busstur"),
        ({"format": "busstur-game"}, "not a backup"),
        ({"items": {"theme": 1}}, "damaged"),
        ({"classes": {"key": "{"}}, "damaged"),
        ({"progress": None}, "not a progress file"),
        ({"items": {str(n): "" for n in range(501)}}, "at most 500"),
    ],
)
def test_a_bad_backup_is_named_and_changes_nothing(change, message, monkeypatch):
    monkeypatch.setattr("busstur.ui.saved.backup.MAX_ITEMS", 500)
    driver = restored(json.dumps(json.loads(SAMPLE.read_text()) | change).encode(), {})
    assert message in driver.notice
    assert driver.storage == {}


@settings(max_examples=25)
@given(st.sampled_from(["aside.1.a", "game.a", "rules.1", "rules.own.1"]), st.text(max_size=9))
def test_any_item_in_a_backup_leaves_the_pages_working(key, text):
    backup = json.loads(SAMPLE.read_text()) | {"items": {key: text}}
    storage = restored(json.dumps(backup).encode(), {}).storage
    for page in "saved", "game", "course":
        assert Driver(f"?page={page}", storage=storage).notice == ""


def test_a_damaged_class_database_costs_a_backup_only_the_classes(monkeypatch, tmp_path):
    monkeypatch.setenv(DATABASE_VARIABLE, str(path := tmp_path / "classes.db"))
    driver = Driver("?page=saved", storage=well_used())
    path.write_text("not a database" * 99)
    driver.click("Save a backup")
    assert "everything but your classes" in driver.notice
    assert "3 practice hands" in restored(*driver.downloads.values(), {}).notice


@pytest.mark.parametrize("page", PAGES)
def test_a_binder_visitor_is_told_on_every_page(page, monkeypatch):
    assert "Binder’s address" not in Driver(f"?page={page}").text
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    assert "Save a backup" in Driver(f"?page={page}").html.select_one("[data-id=binder]").text


def test_the_next_person_starts_afresh_and_the_last_can_take_it_all_back():
    storage = well_used() | {"classroom.experiment.ABCDEF": "{}"}
    driver = Driver(storage=storage)
    driver.click("Someone else’s turn")
    assert driver.html.select("[data-answered='0']")
    kinds = {key.split(".")[0] for key in storage}
    assert kinds == {"theme", "classroom", "aside", "person"}
    assert "classroom.experiment.ABCDEF" not in storage
    play_trainer(driver)
    driver.click("Backup")
    assert "3 practice hands, 1 game, 2 lesson answers and 1 class experiment" in driver.text
    driver.click("Take it back")
    assert_has_everything(storage)
    assert "1 practice hand Take it back" in driver.text


def test_someone_elses_turn_and_deleting_what_was_put_aside_can_be_undone():
    driver = Driver("?page=saved", storage=well_used())
    driver.click("Someone else’s turn")
    driver.click("Undo")
    assert_has_everything(driver.storage)
    assert "Put aside" not in driver.text
    driver.click("Someone else’s turn")
    driver.click("Delete it")
    assert not any(key.startswith("aside") for key in driver.storage)
    driver.click("Undo")
    driver.click("Take it back")
    assert_has_everything(driver.storage)


def test_notes_are_no_answers():
    driver = Driver(storage=ANSWERS | {"lessons.1.1.red.note": "en"})
    assert "New here: 2 lesson answers." in restored(backup_of(driver.storage), {}).notice


def test_a_backup_holds_nobody_elses_work():
    guest = Driver("?page=saved", storage=dict(ANSWERS))
    guest.click("Someone else’s turn")
    answer_teacher(pupil := at_work(7, guest.storage), "Mine")
    pupil.click("Not you?")
    pupil.storage["lessons.1.2.gap"] = "4"
    assert json.loads(backup_of(pupil.storage))["items"].keys() == {
        "lessons.1.2.gap",
        f"work.1.{CODE}.BCDF",
    }
    assert "put aside is not in it" in Driver("?page=saved", storage=pupil.storage).text


def test_put_aside_work_in_an_earlier_backup_is_restored_and_taken_back():
    aside = json.dumps({"since": 1_800_000_000, "items": ANSWERS})
    earlier = json.loads(SAMPLE.read_text()) | {"items": {"aside.1.5ddcb5a6": aside}}
    driver = restored(json.dumps(earlier).encode(), {})
    assert "1 person’s put-aside work" in driver.notice
    driver.click("Take it back")
    assert ANSWERS.items() <= driver.storage.items()
    assert "aside.1.5ddcb5a6" not in driver.storage


def test_what_came_late_is_taken_back_with_the_rest():
    storage = json.loads(SAMPLE.with_name("aside-1.json").read_bytes())
    driver = Driver("?page=saved", storage=storage)
    assert driver.text.count("Take it back") == 1
    driver.click("Take it back")
    assert ANSWERS.items() <= storage.items()
    driver.click("Take it back")
    assert storage["typed.1.4.suit"] == "3"


def test_a_backup_of_any_size_that_a_browser_can_hold_comes_back():
    storage = {f"lessons.1.1.{n}": "å" * 60 for n in range(25_000)}
    file = backup_of(storage)
    assert len(file) > 9_000_000
    assert restored(file, {}).storage == storage


def test_classes_that_one_file_has_no_room_for_go_into_more(monkeypatch):
    teacher = Driver("?page=saved")
    classes = {key: replace(CLASS, code=new_class_code(CLASS.rules)).as_text() for key in "BCD"}
    teacher.app.visit.kept(TeachersClasses).restore(classes)
    teacher.click("Save a backup")
    limit = len(teacher.downloads["busstur-backup.json"]) - 1
    with monkeypatch.context() as patch:
        patch.setattr("busstur.ui.saved.backup.LARGEST_FILE", limit)
        teacher.click("Save a backup")
    assert "takes 2 files" in teacher.notice
    teacher.click("Save busstur-backup-2.json too")
    assert teacher.control("Save a backup")
    storage = {}
    for file in teacher.downloads.values():
        assert len(file) <= limit
        restored(file, storage)
    assert json.loads(backup_of(storage))["classes"] == classes


def test_a_file_that_loses_a_piece_on_the_way_is_refused():
    driver, file = Driver("?page=saved"), SAMPLE.read_bytes()
    driver.send([file[:100]], event="piece", start=0)
    chosen = driver.html.select_one("input[type=file]")
    driver.send([file[200:]], **driver.message_for(chosen, 200))
    assert ("lost on the way" in driver.notice, driver.storage) == (True, {})
    for start in 0, 100:
        driver.send([file[start : start + 100]], event="piece", start=start)
    driver.send([file[200:]], **driver.message_for(chosen, 200))
    assert_has_everything(driver.storage)


def test_a_table_says_where_its_game_has_gone():
    driver = sit(stacked("6s"))
    driver.click("Someone else’s turn")
    assert "That game has been put aside" in driver.text


def test_a_turn_that_could_not_be_saved_is_not_reported_as_done():
    driver = Driver(storage=dict(ANSWERS))
    driver.click("Someone else’s turn")
    driver.send(event="saving", works=False)
    assert driver.notice.endswith("That is not saved yet.")
    assert not driver.html.select(".standing")
    driver.act(".calls button")
    assert driver.html.select(".standing")


def test_a_restore_that_the_browser_has_no_room_for_is_not_reported_as_done():
    driver = restored(SAMPLE.read_bytes(), {})
    driver.send(event="saving", works=False)
    assert driver.notice.endswith("That is not saved yet.")


def test_another_open_tab_does_not_pass_a_half_done_test_on():
    test = Driver("?page=stage&stage=final")
    play(test)
    before = dict(test.storage)
    Driver(storage=test.storage).click("Someone else’s turn")
    test.send(event="stored", items=dict.fromkeys(before) | test.storage)
    assert "Hand 1 of 18" in test.text
