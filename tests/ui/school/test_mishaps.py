"""Two tabs, a computer that changes hands, and a database that fails."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from busstur.rules import NORWEGIAN, house_rules
from tests.driver import Driver
from tests.ui.school.test_lesson import (
    SHEET,
    add_sheet,
    groups,
    join,
    play,
    reload,
    shown,
    start_class,
)

GARBAGE = b"Not a database. " * 20


def hear(tab):
    """Tell a tab what others have stored, as the browser does."""
    gone = dict.fromkeys(tab.app.visit.store.under(""))
    tab.send(event="stored", items=gone | tab.storage)


@pytest.fixture
def tabs(either_host):
    """A tab on the results of class A, and another that has made class B. Each has a group."""
    first = start_class()
    first.click("Class results")
    add_sheet(first, SHEET)
    second = Driver("?page=teacher", storage=first.storage)
    second.click("New class")
    second.click("Make the class link")
    second.click("Class results")
    add_sheet(second, SHEET.replace(b"<b>A</b>", b"7"))
    return first, second


def test_a_question_names_its_class_and_acts_on_no_other(tabs):
    first, second = tabs
    code = first.page.teacher.code
    first.click("Reset")
    hear(first)
    assert f"Delete every result in class {code}?" in first.text
    first.click("Yes, delete")
    assert (groups(reload(first)), groups(reload(second))) == (0, 1)


def test_a_group_is_put_back_in_its_own_class(tabs):
    first, second = tabs
    first.click("Remove group")
    hear(first)
    first.click("Put back")
    assert (groups(reload(first)), groups(reload(second))) == (1, 1)
    assert first.page.teacher.code in first.notice


def test_the_projector_keeps_its_class(tabs):
    wall, code = tabs[0], tabs[0].page.teacher.code
    wall.click("Projector")
    wall.click("Class link")
    hear(wall)
    beside = Driver(wall.control("Overview")["href"], storage=wall.storage)
    assert [shown(tab, "code") for tab in (wall, reload(wall), beside)] == [code] * 3


def test_a_class_deleted_in_another_tab_is_not_replaced_by_the_next(tabs):
    first, second = tabs
    first.click("Overview")
    first.click("Delete the class")
    other = reload(first)
    other.click("Delete the class")
    other.click("Yes, delete")
    hear(first)
    assert "may have been deleted" in first.notice
    assert "Yes, delete" not in first.text
    assert groups(reload(second)) == 1


def test_a_live_group_that_is_put_back_is_still_known_as_live(hosted):
    teacher = start_class()
    play(join(teacher))
    teacher.click("Class results")
    before = teacher.page.found
    teacher.click("Remove group")
    teacher.click("Put back")
    assert teacher.page.found == before


def test_playing_again_hands_in_nothing_but_a_new_group_is_asked_and_counts(hosted):
    teacher = start_class()
    pupil = play(join(teacher))
    code = shown(pupil, "code")
    teacher.click("Class results")
    pupil.click("Play again")
    assert "This round is practice" in pupil.text
    play(pupil).click("Back to our result")
    assert (shown(pupil, "code"), groups(reload(teacher))) == (code, 1)
    pupil.click("Start as a new group")
    assert "one more group" in pupil.html.select_one(".confirmation").text
    pupil.click("Yes, start afresh")
    play(pupil)
    assert groups(reload(teacher)) == 2


@pytest.mark.parametrize("query", ["", "&playing=1"])
def test_a_half_played_experiment_is_started_afresh(query):
    link = "?page=class&class=RRNGBJ"
    pupil = Driver(link + query, storage=play(Driver(link), 3).storage)
    pupil.click("Start afresh")
    pupil.click("No, keep it")
    assert len(pupil.page.experiment.hits) == 3
    pupil.click("Start afresh")
    pupil.click("Yes, start afresh")
    assert "Guessing: trial 1 of 20" in reload(pupil).text


@pytest.mark.parametrize("practising", [False, True])
def test_nothing_is_left_of_an_experiment_that_is_removed(practising):
    pupil = play(Driver("?page=class&class=RRNGBJ"), 40 if practising else 2)
    if practising:
        pupil.click("Play again")
    pupil.act(".calls button")
    pupil.storage.clear()
    hear(pupil)
    pupil.click("Start the experiment")
    assert "Guessing: trial 1 of 20" in pupil.text
    assert "practice" not in pupil.text


def test_a_damaged_database_stops_no_pupil_and_the_teacher_gets_the_class_back(hosted):
    teacher = start_class("rules=swedish")
    code, early = shown(teacher, "code"), play(join(teacher))
    hosted.write_bytes(GARBAGE)
    late = play(join(teacher))
    assert "Read this code" in late.text
    assert shown(reload(late), "code") == shown(late, "code")
    teacher = Driver("?page=results", storage=teacher.storage)
    assert f"Rename or move the file {hosted}" in teacher.notice
    assert "Make the class link" not in teacher.text
    hosted.unlink()
    assert shown(reload(early), "code") == shown(early, "code")
    teacher.act("[data-after]")
    teacher.click(f"Start class {code} again")
    late.act("[data-after]")
    teacher.submit(code=shown(early, "code"))
    assert ("has been sent" in late.text, groups(teacher)) == (True, 2)
    assert teacher.page.rules.preset == "swedish"


@pytest.mark.parametrize("page", ["results", "projector&view=chart"])
def test_the_chart_outlasts_a_passing_error(hosted, monkeypatch, page):
    monkeypatch.setattr("busstur.base.sqlite_file._WAIT_SECONDS", 0)
    teacher = start_class()
    play(join(teacher))
    wall = Driver(f"?page={page}", storage=teacher.storage)
    with closing(sqlite3.connect(hosted)) as other:
        other.execute("BEGIN EXCLUSIVE")
        wall.act("[data-after]")
    assert "database is locked" in wall.notice
    assert "of 20" in shown(wall, "shares")
    play(join(teacher))
    wall.act("[data-after]")
    assert ("of 40" in shown(wall, "shares"), wall.notice) == (True, "")


def test_a_lost_class_starts_again_as_it_was_and_an_open_tab_finds_it(hosted):
    teacher = start_class("lang=sv&rules=swedish")
    before = teacher.page.found
    hosted.unlink()
    beside, teacher = (Driver("?page=results&lang=en", storage=teacher.storage) for _ in range(2))
    assert "may have been deleted" in beside.notice
    teacher.click(f"Start class {before.code} again")
    beside.act("[data-after]")
    assert (beside.page.found, beside.notice) == (before, "")


def test_a_backup_mends_a_class_that_was_started_again_with_another_lesson(hosted):
    teacher = start_class()
    teacher, before = teacher.page.teacher, teacher.page.found
    backup = teacher.records()
    teacher.change(before.code, lambda old: replace(old, lesson=1, language="nb"))
    teacher.restore(backup)
    assert teacher.get(before.code) == before


def test_every_removed_group_can_be_put_back(tabs):
    teacher = tabs[1]
    teacher.submit(".field-pairs", group="8", guess="11")
    before = set(teacher.page.found.rows)
    for action in "Remove group 7", "Remove group 8", "Put back group 7", "Put back group 8":
        teacher.click(action)
    assert (set(teacher.page.found.rows), "Put back" in teacher.text) == (before, False)


def test_the_trials_stay_for_the_next_group(tabs):
    teacher = tabs[1]
    teacher.submit(".field-pairs", trials="30", guess="14")
    teacher.submit(".field-pairs", guess="13")
    assert "36 of 80" in shown(teacher, "shares")


def test_rules_chosen_for_a_class_are_not_the_teachers_own(either_host):
    teacher = Driver("?page=plan")
    teacher.click("Swedish")
    assert "10/13" in reload(teacher).text
    teacher.click("Overview")
    teacher.click("Ace is low")
    teacher.click("Make the class link")
    assert teacher.page.found.rules == house_rules("swedish", ace="low")
    assert teacher.app.visit.rules == Driver(storage=teacher.storage).app.visit.rules == NORWEGIAN
