"""Starts JupyterLab or Notebook 7, and runs notebooks in them."""

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from tests.browser.harness import free_port

TOKEN = "test-token"
KERNEL = {"name": "python3", "display_name": "Python", "language": "python"}
_PANEL = "window.jupyterapp?.shell.currentWidget"


def jupyter_options(base_url="/"):
    options = {
        "ServerApp.port": free_port(),
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.base_url": base_url,
        "ServerApp.allow_root": True,
        "ServerApp.open_browser": False,
        "IdentityProvider.token": TOKEN,
        "LabApp.news_url": "",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.expose_app_in_browser": True,
        "JupyterNotebookApp.expose_app_in_browser": True,
    }
    return [f"--{name}={value}" for name, value in options.items()]


def write_notebook(path, *cells):
    notebook = new_notebook(cells=list(map(new_code_cell, cells)), metadata={"kernelspec": KERNEL})
    nbformat.write(notebook, path)


def wait_for_kernel(page):
    page.wait_for_function(
        f"{_PANEL}?.sessionContext?.session?.kernel?.status === 'idle'", timeout=90_000
    )


def command(page, name, **arguments):
    """Resolves when the command is done, as one that runs cells is when they have run."""
    page.evaluate(
        "async ([name, given]) => void (await jupyterapp.commands.execute(name, given))",
        [name, arguments],
    )


def go_to_cell(page, name):
    """Scroll to the cell with this id or at this place, make it the active one, and give it."""
    page.evaluate(
        f"""async (name) => {{
          const notebook = {_PANEL}.content;
          const found = notebook.widgets.findIndex((cell) => cell.model.id === name);
          notebook.activeCellIndex = typeof name === "number" ? name : found;
          notebook.deselectAll();
          await notebook.scrollToItem(notebook.activeCellIndex, "start");
        }}""",
        name,
    )
    return page.locator(".jp-Cell.jp-mod-active:visible")


def run_cell(page, name, source=None):
    """Run one cell, perhaps with new code in it, and give it."""
    cell = go_to_cell(page, name)
    if source is not None:
        page.evaluate(f"(s) => {_PANEL}.content.activeCell.model.sharedModel.setSource(s)", source)
    command(page, "notebook:run-cell")
    return cell


def failures(page):
    """The errors among all the notebook's outputs, in view or not."""
    return page.evaluate(
        f"""{_PANEL}.content.model.toJSON().cells.flatMap((cell) => cell.outputs ?? [])
          .filter((output) => output.output_type === "error" || output.name === "stderr")
          .map((output) => output.text ?? `${{output.ename}}: ${{output.evalue}}`)"""
    )
