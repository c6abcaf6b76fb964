"""Seats, addresses and the command line on other systems, without a server."""

import ctypes
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from busstur.base import hosting
from busstur.hosts.cli.shared import spoken_language
from busstur.hosts.server.seats import Seats
from tests.hosts.server.loops import run_to_end


class Bus:
    """Seats on a clock that the test moves."""

    def __init__(self, count):
        self.now = 0
        self.seats = Seats((), count, abandoned_after=120, clock=lambda: self.now)

    def load(self, browser):
        assert self.seats.has_room_for(browser)
        seat, _ = self.seats.take(browser)
        seat.kernel_id = browser
        self.seats.finish_rendering(seat)
        return seat

    def has_room_after(self, seconds, browser="teacher"):
        self.now += seconds
        self.seats.free_overdue()
        return self.seats.has_room_for(browser)


def in_a_loop(test):
    async def run():
        test()

    return lambda: run_to_end(run())


@in_a_loop
def test_thirty_loads_that_never_connect_are_gone_within_twenty_seconds():
    bus = Bus(30)
    for preview in range(30):
        bus.load(f"preview {preview}")
    assert not bus.has_room_after(10)
    assert bus.has_room_after(5)


@in_a_loop
def test_a_page_is_abandoned_counting_from_the_lost_connection():
    bus = Bus(1)
    seat = bus.load("pupil")
    bus.seats.connect(seat)
    assert not bus.has_room_after(3600)
    bus.seats.disconnect(seat)
    assert not bus.has_room_after(119)
    assert bus.has_room_after(0, "pupil")
    assert bus.has_room_after(2)


@in_a_loop
def test_a_seat_that_is_left_is_briefly_kept_for_its_browser():
    bus = Bus(1)
    seat = bus.load("pupil")
    bus.seats.connect(seat)
    assert not bus.has_room_after(60, "pupil")
    bus.seats.leave(seat)
    assert bus.has_room_after(4, "pupil")
    assert not bus.has_room_after(0)
    assert bus.has_room_after(2)


@pytest.mark.parametrize(
    ("prefix", "host", "hub"),
    [
        ("/user/teacher/", "", "https://school.example/hub"),
        ("/jupyter/user/teacher/maths/", "", "https://school.example/jupyter/hub"),
        ("/user/teacher/", "https://hub.example", "https://hub.example/hub"),
    ],
)
def test_under_jupyterhub_a_link_opens_the_pupils_own_server(monkeypatch, prefix, host, hub):
    page = "voila/render/shared/app.ipynb"
    variables = {
        "JUPYTERHUB_SERVICE_PREFIX": prefix,
        "JUPYTERHUB_HOST": host,
        "VOILA_REQUEST_URL": f"https://school.example{prefix}{page}?token=secret",
    }
    monkeypatch.setattr(os, "environ", variables)
    assert hosting.own_server_link("?page=class") == f"{hub}/user-redirect/{page}?page=class"


@pytest.mark.parametrize("typed", ["school.example", "/busstur/", "https://a.example/b?c", ""])
def test_a_public_url_that_is_not_one_is_refused(run, typed):
    status, _, errors = run("serve", "--public-url", typed)
    assert status == 2
    assert "an address such as https://school.example/busstur/" in errors


def test_output_to_a_file_is_utf_8_whatever_the_code_page():
    command = [sys.executable, "-m", "busstur", "odds", "higher-lower", "--hand", "6h", "--lang=sv"]
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    written = subprocess.run(command, env=windows, capture_output=True, check=True).stdout.decode()
    assert "Högre" in written
    assert "32/51 ≈ 62,7" in written


@pytest.mark.parametrize(("code", "language"), [(0x414, "nb"), (0x41D, "sv"), (0x407, "en")])
def test_on_windows_the_language_is_that_of_the_system(monkeypatch, code, language):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: code)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "environ", {})
    assert spoken_language([]).language == language
