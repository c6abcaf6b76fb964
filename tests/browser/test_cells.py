"""The lessons' Python cells, on any host."""

import pytest
from playwright.sync_api import expect

from busstur.lessons.cell import MOST_CHARACTERS
from busstur.school.coding.outcome import MOST_SECONDS
from busstur.school.syllabus import lesson_path
from tests.browser.cells import LESSON, READY, SOLUTION, START_MS, Cell
from tests.browser.harness import PHONE, assert_accessible, eventually
from tests.browser.lesson_parts import open_part

pytestmark = [pytest.mark.both_hosts, pytest.mark.usefixtures("runtime")]

ENDLESS = "print('round and round')\nwhile True:\n    pass"
# What the worker can reach of the browser, asked from Python.
LOOK_AROUND = """
import pyodide_js
from pyodide.ffi import JsException
import js
print([name for name in ("localStorage", "indexedDB", "fetch", "document") if hasattr(js, name)])
try:
    pyodide_js.runPython.constructor("return globalThis")()
except JsException as error:
    print(error.name)
"""
# The same for code that had got hold of the worker's globals all the same.
REACH = """async (address) => {
  const attempts = {
    localStorage: () => localStorage.length,
    indexedDB: () => indexedDB.open("busstur"),
    caches: () => caches.keys(),
    cookies: () => cookieStore.getAll(),
    files: () => navigator.storage.getDirectory(),
    server: () => fetch(address, { mode: "no-cors" }),
    script: () => import(address),
  };
  const reached = [];
  for (const [name, attempt] of Object.entries(attempts)) {
    await (async () => attempt())().then(() => reached.push(name), () => {});
  }
  return { origin, reached };
}"""


def open_cell(visit, **options):
    return Cell(visit(LESSON, ready=READY, **options))


def sandboxes(page):
    return [worker for worker in page.workers if worker.url.startswith("data:")]


def test_a_pupil_solves_the_task_by_keyboard_and_a_reload_keeps_it(visit):
    cell = open_cell(visit)
    page, keys = cell.page, cell.page.keyboard
    expect(cell.code).to_contain_text("def chance_higher", timeout=START_MS)
    assert "lesson.check" not in cell.text
    starter = cell.text

    cell.button("Indent more").focus()
    for _ in range(2):
        keys.press("Tab")
    expect(cell.button("Run")).to_be_focused()
    assert cell.text == starter
    keys.press("Enter")
    expect(cell.outcome).to_contain_text("Not yet", timeout=START_MS)

    keys.press("Shift+Tab")
    keys.press("Control+a")
    keys.type("def chance_higher(mine):\nreturn (14 - mine) * 4 / 0\n")
    keys.press("Shift+Tab")
    keys.type("print(“<b>chance</b>”, chance_higher(14))")
    keys.press("Shift+Enter")
    expect(cell.outcome).to_contain_text("Look at line 2")
    expect(page.locator(".cell-faulty")).to_have_text("return (14 - mine) * 4 / 0")
    assert_accessible(page)

    for key in "Control+Home", "ArrowDown", "End", "Backspace", "5", "1", "Control+Enter":
        keys.press(key)
    expect(cell.printed).to_have_text("<b>chance</b> 0.0")
    expect(page.locator(".cell-faulty")).to_have_count(0)
    spoken = page.locator(".unseen[role=status]", has_text="The program printed")
    expect(spoken).to_contain_text("Right!")
    for key in "Escape", "Tab":
        keys.press(key)
    expect(cell.button("Run")).to_be_focused()

    expect(cell.whole.locator(".tag")).to_have_text("Solved")
    cell.code.press("Control+End")
    keys.type(" # last words")
    page.reload()
    cell = Cell(page)
    expect(cell.code).to_contain_text("(14)) # last words")
    expect(cell.whole.locator(".tag")).to_have_count(0)


@pytest.mark.voila_only
def test_code_that_runs_wild_is_stopped_and_harms_nothing(visit):
    cell = open_cell(visit)
    cell.start(ENDLESS)
    expect(cell.printed).to_have_text("round and round", timeout=START_MS)
    open_part(cell.page, "predict")
    cell.page.get_by_role("button", name="About 50%").click()
    expect(cell.page.get_by_role("button", name="About 50%", pressed=True)).to_be_visible()
    open_part(cell.page, "in-python")
    cell.button("Stop").click()
    expect(cell.status).to_have_text("The program was stopped.")

    for code, said in [
        ("while True:\n    print('x', end='')", "printed"),
        ("while True:\n    print('a line')", "printed"),
        ("cards = list(range(10**9))", "ran out of memory"),
        ("cards = []\nwhile True:\n    cards.append([0] * 10**6)", "ran out of memory"),
        ("file = open('log', 'w')\nwhile True:\n    file.write('x' * 10**6)", "No space left"),
    ]:
        cell.run(code)
        expect(cell.outcome).to_contain_text(f"Look at line {len(code.splitlines())}")
        expect(cell.outcome).to_contain_text(said)
    for code in "import sys\nwhile True:\n    sys.stdout._write('\\n')", "import os\nos.abort()":
        cell.run(code)
        expect(cell.status).to_contain_text("started afresh")

    cell.run(SOLUTION)
    expect(cell.outcome).to_contain_text("Right!")
    eventually(lambda: len(sandboxes(cell.page)) == 1)


@pytest.mark.voila_only
def test_a_loop_that_nobody_stops_meets_the_time_limit(visit):
    cell = open_cell(visit)
    cell.page.clock.install()
    cell.start(ENDLESS)
    expect(cell.printed).to_have_text("round and round", timeout=START_MS)
    cell.page.clock.fast_forward(MOST_SECONDS * 1000)
    expect(cell.status).to_contain_text(f"stopped after {MOST_SECONDS} seconds")


def test_code_has_its_modules_and_plots_but_neither_stored_data_nor_a_network(visit):
    cell = open_cell(visit)
    cell.run(
        "import random, math, fractions, busstur\nprint('once')\nimport numpy\n"
        "print(busstur.call_odds('higher-lower', '5H').calls['higher'].win)\n"
        f"lesson.plot_bars(['<i>a</i>', 'b'], [1, 2])\n{SOLUTION}"
    )
    expect(cell.printed).to_have_text("once 12/17")
    expect(cell.outcome.locator(".xtick").first).to_have_text("<i>a</i>")

    cell.run(LOOK_AROUND)
    expect(cell.printed).to_have_text("[] EvalError")
    [worker] = sandboxes(cell.page)
    assert worker.evaluate(REACH, cell.page.url) == {"origin": "null", "reached": []}


@pytest.mark.voila_only
def test_reset_and_a_change_of_person_can_be_undone_and_another_tab_follows(visit):
    cell = open_cell(visit)
    other = open_cell(visit, beside=cell.page)
    other.write("mine = 2")
    other.page.keyboard.insert_text("0" * MOST_CHARACTERS)
    expect(other.status).to_contain_text("room for 20,000 characters")
    cell.page.bring_to_front()
    expect(cell.code).to_have_text("mine = 2")
    cell.write("mine = 1")
    expect(other.code).to_have_text("mine = 1")
    for do, undo in [
        ("Reset", "Put my code back"),
        ("Someone else’s turn", "Undo"),
    ]:
        if undo == "Undo":
            open_part(cell.page, "predict")
            for name in "About 50%", "Lock my prediction":
                cell.page.get_by_role("button", name=name).click()
        for name, shown in (do, "def chance_higher"), (undo, "mine = 1"):
            # Longer than a double click takes.
            cell.page.wait_for_timeout(450)
            cell.page.get_by_role("button", name=name, exact=True).click()
            for each in cell, other:
                each.expect_code(shown)


def test_on_a_phone_python_waits_for_a_touch_and_buttons_indent(visit):
    address = "voila/render/" + lesson_path(1, "sv") + "#in-python"
    cell = Cell(visit(address, ready=READY, viewport=PHONE, has_touch=True, is_mobile=True))
    expect(cell.code).to_be_visible(timeout=START_MS)
    expect(cell.page.locator("iframe")).to_have_count(0)
    for name, value in ("autocorrect", "off"), ("autocapitalize", "off"), ("spellcheck", "false"):
        expect(cell.code).to_have_attribute(name, value)
    expect(cell.code).to_have_css("font-size", "16px")

    cell.code.tap()
    expect(cell.page.locator("iframe")).to_have_count(1)
    cell.write("print(1)")
    cell.button("Öka indraget").tap()
    expect(cell.code).to_be_focused()
    cell.button("Kör").tap()
    expect(cell.outcome).to_contain_text("rad 1", timeout=START_MS)
    cell.button("Minska indraget").tap()
    cell.button("Kör").tap()
    expect(cell.printed).to_have_text("1")
