"""The lessons' plans, the three weeks, and how a teacher adapts a lesson."""

import json
import re
from collections import Counter
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from busstur.base.i18n import ENGLISH, LANGUAGES
from busstur.base.pupil_codes import PupilCode
from busstur.school.coding.checking import check
from busstur.school.exercises.topics import LEVELS, TOPICS
from busstur.school.outlines import PythonTask, outline
from busstur.school.plans import lesson_plan
from busstur.school.syllabus import LESSONS, NOTEBOOKS, lesson_path
from busstur.school.work import MAX_QUESTIONS, OwnQuestion
from busstur.ui.kit.people import put_aside, sign_in
from busstur.ui.kit.registry import PAGES
from busstur.ui.saved.backup import restore_backup, save_backup
from busstur.ui.school.plans.adaptations import Adaptation, adaptation_of
from busstur.ui.school.plans.period import period_of
from tests.driver import Driver

NUMBERS = [lesson.number for lesson in LESSONS]
ORIGIN = re.compile("drink|drikk|dryck")
FORM = ".own-questions form"


@pytest.fixture(autouse=True)
def classes_in_the_browser(monkeypatch):
    monkeypatch.setenv("BUSSTUR_CLASSES", "")


def with_class(lesson=1):
    teacher = Driver("?page=teacher")
    teacher.act(".panel select", str(lesson))
    teacher.click("Make the class link")
    return teacher


def sheet(driver):
    return " ".join(driver.html.select_one(".school-paper").get_text(" ").split())


def stored(driver, lesson=1):
    return adaptation_of(driver.app.visit.store, lesson)


def switch(driver, part):
    [toggle] = [each for each in driver.html.select(".plan-desk .toggle") if each.text == part]
    driver.send(**driver.message_for(toggle))


@pytest.mark.parametrize("number", NUMBERS)
def test_a_plan_covers_its_lesson_in_one_period(number):
    plan, parts = lesson_plan(number, "en"), outline(number, "en")
    assert list(plan.steps) == [part.name for part in parts]
    assert {name for name, topic in TOPICS.items() if topic.lesson == number} == {*plan.homework}
    assert set(plan.homework.values()) <= set(LEVELS)
    teacher = Driver(f"?page=plan&lesson={number}")
    assert 40 < int(re.search(r"Lesson plan, (\d+) minutes", sheet(teacher))[1]) <= 45
    period = period_of(ENGLISH, number, Adaptation())
    minutes = Counter()
    for part, some in (*period.in_class, *period.later):
        minutes[part.name] += some
    assert minutes == plan.minutes
    assert f"Stop the link after “{period.last.title}”" in sheet(teacher)
    for asked in (each for part in parts for each in part.asks if hasattr(each, "solution")):
        assert asked.solution in teacher.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_code_in_a_plan_solves_the_task(language):
    for number in NUMBERS:
        cells = json.loads((NOTEBOOKS / lesson_path(number, language)).read_bytes())["cells"]
        starters = {f"code.{cell['id']}": "".join(cell["source"]) for cell in cells}
        for task in (each for part in outline(number, language) for each in part.asks):
            if isinstance(task, PythonTask):
                lines = lesson_plan(number, language).model_code[task.name].replace("\n", "\n    ")
                code = re.sub(r"    .*# .*", f"    {lines}", starters[task.name], count=1)
                # What follows the last function only tries it out.
                exec(re.match(r"(?s).*\n    return [^\n]*", code)[0], names := {})
                if task.check:
                    assert check(ENGLISH, task.check, names[task.function]).checks[0].passed, code
                else:
                    counter = next(each for each in names.values() if callable(each))
                    assert counter(3, [2, 2, 9]) == counter(9, [2]) != counter(12, [2, 13, 14])


@pytest.mark.parametrize(
    ("number", "figures"),
    [
        (1, ["36, 12 and 3", "32/51 and 19/51"]),
        (2, ["20 cards inside, 24 outside and 6", "28/50"]),
        (3, ["5/10 · 4/9 = 2/9", "1/16 and 1/17"]),
        (4, ["the eight, 1.18", "expect 3 back, and lose 2"]),
        (5, ["expect 21% of the class", "1 − 3/4 · 3/4 = 7/16"]),
        (7, ["takes 10 cards", "239 true claims", "40/70"]),
        (9, ["24 rows, but only 4 hands", "30 and 15"]),
        (10, ["μ = 3, σ = 1.5 and P ≈ 26%"]),
    ],
)
def test_a_plan_has_independently_known_figures(number, figures):
    text = sheet(Driver(f"?page=plan&lesson={number}"))
    assert [figure for figure in figures if figure not in text] == []


def test_the_tab_opens_on_the_plan_of_the_class_s_lesson():
    teacher = with_class(7)
    teacher.click("Lesson plan")
    assert sheet(teacher).startswith("Lesson 7: Pyramids and bluffs")
    teacher.act(".plan-tools select", "experiment")
    assert sheet(teacher).startswith("Can you beat chance?")
    teacher.click("The three weeks")
    assert "Upper secondary" in sheet(teacher)
    teacher.click("Lesson 10")
    assert sheet(teacher).startswith("Lesson 10")
    assert sheet(Driver("?page=plan&lesson=99", storage=teacher.storage)).startswith("Lesson 7")


@pytest.mark.parametrize("stage", ["lower", "upper"])
def test_three_periods_a_week_still_lead_from_the_experiment_to_the_test(stage):
    weeks = Driver(f"?page=weeks&stage={stage}").html.select(".plan-week tbody")
    kept = [[th.text for th in week.select("th") if "*" not in th.text] for week in weeks]
    assert [len(week) for week in kept] == [3, 3, 3]
    assert [kept[0][0], *kept[2][1:]] == [
        "Can you beat chance?",
        "Go over the mistakes",
        "The test",
    ]
    [test] = [link for link in weeks[2].select("a") if link.text == "The test"]
    assert ("combinatorics" in Driver(test["href"]).page.selection) == (stage == "upper")
    practice = [link for week in weeks for link in week.select("a[href*=topics]")][-1]
    topics = Driver(practice["href"]).page.selection
    assert ("two-draws" in topics, {"fair-games", "bayes", "normal"} & {*topics}) == (True, set())


def test_where_the_game_comes_from_is_told_only_to_one_who_holds_a_class():
    teacher = with_class()
    code = teacher.page.found.code
    for language in LANGUAGES:
        page = Driver(f"?page=plan&lang={language}", storage=teacher.storage).html
        [note] = page.find_all(string=ORIGIN)
        folded = note.find_parent("details")
        assert "no-print" in folded["class"]
        assert not folded.has_attr("open")
    for page in ("projector", f"plan&class={code}", f"weeks&class={code}"):
        assert not ORIGIN.search(Driver(f"?page={page}", storage=teacher.storage).frame["html"])
    for page in PAGES:
        assert not ORIGIN.search(Driver(f"?page={page}").frame["html"]), page
    assert not Driver(f"?page=plan&lesson=1&class={code}").html.select(".school-paper")
    pupil = Driver("?page=plan&lesson=1")
    sign_in(pupil.app.visit.store, PupilCode(code, 3, "BCDFGHJK"))
    pupil.send()
    assert not pupil.html.select(".school-paper")


def test_the_plan_and_the_pupils_link_follow_the_parts_that_are_left_out():
    teacher = Driver("?page=plan&lesson=1")
    switch(teacher, "Exercises")
    switch(teacher, "Play")
    assert "Lesson plan, 41 minutes" in sheet(teacher)
    assert "a jack, a queen or a king" not in sheet(teacher)
    assert teacher.html.select(".school-timetable dt")[2].text == "9–15 min"
    assert "Left for homework" not in sheet(teacher)
    link = urlsplit(teacher.html.find("a", string="See it as pupils do")["href"])
    assert link.path == "lessons/en/01-chance.ipynb"
    assert parse_qs(link.query)["leave"] == ["1.play,1.exercises"]
    assert "45 minutes" in sheet(Driver("?page=plan&lesson=2", storage=teacher.storage))

    for part in "Predict", "Count", "Simulate", "Explain", "In Python":
        switch(teacher, part)
    assert "at least one part" in teacher.notice
    teacher.click("Back to the original")
    assert not any(key.startswith("teaching.") for key in teacher.storage)
    teacher.click("Undo")
    assert len(stored(teacher).left_out) == 6


def test_the_pupils_link_stops_after_the_chosen_part_of_that_lesson_only():
    teacher = Driver("?page=plan&lesson=1")

    def copied():
        return teacher.html.select_one(".plan-link [data-copy]")["data-copy"]

    assert "Exercises (one period)" in teacher.text
    teacher.act(".plan-link select", "1.count")
    assert re.fullmatch(r"http.*/lessons/en/01-chance.ipynb\?lang=en&stop=1.count&.*", copied())
    assert stored(teacher) == Adaptation()
    switch(teacher, "Count")
    assert "stop" not in copied()
    teacher.act(".plan-link select", "1.play")
    teacher.act(".plan-tools select", "2")
    assert "stop" not in copied()


def test_the_three_weeks_say_how_much_of_each_lesson_is_left():
    rows = Driver("?page=weeks&stage=lower").html.select(".plan-week tbody tr")
    # 65 words, an example, a task and the teacher's word.
    assert "The rest of the lesson (14 min)" in rows[1].text


def test_own_questions_are_added_changed_and_removed_with_a_way_back():
    teacher = Driver("?page=plan&lesson=1")
    first, second = OwnQuestion("P(<b>ace</b>)?", "1/13"), OwnQuestion("Why?", "Four of them")
    teacher.submit(FORM, question=" P(<b>ace</b>)?\n", answer="1/13 ")
    teacher.submit(FORM, question="Why?", answer="Four  of them")
    assert stored(teacher).questions == (first, second)
    assert "P(<b>ace</b>)? 1/13" in sheet(teacher)
    assert "the rest of “Exercises” (3 min) and “In Python” (14 min)" in sheet(teacher)
    assert re.findall(r"Marked as (a number|words)", teacher.text) == ["a number", "words"]

    teacher.click("Change")
    teacher.submit(FORM, question="P(king)?")
    assert stored(teacher).questions == (OwnQuestion("P(king)?", "1/13"), second)
    teacher.click("Undo")
    teacher.click("Remove")
    assert stored(teacher).questions == (second,)
    teacher.click("Undo")
    assert stored(teacher).questions == (first, second)


@pytest.mark.parametrize(
    ("question", "answer", "cause"),
    [
        (" ", "1", "question first"),
        ("New?", "", "answer too"),
        ("x" * 301, "1", "301 characters, and the limit is 300"),
        ("New?", "x" * 101, "101 characters, and the limit is 100"),
        ("Old?", "2", "already have"),
    ],
    ids=range(5),
)
def test_a_bad_question_is_refused_with_its_cause(question, answer, cause):
    teacher = Driver("?page=plan&lesson=1")
    teacher.submit(FORM, question="Old?", answer="1")
    teacher.submit(FORM, question=question, answer=answer)
    assert cause in teacher.notice
    assert stored(teacher).questions == (OwnQuestion("Old?", "1"),)


def test_a_full_list_of_questions_takes_no_more():
    teacher = Driver("?page=plan&lesson=1")
    for n in range(MAX_QUESTIONS):
        teacher.submit(FORM, question=f"{n} + 1?", answer=str(n + 1))
    assert "room for 10 questions" in teacher.text
    assert not teacher.html.select(FORM)
    teacher.click("Change")
    teacher.click("Simulate", {"[name=question]": "", "[name=answer]": ""})
    teacher.click("Cancel")
    teacher.click("Remove")
    teacher.click("Change", {"[name=question]": "Typed?", "[name=answer]": "Yes"})
    assert stored(teacher).questions[-1] == ("Typed?", "Yes")


def test_a_stored_adaptation_opens_and_outlasts_the_next_person_and_a_backup():
    sample = Path(__file__).parents[2] / "samples" / "adaptation-1.json"
    wanted = Adaptation(("play", "in-python"), (OwnQuestion("Hva er P(ess)?", "1/13"),))
    teacher = Driver("?page=plan&lesson=3", storage={"teaching.lesson.3": sample.read_text()})
    visit = teacher.app.visit
    put_aside(visit.store)
    assert stored(teacher, 3) == wanted
    save_backup(visit)
    teacher.send()
    elsewhere = Driver()
    restored = restore_backup(elsewhere.app.visit, teacher.downloads["busstur-backup.json"])
    assert (stored(elsewhere, 3), restored.new.adaptations) == (wanted, 1)
