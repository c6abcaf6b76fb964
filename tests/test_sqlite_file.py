import sqlite3
from contextlib import closing

import pytest

from busstur.base.sqlite_file import DatabaseFormat


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_deleted_row_is_in_no_file_though_others_have_it_open(tmp_path, journal):
    schema, path = ("CREATE TABLE names (name TEXT)",), tmp_path / "names.sqlite3"
    file = DatabaseFormat(1, schema, "", "", "", pragmas=(f"journal_mode = {journal}",))

    def write(statement):
        with file.transaction(path, writing=True) as db:
            db.execute(statement)
        return b"".join(each.read_bytes() for each in tmp_path.iterdir())

    write("INSERT INTO names VALUES ('Bo')")
    with closing(sqlite3.connect(path)) as watcher:
        watcher.execute("SELECT * FROM names").fetchall()
        assert b"Ingeborg" in write("INSERT INTO names VALUES ('Ingeborg')")
        assert b"Ingeborg" not in write("DELETE FROM names WHERE name != 'Bo'")
        assert watcher.execute("SELECT * FROM names").fetchall() == [("Bo",)]
