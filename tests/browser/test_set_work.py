"""A teacher and three pupils, from setting the work to reading the grid, by both routes."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from busstur.base.i18n import ENGLISH
from busstur.base.sqlite_file import key_hash
from busstur.school.set_tasks import DrillHand, Generated
from busstur.training.tasks import options, solutions
from tests import handing_in
from tests.browser.cells import SOLUTION, Cell
from tests.browser.harness import PHONE, PROJECTOR, SCHOOL, assert_accessible, free_port
from tests.browser.lesson_parts import open_part

RIGHT, HELPED, WRONG = "Right at once", "Right after help", "Wrong answer"
ANSWERED, BLANK = "Answered, not marked", "Not begun"
# The grid's columns.
PREDICTION, FACE, PYTHON, TOPIC, DRILL, OWN = 0, 1, 5, 6, 7, 8


def press(within, name, role="button"):
    """By keyboard, and from elsewhere, or two quick presses would count as a double one."""
    control = within.get_by_role(role, name=name).first
    control.evaluate("control => control.closest('.screen').focus()")
    control.press("Enter")


def answer(form, text, reply):
    form.get_by_role("textbox").fill(text)
    form.get_by_role("textbox").press("Enter")
    expect(form).to_contain_text(reply)


def set_work(teacher):
    """Gives the pupils' link, and their slips."""
    press(teacher, "Make the class link")
    press(teacher, "1. What are the chances?")
    for kind, name in ("Topics", "Favourable over possible"), ("Drills", "The turning point"):
        press(teacher, kind)
        press(teacher.locator(".setting-offers"), name)
        teacher.get_by_role("combobox", name=name).select_option("1")
    press(teacher, "Own questions")
    teacher.get_by_label("Your question").fill("What is half of 3/2?")
    teacher.get_by_label("Its answer").fill("3/4")
    press(teacher, "Lessons")
    expect(teacher.get_by_label("Your question")).to_be_hidden()
    teacher.reload()
    expect(teacher.get_by_label("Your question")).to_have_value("What is half of 3/2?")
    teacher.get_by_label("Title").fill("Week 12")
    teacher.get_by_role("button", name="Make the link").click()
    expect(teacher.get_by_role("heading", name="In this work: 9 tasks")).to_be_visible()
    expect(teacher.get_by_role("heading", name="Week 12")).to_be_visible()
    link = teacher.locator(".school-link").inner_text()
    press(teacher, "Print the slips", "link")
    teacher.get_by_label("Number of pupils").fill("4")
    press(teacher, "Show the codes")
    expect(teacher.locator(".slips li")).to_have_count(4)
    slips = [slip.locator("dd").all_inner_texts() for slip in teacher.locator(".slips li").all()]
    press(teacher, "All set work", "link")
    press(teacher, "Week 12", "link")
    return link, slips


def sign_in(pupil, slip):
    form = pupil.locator(".work-sign-in")
    for box, text in zip(("Pupil number", "Code on your slip"), slip, strict=True):
        form.get_by_label(box).fill(text.lower())
    press(form, "Sign in")
    expect(pupil.locator(".work-summary")).to_be_visible()


def open_step(pupil, name, button="Show the tasks", role="button"):
    press(pupil.locator(".work-step", has_text=name), button, role)


def do_the_lesson(pupil):
    # An answer that is only typed goes along when the page is left.
    open_step(pupil, "Your teacher’s questions")
    pupil.locator(".work-own").get_by_role("textbox").fill("1/2")
    pupil.get_by_role("link", name="Open the lesson").click()
    prediction = pupil.locator(".lesson-predict").first
    press(prediction, "About 50%")
    press(prediction, "Lock my prediction")
    expect(prediction).to_contain_text("locked")
    open_part(pupil, "exercises")
    exercise = pupil.locator(".lesson-exercise").first
    answer(exercise, "3/52", "Not quite")
    answer(exercise, "12/52", "That is right")
    cell = Cell(pupil)
    cell.run(SOLUTION)
    press(cell.whole, "Back to your work", "link")
    expect(pupil.locator(".work-summary")).to_contain_text("4 of 9 done")


def do_topic_and_drill(pupil, code, work, number):
    exercise = Generated("chance", 1, work, 0).exercise(ENGLISH, code, number)
    open_step(pupil, "Favourable over possible")
    answer(pupil.locator(".lesson-exercise"), exercise.key, "That is right")
    hand = DrillHand("pivot", work, 0).hand(code, number)
    open_step(pupil, "The turning point", "Open the drill", "link")
    [wrong] = set(options(hand)) - set(solutions(hand))
    press(pupil.locator(".calls"), wrong.capitalize())
    expect(pupil.get_by_role("button", name="See how it went")).to_be_visible()
    press(pupil, "Back to your work", "link")


def answer_own(pupil, text):
    open_step(pupil, "Your teacher’s questions")
    answer(pupil.locator(".work-own"), text, "Saved")


def hand_in(pupil):
    with pupil.expect_download() as download:
        press(pupil, "Hand in")
    content = download.value.path().read_bytes()
    return {"name": download.value.suggested_filename, "mimeType": "text/plain", "buffer": content}


def expect_row(teacher, pupil, marks):
    cells = teacher.locator(f".marks-grid tbody tr[data-id='{pupil}'] td[class]")
    expect(cells).to_have_text([marks.get(column, BLANK) for column in range(OWN + 1)])


def place(page):
    return "?" + urlsplit(page.url).query


@pytest.mark.both_hosts
def test_work_is_set_done_and_seen_with_a_restart_on_the_way(host, visit, start_server, runtime):
    is_live, port = host == "voila", free_port()
    served = "--port", port, "--public-url", f"http://{SCHOOL}:{port}/"
    server = start_server(*served) if is_live else None
    teacher = visit("?page=set-work&lang=en", at=server)
    link, slips = set_work(teacher)
    expect_row(teacher, 1, {})
    # On a low screen too, no pupil is hidden in a box that scrolls by itself.
    teacher.set_viewport_size(PROJECTOR | {"height": 200})
    assert teacher.locator(".marks-grid").evaluate("grid => grid.scrollHeight <= grid.clientHeight")
    teacher.set_viewport_size(PROJECTOR)
    code, work = (
        teacher.evaluate(f"new URL(location).searchParams.get('{n}')") for n in ("for", "work")
    )
    if is_live:
        assert link == f"http://{SCHOOL}:{port}/{code}/{work}"
    link = f"{code}/{work}/".lower() if is_live else "?" + urlsplit(link).query
    teacher.locator("[data-id=hand-ins] summary").click()
    pasted = teacher.get_by_label("The pupils’ texts")
    pasted.fill("half typed")

    first, second = visit(link, at=server), visit(link, at=server, viewport=PHONE)
    sign_in(first, slips[0])
    sign_in(second, slips[1])
    do_the_lesson(first)
    do_topic_and_drill(second, code, work, 2)
    if not is_live:
        files = [hand_in(first), hand_in(second)]
        cut = files[0] | {"name": "cut.txt", "buffer": files[0]["buffer"][:60]}
        teacher.locator("input[type=file]").set_input_files([*files, cut])
        expect(teacher.locator(".marks-receipt")).to_contain_text("New: 2. Repeats: 0. Not read: 1")
        expect(teacher.locator(".marks-receipt li")).to_contain_text("cut.txt (Pupil 1)")
    firsts = {PREDICTION: ANSWERED, FACE: HELPED, PYTHON: RIGHT, OWN: WRONG}
    expect_row(teacher, 1, firsts)
    expect_row(teacher, 2, {TOPIC: RIGHT, DRILL: WRONG})
    expect(pasted).to_have_value("half typed")
    expect(pasted).to_be_focused()

    first.close()
    grid, work_page = place(teacher), place(second)
    if is_live:
        server.stop()
        server = start_server(*served)
    before = teacher, second
    teacher, second = (
        visit(grid, at=server, beside=teacher),
        visit(work_page, at=server, beside=second),
    )
    for page in before:
        page.close()
    expect_row(teacher, 1, firsts)

    # The third pupil takes over the second's computer.
    answer_own(second, "0.75")
    texts = [] if is_live else [hand_in(second)["buffer"].decode(), files[1]["buffer"].decode()]
    press(second, "Not you?")
    sign_in(second, slips[2])
    answer_own(second, "<b>=1+1</b>")
    if not is_live:
        teacher.locator("[data-id=hand-ins] summary").click()
        texts.append(hand_in(second)["buffer"].decode())
        teacher.get_by_label("The pupils’ texts").fill("Hi!\n".join(texts))
        press(teacher, "Read the texts")
        expect(teacher.locator(".marks-receipt")).to_contain_text("New: 2. Repeats: 1. Not read: 0")
    expect_row(teacher, 2, {TOPIC: RIGHT, DRILL: WRONG, OWN: RIGHT})
    expect_row(teacher, 3, {OWN: ANSWERED})
    expect_row(teacher, 4, {})
    expect(teacher.locator(".marks-poll li b")).to_have_text(["1", "0", "0", "0"])
    expect(teacher.locator(".marks-findings").first).to_contain_text("1 pupil")
    assert_accessible(teacher)

    teacher.locator("tbody tr[data-id='3'] td.is-answered").click()
    expect(teacher.locator(".marks-tries b")).to_have_text("<b>=1+1</b>")
    teacher.go_back()
    teacher.get_by_role("link", name="Pupil 1").press("End")
    expect(teacher.get_by_role("link", name="Pupil 4")).to_be_focused()
    for key in "ArrowUp", "ArrowUp", "ArrowUp", "Enter":
        teacher.keyboard.press(key)
    expect(teacher.locator(".marks-code")).to_have_text(SOLUTION)
    assert_accessible(teacher)

    # The fourth pupil has changed the mark in their browser's storage.
    stored = teacher.evaluate("({...localStorage})").items()
    [key] = [text for name, text in stored if name.endswith(f"classroom.key.{code}")]
    claimed = {"1.code.task": [("def chance_higher(mine):\n    return 0.5", "right")]}
    teacher.go_back()
    forged = handing_in.hand_in(key_hash(key), code, 4, claimed).encode()
    teacher.locator("input[type=file]").set_input_files(
        {"name": "4.txt", "mimeType": "text/plain", "buffer": forged}
    )
    expect_row(teacher, 4, {PYTHON: RIGHT})
    press(teacher, "Check the Python again")
    report = "Solutions run again: 2. Right here too: 1. Now marked as wrong, for these pupils: 4."
    expect(teacher.locator("[data-id=code-check]")).to_contain_text(report, timeout=60_000)
    expect_row(teacher, 1, firsts)
    expect_row(teacher, 4, {PYTHON: WRONG})
