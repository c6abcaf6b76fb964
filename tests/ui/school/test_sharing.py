"""Pupils take turns at one computer. None can read another's work, and none loses any."""

import json
from itertools import product
from pathlib import Path

import pytest

from busstur.base.errors import InputError
from busstur.base.letter_codes import LETTERS
from busstur.base.pupil_codes import pupil_code, read_pupil_code
from tests.driver import Driver
from tests.ui.backups import backup_of, restored
from tests.ui.school.pupils import (
    CLASS,
    CODE,
    KEY,
    LINK,
    answer_teacher,
    at_work,
    handed_in,
    open_step,
    sign_in,
    slip,
    standings,
)

SECRET = "Seven’s own words"
UNRUN = {"lessons.1.4.code.en.task": "my_own_code = 1"}


@pytest.fixture
def seven():
    page = at_work(7)
    answer_teacher(page, SECRET)
    page.storage.update(UNRUN)
    return Driver(LINK, storage=page.storage)


def holds_sevens_work(*things):
    return any(words in str(things) for words in ("own words", "my_own_code", slip(7).letters))


def assert_seven_has_it_all(storage):
    page = Driver(LINK, storage=storage)
    open_step(page, 3)
    assert SECRET in page.text
    assert UNRUN.items() <= storage.items()


def mistyped(number):
    """A code with a wrong letter or two, which the check letters let through."""
    right = slip(number).letters
    for first, second in product(LETTERS, repeat=2):
        for typed in first + second + right[2:], right[:2] + first + second + right[4:]:
            try:
                if read_pupil_code(CODE, str(number), typed) != slip(number):
                    return typed
            except InputError:
                continue
    raise LookupError


def test_a_wrong_slip_is_refused_and_a_right_one_is_never_shown():
    page = Driver(LINK)
    assert "does not go with number 8" in sign_in(page, 8, slip(7).letters).notice
    assert "from 1 to 60" in sign_in(page, "", slip(7).letters).notice
    sign_in(page, "nr. 07", slip(7).printed)
    assert f"Number 7 in class {CODE}" in page.text
    assert not holds_sevens_work(page.frame["html"], page.frame["place"])


@pytest.mark.parametrize("form", ["{} {}. ", "{}\u2013{}", "{}_{}", "“{},\u200b{}”"])
def test_what_a_phone_adds_to_a_code_is_no_part_of_it(form):
    typed = form.format(*slip(7).printed.lower().split())
    assert read_pupil_code(CODE, "7", typed) == slip(7)


@pytest.mark.parametrize("way_out", ["Not you?", "Someone else’s turn"])
def test_work_comes_back_with_its_slip_alone(seven, way_out):
    seven.click(way_out)
    storage = seven.storage
    assert "Sign in with your slip" in seven.text
    assert "Undo" not in seven.text
    listed = Driver("?page=saved", storage=storage)
    assert f"when number 7 in class {CODE} signs in" in listed.text
    assert "Take it back" not in listed.text
    for number, letters in (8, None), (7, pupil_code("made up", CODE, 7).letters):
        page = sign_in(Driver(LINK, storage=storage), number, letters)
        assert "0 of 10 done" in page.text
        answer_teacher(page, "Somebody else")
        page = restored(backup_of(storage), storage)
        assert not holds_sevens_work(storage, backup_of(storage))
        page.click("Someone else’s turn")
    at_work(7, storage)
    assert_seven_has_it_all(storage)
    assert "Somebody else" not in str(storage)


def test_signing_in_with_another_slip_puts_the_last_pupils_work_aside(seven):
    other_class = Driver(LINK.replace(CODE, "BBBBBB"), storage=seven.storage)
    sign_in(other_class, 7, pupil_code("another key", "BBBBBB", 7).letters)
    assert not holds_sevens_work(seven.storage)
    assert_seven_has_it_all(at_work(7, seven.storage).storage)


def test_an_undo_in_another_tab_does_not_outlast_its_person(seven):
    tab = Driver("?page=saved", storage=seven.storage)
    tab.app.visit.tell("Erased.", undo=lambda: None)
    before = dict(seven.storage)
    seven.click("Not you?")
    tab.send(event="stored", items=dict.fromkeys(before) | seven.storage)
    assert "Undo" not in tab.text


def test_what_one_pupil_has_pressed_does_nothing_for_the_next(seven):
    tab, before = Driver(LINK, storage=seven.storage), dict(seven.storage)
    pressed = tab.message_for(tab.control("Not you?"))
    seven.click("Not you?")
    sign_in(seven, 8)
    tab.send(event="stored", items=dict.fromkeys(before) | seven.storage)
    tab.send(**pressed)
    assert "Number 8" in tab.text


def test_what_was_typed_is_sealed_and_a_teachers_question_takes_it_as_the_answer(seven):
    seven.storage |= {"typed.1.BCDF.own.0": "More own words", "typed.1.BCDF.chance.1.0": "1/"}
    assert not holds_sevens_work(backup_of(seven.storage))
    page = Driver(LINK, storage=seven.storage)
    assert handed_in(page).tries_of(7)["BCDF.own.0"][-1].text == "More own words"
    open_step(page, 1)
    assert page.notice == "This answer has not been checked yet."


def test_a_homeworks_plan_is_withheld_from_its_pupil_but_not_from_its_teacher(seven):
    def has_plan(lesson, code=""):
        page = Driver(f"?page=plan&lesson={lesson}&for={code}", storage=seven.storage)
        return bool(page.html.select(".school-paper"))

    assert not has_plan(4)
    Driver("?page=teacher", storage=seven.storage).click("Make the class link")
    assert (has_plan(4), has_plan(5)) == (False, False)
    seven.click("Not you?")
    assert (has_plan(4), has_plan(5)) == (False, True)
    teacher = Driver("?page=teacher", storage=seven.storage)
    teacher.page.teacher.restore({KEY: CLASS.as_text()})
    teacher.send()
    assert has_plan(4, CODE)


def test_a_pupils_backup_opens_with_their_slip_and_is_joined(seven):
    backup = backup_of(seven.storage)
    assert not holds_sevens_work(backup)
    finder = restored(backup, at_work(8).storage)
    assert "opens when its pupil signs in" in finder.notice
    assert not holds_sevens_work(finder.storage)
    assert_seven_has_it_all(at_work(7, restored(backup, {}).storage).storage)
    at_home = at_work(7)
    answer_teacher(at_home, "A later answer")
    assert "1 lesson answer" in restored(backup, at_home.storage).notice
    assert "nothing new" in restored(backup, at_home.storage).notice
    tries = handed_in(Driver(LINK, storage=at_home.storage)).tries_of(7)["BCDF.own.0"]
    assert [each.text for each in tries] == [SECRET, "A later answer"]


@pytest.mark.parametrize(("reply", "done", "asides"), [("Yes,", 1, 0), ("No,", 0, 1)])
def test_work_from_before_is_asked_about(reply, done, asides):
    page = at_work(7, {"lessons.1.4.suit": "3"})
    assert "slip.1" not in page.storage
    page.click(reply)
    assert f"{done} of 10 done" in page.text
    assert Driver("?page=saved", storage=page.storage).text.count("Take it back") == asides


@pytest.mark.parametrize("signs_out", [False, True])
def test_a_mistyped_code_is_corrected_and_the_work_stays(signs_out):
    page = sign_in(Driver(LINK), 7, mistyped(7))
    answer_teacher(page, SECRET)
    with pytest.raises(InputError, match="not made with the code"):
        handed_in(page)
    assert "another pupil’s slip" in sign_in(page, 8).notice
    if signs_out:
        page.click("Not you?")
    assert "You have new answers" in sign_in(page, 7).text
    assert standings(handed_in(page), 7) == {"BCDF.own.0": "answered"}


def test_the_sample_opens():
    storage = json.loads((Path(__file__).parents[2] / "samples/pupils-1.json").read_bytes())
    page = Driver(f"?page=work&class={CODE}&work=BCDF", storage=storage)
    assert "Number 8" in page.text
    assert "no new answers" in page.text
    assert standings(handed_in(page), 8) == {"BCDF.own.0": "answered"}
    page.click("Not you?")
    assert_seven_has_it_all(sign_in(page, 7).storage)
