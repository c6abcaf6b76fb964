"""The template for a lesson of one's own, in JupyterLab and by the command that it gives."""

import re

import nbformat
import numpy as np
from axe_playwright_python.sync_playwright import Axe
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from busstur.school.syllabus import NOTEBOOKS
from busstur.widgets.written import STYLES, Written
from tests.browser.harness import PHONE, eventually, free_port, outlast_ipywidgets
from tests.browser.notebooks import (
    TOKEN,
    command,
    failures,
    go_to_cell,
    jupyter_options,
    run_cell,
    wait_for_kernel,
)

SOLVED = """def chance_inside(low, high):
    return 4 * max(high - low - 1, 0) / 50
task.check(chance_inside)"""

INKED_ROWS = """async (png) => {
  const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const row = (y) => canvas.getImageData(0, y, image.width, 1).data;
  return Array.from({ length: image.height }, (_, y) => row(y).some((shade) => shade < 128));
}"""


def copy_template(folder):
    notebook = nbformat.read(NOTEBOOKS / "template/en/my-lesson.ipynb", as_version=4)
    notebook.cells.append(new_markdown_cell(r"And $\binom{4}{2}$."))
    nbformat.write(notebook, folder / "my-lesson.ipynb")
    return notebook


def answer(exercise):
    box = exercise.get_by_label("Fraction, decimal or percentage")
    for text, said in ("28/52", "out of the deck"), ("56 %", "That is right"):
        box.fill(text)
        box.press("Enter")
        expect(exercise.locator(".verdict")).to_contain_text(said)
    top, bottom = (part.bounding_box() for part in exercise.locator("mfrac > *").all()[:2])
    assert top["y"] + top["height"] <= bottom["y"]


def test_under_voila_it_needs_no_other_host_and_leaves_no_kernel(start_server, browser, tmp_path):
    given = re.search("`voila (.*?)`", copy_template(tmp_path).cells[0].source)[1].split()
    options = "--no-browser", "--Voila.ip=127.0.0.1", f"--port={free_port()}"
    server, outside, errors = start_server(*given, *options, module="voila"), [], []
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        page.route(
            lambda url: "//127.0.0.1" not in url,
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        page.on("pageerror", lambda error: errors.append(error))
        outlast_ipywidgets(page)
        page.set_default_timeout(90_000)
        page.goto(server.url)
        guess = page.locator(".lesson-predict")
        for name in "Inside", "Lock my prediction", "Check my prediction":
            guess.get_by_role("button", name=name).click()
        expect(guess).to_contain_text("You predicted: Inside. The answer: Outside.")
        answer(page.locator(".lesson-exercise"))
        expect(page.locator(".barlayer .point")).to_have_count(24)
        expect(page.locator("mjx-container")).to_have_count(1)
        expect(page.get_by_text("Open the notebook in Jupyter")).to_be_visible()
        expect(page.get_by_text("Not yet.")).to_be_hidden()
        results = Axe().run(page, context=".busstur")
        assert results.violations_count == 0, results.generate_report()
        assert errors == []
        [kernel] = server.kernels()
        page.reload(wait_until="commit")
        eventually(lambda: kernel not in server.kernels())
    assert outside == []


def test_in_jupyterlab_a_function_is_checked(start_server, visit, tmp_path):
    copy_template(tmp_path)
    server = start_server(*jupyter_options(), module="jupyterlab")
    page = visit(f"lab/tree/my-lesson.ipynb?token={TOKEN}", at=server, ready=".jp-Notebook")
    wait_for_kernel(page)
    command(page, "notebook:run-all-cells")
    answer(go_to_cell(page, "exercise"))
    expect(go_to_cell(page, "task").locator(".verdict")).to_contain_text("should give 14/25")
    expect(page.get_by_text("Open the notebook in Jupyter")).to_be_hidden()
    run_cell(page, "attempt", SOLVED)
    expect(go_to_cell(page, "task").locator(".verdict")).to_contain_text("right in all 4 cases")
    assert failures(page) == []


def test_the_bar_of_a_mean_stands_clear_of_its_letter_in_any_font(browser):
    formula = Written(r"$\bar{x}$").__html__()
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(f'<!doctype html>{STYLES}<p class="busstur" style="zoom: 9">{formula}')
        page.add_style_tag(content="math { font-family: serif !important; }")
        is_inked = page.evaluate(INKED_ROWS, list(page.screenshot()))
    bar_top, bar_bottom, letter_top, _ = np.flatnonzero(np.diff(is_inked, prepend=False))
    assert letter_top - bar_bottom > (bar_bottom - bar_top) / 2
