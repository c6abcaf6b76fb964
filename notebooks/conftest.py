"""Has nbval work the widgets of each chapter and lab, and try each exercise both wrong and right.

The cells for that come from the notebook's source, and run in its own kernel.
"""

from functools import cache
from itertools import count
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell

from busstur.lessons.writing import read_source, translations
from busstur.tutorial.build import FOLDERS, filled_in, in_language, name_of, with_check

REHEARSED = [Path(__file__).parent / folder for folder in FOLDERS]
BEFORE = """
import os as _os, tempfile as _tempfile

# Some of the notebooks write files.
_scratch = _tempfile.TemporaryDirectory()
_os.chdir(_scratch.name)
"""


def cells_after(source):
    """The code to run after a cell, by the cell's id."""
    after = {cell["id"]: [cell["work"]] for cell in source["cell"] if "work" in cell}
    for each in source.get("exercise", []):
        after[each["id"]] = [
            "assert not check.passed",
            with_check(each, filled_in(each, each["wrong"])) + "\nassert not check.passed",
            with_check(each, filled_in(each, each["solution"])) + "\nassert check.passed",
        ]
    return after


@cache
def words_in(language, source):
    return translations(language, name_of(source))


def rehearsed(item):
    language, source = item.path.parent.name, item.path.parents[1] / f"{item.path.stem}.toml"

    def cell(place, code):
        node = new_code_cell(in_language(code, language, words_in(language, source)))
        return IPyNbCell.from_parent(
            item.parent,
            name=f"{item.name}{place:+}",
            cell_num=item.cell_num,
            cell=node,
            options=item.options,
        )

    after = cells_after(read_source(source)).get(item.cell.id, [])
    return [*[cell(-1, BEFORE)] * (item.cell_num == 0), item, *map(cell, count(1), after)]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items[:] = [
        each
        for item in items
        for each in (rehearsed(item) if item.path.parent.parent in REHEARSED else [item])
    ]
