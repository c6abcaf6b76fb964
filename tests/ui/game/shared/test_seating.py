import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from busstur import house_rules
from busstur.rules import NORWEGIAN, SWEDISH
from busstur.tables.codes import new_table_code
from tests.driver import Driver
from tests.ui.backups import backup_of
from tests.ui.game.shared.phones import Party, Phone, open_table, scan

SAMPLES = Path(__file__).parents[3] / "samples"


def names(phone):
    return [chair.name for chair in phone.table.record.chairs]


def typing(code):
    phone = Phone("?page=together")
    phone.submit(code=code)
    return phone


def test_without_a_server_a_line_says_how_to_get_one():
    driver = Driver("?page=game")
    driver.click("Everyone on their own phone")
    assert "busstur serve --host 0.0.0.0" in driver.text
    assert "needs a server" in Driver("?page=game-table&invitation=abc").text


def test_the_game_needs_no_sqlite_where_there_is_no_server():
    script = """
import sys
from busstur.ui.app import App
for page in "game", "together", "game-table", "game-review":
    App(page).receive({})
assert "sqlite3" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_host_on_localhost_is_told_the_step_that_lets_phones_in(clock, monkeypatch):
    assert open_table(NORWEGIAN).html.select(".shared-qr svg")
    monkeypatch.setenv("BUSSTUR_LISTENING", "http://127.0.0.1:8866/")
    host = open_table(NORWEGIAN)
    assert "--host 0.0.0.0" in host.notice
    assert not host.html.select(".shared-qr")


def test_friends_join_by_link_or_by_the_code_as_it_is_typed(clock):
    host = open_table(SWEDISH)
    assert host.link.startswith("http://203.0.113.7:8866/t/")
    shown = host.html.select_one(".shared-code").text
    scanner, typist = scan(host), typing(f" {shown.lower().replace(' ', '-', 1)}\xa0")
    assert "invitation" not in scanner.frame["place"]["query"]
    scanner.submit(name=" <b>Åse ")
    for name, cause in ("<B>åse", "already called"), (" ", "Type a name"), ("x" * 41, "at most"):
        typist.submit(name=name)
        assert cause in typist.notice
    typist.submit(name="Bo")
    assert host.listen()
    assert host.announced == ["At the table: <b>Åse and Bo."]
    assert not host.html.select("b")
    assert scan(host, storage=scanner.storage).table.seat == 0


def test_a_bot_gives_way_at_a_full_table_and_a_person_does_not(clock):
    host = open_table(house_rules(game="ladder"))
    host.click("Add a bot")
    late = scan(host)
    host.submit(name="Åse")
    late.submit(name="Bo")
    assert ("full" in late.notice, names(host)) == (True, ["Åse"])


def test_too_few_cannot_start(clock):
    host = open_table(SWEDISH)
    host.submit(name="Åse")
    host.click("Start the game")
    assert "at least two players" in host.notice


def test_guessing_codes_is_stopped_and_shuts_out_nobody_who_scans_or_sits(clock):
    party = Party(clock, NORWEGIAN, 2)
    code, guesser = party.host.table.record.code, Phone("?page=together")
    for _ in range(25):
        guesser.submit(code=code[:-1] + ("B" if code[-1] != "B" else "C"))
    assert "is not a table code" in guesser.notice
    for _ in range(20):
        guesser.submit(code=new_table_code())
    assert "No table on this server" in guesser.notice
    assert "Too many wrong codes" in typing(code).notice
    assert "You are watching" in scan(party.host).text
    assert party.host.reloaded().moves
    # An address is no way round the limit: it says the same of a table that is there.
    assert len({Phone(f"?page=game-table&table={c}").text for c in (code, new_table_code())}) == 1
    clock.now += 61
    assert "You are watching" in typing(code).text


def test_a_friend_on_a_new_phone_gets_their_seat_only_from_the_host(clock):
    party = Party(clock, SWEDISH, 2)
    åse, bo = party.phones
    party.play_until(lambda game: len(game.history) == 3)
    new = scan(åse)
    new.submit(name="bo")
    assert (new.table.seat, new.moves) == (None, [])
    åse.listen()
    åse.click("Bo")
    bo.tap(bo.moves[0])
    new.listen()
    assert (len(new.game.history), new.table.seat, bo.table.seat) == (3, 1, None)
    assert new.moves
    assert not any(each.helped for each in new.game.history)


def test_a_latecomer_takes_a_bots_seat_but_not_the_blame_for_its_moves(clock):
    party = Party(clock, SWEDISH, people=1, bots=1)
    party.play_until(lambda game: len(game.history) == 2)
    late = scan(party.host)
    late.submit(name="Eva")
    party.listen()
    party.host.click("Cardano")
    party.phones.append(late)
    party.play_until(lambda game: len(game.history) == 4)
    assert names(late) == ["Åse", "Eva"]
    assert [each.helped for each in late.game.history] == [None, "auto", None, None]


@pytest.mark.parametrize("objects", [True, False])
def test_a_player_takes_over_from_a_host_who_says_nothing(clock, objects):
    åse, bo = Party(clock, NORWEGIAN, 2).phones
    bo.click("Take over as host")
    clock.now += 59
    åse.listen()
    assert åse.table.is_host
    if objects:
        åse.click("Stay as host")
    clock.now += 2
    bo.listen()
    assert bo.table.is_host != objects


def test_a_new_game_keeps_the_seats_and_can_have_other_rules(clock):
    party = Party(clock, NORWEGIAN, 2)
    åse, bo = party.phones
    åse.click("Red")
    for label in "New game", "New game", "Change the rules", "Swedish", "Use these", "Start":
        åse.click(label)
    bo.listen()
    assert (bo.game.rules, bo.game.history, bo.table.seat) == (SWEDISH, [], 1)


def test_a_closed_table_says_so_and_leaves_no_name_behind(clock, hosted):
    åse, bo = Party(clock, NORWEGIAN, 2).phones
    åse.click("Close the table")
    åse.click("Close the table")
    bo.listen()
    assert "has been closed" in bo.text
    bo.click("Join a table")
    assert not [key for key in bo.storage if key.startswith("shared.")]
    with closing(sqlite3.connect(hosted.with_suffix(".tables.sqlite3"))) as db:
        assert db.execute("SELECT * FROM tables").fetchall() == []
    # The phones still have the file open, so its log is still there.
    files = list(hosted.parent.iterdir())
    assert any(path.name.endswith("-wal") for path in files)
    assert not [path for path in files if b'"name":"Bo"' in path.read_bytes()]


def test_one_browser_hosts_only_so_many_tables(clock, monkeypatch):
    monkeypatch.setattr("busstur.ui.game.shared.sittings.MOST_HOSTED", 2)
    first = open_table(NORWEGIAN)
    scan(open_table(NORWEGIAN), storage=first.storage)

    def refusal():
        tab = Phone("?page=together", storage=first.storage)
        tab.click("Open a table")
        return tab.notice

    assert refusal() == ""
    assert "already the host of 2 tables" in refusal()
    for _ in range(2):
        first.click("Close the table")
    assert refusal() == ""


def test_names_that_look_the_same_are_one_name(clock):
    host = open_table(NORWEGIAN)
    host.submit(name="Åse")
    other = scan(host)
    for name, cause in ("A\u030ase", "already called"), ("\u3164\u200b", "Type a name"):
        other.submit(name=name)
        assert cause in other.notice
    other.submit(name="Card\u200bano")
    host.click("Add a bot")
    assert names(host)[2] == "Pascal"
    host.click("Start the game")
    scan(host).submit(name="A\u030ase")
    host.listen()
    offered = [each.text for each in host.html.select(".shared-knock button")]
    assert offered == ["Åse", "Not now"]


def test_the_first_format_of_a_ticket_opens_its_seat_and_goes_along_in_a_backup(clock, hosted):
    hosted.parent.mkdir()
    shutil.copy(SAMPLES / "tables-1.sqlite3", hosted.with_suffix(".tables.sqlite3"))
    new = Phone("?page=saved")
    new.upload(backup_of(json.loads((SAMPLES / "tickets-1.json").read_text())))
    new.click("Play")
    new.click("Everyone on their own phone")
    new.click("Back to the table")
    assert (new.table.chair.name, new.table.is_host) == ("Åse", True)


def test_a_damaged_file_is_named(clock, hosted):
    hosted.parent.mkdir()
    hosted.with_suffix(".tables.sqlite3").write_bytes(b"Not a database. " * 20)
    assert "classes.tables.sqlite3" in open_table(NORWEGIAN).notice
