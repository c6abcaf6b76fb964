"""Worksheets by topic, tests, and who can open their keys."""

import re
from fractions import Fraction

import pytest

from busstur.base.i18n import ENGLISH, Translator
from busstur.numbers import read_number
from busstur.school.exercises.pitfalls import PITFALLS
from busstur.school.exercises.topics import generate
from busstur.school.syllabus import LESSONS
from busstur.school.topic_worksheets import (
    LOWER_TEST,
    SMALL_PITFALLS,
    UPPER_TEST,
    lesson_selection,
    read_selection,
    worksheet_tasks,
    write_selection,
)
from busstur.school.work import OwnQuestion
from busstur.ui.school.plans.adaptations import Adaptation, adapt
from tests.driver import Driver
from tests.ui.school.test_lesson import reload, shown, start_class

KINDS = "experiment", "topics", "test"
MADE_FOR, TASKS = "select:has([value=none])", ".paper-choices select:has([value^=chance])"


def asked(driver):
    """Each printed task's words and cards."""
    return [
        (each.p.text, [card["aria-label"] for card in each.select(".card")])
        for each in driver.html.select(".school-ask")
    ]


def forms(figure):
    return re.findall(r"[^✕≈= ]+", figure)


def sheets(teacher, query):
    return Driver(f"?page=worksheets&{query}", storage=teacher.storage)


def show_keys(driver):
    driver.act("[data-id=printing] .toggle:last-child")
    return driver


@pytest.mark.parametrize("kind", KINDS)
def test_a_class_s_sheets_take_the_teachers_key(kind):
    teacher = start_class()
    code, own = shown(teacher, "code"), sheets(teacher, f"kind={kind}")
    printed, address = asked(own), own.frame["place"]["query"]
    for heading in own.html.select(".school-masthead"):
        assert re.search(rf"version [12] · Class {code}", heading.text)
    assert asked(show_keys(reload(own))) == printed
    assert own.page.teacher.secret(code) not in str(own.frame)

    pupil = Driver(address)
    assert not asked(pupil)
    assert "take the teacher’s key" in pupil.text
    pupil.click("Go on without a class")
    assert asked(pupil) != printed
    assert "anyone can open their keys" in pupil.text
    assert code not in pupil.html.select_one(".school-papers").text

    # A class of the pupil's own, even one with the same code, has other sheets.
    twin = Driver(address, storage={f"classroom.key.{code}": "another key"})
    assert len(asked(twin)) == len(printed)
    assert asked(twin) != printed


def test_a_teacher_with_a_class_still_gets_the_numbered_sheets():
    teacher = sheets(start_class("ace=low"), "")
    teacher.act(MADE_FOR, "none")
    anyone = Driver("?page=worksheets&ace=low")
    assert asked(reload(teacher)) == asked(anyone)
    papers = [show_keys(each).html.select_one(".school-papers") for each in (teacher, anyone)]
    assert papers[0] == papers[1]
    teacher.click("Test")
    assert "only you can open their keys" in teacher.text


def test_a_test_waits_for_a_class():
    teacher = Driver("?page=worksheets&kind=test")
    assert not asked(teacher)
    teacher.click("Make the class link")
    assert len(asked(teacher)) == 2 * 12
    assert "only you can open their keys" in teacher.text


def test_keys_are_shown_only_on_request():
    teacher = show_keys(sheets(start_class(), "kind=test&show=keys"))
    assert "Marking guide, version 1" in teacher.text
    assert "Marking guide, version" not in reload(teacher).text
    for name in "By topic", "Test", "Worksheets":
        teacher.click(name)
        assert not re.search("(key|guide), version", teacher.text)


@pytest.mark.parametrize("selection", [LOWER_TEST, UPPER_TEST], ids=["lower", "upper"])
def test_versions_have_the_same_kinds_of_task_with_other_numbers(selection):
    versions = [worksheet_tasks(ENGLISH, selection, "s", n) for n in (1, 2, 3, 4, 40)]
    for same_place in zip(*versions, strict=True):
        assert len({(*task[:2], task.exercise.hint) for task in same_place}) == 1
    assert [task.level for task in versions[0]] == sorted(task.level for task in versions[0])
    for first, second in zip(*versions[:2], strict=True):
        assert first.exercise.key != second.exercise.key
    swedish = worksheet_tasks(Translator("sv"), selection, "s", 4)
    assert [task.exercise.key for task in swedish] == [task.exercise.key for task in versions[3]]


@pytest.mark.parametrize("lesson", [each.number for each in LESSONS])
def test_a_lessons_sheet_repeats_no_task(lesson):
    tasks = worksheet_tasks(ENGLISH, lesson_selection(lesson), "s", 2)
    assert len({(*task[:2], task.exercise.question, *task.exercise.cards) for task in tasks}) == 10


def test_a_single_task_can_be_of_any_kind_at_its_level():
    kinds = {generate(ENGLISH, "chance", 1, "s", place).hint for place in range(12)}
    drawn = [worksheet_tasks(ENGLISH, {"chance": (1, 0, 0)}, f"class {n}", 1) for n in range(20)]
    assert len(kinds) > 1
    assert {task.exercise.hint for [task] in drawn} == kinds


def test_a_task_stays_when_others_are_added():
    few = worksheet_tasks(ENGLISH, {"gap": (0, 2, 0)}, "s", 3)
    many = worksheet_tasks(ENGLISH, {"chance": (1, 0, 0), "gap": (1, 4, 1)}, "s", 3)
    assert many[2:4] == few


@pytest.mark.parametrize("selection", [LOWER_TEST, UPPER_TEST], ids=["lower", "upper"])
def test_the_guide_marks_the_test_that_was_printed(selection):
    query = f"kind=test&open=test&versions=1&test={write_selection(selection)}"
    teacher = Driver(f"?page=worksheets&{query}")
    points = [int(each.text.split()[0]) for each in teacher.html.select(".paper-note")]
    assert set(points) == {2, 3, 4}
    assert f"Name or number Points / {sum(points)}" in teacher.text
    pupils_text = teacher.text
    guide = show_keys(teacher).html.select(".paper-task")
    tasks = worksheet_tasks(ENGLISH, selection, "paper test ", 1)
    for row, (*_, exercise), full in zip(guide, tasks, points, strict=True):
        assert exercise.solution in row.text
        assert exercise.solution not in pupils_text
        assert all(exercise.mark(ENGLISH, form).right for form in forms(row.strong.text))
        assert len(row.select("li span")) == len(exercise.slips)
        for figures, words, credit in (each.select("div") for each in row.select("li")):
            pitfalls = [
                pitfall
                for pitfall, kind in exercise.kinds.items()
                if PITFALLS[kind][0] == words.text
            ]
            for figure, pitfall in zip(figures.select("span"), pitfalls, strict=True):
                for form in forms(figure.text):
                    value = read_number(form, "en").value
                    assert value == pytest.approx(Fraction(pitfall), rel=0.005)
            assert 0 <= int(credit.text.split()[0]) < full
    assert PITFALLS.keys() >= SMALL_PITFALLS


@pytest.mark.parametrize(("counts", "sides"), [("100", 2), ("440", 2), ("441", 4), ("999", 8)])
def test_each_version_fills_whole_sheets(counts, sides):
    teacher = Driver(f"?page=worksheets&kind=test&open=test&versions=1&test=gap.{counts}")
    assert len(teacher.html.select(".school-paper")) == sides
    numbers = [each.text for each in teacher.html.select(".paper-task > b")]
    assert numbers == [f"{n + 1}." for n in range(sum(map(int, counts)))]


def test_choices_live_in_the_address_and_too_many_are_refused():
    teacher = sheets(start_class(), "kind=topics&versions=1")
    assert teacher.html.select_one(".school-masthead h2").text == "With and without replacement"
    teacher.act(TASKS, "chance.999")
    teacher.act("[aria-label='Combinatorics: Challenge']", "3")
    assert "topics=chance.999,combinatorics.003" in teacher.frame["place"]["query"]
    teacher.act("[aria-label='Combinatorics: One step']", "1")
    assert "room for 30 tasks" in teacher.notice
    assert len(asked(teacher)) == 30
    assert asked(reload(teacher)) == asked(teacher)
    teacher.act(TASKS, "chance.000")
    assert reload(teacher).notice == "Choose at least one task."


@pytest.mark.parametrize("text", ["", "gap", "gap.12", "gap.1234", "gaps.111", "gap.١١١", "gap.1,"])
def test_an_unreadable_selection_is_not_guessed_at(text):
    assert read_selection(text) is None
    assert read_selection(write_selection(UPPER_TEST)) == UPPER_TEST


def test_own_questions_of_the_chosen_lessons_come_last_as_text():
    teacher = Driver("?page=worksheets&kind=test&open=test&versions=1&test=gap.100")
    store = teacher.app.visit.store
    adapt(store, 2, Adaptation(questions=(OwnQuestion("Is <b>1</b> < 2?", "Quite so"),)))
    adapt(store, 3, Adaptation(questions=(OwnQuestion("Of another lesson", ""),)))
    teacher.click("For pupils")
    assert len(asked(teacher)) == 1
    teacher.click("Add my own questions (1)")
    assert asked(teacher)[1:] == [("Is <b>1</b> < 2?", [])]
    assert "/ 4" in teacher.text
    assert "Quite so" not in teacher.text
    assert "Quite so" in show_keys(reload(teacher)).text
