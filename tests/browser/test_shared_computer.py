"""Two pupils take turns at one computer."""

import pytest
from playwright.sync_api import expect

from busstur.base.sqlite_file import key_hash
from busstur.school.database import Database
from busstur.school.hand_ins import hand_ins_in, with_hand_in
from tests.browser.cells import Cell
from tests.browser.harness import assert_accessible
from tests.browser.lesson_parts import open_part
from tests.browser.test_course import press
from tests.ui.school.pupils import CLASS, KEY, LINK, exercise_key, slip, standings

CODE_RUN = "sevens_own = 1 / 0"
FIRST_TASK = "[data-id='BCDF.chance.1.0']"


def sign_in(page, number):
    form = page.locator(".work-sign-in")
    form.get_by_label("Your pupil number").fill(str(number))
    form.get_by_label("Code on your slip").fill(slip(number).printed)
    press(form.get_by_role("button", name="Sign in"))
    expect(page.locator(".work-top")).to_contain_text(f"Number {number} in class")


@pytest.mark.both_hosts
def test_the_next_pupil_finds_nothing_and_the_first_loses_nothing(visit):
    page = visit(f"{LINK}&lang=en")
    assert_accessible(page)
    sign_in(page, 7)
    press(page.get_by_role("link", name="Open the lesson"))
    open_part(page, "exercises")
    exercise = page.locator(".lesson-exercise").first
    exercise.get_by_role("textbox").fill("3")
    exercise.get_by_role("textbox").press("Enter")
    expect(exercise).to_contain_text("That is right")
    cell = Cell(page)
    cell.run(CODE_RUN)
    expect(cell.outcome).to_contain_text("zero")
    cell.whole.get_by_role("link", name="Back to your work").click()
    expect(page.locator(".work-summary")).to_contain_text("1 of 10 done · 1 to try again")

    press(page.get_by_role("button", name="Not you?"))
    expect(page.get_by_label("Code on your slip")).to_have_value("")
    sign_in(page, 8)
    expect(page.locator(".work-summary")).to_contain_text("0 of 10 done")
    assert "sevens_own" not in page.evaluate("JSON.stringify(localStorage)")
    page.go_back()
    expect(page.locator(".work-pupil").last).to_contain_text("Number 8")
    open_part(page, "exercises")
    expect(exercise.get_by_role("textbox")).to_have_value("")
    Cell(page).expect_code("def ")
    assert "sevens_own" not in page.content()

    page.get_by_role("button", name="Not you?").last.click()
    page.get_by_role("link", name="Sign in").last.click()
    sign_in(page, 7)
    with page.expect_download() as download:
        press(page.get_by_role("button", name="Hand in"))
    press(page.get_by_role("button", name="Show the tasks").first)
    expect(page.locator(".lesson-exercise")).to_have_count(2)
    assert_accessible(page)
    assert slip(7).letters not in (page.url + page.content()).replace(" ", "")
    [given] = hand_ins_in(download.value.path().read_text())
    marked = with_hand_in(CLASS, key_hash(KEY), given)
    assert standings(marked, 7) == {"4.suit": "right", "4.code.task": "wrong"}
    assert marked.tries_of(7)["4.code.task"][-1].text == CODE_RUN


def served_class(start_server):
    server = start_server()
    database = Database(server.folder / "data/busstur/classes.sqlite3")
    database.keep({KEY: CLASS})
    return server, database


def test_signing_out_with_the_work_open_in_another_tab_leaves_nothing(visit, start_server):
    server, database = served_class(start_server)
    page = visit(f"{LINK}&lang=en", at=server)
    sign_in(page, 7)
    other = visit(f"{LINK}&lang=en", at=server, beside=page)
    for tab in page, other:
        press(tab.get_by_role("button", name="Show the tasks").last)
    page.get_by_label("Your answer").fill("Sevens own words")
    page.keyboard.press("Enter")
    expect(other.locator(".work-saved")).to_contain_text("Sevens own words")
    press(other.get_by_role("button", name="Show the tasks").first)
    other.locator(FIRST_TASK).get_by_role("textbox").fill("Sevens half")
    press(page.get_by_role("button", name="Not you?"))
    expect(other.get_by_label("Code on your slip")).to_be_visible()
    sign_in(page, 8)
    expect(other.locator(".work-summary")).to_contain_text("0 of 10 done")
    assert "Sevens" not in page.evaluate("JSON.stringify(localStorage)") + other.content()
    assert database.get(KEY).tries_of(8) == {}

    press(other.get_by_role("button", name="Not you?"))
    sign_in(other, 7)
    expect(page.locator(".work-summary")).to_contain_text("1 of 10 done")
    press(page.get_by_role("button", name="Show the tasks").first)
    expect(page.locator(FIRST_TASK).get_by_role("textbox")).to_have_value("Sevens half")


def test_an_answer_sent_while_the_server_is_down_is_there_when_it_is_back(visit, start_server):
    server, _ = served_class(start_server)
    page = visit(f"{LINK}&lang=en", at=server)
    sign_in(page, 7)
    press(page.get_by_role("button", name="Show the tasks").first)
    exercise = page.locator(FIRST_TASK)
    box = exercise.get_by_role("textbox")
    box.wait_for()
    server.stop()
    box.fill(exercise_key(7))
    box.press("Enter")
    start_server("--port", server.port)
    page.reload()
    press(page.get_by_role("button", name="Show the tasks").first)
    expect(exercise).to_contain_text("not been checked")
    box.press("Enter")
    expect(exercise).to_contain_text("That is right")
    assert "typed." not in page.evaluate("JSON.stringify(localStorage)")
