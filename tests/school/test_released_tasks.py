"""A failure here means that papers in teachers' drawers no longer fit their marking guides."""

import json
import random

import pytest

from busstur.school.steady_random import SteadyRandom
from tests.school import released_tasks

RELEASED = json.loads((released_tasks.SAMPLES / "tasks-1.json").read_text())


@pytest.mark.parametrize("name", RELEASED)
def test_what_is_printed_or_set_keeps_its_tasks_and_keys_in_any_python(name, monkeypatch):
    if not name.startswith("page"):
        # All that Python may change from one version to the next.
        for method in "choice", "choices", "randrange", "randint", "sample", "shuffle":
            monkeypatch.delattr(random.Random, method)
    assert released_tasks.digest(name) == RELEASED[name]


def test_everything_that_can_be_printed_or_set_is_on_record():
    assert set(released_tasks.names()) == set(RELEASED)


def test_an_empty_choice_is_an_error_and_no_endless_search():
    with pytest.raises(IndexError):
        SteadyRandom("").choice([])
