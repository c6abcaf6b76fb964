"""The app inside a Jupyter server: under Voilà's extension, as on Binder, and in JupyterLab."""

import json
import shutil
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.browser.harness import eventually
from tests.browser.notebooks import (
    TOKEN,
    jupyter_options,
    run_cell,
    wait_for_kernel,
    write_notebook,
)


@pytest.fixture
def jupyter(start_server, tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "notebooks", tmp_path / "notebooks")
    return start_server(*jupyter_options("/user/pupil/"), module="jupyterlab")


def play_a_hand(page):
    page.locator(".calls button").first.click()
    expect(page.locator(".verdict")).to_be_visible()
    page.locator(".busstur .chart").scroll_into_view_if_needed()
    expect(page.locator(".chart .trace.bars").first).to_be_visible()


def test_the_binder_link_opens_the_app(jupyter, visit):
    page = visit(f"user/pupil/voila/render/notebooks/app.ipynb?token={TOKEN}&lang=nb", at=jupyter)
    expect(page.get_by_role("link", name="Tren")).to_be_visible()
    play_a_hand(page)
    assert TOKEN not in page.url + page.locator(".busstur").inner_html()
    page.reload()
    expect(page.locator("[data-answered='1']")).to_be_visible()
    kernels = f"{jupyter.url}user/pupil/api/kernels?token={TOKEN}"
    eventually(lambda: len(json.load(urlopen(kernels))) == 1)


def test_the_readmes_lines_in_jupyterlab(jupyter, visit, tmp_path):
    cells = "import busstur; busstur.trainer()", 'busstur.call_odds("higher-lower", "6h")'
    write_notebook(tmp_path / "cells.ipynb", *cells)
    page = visit(f"user/pupil/lab/tree/cells.ipynb?token={TOKEN}", at=jupyter, ready=".jp-Notebook")
    wait_for_kernel(page)
    run_cell(page, 0)
    card = page.locator(".hand > .card").first
    width = card.evaluate("card => getComputedStyle(card).width")
    run_cell(page, 1)
    expect(page.locator(".deck")).to_be_attached()
    expect(card).to_have_css("width", width)

    play_a_hand(page)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".question")).to_be_focused()
    # In JupyterLab's own shortcuts, a digit would turn the cell into a heading.
    for key in "12m":
        page.keyboard.press(key)
        expect(page.locator("[data-answered='2']")).to_be_visible()

    page.get_by_role("link", name="Lab", exact=True).click()
    page.get_by_label("Or type the cards").fill("7h 8s")
    page.keyboard.press("Enter")
    expect(page.locator(".entry-deck [aria-pressed=true]")).to_have_count(2)
    expect(page.locator(".jp-MarkdownCell")).to_have_count(0)


def test_jupyterlab_keeps_its_own_keys(runtime, jupyter, visit, tmp_path):
    notebook = tmp_path / "keys.ipynb"
    shown = "from busstur.widgets import *\nQuiz(hand='2h')", "CardPicker()"
    editor = "from busstur.lessons.notebook import Notebook\nNotebook(1, 'en').cell('task', '1')"
    write_notebook(notebook, *shown, editor)
    page = visit(f"user/pupil/lab/tree/keys.ipynb?token={TOKEN}", at=jupyter, ready=".jp-Notebook")
    wait_for_kernel(page)
    run_cell(page, 0)
    cells, hint = page.locator(".jp-Cell"), page.locator(".calls kbd").first
    expect(hint).to_have_css("opacity", "0")
    page.locator(".question").click()
    expect(hint).not_to_have_css("opacity", "0")
    page.keyboard.press("1")
    expect(page.locator("[data-answered='1']")).to_be_visible()

    page.keyboard.press("Control+s")
    eventually(lambda: "widget-view" in notebook.read_text())
    page.keyboard.press("Escape")
    expect(cells.first).to_be_focused()
    page.get_by_role("button", name="Next").focus()
    page.keyboard.press("Shift+Enter")
    expect(page.locator("[data-answered='0']")).to_be_visible()
    expect(cells.nth(1)).to_be_focused()

    box = run_cell(page, 1).get_by_label("Or type the cards")
    box.press_sequentially("ad")
    box.press("Control+z")
    expect(box).to_have_value("")
    box.press("Shift+Enter")
    expect(cells.nth(1).locator(".jp-InputPrompt")).to_have_text("[4]:")

    # In a pupil's editor, Shift+Enter runs the pupil's code, and Esc frees the Tab key.
    code = run_cell(page, 2).locator(".busstur .cm-content")
    code.fill("print(6 * 7)")
    code.press("Shift+Enter")
    expect(cells.last.locator(".busstur")).to_contain_text("42", timeout=60_000)
    code.press("Escape")
    expect(code).to_be_focused()
    expect(cells.last.locator(".jp-InputPrompt")).to_have_text("[5]:")
    expect(cells).to_have_count(3)
