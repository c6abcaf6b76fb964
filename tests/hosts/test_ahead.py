"""What is drawn ahead is what the app would show, and what is done on it counts once."""

import base64
import gzip
import json
import re
from pathlib import Path

import nbformat
import pytest

from busstur.base.i18n import LANGUAGES
from busstur.hosts.ahead import code_cells, first_hand, lesson_places, places_in
from busstur.school.syllabus import APP_NOTEBOOK, LESSONS, NOTEBOOKS, lesson_path
from busstur.ui.kit.early import EARLY_PREFIX
from tests.driver import Driver

SAMPLE = json.loads((Path(__file__).parents[1] / "samples" / "early-1.json").read_text())


def hand_drawing(number=0, language="en"):
    return json.loads(gzip.decompress(first_hand(number)))["drawings"][language]


def lesson_drawing(place):
    packed = base64.b64decode(place["data-drawing"].partition(",")[2])
    return json.loads(gzip.decompress(packed))["drawings"]["en"]


def unbound(frame):
    return re.sub(r'data-do="[^"]*"', "", frame["html"])


def named(frame, action):
    return re.findall(rf'data-do="(early:{action}-\w+)"', frame["html"])


def hand_over(acts, query, storage, *, widget="app", **more):
    """The page that has stored these acts, once its Python is up."""
    log = json.dumps({"query": query, "acts": acts})
    storage[f"{EARLY_PREFIX}{widget}.own"] = log
    early = {"widget": widget, "name": "own", "log": log}
    return Driver(query, storage=storage, early=early, **more)


def answered(driver):
    return int(driver.html.select_one("[data-answered]")["data-answered"])


def widget_of(cell_id):
    namespace, cells = {}, {cell.id: cell.source for cell in code_cells(lesson_path(1, "en"))}
    exec(cells["setup"], namespace)
    return eval(cells[cell_id], namespace).app


@pytest.mark.parametrize("language", LANGUAGES)
def test_python_draws_the_same_hand_and_verdicts_again_and_says_nothing_twice(language):
    drawing = hand_drawing(3, language)
    first, query = drawing["frames"][0], drawing["frames"][0]["place"]["query"]
    assert unbound(hand_over([], query, {}, languages=[language]).frame) == unbound(first)
    assert list(first["next"]) == named(first, "call")
    for name, place in first["next"].items():
        acts = [{"name": name, "seed": drawing["seed"]}]
        app = hand_over(acts, query, {}, languages=[language])
        assert unbound(app.frame) == unbound(drawing["frames"][place])
        assert app.announced == []
        assert drawing["frames"][place]["effects"][0]["text"]


def test_first_hands_vary_and_name_what_a_returning_visitor_has_stored():
    drawings = [hand_drawing(number) for number in range(4)]
    assert len({each["frames"][0]["place"]["query"] for each in drawings}) == 4
    assert {"progress.", "rules.1", "trainer-settings.1", "person"} <= {*drawings[0]["askedFor"]}


def test_a_stored_call_counts_once_though_two_tabs_take_it_at_the_same_moment():
    tabs = [Driver(storage=dict(SAMPLE), early={"widget": "app"}) for _ in range(2)]
    assert [answered(tab) for tab in tabs] == [1, 1]
    joined = tabs[0].storage | tabs[1].storage
    assert not any(key.startswith(EARLY_PREFIX) for key in joined)
    assert answered(Driver(storage=joined, early={"widget": "app"})) == 1


def test_a_call_is_void_once_a_setting_has_dealt_another_hand():
    first = hand_drawing()["frames"][0]
    acts = [{"fields": {named(first, "sit_in")[0]: "4"}}, {"name": named(first, "call")[0]}]
    app = hand_over(acts, first["place"]["query"], {})
    assert (app.page.seat, answered(app)) == (4, 0)


def test_a_call_is_not_counted_for_the_next_person():
    first = hand_drawing()["frames"][0]
    log = json.dumps({"query": "", "acts": [{"name": named(first, "call")[0]}]})
    early = {"widget": "app", "name": "own", "log": log}
    assert answered(Driver(first["place"]["query"], storage={"person": "b"}, early=early)) == 0


@pytest.mark.parametrize("log", ["", "[]", '{"query": "", "acts": [3, {"name": [], "seed": ""}]}'])
def test_a_damaged_log_is_dropped(log):
    app = Driver(storage={f"{EARLY_PREFIX}app.x": log}, early={"widget": "app"})
    assert (app.storage, app.notice, answered(app)) == ({}, "", 0)


def test_a_prediction_is_locked_as_it_was_shown_but_never_over_a_stored_one():
    frames = lesson_drawing(lesson_places(1, "en")["predict"])["frames"]
    [lock], storage = named(frames[0], "lock"), {}
    for choose in named(frames[0], "choose")[:2]:
        acts = [{"name": choose}, {"name": lock}]
        app = hand_over(acts, "", storage, widget="1.predict", app=widget_of("predict"))
        chosen = frames[frames[0]["next"][named(frames[0], "choose")[0]]]
        assert unbound(app.frame) == unbound(frames[chosen["next"][lock]])


@pytest.mark.parametrize("number", [lesson.number for lesson in LESSONS])
def test_a_lessons_first_question_can_be_answered_ahead_and_gives_no_verdict(number):
    places = lesson_places(number, "en")
    frames = lesson_drawing(next(iter(places.values())))["frames"]
    assert any("lesson-locked" in frame["html"] for frame in frames)
    assert not any('class="verdict' in frame["html"] for frame in frames)


def test_a_widget_that_deals_is_left_to_each_pupils_python():
    assert "data-drawing" not in lesson_places(1, "en")["play"]


def test_a_server_draws_one_new_first_hand_each_second(monkeypatch):
    app = nbformat.read(NOTEBOOKS / APP_NOTEBOOK, 4)

    def drawn_at(seconds):
        monkeypatch.setattr("time.time", lambda: seconds)
        [place] = places_in(app).values()
        return place["data-drawing"]

    assert len({drawn_at(1000 + pupil / 30) for pupil in range(30)}) == 1
    assert len({drawn_at(1000 + second) for second in range(5)}) == 5


def test_an_edited_lesson_is_not_drawn_ahead():
    lesson = nbformat.read(NOTEBOOKS / lesson_path(1, "nb"), 4)
    assert "predict" in places_in(lesson)
    next(cell for cell in lesson.cells if cell.id == "predict").source += "\n1 / 0"
    assert places_in(lesson) == {}
