"""What is answered in a lesson reaches the teacher, and follows its pupil to another computer."""

import json

import pytest

from busstur.lessons import notebook
from busstur.school.coding.running import run_cell
from busstur.school.set_tasks import tasks_in
from busstur.school.tries import SEEN, predicted, standing
from busstur.school.work import lesson_as_work
from busstur.ui.school.work.try_log import all_tries
from tests.driver import Driver
from tests.lessons.conftest import ROOT
from tests.lessons.test_saved import hear
from tests.ui.school.pupils import CODE, KEY, at_work, handed_in, serve, standings

STARTER, CLOSING = "def cost(mine):\n    return 0\n", "lesson.race(cost)"


def logged(page):
    return all_tries(Driver(storage=page.storage).app.visit.store)


def open_cell(storage, query="", closing=CLOSING):
    cell = notebook.Notebook(4, "nb").cell("task", f"{STARTER}\n{closing}")
    return Driver(query, app=cell, storage=storage)


def run(cell, code, outcome):
    cell.storage["lessons.1.4.code.nb.task"] = code
    hear(cell, {})
    cell.act(".cell-outcome", json.dumps({"outcome": outcome, "code": code, "printed": ""}))


def test_each_marked_answer_is_one_try_and_clearing_leaves_the_log(widgets, monkeypatch):
    monkeypatch.setattr("busstur.ui.school.work.try_log.time", lambda: 1)
    [page] = widgets(4, {}, "exercises")
    for answer in "", "what?", "7", "7", "3":
        page.submit(answer=answer)
    page.click("Clear my answers")
    assert logged(page) == {"4.suit": [(1000, "7", "en", "wrong"), (1001, "3", "en", "right")]}


def test_a_prediction_counts_as_it_was_before_its_answer_was_seen(widgets):
    predict, reveal = widgets(2, {}, "predict", "reveal")
    for page, *presses in [
        (predict, "Inside", "Lock my prediction"),
        (reveal, "Check my prediction"),
        (predict, "Remove the prediction", "Outside", "Lock my prediction"),
    ]:
        hear(page, {})
        for press in presses:
            page.click(press)
    tries = logged(page)["2.prediction"]
    assert [each.verdict for each in tries] == ["", SEEN, ""]
    assert predicted(tries).text == tries[0].text != tries[-1].text


def test_claims_are_logged_under_the_names_in_the_outline(widgets):
    [page] = widgets(8, {}, "claims")
    for name in "3", "It holds", "Show the verdict":
        page.click(name)
    [(task, tries)] = logged(page).items()
    assert task in {each.name for each in tasks_in(lesson_as_work(8))}
    assert [(each.text, each.verdict) for each in tries] == [("true", ""), ("true", SEEN)]


@pytest.mark.usefixtures("widgets")
def test_code_is_logged_when_it_is_run_unless_it_is_the_starter():
    cell, right = open_cell({}), "def cost(mine):\n    return 'higher'\n"
    run(cell, STARTER, {})
    cell.act(".cell-outcome", json.dumps({"outcome": None, "code": None, "printed": ""}))
    assert logged(cell) == {}
    run(cell, "1/0", run_cell("1/0", CLOSING, "en", print))
    assert standing(logged(cell)["4.code.task"]) == "wrong"
    run(cell, right, {"race": [30] * 500})
    assert logged(cell)["4.code.task"][-1][1:] == (right, "nb", "right")


def test_answers_from_before_the_log_count(widgets, sample):
    sample |= json.loads((ROOT / "tests/samples/cells-1.json").read_bytes())
    sample["lessons.1.4.suit"] = "7"
    [page] = widgets(4, sample, "exercises")
    assert predicted(logged(page)["8.claim-0"])[1:] == ("partly", "en", SEEN)
    assert standing(logged(page)["1.code.task"]) == "right"
    page.submit(answer="3")
    page.click("Clear my answers")
    work = at_work(7, sample)
    work.click("Yes")
    assert standings(handed_in(work), 7) == {
        "4.prediction": "answered",
        "4.suit": "helped",
        "4.jack": "right",
        "4.stall": "right",
    }


def test_live_lesson_answers_and_code_follow_the_pupil(widgets, monkeypatch, tmp_path):
    database, storage = serve(monkeypatch, tmp_path), at_work(7).storage
    [exercises] = widgets(4, storage, "exercises")
    exercises.submit(answer="3")
    [predict] = widgets(4, storage, "predict")
    for name in "One time in three", "Lock my prediction":
        predict.click(name)
    run(open_cell(storage), "mine = 1", {"checks": [{"task": "x", "passed": True}]})
    assert standings(database.get(KEY), 7) == {
        "4.suit": "right",
        "4.prediction": "answered",
        "4.code.task": "right",
    }
    at_home = at_work(7).storage
    predict, exercises = widgets(4, at_home, "predict", "exercises")
    assert "is locked: One time in three" in predict.text
    assert "Solved: 1 of 3" in exercises.text
    assert at_home["lessons.1.4.code.nb.task"] == "mine = 1"
    run(open_cell(at_home), "mine = 2", {})
    storage["lessons.1.4.code.nb.task"] = "not run yet"
    Driver(f"?page=class&class={CODE}", storage=storage)
    assert storage["lessons.1.4.code.nb.task"] == "not run yet"


@pytest.mark.usefixtures("widgets")
def test_a_lesson_says_who_is_signed_in_and_leads_back():
    cell = open_cell(at_work(7).storage, f"?class={CODE}&work=BCDF")
    assert f"Nummer 7 i klasse {CODE}" in cell.text
    app, _, query = cell.html.select_one(".work-pupil a")["href"].partition("?")
    assert app == "../../app.ipynb"
    assert "For Friday" in Driver(query, storage=cell.storage).text
    cell.click("Ikke deg?")
    assert "Du er ikke logget inn" in cell.text
    assert "logget inn" not in open_cell({}).text


def test_a_part_that_may_stand_alone_offers_the_next_persons_turn(widgets):
    storage = {"lessons.1.4.code.nb.task": "mine = 1"}
    assert "Noen andres tur" not in open_cell(storage).text
    open_cell(storage, "?leave=4.predict").click("Noen andres tur")
    assert "lessons.1.4.code.nb.task" not in storage
    assert "Someone else’s turn" in widgets(8, {}, "claims")[0].text
