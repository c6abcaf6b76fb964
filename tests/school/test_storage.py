import json
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from threading import Barrier
from types import SimpleNamespace

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from busstur.base import hosting
from busstur.base.errors import InputError
from busstur.rules import NORWEGIAN
from busstur.school import database
from busstur.school.classes import MAX_GROUPS, SchoolClass, read_class
from busstur.school.codes import result_code
from busstur.school.database import Database
from busstur.school.experiment import read_experiment
from busstur.school.scores import GroupScore, TrialCount, totals

SAMPLES = Path(__file__).parents[1] / "samples"
CLASS = SchoolClass("RRNGBJ", "nb", NORWEGIAN, 3)
CODE = "985 042 718"
SAMPLE = CLASS.with_code(CODE, "17").with_rows([GroupScore("Blåbær", "guess", TrialCount(20, 9))])


@pytest.fixture
def db(hosted):
    db = Database(hosted)
    db.keep({"secret-key": CLASS})
    return db


def test_thirty_at_once_lose_none_and_twice_counts_once(db):
    start = Barrier(60)

    def hand_in(group):
        start.wait()
        Database(db.path).hand_in(CLASS.code, result_code(CLASS.code, group, 9, 15), str(group))

    with ThreadPoolExecutor(60) as pool:
        list(pool.map(hand_in, [*range(30)] * 2))
    pooled = totals(db.get("secret-key").rows)
    assert pooled == {"guess": TrialCount(600, 270), "counting": TrialCount(600, 450)}


def test_a_result_counts_once_by_either_route_in_either_order():
    assert len(CLASS.with_code(CODE, "1").with_code(CODE).groups) == 1
    assert len(CLASS.with_code(CODE).with_code(CODE, "1").groups) == 1


def test_live_groups_that_happen_on_one_code_all_count():
    twins = CLASS.with_code(CODE, "1").with_code(CODE, "2")
    assert len(twins.groups) == 2
    assert len(twins.without(CODE).with_code(CODE, "3").groups) == 2


def test_a_result_is_never_overwritten():
    with pytest.raises(InputError, match="Blåbær already has another result"):
        SAMPLE.with_rows([GroupScore("blåbær", "guess", TrialCount(20, 10))])


def test_only_the_key_opens_results_and_only_its_hash_is_kept(db):
    db.hand_in(CLASS.code, CODE, "1")
    assert b"secret-key" not in db.path.read_bytes()
    assert db.settings(CLASS.code) == CLASS
    for wrong in CLASS.code, "", "' OR 1=1 --":
        assert db.get(wrong) is None
        db.delete(wrong)
        with pytest.raises(InputError):
            db.change(wrong, SchoolClass.emptied)
    assert len(db.get("secret-key").groups) == 1
    db.delete("secret-key")
    assert CODE.encode() not in db.path.read_bytes()


def test_a_taken_class_code_is_replaced(db):
    db.keep({"other-key": CLASS})
    assert db.get("other-key").code != CLASS.code


def test_a_full_server_makes_room_only_from_long_rested_classes(db, monkeypatch):
    monkeypatch.setattr(database, "MAX_CLASSES", 1)
    with pytest.raises(InputError, match="is full"):
        db.keep({"other-key": CLASS})
    monkeypatch.setattr(database, "RESTING_DAYS", -1)
    db.keep({"other-key": CLASS})
    assert (db.get("secret-key"), db.get("other-key")) == (None, CLASS)


def test_a_class_has_a_limit():
    full = CLASS.with_rows(GroupScore(str(n), "guess", TrialCount(1, 1)) for n in range(MAX_GROUPS))
    with pytest.raises(InputError, match="room for 300 groups"):
        full.with_code(CODE, "1")


def test_version_1_opens_and_a_newer_one_is_left_alone(tmp_path):
    db = Database(tmp_path / "classes.sqlite3")
    db.path.write_bytes((SAMPLES / "classes-1.sqlite3").read_bytes())
    assert db.get("sample-key") == SAMPLE
    with closing(sqlite3.connect(db.path)) as newer:
        newer.execute("PRAGMA user_version = 3")
    before = db.path.read_bytes()
    with pytest.raises(InputError, match="newer Busstur"):
        db.delete("sample-key")
    assert db.path.read_bytes() == before


def test_the_browsers_records_of_version_1_open():
    text = (SAMPLES / "class-1.json").read_text()
    assert read_class(text) == SAMPLE
    with pytest.raises(InputError, match="newer busstur"):
        read_class(text.replace('"version":1', '"version":4'))
    experiment = read_experiment(CLASS.code, (SAMPLES / "experiment-1.json").read_text())
    assert (experiment.seed, experiment.score("guess")) == (17, TrialCount(3, 2))


values = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)


@given(st.sampled_from([*json.loads(SAMPLE.as_text()), "seed", "hits"]), values)
def test_a_damaged_record_gives_a_value_or_a_message(name, value):
    text = json.dumps(
        json.loads(SAMPLE.as_text()) | {"seed": 1, "hits": [], "sent": False, name: value}
    )
    with suppress(InputError):
        assert read_class(text).code == CLASS.code
    with suppress(InputError):
        assert read_experiment(CLASS.code, text).score("guess").trials <= 20


@pytest.mark.parametrize(
    ("host", "own", "expected"),
    [
        ("127.0.0.1", "http://127.0.0.1:80/voila/render/app.ipynb", []),
        ("10.0.0.5", "", ["http://10.0.0.5:80/"]),
        ("0.0.0.0", "http://localhost:80/", ["http://10.0.0.5:80/", "http://172.17.0.1:80/"]),
        ("::", "", ["http://[fd00::5]:80/"]),
        ("127.0.0.1", "https://school.example/voila/render/app.ipynb", ["https://school.example/"]),
    ],
)
def test_pupils_get_an_address_that_they_can_reach(monkeypatch, host, own, expected):
    interfaces = {
        "lo": ["127.0.0.1", "::1"],
        "docker0": ["172.17.0.1"],
        "unplugged": ["192.168.0.9"],
        "wlan0": ["169.254.3.3", "10.0.0.5", "fe80::1%wlan0", "fd00::5"],
    }
    addresses = {
        name: [
            SimpleNamespace(address=each, family=socket.AF_INET6 if ":" in each else socket.AF_INET)
            for each in texts
        ]
        for name, texts in interfaces.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    hosting.announce(host, 80)
    assert hosting.pupil_addresses(own) == expected


def test_the_database_lies_in_the_users_data_folder():
    from platformdirs import user_data_path

    hosting.announce("127.0.0.1", 80)
    assert hosting.database_path().parent == user_data_path("busstur", False).resolve()
