import re
import time

import pytest
from playwright.sync_api import expect

from busstur.rules import NORWEGIAN
from busstur.training.course import STAGES, saved_run
from busstur.training.progress import Progress
from busstur.training.record import join, record_from_json
from busstur.training.tallies import combine
from busstur.training.tasks import options, solutions
from tests.browser.harness import PHONE, assert_accessible

pytestmark = pytest.mark.both_hosts


def stored_run(page, stage):
    """The run as the browser has saved it. Its seed gives the task that is on the screen."""
    items = page.evaluate("({...localStorage})").items()
    record = join(record_from_json(text) for key, text in items if "progress." in key)
    return saved_run(
        Progress(combine(part.tallies for part in record.values()), time.time()), stage
    )


def press(element):
    """By keyboard, and from elsewhere, or two quick presses would count as a double one."""
    element.page.locator(".screen").focus()
    element.press("Enter")


def give(page, choices, answer):
    """Answer, and wait until the next task or the ending has come."""
    before = page.locator(".training-run .status").inner_text()
    if choices:
        press(page.locator(".calls button").nth(choices.index(answer)))
    else:
        page.locator(".training-answer input").fill(answer)
        page.keyboard.press("Enter")
    unanswered = page.locator(".training-play:not(:has(.after))").get_by_text(before, exact=True)
    expect(unanswered).to_have_count(0)
    if page.locator(".after").count():
        press(page.locator(".after button"))
        expect(page.locator(".after")).to_have_count(0)


def play_stage(page, stage, hands=99):
    if stored_run(page, stage) is None:
        # Nothing is saved before the first answer, so that one is a guess.
        give(page, ["0"] * page.locator(".calls").count(), "0")
    for _ in range(hands):
        if (run := stored_run(page, stage)).is_over:
            return
        task = run.task(NORWEGIAN)
        give(page, options(task), solutions(task)[0])


def call(page, count):
    press(page.locator(".calls button").first)
    expect(page.locator("[data-answered]")).to_have_attribute("data-answered", str(count))
    press(page.locator(".after button"))


def test_the_course_is_completed_reloaded_and_carried_to_another_browser(visit, tmp_path):
    page = visit(reduced_motion="reduce")
    page.get_by_role("link", name="Course", exact=True).click()
    # The trainer has the same button.
    page.locator("[data-id^=page-course]").wait_for()
    for stage in STAGES:
        press(page.locator(".training-hero .primary").first)
        page.locator(".felt").wait_for()
        if stage == "counting":
            play_stage(page, stage, hands=2)
            before = page.locator(".training-run, .felt").all_inner_texts()
            page.reload()
            expect(page.locator(".training-run, .felt")).to_have_text(before, use_inner_text=True)
        play_stage(page, stage)
    expect(page.get_by_role("heading", name="You passed the course")).to_be_focused()
    press(page.get_by_role("link", name="My progress"))
    press(page.locator(".training-rating summary").first)
    expect(page.locator(".chart .trace.scatter").first).to_be_visible()
    assert_accessible(page)
    totals = page.locator(".stats dd").all_inner_texts()
    with page.expect_download() as download:
        press(page.locator(".page").get_by_role("button", name="Save a backup"))
    download.value.save_as(file := tmp_path / "progress.json")

    other = visit("?lang=en&page=progress", viewport=PHONE)
    other.get_by_role("link", name="Restore a backup").click()
    other.get_by_label("Restore a backup").set_input_files(file)
    expect(other.get_by_text("The backup is restored")).to_be_visible()
    other.go_back()
    expect(other.locator(".stats dd")).to_have_text(totals)
    other.get_by_role("link", name="Course", exact=True).click()
    expect(other.locator(".training-list .done")).to_have_count(len(STAGES))
    assert_accessible(other)


def test_two_tabs_and_a_restarted_server_keep_every_answer(visit, start_server):
    server = start_server()
    first = visit(at=server)
    second = visit(at=server, beside=first)
    for count, tab in enumerate([first, second, first, second], 1):
        call(tab, count)
    server.stop()
    again = visit(at=start_server("--port", server.port), beside=first)
    expect(again.locator("[data-answered]")).to_have_attribute("data-answered", "4")


@pytest.mark.voila_only
def test_a_pyramid_and_its_answers_fit_a_projector(visit):
    page = visit("?lang=nb&page=stage&stage=pyramids&pyramid=lay")
    expect(page.locator(".calls button").first).to_be_in_viewport(ratio=1)


@pytest.mark.voila_only
def test_on_a_phone_a_steps_explanation_comes_into_view_at_a_mistake(visit):
    page = visit("?lang=sv&page=stage&stage=gap", viewport=PHONE)
    while not page.locator(".verdict.bad").count():
        if page.locator(".after").count():
            press(page.locator(".after button"))
            page.locator(".calls, .training-hero").first.wait_for()
        if page.locator(".training-hero").count():
            press(page.locator(".training-hero .button:not(.primary)"))
        press(page.locator(".calls button").first)
        page.locator(".verdict").wait_for()
    expect(page.locator(".training-lesson strong")).to_be_in_viewport(ratio=1)
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    press(page.locator(".after button"))
    expect(page.locator(".calls")).to_be_in_viewport(ratio=1)
    expect(page.locator(".question")).to_be_in_viewport(ratio=1)


@pytest.mark.voila_only
def test_on_a_phone_a_result_opens_in_view(visit):
    page = visit("?lang=en&page=stage&stage=opening", viewport={"width": 360, "height": 640})
    play_stage(page, "opening")
    expect(page.locator(".training-hero h2")).to_be_in_viewport(ratio=1)


@pytest.mark.voila_only
def test_on_a_phone_short_bars_have_readable_labels(visit):
    page = visit("?lang=sv&page=drill&drill=pyramids", viewport=PHONE)
    while not page.locator(".verdict.good").count():
        if page.locator(".after").count():
            press(page.locator(".after button"))
        press(page.locator(".calls button").first)
        page.locator(".verdict").wait_for()
    press(page.get_by_role("link", name="Mina framsteg"))
    assert page.locator(".bartext", has_text="1 av").bounding_box()["height"] >= 12


@pytest.mark.voila_only
def test_the_speed_rounds_clock_runs_without_gliding_for_those_who_ask(visit):
    page = visit("?lang=en&page=speed", reduced_motion="reduce")
    press(page.get_by_role("button", name="Start the clock"))
    clock = page.locator(".training-clock")
    expect(clock).to_be_visible()
    expect(clock).to_have_css("animation-timing-function", "steps(12)")
    expect(clock).to_have_css("animation-duration", "60s")


@pytest.mark.voila_only
def test_a_typed_answer_keeps_the_focus_and_the_drills_are_accessible(visit):
    page = visit("?lang=nb&page=drill&drill=chance")
    page.get_by_label("Anslaget ditt").fill("0,72")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Neste")).to_be_focused()
    assert_accessible(page)
    page.keyboard.press("n")
    expect(page.get_by_label("Anslaget ditt")).to_be_focused()
    expect(page.get_by_label("Anslaget ditt")).to_have_value("")
    assert_accessible(visit("?lang=sv&page=stage&stage=pyramids&pyramid=bluff&rows=7"))


@pytest.mark.parametrize(
    "query",
    [
        "lang=nb&ties=redraw&questions=colour,have-suit",
        "lang=sv&pyramid=lay&rows=7&restart=discard",
    ],
)
def test_the_cheat_card_prints_on_one_page(visit, query):
    page = visit(f"?page=cheat-card&{query}")
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
    assert_accessible(page)


@pytest.mark.both_hosts
def test_where_counting_pays_is_worked_out_and_leads_to_the_counting_trainer(visit):
    page = visit("?page=payoff&lang=en")
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator(".payoff tbody tr").last).to_contain_text("43", timeout=90_000)
    expect(page.locator(".payoff")).to_contain_text("keeps 54% of that gain")
    assert_accessible(page)
    page.get_by_role("link", name="Count the cards").click()
    expect(page.locator(".count-method")).to_contain_text("Above 0, call black.")
