"""Storage that is full, blocked or shared."""

import pytest
from playwright.sync_api import expect

from tests.browser.lesson_parts import open_part
from tests.browser.test_course import call, press
from tests.ui.saved.test_backup import SAMPLE

FILL_STORAGE = """() => {
  for (let size = 1 << 22, n = 0; size; ) {
    try { localStorage.setItem(`filler${n++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
});"""
LESSON = "voila/render/lessons/en/01-chance.ipynb"


def stored_games(page):
    return page.evaluate("Object.keys(localStorage).filter(k => k.startsWith('busstur.game.'))")


def predict(page):
    page.locator(".lesson-predict .toggle").first.click()
    page.get_by_role("button", name="Lock my prediction").click()
    expect(page.locator(".lesson-locked")).to_be_visible()


def test_with_full_storage_the_trainer_goes_on_and_keeps_what_was_saved(visit):
    page = visit()
    call(page, 1)
    page.evaluate(FILL_STORAGE)
    call(page, 2)
    expect(page.locator(".notice")).to_contain_text("cannot save")
    call(page, 3)
    page.reload()
    expect(page.locator("[data-answered]")).to_have_attribute("data-answered", "1")


def test_with_blocked_storage_the_trainer_goes_on_and_a_file_keeps_the_answers(visit, tmp_path):
    page = visit()
    page.add_init_script(BLOCK_STORAGE)
    hand = page.locator(".hand").inner_html()
    page.reload()
    expect(page.locator(".notice")).to_contain_text("cannot save")
    assert page.locator(".hand").inner_html() == hand
    call(page, 1)
    call(page, 2)
    press(page.get_by_role("link", name="My progress"))
    with page.expect_download() as download:
        press(page.locator(".page").get_by_role("button", name="Save a backup"))
    download.value.save_as(file := tmp_path / "progress.json")
    page.reload()
    expect(page.get_by_role("heading", name="Nothing to show yet")).to_be_visible()
    press(page.get_by_role("link", name="Restore a backup"))
    page.get_by_label("Restore a backup").set_input_files(file)
    expect(page.get_by_text("The backup is restored")).to_be_visible()
    page.go_back()
    expect(page.locator(".stats dd").first).to_have_text("2")


def test_what_could_not_be_saved_is_saved_once_there_is_room(visit):
    page = visit()
    page.evaluate(FILL_STORAGE)
    call(page, 1)
    expect(page.locator(".notice")).to_contain_text("cannot save")
    page.evaluate("localStorage.removeItem('filler0')")
    expect(page.locator(".notice")).to_have_count(0)
    page.reload()
    expect(page.locator("[data-answered]")).to_have_attribute("data-answered", "1")


def test_with_full_storage_removing_all_but_the_latest_game_leaves_the_latest(visit):
    page = visit("?lang=en&page=game")
    for game in range(8):
        if game == 7:
            page.evaluate(FILL_STORAGE)
        press(page.get_by_role("button", name="Swedish Bussen"))
        page.locator(".calls").wait_for()
        latest = page.url.partition("table=")[2][:8]
        press(page.get_by_role("link", name="Play", exact=True))
    assert len(stored_games(page)) == 7
    page.get_by_role("button", name="Older games").click()
    page.get_by_role("button", name="Remove all but the latest").click()
    expect(page.locator(".notice")).to_have_count(0)
    assert stored_games(page) == [f"busstur.game.{latest}"]


def test_a_lesson_warns_once_when_an_answer_cannot_be_saved(visit):
    page = visit(LESSON, ready=".lesson-predict .toggle")
    page.evaluate(FILL_STORAGE)
    predict(page)
    expect(page.get_by_text("cannot save")).to_have_count(1)


def test_the_browser_is_asked_to_keep_what_is_stored(visit):
    page = visit()
    page.evaluate("() => { navigator.storage.persist = async () => (window.asked = true) }")
    call(page, 1)
    assert page.evaluate("window.asked")


def test_someone_elses_turn_clears_every_part_of_a_lesson(visit):
    page = visit(LESSON, ready=".lesson-predict .toggle")
    predict(page)
    open_part(page, "explain")
    page.get_by_role("button", name="Check my prediction").click()
    expect(page.get_by_text("You predicted")).to_be_visible()
    open_part(page, "exercises")
    box = page.locator("form input").last
    box.fill("half typed")
    open_part(page, "predict")
    page.get_by_role("button", name="Someone else’s turn").click()
    expect(page.get_by_text("You predicted")).to_have_count(0)
    expect(box).to_have_value("")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".lesson-locked")).to_be_visible()


@pytest.mark.both_hosts
def test_a_backup_larger_than_a_server_takes_in_one_message_is_restored(visit, tmp_path):
    page, file = visit("?lang=en&page=saved"), tmp_path / "backup.json"
    file.write_bytes(b" " * 12_000_000 + SAMPLE.read_bytes())
    page.get_by_label("Restore a backup").set_input_files(file)
    expect(page.locator(".notice")).to_contain_text("2 lesson answers")
