"""What a browser sends is not trusted."""

import pytest

from busstur.base.i18n import ENGLISH
from busstur.lessons.outcome_view import OutcomePage, outcome_summary
from busstur.school.coding.outcome import MOST_PLOTS, MOST_POINTS, RACE_DECKS, Fault, Outcome
from busstur.ui.app import App
from tests.driver import Driver

PLOT = {"kind": "line", "x": [1], "y": [2]}


@pytest.mark.parametrize(
    "data",
    [
        None,
        [],
        {"error": "x", "checks": 3, "plots": "ab", "race": {}},
        {"error": {"text": 1}, "checks": [None, {"task": []}], "plots": [1, {}]},
        {"plots": [PLOT | {"kind": []}, PLOT | {"x": []}, PLOT | {"x": ["1"]}]},
        {"plots": [PLOT | {"y": [value]} for value in (float("nan"), 10**400, None, True)]},
        {"race": [1] * (RACE_DECKS + 1)},
        {"race": [52] * RACE_DECKS},
    ],
)
def test_what_is_malformed_is_left_out(data):
    assert Outcome.read(data) == Outcome()


def test_what_is_long_is_cut():
    points = [1] * 5000
    plots = [PLOT | {"x": points, "y": points}] * 99
    outcome = Outcome.read({"error": {"line": 10**99, "text": "a" * 10**6}, "plots": plots})
    assert outcome.error == Fault(None, "a" * 1000 + "…")
    assert [len(plot.y) for plot in outcome.plots] == [MOST_POINTS] * MOST_PLOTS


def test_everything_is_shown_as_text():
    tag = "<img src=x>"
    outcome = Outcome.read(
        {
            "error": {"line": 3, "text": f"`{tag}`"},
            "checks": [{"task": "a", "passed": "yes", "text": tag}],
            "plots": [PLOT, {"kind": "bars", "x": [tag], "y": [1.5], "title": tag}],
            "race": [30] * RACE_DECKS,
        }
    )
    page = Driver(app=App(only=lambda visit: OutcomePage(visit, outcome), lang="en"))
    assert "<img" not in page.frame["html"]
    assert "<img" not in page.html.select("[data-chart]")[1]["data-chart"]
    for said in page.text, outcome_summary(ENGLISH, outcome):
        assert all(part in said for part in (tag, "line 3", "averaged 30.0"))
