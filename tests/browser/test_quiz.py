"""A named quiz in JupyterLab, and the whole app in a page with no kernel."""

import pandas as pd
from axe_playwright_python.sync_playwright import Axe
from ipywidgets.embed import dependency_state
from playwright.sync_api import expect

from busstur import trainer
from tests.browser.notebooks import (
    TOKEN,
    command,
    failures,
    go_to_cell,
    jupyter_options,
    wait_for_kernel,
    write_notebook,
)

QUIZ = 'from busstur.widgets import Quiz\nquiz = Quiz(name="lab", hands=3, ask_chance=True)\nquiz'
COUNT = 'print(len(quiz.records()), "records")'


def answer(page, answered):
    page.locator(".calls button").first.click()
    expect(page.get_by_label("Your estimate")).to_be_focused()
    page.keyboard.type("60")
    page.keyboard.press("Enter")
    expect(page.locator(f"[data-answered='{answered}']")).to_contain_text("You said 60%")


def run_all(page, records):
    wait_for_kernel(page)
    command(page, "notebook:run-all-cells")
    expect(go_to_cell(page, 1)).to_contain_text(f"{records} records")
    assert failures(page) == []
    go_to_cell(page, 0)


def test_answers_last_through_a_restart_and_a_second_tab(start_server, visit, tmp_path):
    for name in "one", "two":
        write_notebook(tmp_path / f"{name}.ipynb", QUIZ, COUNT)
    server = start_server(*jupyter_options(), module="jupyterlab")
    size = {"width": 1280, "height": 1400}
    page = visit(
        f"lab/tree/one.ipynb?token={TOKEN}", at=server, ready=".jp-Notebook", viewport=size
    )
    run_all(page, 0)
    answer(page, 1)

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    run_all(page, 1)
    answer(page, 2)

    other = page.context.new_page()
    other.goto(f"{server.url}lab/workspaces/other/tree/two.ipynb?token={TOKEN}")
    run_all(other, 2)
    answer(other, 3)
    expect(page.locator("[data-answered='3']")).to_contain_text("The quiz is over")
    options = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
    results = Axe().run(page, context=".busstur", options=options)
    assert results.violations_count == 0, results.generate_report()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save as CSV").click()
    assert list(pd.read_csv(saving.value.path()).estimate) == [0.6] * 3

    page.get_by_role("button", name="Start afresh").click()
    page.locator(".confirmation").get_by_role("button", name="Start afresh").click(delay=450)
    expect(other.locator("[data-answered='0']")).to_contain_text("Hand 1 of 3")


# As an exported page does it: the saved state, and nobody to hear a message.
EXPORTED = """async ([models, id]) => {
  const modelOf = (id) => ({ get: (name) => models[id].state[name], on() {}, off() {}, send() {} });
  const model = { ...modelOf(id), widget_manager: { get_model: async (id) => modelOf(id) } };
  const script = new Blob([model.get("_esm")], { type: "text/javascript" });
  const { default: widget } = await import(URL.createObjectURL(script));
  widget.initialize({ model });
  await widget.render({ model, el: document.body });
}"""


def test_an_exported_trainer_says_that_it_needs_a_kernel(browser):
    app = trainer("nb")
    with browser.new_page() as page:
        page.evaluate(EXPORTED, [dependency_state(app), app.model_id])
        expect(page.get_by_text("Denne widgeten trenger en kjerne")).to_be_visible()
