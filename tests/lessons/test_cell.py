"""Python's half of a cell: what it keeps, and what it makes of a browser's result."""

import json
from pathlib import Path

import pytest

from busstur.lessons import notebook
from busstur.lessons.cell import split_source
from busstur.school.coding.running import run_cell
from busstur.ui.kit.people import put_aside
from tests.driver import Driver

KEY = "lessons.1.1.code.en.task"
CLOSING = 'lesson.check("chance-higher", chance_higher)'
STARTER = "def chance_higher(mine):\n    return 0\n"


@pytest.fixture
def storage():
    return json.loads((Path(__file__).parents[1] / "samples/cells-1.json").read_bytes())


@pytest.fixture(autouse=True)
def _no_widgets(monkeypatch):
    monkeypatch.setattr(notebook, "Screen", lambda app: app)


def open_cell(storage, lang="en", source=f"{STARTER}\n{CLOSING}"):
    return Driver(app=notebook.Notebook(1, lang).cell("task", source), storage=storage)


def run(cell, code, closing=CLOSING):
    printed = []
    outcome = run_cell(code, closing, "en", printed.append)
    result = {"outcome": outcome, "code": code, "printed": "".join(printed)}
    cell.act(".cell-outcome", json.dumps(result))


def write(cell, storage, code):
    storage[KEY] = code
    cell.send(event="stored", items={KEY: code})


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        (f"{STARTER}\n\n{CLOSING}\n", (STARTER, CLOSING)),
        ("x = 1\nlesson.race(x)", ("x = 1\n", "lesson.race(x)")),
        ("x = 1\nlesson.plot_line([x])", ("x = 1\nlesson.plot_line([x])\n", "")),
    ],
)
def test_only_a_last_line_that_checks_or_races_is_hidden(source, parts):
    assert split_source(source) == parts


def test_the_source_is_shown_and_never_run_here():
    cell = open_cell({}, source="raise SystemExit('</textarea>')")
    assert cell.html.select_one(".python-cell")["data-starter"].startswith("raise SystemExit('</")


def test_stored_code_opens(storage):
    english, swedish = open_cell(storage), open_cell(storage, "sv")
    assert storage[english.html.select_one(".python-cell")["data-key"]].startswith("def chance")
    assert "Solved" in english.text
    swedish.click("Hämta tillbaka min kod")
    assert storage["lessons.1.1.code.sv.task"] == 'print("högre")\n'


def test_only_the_code_that_passed_is_solved(storage):
    del storage[f"{KEY}.note"]
    cell, right = open_cell(storage), storage[KEY]
    run(cell, right)
    assert all(word in cell.text for word in ("Solved", "Right!"))
    write(cell, storage, STARTER)
    assert not any(word in cell.text for word in ("Solved", "Right!"))
    # As when the code is changed while it runs.
    run(cell, right)
    assert "Solved" not in open_cell(storage).text
    write(cell, storage, right)
    assert "Solved" in open_cell(storage).text
    cell.click("Reset")
    assert KEY not in storage
    assert "Solved" not in cell.text
    cell.click("Put my code back")
    assert "Solved" in cell.text


def test_a_screen_reader_hears_what_came_of_a_run():
    cell = open_cell({})
    run(cell, "print('seven')\n1 / 0")
    assert cell.announced[-1].startswith("The program printed: seven Look at line 2.")
    run(cell, "x = 1", closing="")
    assert "printed nothing" in cell.announced[-1]
    assert "printed nothing" in cell.text


@pytest.mark.parametrize(
    "sent",
    ["", "[" * 100_000, "9" * 5000, '{"outcome": null, "printed": ""}', '{"outcome": {}}'],
    ids=["empty", "deep", "long", "stopped", "half"],
)
def test_a_result_without_an_outcome_clears_the_last(sent):
    cell = open_cell({})
    run(cell, "1 / 0")
    cell.act(".cell-outcome", sent)
    assert not cell.html.select_one(".cell-outcome").contents


def test_the_next_person_does_not_get_the_code(storage):
    cell = open_cell(storage)
    put_aside(cell.app.visit.store)
    cell.send(event="redraw")
    assert KEY not in storage
    assert "Solved" not in cell.text
