"""A class that two writers change at once, that grows for a term, or that an old release stored."""

import json
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur.base.errors import InputError
from busstur.base.pupil_codes import pupil_code
from busstur.base.sqlite_file import key_hash
from busstur.school import answers, database, hand_ins
from busstur.school.classes import read_class
from busstur.school.collecting import collected, texts_in
from busstur.school.database import Database
from busstur.school.hand_ins import hand_in_text, with_failed_try, with_own_mark, with_tries
from busstur.school.merging import merged
from busstur.school.parts import class_of, edits_for
from busstur.school.scores import GroupScore, TrialCount
from busstur.school.setting import MAX_PIECES, MAX_TASKS, with_work, without_work
from busstur.school.tries import RIGHT, WRONG, Try
from busstur.school.work import OwnQuestion, Work
from tests.handing_in import a_term, made_up_tries
from tests.school.test_hand_ins import CLASS, CODE, SAMPLES

KEY = "sample-key"
SLIP = pupil_code(key_hash(KEY), CODE, 7)


def stored(parts, *edits):
    for each in edits:
        parts = {name: text for name, text in {**parts, **each}.items() if text is not None}
    return parts


def at_once(start, *changes):
    """The class after changes that were all made to the same copy of it."""
    read = stored({}, edits_for({}, start))
    edits = [edits_for(read, change(class_of(read))) for change in changes]
    first, *others = [class_of(stored(read, *order)) for order in permutations(edits)]
    assert all(other == first for other in others)
    return first


def answering(pupil, at, task="2.inside", text="32/50"):
    return lambda old: with_tries(old, pupil, {task: [Try(at, text, "nb", RIGHT)]})


def scoring(label, right):
    return lambda old: old.with_rows([GroupScore(label, "guess", TrialCount(20, right))])


def setting(name):
    return lambda old: with_work(old, Work(name, questions=(OwnQuestion("Why?", ""),)))


def test_changes_of_every_kind_at_once_all_hold():
    start = scoring("old", 1)(answering(7, 1)(answering(8, 1)(CLASS)))
    both = at_once(start, answering(7, 2), answering(7, 3), setting("CCCC"), setting("DDDD"))
    assert [each.at for each in both.tries_of(7)["2.inside"]] == [1, 2, 3]
    assert sorted(work.name for work in both.work) == ["BCDF", "CCCC", "DDDD"]
    both = at_once(
        start,
        lambda old: old.without("old"),
        lambda old: old.with_answers(8, {}),
        lambda old: replace(old, name="9B"),
        lambda old: replace(old, pupils=12),
        scoring("new", 2),
    )
    assert ([*both.groups], [*both.handed_in], both.name, both.pupils) == (["new"], [7], "9B", 12)


def test_two_results_under_one_label_both_count_and_the_same_counts_once():
    both = at_once(CLASS, scoring("3", 9), scoring("3", 12), scoring("3", 9))
    assert list(both.groups) == ["3", "3 (2)"]
    assert sorted(row.score.right for row in both.rows) == [9, 12]


def test_deleted_work_stays_deleted_and_takes_late_answers_along():
    late = answering(7, 1, "BCDF.own.1", "Nora")
    assert at_once(CLASS, lambda old: without_work(old, "BCDF"), late) == replace(CLASS, work=())


def test_failed_code_and_a_first_try_at_a_hand_stand_in_every_join():
    code, hand = "2.code.task", "BCDF.drill.pivot.0"
    claimed = answering(7, 1, code, "pass")(CLASS)
    failed = with_failed_try(claimed, 7, code, 1)
    joins = merged(claimed, failed), merged(failed, claimed)
    for both in *joins, at_once(claimed, lambda _: failed, answering(7, 2)):
        assert both.tries_of(7)[code][0].verdict == WRONG
    both = at_once(CLASS, answering(7, 2, hand, "lower"), answering(7, 1, hand, "higher"))
    assert [each.text for each in both.tries_of(7)[hand]] == ["higher"]


def test_work_and_groups_keep_their_order_through_changes():
    parts, counted = stored({}, edits_for({}, CLASS)), GroupScore("z", "counting", TrialCount(2, 1))
    changes = setting("ZZZZ"), scoring("z", 1), setting("CCCC"), scoring("a", 1)
    for change in *changes, lambda old: old.with_rows([counted]):
        parts = stored(parts, edits_for(parts, change(class_of(parts))))
    found = class_of(parts)
    assert [work.name for work in found.work] == ["BCDF", "ZZZZ", "CCCC"]
    assert list(found.groups) == ["z", "a"]
    assert edits_for(parts, found) == {}


FULL = replace(scoring("3", 9)(answering(7, 1)(CLASS)), name="9B")
FULL = with_own_mark(FULL, 7, "2.inside", "wrong", 1)
PARTS = stored({}, edits_for({}, FULL))


@given(st.data(), st.text(max_size=4) | st.sampled_from(sorted(PARTS.values())))
def test_a_damaged_part_gives_a_class_or_a_message(data, text):
    with suppress(InputError):
        found = class_of(PARTS | {data.draw(st.sampled_from(sorted(PARTS))): text})
        assert found.tries_of(7) in ({}, FULL.tries_of(7))


def test_a_hand_in_mends_damaged_answers():
    mended = answering(7, 1)(CLASS.with_answers(7, {"2": "AAAA"}))
    assert mended == answering(7, 1)(CLASS)


def test_every_stored_form_of_a_class_opens(tmp_path):
    whole = read_class((SAMPLES / "class-3.json").read_text())
    assert (whole.name, whole.own_marks[7]["2.inside"].verdict) == ("9B", "wrong")
    assert whole.tries_of(7) == {"2.inside": [Try(1, "32/50", "nb", RIGHT)]}
    assert (whole.work, whole.rows) == (CLASS.work, FULL.rows)
    assert class_of(json.loads((SAMPLES / "class-parts-3.json").read_text())) == whole
    (path := tmp_path / "classes.sqlite3").write_bytes((SAMPLES / "classes-2.sqlite3").read_bytes())
    assert Database(path).get(KEY) == whole


def test_an_old_database_goes_on_with_its_answers_beside_a_damaged_class(tmp_path):
    (path := tmp_path / "classes.sqlite3").write_bytes((SAMPLES / "classes-1.sqlite3").read_bytes())
    text = (SAMPLES / "class-2.json").read_text()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE classes SET record = ?", [text])
        db.execute("INSERT INTO classes VALUES ('BBBBBB', ?, 0, '{')", [key_hash("other")])
    assert Database(path).exchange(SLIP, {}) == read_class(text).tries_of(7) != {}
    assert Database(path).get(KEY) == read_class(text)
    with pytest.raises(InputError, match="damaged"):
        Database(path).get("other")


@pytest.fixture
def marked(monkeypatch):
    """The tries that are marked. The marker has tests of its own, and would take the time here."""
    tries = []
    monkeypatch.setattr(hand_ins, "verdict_on", lambda given, *_: tries.append(given) or RIGHT)
    return tries


@pytest.mark.usefixtures("marked")
def test_all_the_tasks_that_a_class_has_room_for_arrive_live_and_by_file(tmp_path):
    term = replace(CLASS, work=a_term(MAX_PIECES, MAX_TASKS))
    tries, db = made_up_tries(term.work, seed=1), Database(tmp_path / "classes.sqlite3")
    db.keep({KEY: term})
    assert len(db.exchange(SLIP, tries)) == 12_000
    texts = texts_in([("7.txt", hand_in_text(SLIP, tries).encode())])
    by_file, receipt = collected(term, key_hash(KEY), texts)
    assert (receipt.new, receipt.refused) == ([7], [])
    assert read_class(by_file.as_text()) == by_file == db.get(KEY)


def test_an_answer_costs_the_same_after_forty_pieces(tmp_path, monkeypatch, marked):
    moved = []

    def counted(function):
        def count(*arguments):
            texts = function(*arguments) or arguments[-1]
            moved.extend(name for name in texts if name.startswith("answers."))
            return texts

        return count

    monkeypatch.setattr(database, "_parts", counted(database._parts))
    monkeypatch.setattr(database, "_edit", counted(database._edit))
    costs = []
    for pieces in 1, 40:
        term = replace(CLASS, work=a_term(pieces, 20))
        tries, db = made_up_tries(term.work, seed=1), Database(tmp_path / f"{pieces}.sqlite3")
        db.keep({KEY: with_tries(with_tries(term, 7, tries), 8, tries)})
        task = next(iter(tries))
        del moved[:], marked[:]
        back = db.exchange(SLIP, {task: [Try(2**50, "1", "en")]}, [answers.piece_of(task)])
        costs.append((len(moved), len(marked), len(back)))
    assert costs == [(3, 1, 20)] * 2


def test_no_lock_is_held_while_answers_are_marked(tmp_path, monkeypatch):
    db = Database(tmp_path / "classes.sqlite3")
    db.keep({KEY: CLASS})
    monkeypatch.setattr("busstur.base.sqlite_file._WAIT_SECONDS", 0)

    def meanwhile(*_):
        db.change(KEY, setting("CCCC") if len(db.get(KEY).work) == 1 else scoring("3", 9))
        return RIGHT

    monkeypatch.setattr(hand_ins, "verdict_on", meanwhile)
    db.exchange(SLIP, {"2.inside": [Try(1, "1", "en")]})
    db.change(KEY, answering(8, 1))
    found = db.get(KEY)
    assert (len(found.work), [*found.groups], [*found.handed_in]) == (2, ["3"], [7, 8])


def test_answers_that_are_marked_while_their_class_is_deleted_leave_nothing(tmp_path, monkeypatch):
    db = Database(tmp_path / "classes.sqlite3")
    db.keep({KEY: CLASS})
    monkeypatch.setattr(hand_ins, "verdict_on", lambda *_: db.delete(KEY) or RIGHT)
    assert db.exchange(SLIP, {"2.inside": [Try(1, "1", "en")]}) is None
    with closing(sqlite3.connect(db.path)) as raw:
        assert raw.execute("SELECT count(*) FROM parts").fetchone() == (0,)
