import json
from pathlib import Path

import nbformat
import pytest

from busstur import lessons
from busstur.lessons import notebook
from busstur.school.syllabus import lesson_path
from tests.driver import Driver

ROOT = Path(__file__).parents[2]


@pytest.fixture
def sample():
    return json.loads((ROOT / "tests/samples/lessons-1.json").read_text(encoding="utf-8"))


@pytest.fixture
def widgets(monkeypatch):
    """Opens some cells of a lesson on one storage."""
    monkeypatch.setattr(notebook, "Screen", lambda app: app)

    def widgets(number, storage, *names, lang="en"):
        cells = nbformat.read(ROOT / "notebooks" / lesson_path(number, lang), 4).cells
        code = {cell.id: cell.source for cell in cells}
        known = {"lessons": lessons, "lesson": notebook.Notebook(number, lang)}
        return [Driver(app=eval(code[name], known), storage=storage) for name in names]

    return widgets
