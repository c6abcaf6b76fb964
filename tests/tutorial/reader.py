"""Where a reader who follows the docs stands: in a clone, with only the `lab` extra."""

import shutil
from pathlib import Path

LAB_EXTRA = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "nbval.plugin"}


def as_a_clone(folder):
    """Give a folder the files that pytest finds when it looks upward in a clone."""
    for name in "pyproject.toml", "conftest.py":
        shutil.copy(Path(__file__).parents[2] / name, folder)
