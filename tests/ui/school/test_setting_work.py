"""The teacher sets work, and prints the slips."""

import json
import random
import string
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from busstur.base.errors import InputError
from busstur.base.pupil_codes import read_pupil_code
from busstur.school import setting
from busstur.school.outlines import outline
from busstur.school.set_tasks import tasks_in
from busstur.school.work import OwnQuestion, SetDrill, SetTopic, Work, work_in_link
from busstur.ui.school.plans.adaptations import Adaptation, adapt
from tests.driver import Driver
from tests.ui.school.test_lesson import reload, shown


def setting_work(query=""):
    teacher = Driver(f"?page=set-work&{query}")
    teacher.click("Make the class link")
    return teacher


def linked_work(teacher):
    return work_in_link(parse_qs(urlsplit(shown(teacher, "link")).query)["work"][0])


def test_a_lesson_is_set_in_three_taps_and_has_a_short_link_on_a_server(hosted):
    teacher = setting_work()
    teacher.click("Overview")
    for name in "Set work", "3. Cards have memory", "Make the link":
        teacher.click(name)
    found = teacher.page.found
    [work] = found.work
    assert shown(teacher, "link") == f"http://203.0.113.7:8866/{found.code}/{work.name}"
    assert teacher.html.select(".school-qr svg")
    assert teacher.html.select_one(".school-tabs [aria-current]").text == "Set work"
    teacher.click("All set work")
    listed = [each.text for each in teacher.html.select(".setting-list strong")]
    assert listed == ["Lesson 3: Cards have memory", "Lesson 1: What are the chances?"]
    assert not teacher.html.select(".setting-offers [aria-pressed=true]")


def test_a_link_holds_every_kind_of_choice_and_no_answer():
    teacher = setting_work("lesson=2")
    mine = OwnQuestion("How many aces?", "four of them")
    adapt(teacher.app.visit.store, 2, Adaptation(("play", "in-python", "gone"), (mine,)))
    for name in (
        "Python",
        "Lesson 1:",
        "Lesson 2:",
        "Topics",
        "2. ",
        "Favourable",
        "Drills",
        "The gap",
    ):
        teacher.click(name)
    teacher.act(".setting-list select", "12")
    teacher.submit(".own-questions form", question="<b>Why?</b>", answer="3/4")
    teacher.click("Make the link", {"[name=title]": " Week  12 "})
    work = linked_work(teacher)
    assert (work.title, work.topics) == ("Week 12", (SetTopic("chance", 2, 12),))
    assert work.drills == (SetDrill("gap", 5),)
    others = tuple(part.name for part in outline(1, "en") if part.name != "in-python")
    assert work.lessons == ((1, others), (2, ("play",)))
    assert work.questions == (("How many aces?", ""), ("<b>Why?</b>", ""))
    assert teacher.page.found.work[0].questions == (mine, ("<b>Why?</b>", "3/4"))
    assert "<b>Why?</b>" in reload(teacher).text


QUESTION, ANSWER = "[name=question]", "[name=answer]"


def test_a_question_that_is_typed_but_not_added_comes_along():
    teacher = setting_work("lesson=1")
    teacher.click("Own questions")
    teacher.click("Topics", {QUESTION: "How many?"})
    teacher.click("Make the link")
    assert "Write the answer too" in teacher.notice
    assert not teacher.html.select("[data-id=own][hidden]")
    teacher.click("Make the link", {ANSWER: "4"})
    assert teacher.page.found.work[0].questions == (("How many?", "4"),)


def test_a_question_that_is_typed_on_a_plan_waits_there_and_is_set_with_its_lesson():
    teacher = setting_work()
    teacher.click("Lesson plan")
    teacher.click("The three weeks", {QUESTION: "How many?"})
    teacher = Driver("?page=plan&lesson=1", storage=teacher.storage)
    assert teacher.html.select_one(f"details[open] {QUESTION}").text == "How many?"
    teacher.click("Set this lesson as work")
    assert "Write the answer too" in teacher.notice
    teacher.click("Set this lesson as work", {ANSWER: "4"})
    teacher.click("Make the link")
    assert teacher.page.found.work[0].questions == (("How many?", "4"),)
    assert not [key for key in teacher.storage if "draft" in key]


def test_unfinished_work_outlasts_a_reload_and_is_stored_as_in_the_sample():
    teacher = setting_work("lesson=2")
    for name in "Python", "Lesson 1:", "Topics", "Favourable":
        teacher.click(name)
    teacher.act(".setting-list select", "12")
    teacher.submit(".own-questions form", question="Why?", answer="3/4")
    teacher.click("Change")
    teacher.click("Lessons", {"[name=title]": "Uke 12", QUESTION: "Why not?"})
    sample = json.loads((Path(__file__).parents[2] / "samples" / "drafts-1.json").read_text())
    assert {key: text for key, text in teacher.storage.items() if "draft" in key} == sample

    teacher = reload(teacher)
    teacher.click("Make the link")
    [work] = teacher.page.found.work
    assert (work.title, work.topics) == ("Uke 12", (SetTopic("chance", 1, 12),))
    assert [lesson.number for lesson in work.lessons] == [1, 2]
    assert work.questions == (("Why not?", "3/4"),)
    assert "In this work: 0 tasks" in Driver("?page=set-work", storage=teacher.storage).text


@pytest.mark.parametrize("pick", [["topic", "gone", 1], ["python", "play", 1], ["lesson", "", 99]])
def test_a_draft_with_something_that_is_no_longer_offered_is_dropped(pick):
    draft = {"teaching.draft.1.work": json.dumps({"picks": [[pick, 5]]})}
    teacher = Driver("?page=set-work", storage=setting_work().storage | draft)
    assert "In this work: 0 tasks" in teacher.text


def test_the_last_lesson_takes_the_class_totals_along():
    teacher = setting_work("lesson=11")
    assert "no results to take along" in teacher.text
    teacher.click("Class results")
    teacher.upload(b"group,trials,guess,counting\n1,20,9,15\n2,30,14,22\n")
    teacher.click("Add 2 rows")
    teacher.click("Set work")
    teacher.click("Make the link")
    assert linked_work(teacher).totals == (23, 50, 37, 50)


def test_work_that_cannot_be_set_is_refused_and_nothing_is_lost(monkeypatch):
    teacher = setting_work()
    teacher.click("Make the link")
    assert "Choose something" in teacher.notice
    teacher.click("Drills")
    teacher.click("The gap rule")
    teacher.click("Make the link", {"[name=title]": "x" * 61})
    assert "60 characters" in teacher.notice
    for limit, message in ("MAX_TASKS", "would have 5"), ("MAX_PIECES", "Delete one first"):
        with monkeypatch.context() as patch:
            patch.setattr(setting, limit, 0)
            teacher.click("Make the link")
        assert message in teacher.notice
    teacher.click("Make the link")
    assert len(teacher.page.found.work) == 1


def test_the_limits_leave_room_for_a_large_piece_but_no_repeat():
    topics = [
        SetTopic(name, level, 20) for name in ("chance", "gap", "bayes") for level in (1, 2, 3)
    ]
    setting.check_work(large := Work("BBBB", topics=tuple(topics)))
    assert len(list(tasks_in(large))) == 180
    with pytest.raises(InputError, match="already"):
        setting.check_work(Work("BBBB", topics=(topics[0], SetTopic("chance", 1, 3))))


def test_a_long_link_has_no_qr_code(monkeypatch):
    monkeypatch.setenv("BUSSTUR_PUBLIC_URL", "https://school.example/")
    teacher, rng = setting_work(), random.Random(1)
    for _ in range(3):
        text = "".join(rng.choices(string.ascii_letters + "æøå", k=300))
        teacher.submit(".own-questions form", question=text, answer="1")
    teacher.click("Make the link")
    assert len(linked_work(teacher).questions) == 3
    assert "too long for a QR code" in teacher.text
    assert not teacher.html.select(".school-qr")


def test_on_binder_the_link_starts_the_pupils_own_server(monkeypatch):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/a/b/main")
    teacher = setting_work("topic=bayes&level=3")
    teacher.click("Make the link")
    [path] = parse_qs(urlsplit(shown(teacher, "link")).query)["urlpath"]
    assert work_in_link(parse_qs(urlsplit(path).query)["work"][0]).topics == (("bayes", 3, 5),)


def test_slips_are_shown_only_when_asked_for_and_sign_their_pupils_in(either_host):
    teacher = setting_work()
    teacher.click("Print the slips")
    assert not teacher.html.select(".slips")
    assert "on one side of the paper" in teacher.text
    teacher.click("Show the codes", {"[name=pupils]": "61"})
    assert "from 1 to 60" in teacher.notice
    teacher.click("Show the codes", {"[name=pupils]": "21"})
    slips = [[each.text for each in slip.select("dd")] for slip in teacher.html.select(".slips li")]
    code = teacher.page.found.code
    assert [read_pupil_code(code, *slip).number for slip in slips] == list(range(1, 22))
    names = teacher.html.select(".school-paper")[-1]
    assert len(names.select("li")) == 21
    assert slips[0][1] not in names.text
    again = reload(teacher)
    assert slips[0][1] not in again.frame["html"]
    again.click("Show the codes")
    assert slips[20][1] in again.text
