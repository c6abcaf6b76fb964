"""The tutorial and labs as a reader meets them: the command, JupyterLab, and then Voilà."""

import os
import shlex
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from busstur.lessons.writing import read_source
from busstur.school.syllabus import CHAPTERS, LABS, NOTEBOOKS, chapter_path
from busstur.tutorial.build import filled_in, in_language, with_check
from tests.browser.harness import eventually, free_port
from tests.browser.notebooks import (
    TOKEN,
    command,
    failures,
    go_to_cell,
    run_cell,
    wait_for_kernel,
)
from tests.tutorial.reader import LAB_EXTRA, as_a_clone

CONFIG = f"""
c.IdentityProvider.token = "{TOKEN}"
c.ServerApp.ip = "127.0.0.1"
c.LabApp.expose_app_in_browser = True
c.LabApp.news_url = ""
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
"""


def nudge(cell, key="ArrowRight"):
    cell.get_by_role("slider").first.press(key)


def click(cell, name):
    cell.get_by_role("button", name=name).first.click()


def cards(page):
    cell = go_to_cell(page, "interact")
    nudge(cell)
    expect(cell).to_contain_text("Higher: 28/51")
    cell = go_to_cell(page, "quiz")
    click(cell, "Higher")
    expect(cell.locator(".verdict")).to_be_visible()


def quiz(page):
    cell = go_to_cell(page, "link")
    click(cell, "ace of clubs")
    expect(cell).to_contain_text("40 of 50")
    cell = go_to_cell(page, "play")
    cell.get_by_role("button", name="Higher").first.dblclick()
    expect(cell.locator(".widget-label", has_text="/ 1")).to_have_count(2)


def scipy(page):
    cell = go_to_cell(page, "play")
    click(cell, "Board the bus")
    expect(cell.locator(".widget-label", has_text="Attempts: ")).to_be_visible()


def plotly(page):
    cell = go_to_cell(page, "live")
    cell.locator(".widget-play button").first.click()
    expect(cell.locator(".scatterlayer .js-line")).to_have_count(4)
    cell.locator(".widget-play button").first.click()
    cell = go_to_cell(page, "play")
    expect(cell.locator(".cbaxis")).to_be_visible()
    is_clipped = "(box) => box.scrollWidth > box.clientWidth"
    assert not cell.locator(".widget-vbox").first.evaluate(is_clipped)
    plot = cell.locator(".nsewdrag")
    box = plot.bounding_box()
    corner = {"x": box["width"] * 0.96, "y": box["height"] * 0.96}
    # plotly answers a click on the square that it is showing a label for.
    plot.hover(position=corner)
    expect(cell.locator(".hovertext")).to_be_visible()
    plot.click(position=corner)
    expect(cell.locator(".hand > .card").first).to_have_attribute("aria-label", "2 of hearts")
    expect(cell.locator(".hand > .card").last).to_have_attribute("aria-label", "ace of hearts")

    squares, drawn = "(plot) => plot.data?.[0]?.z", cell.locator(".js-plotly-plot")
    whole_deck = drawn.evaluate(squares)
    click(cell, "7 of hearts")
    eventually(lambda: drawn.evaluate(squares) != whole_deck)
    one_seen = drawn.evaluate(squares)
    command(page, "docmanager:save")
    page.reload()
    wait_for_kernel(page)
    expect(go_to_cell(page, "live").locator(".scatterlayer .js-line")).to_have_count(4)
    expect(go_to_cell(page, "play").locator(".cbaxis")).to_be_visible()
    assert drawn.evaluate(squares) == one_seen
    run_cell(page, "play")
    eventually(lambda: drawn.evaluate(squares) == whole_deck)


def strategy(page):
    expect(go_to_cell(page, "worth").locator("table")).to_contain_text("exact")
    cell = go_to_cell(page, "play")
    worth = cell.locator(".widget-label", has_text="Exact penalties")
    before = worth.inner_text()
    nudge(cell, "ArrowLeft")
    expect(worth).not_to_have_text(before)
    click(cell, "Race")
    expect(cell.locator(".widget-label", has_text="Simulated")).to_be_visible()


def game(page):
    cell = go_to_cell(page, "play")
    click(cell, "Red")
    expect(cell.locator(".game-table")).to_have_attribute("data-step", "1")
    click(cell, "New game")
    cell.get_by_text("Coach", exact=True).last.click()
    expect(cell.locator(".counts")).to_contain_text("16 of 32")


def ship(page):
    expect(go_to_cell(page, "nbval")).to_contain_text("5 passed")


@pytest.fixture
def lab(start_server, tmp_path):
    as_a_clone(tmp_path)
    (tmp_path / ".jupyter").mkdir()
    (tmp_path / ".jupyter" / "jupyter_server_config.py").write_text(CONFIG)
    as_root = ["--allow-root"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    return start_server(
        "tutorial", "--no-browser", "--port", free_port(), *as_root, module="busstur", **LAB_EXTRA
    )


def do_the_exercises(page, name):
    for exercise in read_source(NOTEBOOKS / f"{name}.toml")["exercise"]:
        expect(go_to_cell(page, exercise["id"]).get_by_role("status").last).to_contain_text(
            "Your turn"
        )
        for answer, verdict in ("wrong", "✕ Not yet."), ("solution", "✓ Right!"):
            code = in_language(with_check(exercise, filled_in(exercise, exercise[answer])), "en")
            expect(run_cell(page, exercise["id"], code)).to_contain_text(verdict)
    assert failures(page) == []


def test_a_reader_does_every_chapter_and_opens_the_result(lab, visit, start_server):
    page = visit(f"?token={TOKEN}", at=lab, ready=".jp-Notebook")
    for chapter, play in zip(
        CHAPTERS, (cards, quiz, scipy, plotly, strategy, game, ship), strict=True
    ):
        path = chapter_path(chapter.number, "en")
        if chapter.number > 1:
            go_to_cell(page, "contents").get_by_role("link", name=chapter.title).click()
        page.wait_for_function("(p) => jupyterapp.shell.currentWidget.context.path === p", arg=path)
        wait_for_kernel(page)
        command(page, "notebook:run-all-cells")
        play(page)
        do_the_exercises(page, f"tutorial/{chapter.name}")

    # Voilà's own template asks other hosts for fonts.
    page.context.route(lambda url: "//127.0.0.1" not in url, lambda route: route.abort())
    printed = go_to_cell(page, "play").locator(".jp-OutputArea-output").inner_text()
    go_to_cell(page, "play-text").get_by_role("link", name="trainer.ipynb").click()
    page.wait_for_function("jupyterapp.shell.currentWidget.title.label === 'trainer.ipynb'")
    wait_for_kernel(page)
    page.get_by_role("menuitem", name="View", exact=True).click()
    page.get_by_role("menuitem", name="Open with Voilà in New Browser Tab").click()
    with page.expect_popup() as opened:
        click(page, "Render anyway")
    play_the_trainer(opened.value)

    # A terminal's login shell sets its own PATH, so the line names its Python in full.
    python, *arguments = shlex.split(printed)
    assert Path(python).is_absolute()
    assert arguments[:2] == ["-m", "voila"]
    options = "--no-browser", "--Voila.ip=127.0.0.1", f"--port={free_port()}"
    opened.value.goto(start_server(*arguments[2:], *options, module="voila").url)
    play_the_trainer(opened.value)


def play_the_trainer(app):
    expect(app.get_by_role("heading", name="My trainer")).to_be_visible()
    app.get_by_text("Inside or outside", exact=True).click()
    app.locator(".calls").get_by_role("button", name="Inside").click()
    expect(app.locator("[data-answered='1'] .verdict")).to_be_visible()
    expect(app.get_by_text("def my_trainer")).to_have_count(0)


def answer_hands(page, numbers):
    cell = go_to_cell(page, "play")
    for number in numbers:
        if cell.get_by_role("button", name="Next").count():
            # A second Enter so soon would be taken for a slip.
            cell.get_by_role("button", name="Next").press("Space")
        expect(cell).to_contain_text(f"Hand {number} of 50")
        cell.locator(".calls button").last.press("Enter")
        cell.locator("input[name=answer]").fill(f"{20 + number}%")
        page.keyboard.press("Enter")
        cell.locator(f"[data-answered='{number}']").wait_for()
    return cell


def test_a_student_does_the_first_lab_through_a_reload_and_a_restart(lab, visit, tmp_path):
    path = LABS.path(1, "en")
    page = visit(f"lab/tree/{path}?token={TOKEN}", at=lab, ready=".jp-Notebook")
    wait_for_kernel(page)
    command(page, "notebook:run-all-cells")
    expect(go_to_cell(page, "test")).to_contain_text("A simulated player, not you\nBest calls: 4")
    answer_hands(page, range(1, 21))

    command(page, "docmanager:save")
    page.reload()
    wait_for_kernel(page)
    expect(go_to_cell(page, "play").locator("[data-answered='20']")).to_be_visible()
    with page.expect_download() as saved:
        click(answer_hands(page, range(21, 51)), "Save as CSV")
    folder = (tmp_path / "busstur-notebooks" / path).with_name("class")
    for name in saved.value.suggested_filename, "handed in twice.csv":
        saved.value.save_as(folder / name)

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    wait_for_kernel(page)
    command(page, "notebook:run-all-cells")
    rows = pd.read_csv(folder / "handed in twice.csv")
    assert list(rows.estimate) == [percent / 100 for percent in range(21, 71)]
    choices = rows[rows.best_win > rows.blind_win].is_best
    score = f"Your own answers\nBest calls: {choices.sum()} / {len(choices)},"
    expect(go_to_cell(page, "test")).to_contain_text(score)
    expect(go_to_cell(page, "calibration").locator(".gtitle")).to_have_text("Your own answers")
    pooled = go_to_cell(page, "pool").locator("tbody tr")
    expect(pooled).to_contain_text([f"{rows.player[0]} {choices.sum()} {len(choices)}"])
    expect(pooled).to_have_count(1)
    do_the_exercises(page, f"labs/{LABS.parts[0].name}")


@pytest.mark.parametrize("language", ["en", "nb", "sv"])
def test_the_menu_keeps_to_one_row(visit, language):
    page = visit(f"?page=tutorial&lang={language}", ready="ol li")
    for width in range(360, 1281, 20):
        page.set_viewport_size({"width": width, "height": 720})
        rows = page.locator(".top nav a:visible").evaluate_all(
            "(all) => all.map((a) => a.offsetTop)"
        )
        assert len(set(rows)) == 1, width


def test_the_class_server_does_not_run_the_tutorial(server):
    assert server.get(f"/voila/render/{chapter_path(7, 'en')}")[0] == 404
