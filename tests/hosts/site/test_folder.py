"""`busstur site` up to where a browser is needed: the folder, and what is missing."""

import shutil
import subprocess
from pathlib import Path

import pytest

from busstur.base.errors import FileError
from busstur.hosts.site.folder import LISTING, write_site
from busstur.runtime import fetching
from busstur.runtime.cache import CACHE_VARIABLE, made_once

FIRST = {"files/old.js": b"old", "index.html": b"first"}
SECOND = {"files/new.js": b"new", "index.html": b"second"}
THIRD = {"files/newer.js": b"newer", "index.html": b"third"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LISTING)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_new_build_replaces_its_own_files_and_leaves_the_owners(tmp_path):
    write_site(tmp_path, FIRST)
    (tmp_path / "CNAME").write_bytes(b"school.example")
    for version in SECOND, THIRD, THIRD:
        write_site(tmp_path, version)
    # A page of the second version may still be open.
    assert contents(tmp_path) == SECOND | THIRD | {"CNAME": b"school.example"}
    write_site(tmp_path, SECOND)
    assert contents(tmp_path) == THIRD | SECOND | {"CNAME": b"school.example"}


@pytest.mark.parametrize("last", [LISTING, "index.html"])
def test_a_build_that_is_interrupted_can_be_run_again(tmp_path, monkeypatch, last):
    def replace(path, target):
        if target.name == last:
            raise KeyboardInterrupt
        shutil.move(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(KeyboardInterrupt):
        write_site(tmp_path, FIRST)
    monkeypatch.undo()
    assert contents(tmp_path).items() <= FIRST.items()
    write_site(tmp_path, FIRST)
    assert contents(tmp_path) == FIRST


def test_an_owners_file_in_the_way_stops_the_build_before_it_writes(tmp_path):
    write_site(tmp_path, FIRST)
    (tmp_path / "files" / "new.js").write_bytes(b"mine")
    with pytest.raises(FileError, match=r"new\.js was not made by"):
        write_site(tmp_path, SECOND)
    assert contents(tmp_path) == FIRST | {"files/new.js": b"mine"}


def test_a_listing_cannot_reach_outside_its_folder(tmp_path):
    (tmp_path / "notes.txt").write_bytes(b"mine")
    write_site(tmp_path / "site", FIRST)
    with (tmp_path / "site" / LISTING).open("a") as listing:
        listing.write(f"../notes.txt\n{tmp_path / 'notes.txt'}\n\n")
    for version in SECOND, THIRD:
        write_site(tmp_path / "site", version)
    assert (tmp_path / "notes.txt").read_bytes() == b"mine"


@pytest.mark.parametrize("name", ["index.html", LISTING, "photos/bus.jpg"])
def test_a_folder_or_file_of_the_users_is_refused_at_once(run, tmp_path, empty_cache, name):
    own = tmp_path / "own" / name
    own.parent.mkdir(parents=True)
    own.write_bytes(b"mine")
    for target in tmp_path / "own", own:
        status, _, said = run("site", target)
        assert (status, "is left as it is" in said) == (2, True)
    assert own.read_bytes() == b"mine"
    assert not empty_cache.exists()


def test_without_node_the_message_says_what_to_install(run, tmp_path, empty_cache, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(fetching, "_download", lambda *_, **__: None)
    status, _, said = run("site", tmp_path / "site", "--lang", "nb")
    assert status == 2
    assert "Installer Node.js 20 eller nyere" in said
    assert not (tmp_path / "site").exists()


def test_without_a_network_the_message_says_so_and_nothing_is_kept(
    run, tmp_path, empty_cache, monkeypatch
):
    def fail(command, **_):
        works = "--version" in command
        return subprocess.CompletedProcess(command, int(not works), "v22.1.0", "no route")

    monkeypatch.setattr(shutil, "which", str)
    monkeypatch.setattr(subprocess, "run", fail)
    status, _, said = run("site", tmp_path / "site")
    assert status == 2
    assert "Connect to the internet" in said
    assert "no route" in said
    assert list(empty_cache.iterdir()) == []


def test_the_cache_makes_a_folder_once_and_keeps_the_latest_few(tmp_path):
    made = []
    for number in [*range(6), 5]:
        made_once(tmp_path / f"kind-{number:012}", made.append)
    assert len(made) == 6
    assert len(list(tmp_path.iterdir())) == 4
    assert (tmp_path / f"kind-{5:012}").is_dir()


def test_the_lock_file_pins_every_package_by_hash_and_names_no_registry():
    lock = (fetching.PINS / "package-lock.json").read_text()
    assert lock.count('"integrity"') == lock.count('"node_modules/') > 0
    assert '"resolved"' not in lock
