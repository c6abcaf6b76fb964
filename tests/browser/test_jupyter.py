"""The app inside a Jupyter server: under Voilà's extension, as on Binder, and in JupyterLab."""

import json
import shutil
from pathlib import Path
from urllib.request import urlopen

import pytest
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
    page.locator(".chart").scroll_into_view_if_needed()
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


def test_one_line_in_a_jupyterlab_cell(jupyter, visit):
    address = f"user/pupil/lab/tree/notebooks/app.ipynb?token={TOKEN}"
    page = visit(address, at=jupyter, ready=".jp-Notebook-ExecutionIndicator[data-status=idle]")

    def cell_has_run():
        # JupyterLab drops the command if it comes while the notebook is still settling.
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        page.wait_for_timeout(1000)
        return page.locator(".jp-InputPrompt").first.inner_text() != "[ ]:"

    eventually(cell_has_run, 60)
    play_a_hand(page)
    page.get_by_role("button", name="Next").click()
    # In JupyterLab's own shortcuts, 1 would turn the cell into a heading.
    expect(page.locator(".question")).to_be_focused()
    page.keyboard.press("1")
    expect(page.locator("[data-answered='2']")).to_be_visible()
