"""The app inside a Jupyter server: under Voilà's extension, as on Binder, and in JupyterLab."""

import json
import shutil
from pathlib import Path
from urllib.request import urlopen

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.harness import eventually, free_port

TOKEN = "test-token"


@pytest.fixture
def jupyter(start_server, tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "notebooks", tmp_path / "notebooks")
    options = {
        "ServerApp.port": free_port(),
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.base_url": "/user/pupil/",
        "ServerApp.allow_root": True,
        "ServerApp.open_browser": False,
        "IdentityProvider.token": TOKEN,
        "LabApp.news_url": "",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    return start_server(
        *(f"--{name}={value}" for name, value in options.items()), module="jupyterlab"
    )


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


def run_in_jupyterlab(jupyter, visit, folder, *cells):
    kernel = {"name": "python3", "display_name": "Python", "language": "python"}
    notebook = new_notebook(cells=list(map(new_code_cell, cells)), metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / "cells.ipynb")
    address = f"user/pupil/lab/tree/cells.ipynb?token={TOKEN}"
    page = visit(address, at=jupyter, ready=".jp-Notebook-ExecutionIndicator[data-status=idle]")

    def cell_has_run():
        # JupyterLab drops the command if it comes while the notebook is still settling.
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        page.wait_for_timeout(1000)
        return page.locator(".jp-InputPrompt").first.inner_text() != "[ ]:"

    eventually(cell_has_run, 60)
    return page


def test_the_readmes_lines_in_jupyterlab(jupyter, visit, tmp_path):
    cells = "import busstur; busstur.trainer()", 'busstur.call_odds("higher-lower", "6h")'
    page = run_in_jupyterlab(jupyter, visit, tmp_path, *cells)
    card = page.locator(".hand > .card").first
    width = card.evaluate("card => getComputedStyle(card).width")
    page.locator(".jp-Cell .cm-content").nth(1).click()
    page.keyboard.press("Control+Enter")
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
