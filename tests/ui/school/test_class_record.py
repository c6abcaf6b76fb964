"""A teacher's two tabs, a class's name, the teacher's own marks, and work that is deleted."""

from dataclasses import replace

import pytest

from busstur.school.classes import read_class
from busstur.school.database import Database
from busstur.school.setting import without_work
from busstur.ui.school.work import handing_in
from tests.driver import Driver
from tests.school.test_hand_ins import SAMPLES
from tests.ui.school import pupils
from tests.ui.school.pupils import KEY, SHORT_LINK, answer_exercise, answer_teacher, at_work
from tests.ui.school.test_grid import Class, rows_of
from tests.ui.school.test_lesson import reload
from tests.ui.school.test_mishaps import hear

NAME = "[name=class-name]"


def test_a_hand_in_in_a_second_tab_outlasts_the_thirty_that_the_first_is_marking(either_host):
    school = Class()
    second = reload(school.teacher)
    second.uploads({"31.txt": school.text(31, {"1.face": ["3/13"]}).encode()})
    school.hand_in(*[{"1.face": ["1/2"]}] * 30)
    assert ("New: 1." in second.text, "New: 30." in school.teacher.text) == (True, True)
    assert "31 of 31 have begun" in reload(second).text


def test_a_class_that_is_deleted_while_another_tab_marks_leaves_no_answers():
    school = Class()
    second = reload(school.teacher)
    for name in "Overview", "Delete the class", "Yes, delete":
        second.click(name)
    school.hand_in({"1.face": ["1/2"]})
    hear(school.teacher)
    assert [key for key in second.storage if key.startswith("classroom.")] == []


def test_a_class_that_an_earlier_release_left_in_the_browser_opens_whole():
    text = (SAMPLES / "class-2.json").read_text()
    storage = {"classroom.class.key": text, "classroom.key.RRNGBJ": "key"}
    teacher = Driver("?page=grid", storage=storage)
    assert teacher.page.found == reload(teacher).page.found == read_class(text)
    assert "classroom.class.key" not in storage


def start_class(tab, name):
    tab.click("Make the class link", {NAME: name})
    return tab


def test_a_tab_that_has_lost_its_class_asks_and_takes_no_other_tabs(either_host):
    first = start_class(Driver("?page=teacher"), "9A")
    second = reload(first)
    second.click("New class")
    start_class(second, "9B")
    first.click("Backup")
    first = Driver("?page=grid", storage=reload(first).storage)
    assert [each.text[:2] for each in first.html.select("[data-id=which] button")] == ["9A", "9B"]
    assert not first.html.select(".marks-grid")
    first.click("9A")
    titles = [reload(tab).frame["place"]["title"] for tab in (first, second)]
    assert [title.split(" · ")[0] for title in titles] == ["9A", "9B"]


def test_the_name_is_on_the_grid_the_wall_the_paper_and_the_files(either_host):
    teacher = start_class(Driver("?page=teacher"), "9A")
    teacher.act(NAME, "x" * 31)
    assert "room for 30 characters" in teacher.notice
    teacher.act(NAME, " <b>9/B ")
    code = teacher.page.found.code
    for page in "grid", "grid-wall", "results", "worksheets", "worksheets&kind=test", "slips":
        tab = Driver(f"?page={page}", storage=teacher.storage)
        if page == "slips":
            tab.click("Show the codes")
        for hidden in tab.html.select(".no-print"):
            hidden.extract()
        assert f"Class <b>9/B ({code})" in tab.text, page
    teacher = Driver("?page=grid", storage=teacher.storage)
    teacher.click("Export the grid")
    assert list(teacher.downloads) == [f"busstur-b-9-B-{code}-AAAA-grid.csv"]


def give_mark(school, task, label):
    for name in "Pupil 1", task:
        school.teacher.click(name)
    for name in label, "Back to the grid":
        school.teacher.click(name)


def test_a_teachers_mark_outlasts_hand_ins_and_backups_until_it_is_taken_back(either_host):
    school, question = Class(), "Own questions · Question 2"
    teacher, classes = school.teacher, school.teacher.page.teacher
    answers = {"BCDF.own.1": ["Fewer cards"], "1.face": ["3/13"]}
    school.hand_in(answers)
    unmarked = classes.records()
    give_mark(school, question, "Correct")
    give_mark(school, "Lesson 1: What are the chances? · Exercise 1", "Incorrect")
    marked = classes.records()
    classes.restore(unmarked)
    school.hand_in(answers)
    assert school.column("BCDF.own.1")[0] == "Right, by your mark"
    assert school.column("1.face")[0] == "Wrong, by your mark"
    for name in "Export the answers", "Export the grid":
        teacher.click(name)
    exported, grid = map(rows_of, teacher.downloads.values())
    assert [row[2] for row in exported[1:]] == ["Wrong, by your mark", "Right, by your mark"]
    assert (grid[1][:3], grid[1][-1]) == (["1", "1", "2"], "Right, by your mark")

    school.hand_in({"BCDF.own.1": ["Fewer cards", "No idea"]})
    assert school.column("BCDF.own.1")[0] == "Right, by your mark · New answer since your mark"
    give_mark(school, question, "Automatic")
    classes.restore(marked)
    teacher.send(event="redraw", seen=teacher.frame["number"])
    assert school.column("BCDF.own.1")[0] == "Answered, not marked"

    classes.delete(school.code)
    classes.restore(marked)
    teacher.send(event="redraw", seen=teacher.frame["number"])
    school.teacher = reload(teacher)
    assert school.column("BCDF.own.1")[0] == "Right, by your mark"
    for name in "Pupil 1", "Delete the answers", "Yes, delete":
        school.teacher.click(name)
    assert school.teacher.page.found.own_marks == {}


@pytest.fixture
def database(monkeypatch, tmp_path):
    return pupils.serve(monkeypatch, tmp_path)


@pytest.mark.parametrize("deleted", ["work", "class"])
def test_a_pupil_is_told_that_the_work_is_deleted(database, deleted):
    page = at_work(7, link=SHORT_LINK)
    answer_teacher(page, "Nora")
    assert "You need not hand in" in page.text
    if deleted == "work":
        database.change(KEY, lambda old: without_work(old, "BCDF"))
    else:
        database.delete(KEY)
    answer_teacher(page, "Ingeborg")
    assert "Your teacher has deleted this work" in page.text
    assert "You need not hand in" not in page.text
    assert "Ingeborg" in page.storage["tries.1.BCDF.own.0"]


def test_a_drill_says_that_its_deleted_hands_reach_no_one(database):
    page = at_work(7, link=SHORT_LINK)
    page.click("Open the drill")
    database.change(KEY, lambda old: replace(old, work=()))
    page.act(".calls button")
    assert "does not get the answer" in page.text


def test_an_answer_sends_only_its_own_piece_and_those_that_failed(database, monkeypatch):
    page, sent, exchange = at_work(7, link=SHORT_LINK), [], Database.exchange

    def noted(self, code, tries, pieces=None):
        sent.append(sorted(tries))
        return exchange(self, code, tries, pieces)

    monkeypatch.setattr(Database, "exchange", noted)
    whole = database.path.read_bytes()
    database.path.write_bytes(b"Not a database. " * 20)
    page.send(event="stored", items={"tries.1.4.suit": '{"tries":[[5,"3","en","right"]]}'})
    database.path.write_bytes(whole)
    for text in "Nora", "Ola":
        answer_teacher(page, text)
    assert sent == [["4.suit"], ["4.suit", "BCDF.own.0"], ["BCDF.own.0"]]


def test_with_no_server_an_answer_does_not_pack_the_whole_hand_in(monkeypatch):
    page, packed, pack = at_work(7), [], handing_in.hand_in_text
    answer_teacher(page, "Nora")
    page.click("Hand in")
    answer_teacher(page, "Ola")
    monkeypatch.setattr(handing_in, "hand_in_text", lambda *all: packed.append(all) or pack(*all))
    answer_exercise(page, "1/2")
    assert (packed, "Hand in again" in page.text) == ([], True)
    page.click("Hand in")
    assert "One step left" in page.text
