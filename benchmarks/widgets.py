"""How soon twenty small widgets appear in JupyterLab, beside twenty plain buttons.

python -m benchmarks.widgets
"""

import os
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.harness import CHROMIUM_FLAGS, PROJECTOR, Server, find_chromium
from tests.browser.notebooks import (
    TOKEN,
    command,
    go_to_cell,
    jupyter_options,
    run_cell,
    wait_for_kernel,
    write_notebook,
)

COUNT, ROUNDS = 20, 5
IMPORTS = """
from ipywidgets import Button, VBox
from busstur import Game, shuffled
from busstur.widgets import *
"""
KINDS = {
    "Button": "Button(description='Higher')",
    "HandView": "HandView(shuffled()[:4])",
    "CardPicker": "CardPicker(shuffled()[:2])",
    "OddsView": "OddsView(hand=shuffled()[:2])",
    "Quiz": "Quiz()",
    "Exercise": r"Exercise(r'What is $\binom{4}{2}$?', key=6)",
    "StrategyChart": "StrategyChart(shuffled()[:5])",
    "GameTable": "GameTable(Game(players=4))",
}
# Runs the cells, and gives the milliseconds until all the widgets are on the page and painted.
RUN = """async (count) => {
  const start = performance.now();
  jupyterapp.commands.execute("notebook:run-all-below");
  const shown = () => document.querySelectorAll(".jupyter-button, .screen > .page > *").length;
  while (shown() < count) await new Promise(requestAnimationFrame);
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - start;
}"""


def milliseconds(browser, server, folder, cells):
    """In a new page and kernel, after the imports. The first run is one of those counted."""
    name = f"{len(list(folder.iterdir()))}.ipynb"
    write_notebook(folder / name, IMPORTS, *cells)
    page = browser.new_page(viewport=PROJECTOR)
    page.goto(f"{server.url}lab/tree/{name}?token={TOKEN}&reset")
    wait_for_kernel(page)
    run_cell(page, 0)
    times = []
    for _ in range(ROUNDS):
        command(page, "notebook:clear-all-cell-outputs")
        go_to_cell(page, 1)
        page.wait_for_timeout(700)
        times.append(page.evaluate(RUN, COUNT))
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    page.close()
    return times[0], statistics.median(times)


def main():
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        folder = Path(home)
        server = Server(
            ["-m", "jupyterlab", *jupyter_options()], folder, os.environ | {"HOME": home}
        )
        path = find_chromium(playwright)
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        layouts = {
            "one in each cell": lambda code: [code] * COUNT,
            "all in one VBox": lambda code: [f"VBox([{code} for _ in range({COUNT})])"],
        }
        try:
            for layout, cells in layouts.items():
                print(f"{COUNT} widgets, {layout}: the first run, and the median of {ROUNDS}")
                plain = None
                for kind, code in KINDS.items():
                    times = milliseconds(browser, server, folder, cells(code))
                    plain = plain or times
                    figures = (
                        f"{t:6.0f} ms {t / p:5.2f}×" for t, p in zip(times, plain, strict=True)
                    )
                    print(f"  {kind:14}", *figures, flush=True)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
