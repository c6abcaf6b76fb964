"""Every function and class that users import has a docstring with an example that works."""

import doctest
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

import busstur

REFERENCE = Path(__file__).parents[1] / "docs" / "reference" / "python.md"
IMPORTED = re.findall(r">>> from (busstur[\w.]*) import (.+)", REFERENCE.read_text("utf-8"))
# The reference names these in its prose, and imports none of them.
MENTIONED = [
    "busstur.coach.advice:warning",
    "busstur.engine:game_from_json",
    "busstur.engine:game_to_json",
    "busstur.numbers:read_chance",
    "busstur.numbers:read_count",
    "busstur.numbers:read_key",
    "busstur.simulate.laying:lay_risk_steps",
    "busstur.simulate.questions:question_steps",
    "busstur.simulate.skill:skill_steps",
]


def public():
    """Each public function and class once, by its name."""
    found = [
        *(getattr(busstur, name) for name in busstur.__all__),
        *(getattr(busstur.widgets, name) for name in busstur.widgets.__all__),
        *(v for v in vars(busstur.lab).values() if getattr(v, "__module__", "") == "busstur.lab"),
        *(resolve_name(f"{at}:{name}") for at, names in IMPORTED for name in names.split(", ")),
        *map(resolve_name, MENTIONED),
    ]
    return {each.__name__: each for each in found if callable(each) and each.__name__[0] != "_"}


PUBLIC = public()


@pytest.mark.parametrize("name", sorted(PUBLIC))
def test_a_public_name_has_an_example_that_works(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # An example assumes `from busstur import *`, and that its own subject is imported.
    names = {each: getattr(busstur, each) for each in busstur.__all__} | {name: PUBLIC[name]}
    example = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__ or "", names, name, name, 0)
    assert example.examples, f"{name} has no example in its docstring"
    assert doctest.DocTestRunner(verbose=False).run(example).failed == 0
