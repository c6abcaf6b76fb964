"""Has nbval work each chapter's widgets, and try each exercise with a wrong and a right answer.

The cells for that come from the chapter's source, and run in the notebook's own kernel.
"""

from functools import cache
from itertools import count
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell

from busstur.lessons.writing import read_source, translations
from busstur.tutorial.build import filled_in, in_language, with_check

FOLDER = Path(__file__).parent
BEFORE = """
import os as _os, tempfile as _tempfile

# The last chapter writes files.
_scratch = _tempfile.TemporaryDirectory()
_os.chdir(_scratch.name)
"""


def cells_after(source):
    """The code to run after a cell, by the cell's id."""
    after = {cell["id"]: [cell["work"]] for cell in source["cell"] if "work" in cell}
    for each in source["exercise"]:
        after[each["id"]] = [
            "assert not check.passed",
            with_check(each, filled_in(each, each["wrong"])) + "\nassert not check.passed",
            with_check(each, filled_in(each, each["solution"])) + "\nassert check.passed",
        ]
    return after


@cache
def words_in(language, chapter):
    return translations(language, f"tutorial/{chapter}")


def rehearsed(item):
    language = item.path.parent.name

    def cell(place, code):
        node = new_code_cell(in_language(code, language, words_in(language, item.path.stem)))
        return IPyNbCell.from_parent(
            item.parent,
            name=f"{item.name}{place:+}",
            cell_num=item.cell_num,
            cell=node,
            options=item.options,
        )

    after = cells_after(read_source(FOLDER / f"{item.path.stem}.toml")).get(item.cell.id, [])
    return [*[cell(-1, BEFORE)] * (item.cell_num == 0), item, *map(cell, count(1), after)]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items[:] = [
        each
        for item in items
        for each in (rehearsed(item) if item.path.parent.parent == FOLDER else [item])
    ]
