import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Barrier

import pytest

from busstur import InputError, Player, house_rules
from busstur.base.errors import FileError, MoveError
from busstur.engine import Move, read_move
from busstur.rules import SWEDISH
from busstur.tables import shared_game, table_file
from busstur.tables.record import Knock
from busstur.tables.shared_table import SharedTable
from busstur.tables.table_file import TableFile

SAMPLE = Path(__file__).parents[1] / "samples" / "tables-1.sqlite3"
HOUR = 3600


@pytest.fixture
def file(tmp_path):
    return TableFile(tmp_path / "classes.sqlite3")


def at_time(monkeypatch, now):
    monkeypatch.setattr(table_file, "time", lambda: now)


def started(file, rules=SWEDISH, keys=("Åse", "Bo"), bots=()):
    """The table as each key has it. The first is the host's."""
    invitation = file.open_table(rules, keys[0]).invitation
    host = file.read(invitation, keys[0])
    for name in bots:
        file.change(host, lambda table, name=name: table.add_bot(Player(name, "basic")))
    for key in keys:
        file.change(file.read(invitation, key), lambda table, key=key: table.sit_down(key))
    file.change(host, SharedTable.start)
    return [file.read(invitation, key) for key in keys]


def all_at_once(jobs):
    barrier = Barrier(len(jobs))
    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(lambda job: (barrier.wait(), job())[1], jobs))


def test_moves_at_the_same_moment_give_one_legal_game(file):
    åse, bo = started(file)

    def call(table, verb):
        position = table.shared.position(table.seat)
        return lambda: file.change(table, lambda now: now.play(Move(verb), position))

    all_at_once([call(table, verb) for table in (åse, bo) for verb in ("red", "black") * 2])
    assert [each.turn.seat for each in file.latest(åse).shared.game.history] == [0]


def test_kernels_that_all_find_a_bot_due_move_it_once(file, monkeypatch):
    at_time(monkeypatch, 1000)
    [åse] = started(file, keys=["Åse"], bots=["Pascal", "Fermat"])
    at_time(monkeypatch, 1002)
    kernels = [TableFile(file.path.with_name("classes.sqlite3")) for _ in range(6)]
    seen = all_at_once([lambda kernel=kernel: kernel.latest(åse) for kernel in kernels])
    assert {len(table.shared.game.history) for table in seen} == {1}


def test_a_table_that_is_at_work_holds_up_no_other(file, monkeypatch):
    monkeypatch.setattr("busstur.base.sqlite_file._WAIT_SECONDS", 0)
    (slow, _), (other, _) = started(file), started(file)
    position = other.shared.position(0)
    file.change(slow, lambda _: file.change(other, lambda now: now.play(Move("red"), position)))
    assert len(file.latest(other).shared.game.history) == 1


def test_a_change_that_is_overtaken_is_made_anew_and_loses_nothing(file):
    åse, bo = started(file)

    def forbid_hints(table):
        file.change(bo, SharedTable.ask_to_host)
        table.allow_coach(False)

    record = file.change(åse, forbid_hints).record
    assert (record.heir.name, record.allows_coach) == ("Bo", False)
    assert file.latest(bo).record == record


def test_a_key_moves_only_its_own_seat_and_only_legally(file):
    åse, bo = started(file)
    position = åse.shared.position(0)
    for table in bo, file.read(åse.record.invitation, "a stranger"):
        assert not file.change(table, lambda now: now.play(Move("red"), position)).record.step
    with pytest.raises(MoveError):
        file.change(åse, lambda now: now.play(Move("higher"), position))
    assert not file.has_news(åse)


@pytest.mark.parametrize(
    ("act", "args"),
    [
        ("undo", [1]),
        ("set_away", ["Åse", True]),
        ("admit", [Knock("Bo", ""), "Åse"]),
        ("answer_heir", [True]),
        ("next_round", [1]),
        ("end_game", []),
        ("stop", []),
        ("skip", []),
        ("close", []),
    ],
)
def test_what_takes_the_host(file, act, args):
    _, bo = started(file)
    with pytest.raises(InputError, match="Only the host"):
        file.change(bo, lambda table: getattr(table, act)(*args))


def test_keys_are_stored_only_as_hashes(file):
    file.open_table(SWEDISH, "the host's long secret")
    assert not any(b"long secret" in path.read_bytes() for path in file.path.parent.iterdir())


def test_many_rounds_read_the_same_afresh_as_when_followed(file, monkeypatch):
    monkeypatch.setattr(shared_game, "MOST_ROUNDS", 4)
    [table] = started(file, house_rules(game="ride", length=2), ["Åse"])
    for number in 1, 2, 3, 3, 4:
        table = file.change(table, SharedTable.leave_ride)
        if number < 4:
            table = file.change(table, lambda now, number=number: now.next_round(number))
        afresh = file.read(table.record.invitation, "Åse").shared.game
        assert (afresh.history, afresh.view()) == (
            table.shared.game.history,
            table.shared.game.view(),
        )
    with pytest.raises(MoveError, match="at most 4 rounds"):
        file.change(table, lambda now: now.next_round(4))


def test_old_tables_are_cleared_away_and_a_full_server_makes_room(file, monkeypatch):
    monkeypatch.setattr(table_file, "MOST_TABLES", 2)
    at_time(monkeypatch, 0)
    first = file.open_table(SWEDISH, "a")
    at_time(monkeypatch, HOUR)
    second = file.open_table(SWEDISH, "b")
    with pytest.raises(InputError, match="room for 2 tables"):
        file.open_table(SWEDISH, "c")
    at_time(monkeypatch, 4 * HOUR)
    file.open_table(SWEDISH, "c")
    with pytest.raises(InputError, match="cleared away"):
        file.read(first.invitation, "a")
    at_time(monkeypatch, 48 * HOUR)
    assert file.read(second.invitation, "b").is_host
    at_time(monkeypatch, 50 * HOUR)
    file.clear_away()
    with closing(sqlite3.connect(file.path)) as db:
        assert db.execute("SELECT count(*) FROM tables").fetchone() == (1,)


def test_the_first_format_opens_and_a_newer_one_is_refused(file, monkeypatch):
    shutil.copy(SAMPLE, file.path)
    at_time(monkeypatch, 1_800_000_000)
    åse = file.read(file.invitation_for("DMFTZCBJC"), "Åse")
    assert [chair.name for chair in åse.record.chairs] == ["Åse", "Bo", "Pascal"]
    assert (åse.is_host, åse.shared.waiting_for()) == (True, [0])
    position = åse.shared.position(0)
    game = file.change(åse, lambda table: table.play(Move("pass"), position)).shared.game
    assert [each.move for each in game.history] == list(map(read_move, ["pass", "lay", "give 0 1"]))
    with closing(sqlite3.connect(file.path)) as newer:
        newer.execute("PRAGMA user_version = 2")
    with pytest.raises(FileError, match="newer Busstur"):
        file.read(åse.record.invitation, "Åse")


def test_the_second_format_opens_in_the_middle_of_a_last_look(file, monkeypatch):
    shutil.copy(SAMPLE.with_stem("tables-2"), file.path)
    at_time(monkeypatch, 1_800_000_000)
    bo = file.read(file.invitation_for("KNBFWSXNW"), "Bo")
    assert (bo.shared.looking, bo.shared.asked(0)) == ([1], None)
    assert file.change(bo, SharedTable.pick_up).shared.asked(0).turn.kind == "lay"
