"""The small widgets in each host: JupyterLab, Notebook 7, Voilà and marimo."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.harness import free_port
from tests.browser.notebooks import (
    TOKEN,
    command,
    go_to_cell,
    jupyter_options,
    run_cell,
    wait_for_kernel,
    write_notebook,
)

WIDGETS = """
from ipywidgets import HBox, VBox, link
from busstur import Game
from busstur.widgets import *
picker, odds = CardPicker("4h Qs", limit=2), OddsView("inside-outside")
link((picker, "value"), (odds, "hand"))
quiz, other = Quiz(hand="2h"), Quiz(hand="Kh")
game = Game(top="6s 9h")
rest = [HandView("Ah", face_down=1), StrategyChart("2h"), GameTable(game)]
"""
SHOWN = "VBox([HBox([picker, odds]), HBox([quiz, quiz]), other, *rest])"
MARIMO = """
import marimo

app = marimo.App(width="full")

@app.cell
def _():
    import marimo as mo
    from ipywidgets import link
    from busstur import Game
    from busstur.widgets import CardPicker, GameTable, HandView, OddsView, Quiz, StrategyChart
{widgets}
    cards = mo.ui.anywidget(picker)
    mo.vstack([mo.hstack([cards, odds]), mo.hstack([quiz, quiz]), other, *rest])
    return cards, mo

@app.cell
def _(cards, mo):
    mo.md(f"Picked: {{cards.widget.value}}")
    return
"""
# The host may adopt sheets of its own.
OUR_SHEETS = """document.adoptedStyleSheets.filter((sheet) =>
  [...sheet.cssRules].some((rule) => rule.selectorText === ".busstur-small")).length"""
TALL = {"width": 1280, "height": 3000}
LIGHT_PANEL, DARK_PANEL = "rgb(255, 253, 248)", "rgb(27, 37, 43)"


def work(page):
    page.get_by_role("button", name="ace of clubs").click()
    expect(page.locator(".counts").first).to_contain_text("40 of 50")
    page.get_by_label("Or type the cards").fill("1x")
    page.keyboard.press("Enter")
    expect(page.locator(".notice.error")).to_contain_text("“1x” is not a card")
    expect(page.get_by_label("Or type the cards")).to_have_value("1x")
    page.get_by_label("Or type the cards").fill("2d, ess i spar")
    page.keyboard.press("Enter")
    expect(page.locator(".counts").first).to_contain_text("44 of 50")

    quizzes = page.locator("[data-answered]")
    quizzes.nth(1).get_by_role("button", name="Higher").dblclick()
    expect(page.locator("[data-answered='1'] .verdict.good")).to_have_count(2)
    assert quizzes.nth(0).inner_text() == quizzes.nth(1).inner_text()
    # The keys go to the widget that has the focus, and to no other.
    page.keyboard.press("n")
    expect(page.locator("[data-answered] .verdict")).to_have_count(0)
    page.keyboard.press("1")
    expect(page.locator("[data-answered='2']")).to_have_count(2)
    expect(quizzes.nth(2)).to_have_attribute("data-answered", "0")

    page.locator(".game-table").get_by_role("button", name="Red").click()
    expect(page.locator(".game-table")).to_contain_text("Higher or lower?")
    expect(page.locator(".strategy td.moved").first).to_be_visible()
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if "busstur." in key]


def expect_theme(page, colour):
    expect(page.locator(".part-picker")).to_have_css("background-color", colour)


@pytest.mark.parametrize(("host", "route"), [("jupyterlab", "lab/tree"), ("notebook", "notebooks")])
def test_in_jupyter(host, route, start_server, visit, tmp_path):
    write_notebook(tmp_path / "parts.ipynb", WIDGETS + SHOWN, "")
    server = start_server(*jupyter_options(), module=host)
    address = f"{route}/parts.ipynb?token={TOKEN}"
    page = visit(address, at=server, ready=".jp-Notebook", viewport=TALL, color_scheme="dark")
    wait_for_kernel(page)
    command(page, "apputils:change-theme", theme="JupyterLab Light")
    run_cell(page, 0)
    work(page)
    expect(page.locator(".jp-CodeCell")).to_have_count(2)
    assert page.evaluate(OUR_SHEETS) == 1
    expect_theme(page, LIGHT_PANEL)
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect_theme(page, DARK_PANEL)
    options = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
    results = Axe().run(page, context=".busstur", options=options)
    assert results.violations_count == 0, results.generate_report()

    error = run_cell(page, 1, 'odds.hand = "1x"').locator(".jp-OutputArea-output")
    expect(error).to_contain_text("WidgetError: “1x” is not a card")
    assert len(error.inner_text().strip().splitlines()) == 2
    run_cell(page, 1, 'game.play("lower"); picker.value = "7h 8h"')
    expect(page.locator(".game-table")).to_contain_text("Inside or outside?")

    # The kernel has the state, so a reload brings back the same pictures.
    command(page, "docmanager:save")
    page.reload()
    wait_for_kernel(page)
    expect(go_to_cell(page, 0).locator(".counts").first).to_contain_text("0 of 50")
    expect(page.locator("[data-answered='2']")).to_have_count(2)

    page.set_viewport_size(TALL | {"width": 600})
    go_to_cell(page, 0)
    expect(page.locator(".widget-hbox").first).to_have_css("flex-wrap", "wrap")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    wait_for_kernel(page)
    expect(page.locator(".lost").first).to_contain_text("Run the cell again")


@pytest.mark.parametrize(("theme", "colour"), [("light", LIGHT_PANEL), ("dark", DARK_PANEL)])
def test_under_voila(theme, colour, start_server, browser, tmp_path):
    write_notebook(tmp_path / "parts.ipynb", WIDGETS + SHOWN)
    options = "--no-browser", "--Voila.ip=127.0.0.1", f"--port={free_port()}", f"--theme={theme}"
    server = start_server("parts.ipynb", *options, module="voila")
    opposite = "dark" if theme == "light" else "light"
    with browser.new_context(viewport=TALL, color_scheme=opposite) as context:
        page = context.new_page()
        # Voilà's own template asks other hosts for fonts.
        page.route(lambda url: "//127.0.0.1" not in url, lambda route: route.abort())
        page.goto(server.url)
        work(page)
        expect_theme(page, colour)


def test_the_script_comes_though_earlier_widgets_are_closed(start_server, visit, tmp_path):
    write_notebook(
        tmp_path / "parts.ipynb", "from busstur.widgets import *\nQuiz().close_all()\nQuiz()"
    )
    server = start_server(
        *jupyter_options(), "--VoilaConfiguration.template=busstur", module="jupyterlab"
    )
    page = visit(f"voila/render/parts.ipynb?token={TOKEN}", at=server)
    page.locator(".calls button").first.click()
    expect(page.locator(".verdict")).to_be_visible()


def test_in_marimo(start_server, browser, tmp_path):
    made = "\n".join(f"    {line}" for line in WIDGETS.strip().splitlines()[3:])
    (tmp_path / "parts.py").write_text(MARIMO.format(widgets=made))
    (tmp_path / ".marimo.toml").write_text('[display]\ntheme = "dark"\n')
    options = "--headless", "--host", "127.0.0.1", "--port", free_port()
    server = start_server(
        "run", "parts.py", *options, module="marimo", MARIMO_SKIP_UPDATE_CHECK="1"
    )
    with browser.new_context(viewport=TALL) as context:
        page = context.new_page()
        page.route(lambda url: "//127.0.0.1" not in url, lambda route: route.abort())
        page.goto(server.url)
        work(page)
        expect(page.get_by_text("Picked: 2♦ A♠")).to_be_visible()
        expect_theme(page, DARK_PANEL)


def test_the_readmes_linked_widget(start_server, visit, tmp_path):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    [code] = re.findall(r"```python\n(from ipywidgets.*?)```", readme, re.DOTALL)
    assert len(code.splitlines()) == 5
    write_notebook(tmp_path / "readme.ipynb", code)
    server = start_server(*jupyter_options(), module="jupyterlab")
    page = visit(f"lab/tree/readme.ipynb?token={TOKEN}", at=server, ready=".jp-Notebook")
    wait_for_kernel(page)
    run_cell(page, 0).get_by_role("button", name="ace of clubs").click()
    expect(page.locator(".counts")).to_contain_text("40 of 50")
