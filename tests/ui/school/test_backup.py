"""Classes go into a backup, and come back on any host."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur.base.errors import InputError
from busstur.base.hosting import DATABASE_VARIABLE
from busstur.school import database
from busstur.school.classes import read_class
from busstur.school.merging import merged
from busstur.school.scores import GroupScore, TrialCount
from tests.driver import Driver
from tests.school.test_storage import CLASS, CODE, SAMPLE


def with_guesses(*rights):
    return CLASS.with_rows(
        GroupScore(label, "guess", TrialCount(20, right)) for label, right in rights
    )


def test_a_label_with_two_results_keeps_both():
    ours, theirs = with_guesses(("1", 9), ("a", 8)), with_guesses(("1", 7), ("A", 8), ("3", 6))
    both = merged(ours, theirs)
    assert both == with_guesses(("1", 9), ("a", 8), ("1 (2)", 7), ("3", 6))


def test_live_groups_are_known_by_their_seed():
    ours, theirs = CLASS.with_code(CODE, "1"), CLASS.with_code(CODE, "2").with_code(CODE, "1")
    assert merged(ours, theirs) == ours.with_code(CODE, "2")
    assert merged(CLASS.with_code(CODE), ours) == merged(ours, CLASS.with_code(CODE)) == ours


labels = st.sampled_from(["1", "2", "1 (2)", "1 (3)", "x" * 60])
copies = st.dictionaries(labels, st.integers(0, 2)).map(lambda each: with_guesses(*each.items()))


@given(copies, copies)
def test_merging_loses_nothing_and_twice_adds_nothing(ours, theirs):
    both = merged(ours, theirs)
    scores = [row.score for row in both.rows]
    assert both.rows[: len(ours.rows)] == ours.rows
    for row in theirs.rows:
        assert scores.count(row.score) >= [each.score for each in theirs.rows].count(row.score)
    assert merged(both, theirs) == merged(both, both) == both


@pytest.fixture
def teacher(either_host):
    return Driver("?page=results").page.teacher


def test_a_backup_comes_back_merged_with_what_is_there(teacher):
    teacher.restore({"key": SAMPLE.as_text()})
    assert (teacher.codes, teacher.get(CLASS.code)) == ([CLASS.code], SAMPLE)
    teacher.restore({"key": with_guesses(("7", 9)).as_text()})
    expected = SAMPLE.with_rows([GroupScore("7", "guess", TrialCount(20, 9))])
    assert teacher.records() == {"key": expected.as_text()}


def test_another_class_with_the_same_code_is_left_alone(teacher):
    teacher.restore({"key": SAMPLE.as_text()})
    for _ in range(2):
        teacher.restore({"other": CLASS.as_text()})
    kept = {key: read_class(text) for key, text in teacher.records().items()}
    assert (kept["key"], replace(kept["other"], code=CLASS.code)) == (SAMPLE, CLASS)
    assert len(teacher.codes) == 2


def test_a_damaged_or_too_large_backup_changes_nothing(teacher):
    with pytest.raises(InputError, match="damaged"):
        teacher.restore({"key": SAMPLE.as_text(), "other": "{"})
    with pytest.raises(InputError, match="room for 20 classes"):
        teacher.restore({str(key): SAMPLE.as_text() for key in range(21)})
    assert (teacher.codes, teacher.records()) == ([], {})


def test_a_full_server_takes_none_of_a_backup(hosted, monkeypatch):
    monkeypatch.setattr(database, "MAX_CLASSES", 1)
    with pytest.raises(InputError, match="is full"):
        Driver("?page=results").page.teacher.restore(dict.fromkeys("ab", SAMPLE.as_text()))
    assert database.Database(hosted).get("a") is None


def test_classes_left_in_the_browser_are_in_a_servers_backup(monkeypatch, tmp_path):
    monkeypatch.setenv(DATABASE_VARIABLE, str(tmp_path / "classes.sqlite3"))
    teacher = Driver("?page=results", storage={"classroom.class.key": SAMPLE.as_text()})
    assert teacher.page.teacher.records() == {"key": SAMPLE.as_text()}
