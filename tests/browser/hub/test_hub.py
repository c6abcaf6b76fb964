"""A real JupyterHub on loopback, set up as docs/hosting.md says, with a teacher and a pupil."""

import json
import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest
from playwright.sync_api import expect

from busstur.runtime.fetching import packages_folder
from tests.browser.harness import PYTHON, do_without, eventually, free_port
from tests.browser.lesson_parts import open_part
from tests.browser.test_set_work import (
    FACE,
    OWN,
    RIGHT,
    answer,
    expect_row,
    hand_in,
    open_step,
    press,
    set_work,
    sign_in,
)

HERE = Path(__file__).parent
GUIDE = (HERE.parents[2] / "docs" / "hosting.md").read_text("utf-8")
USERS = "teacher", "pupil"


@pytest.fixture
def hub(start_server, installed, tmp_path):
    if not (find_spec("jupyterhub") and shutil.which("npm")):
        do_without("No JupyterHub or npm found: install the dev extra, and Node.js")
    proxy = packages_folder(HERE) / "configurable-http-proxy" / "bin" / "configurable-http-proxy"
    copy = re.search(r"run `(busstur [^`]+)` in each user's home", GUIDE)[1].split()
    for user in USERS:
        (tmp_path / user).mkdir()
        subprocess.run([PYTHON, "-m", *copy], cwd=tmp_path / user, env=installed, check=True)
    public, inner, proxys = (f"http://127.0.0.1:{free_port()}" for _ in range(3))
    settings = {
        "JupyterHub": {
            "bind_url": public,
            "hub_bind_url": inner,
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "Authenticator": {"allowed_users": USERS},
        "ConfigurableHTTPProxy": {"command": ["node", str(proxy)], "api_url": proxys},
        "SimpleLocalProcessSpawner": {"home_dir_template": str(tmp_path / "{username}")},
        "Spawner": {
            "cmd": [PYTHON, "-m", "jupyterhub.singleuser"],
            "args": [
                "--allow-root",
                "--LabApp.news_url=",
                "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            ],
            "env_keep": ["PATH", "LC_ALL", "PYTHONPATH", "JUPYTER_PATH", "BUSSTUR_CACHE"],
        },
    }
    (tmp_path / "hub.json").write_text(json.dumps(settings))
    hub = start_server("--config", "hub.json", module="jupyterhub")
    eventually(lambda: "JupyterHub is now running" in hub.output, 60)
    hub.url = f"{public}/"
    return hub


def test_the_guides_link_and_set_work_open_on_each_users_own_server(hub, visit):
    def log_in(user, link):
        page = visit(link.removeprefix(hub.url), at=hub, ready="#username_input")
        page.get_by_label("Username").fill(user)
        page.locator("#login_submit").click()
        page.locator(".busstur .page").wait_for(timeout=90_000)
        assert page.url.startswith(f"{hub.url}user/{user}/voila/render/")
        return page

    link = re.search(r"https://HUB/(\S+)", GUIDE)[1]
    teacher = log_in("teacher", link)
    teacher.locator(".calls button").first.click()
    expect(teacher.locator("[data-answered='1']")).to_be_visible()
    teacher.goto(f"{hub.url}{link}?page=set-work&lang=en")
    work, slips = set_work(teacher)
    assert work.startswith(f"{hub.url}{link}?")

    pupil = log_in("pupil", work)
    sign_in(pupil, slips[0])
    press(pupil, "Open the lesson", "link")
    open_part(pupil, "exercises")
    answer(pupil.locator(".lesson-exercise").first, "12/52", "That is right")
    press(pupil, "Back to your work", "link")
    open_step(pupil, "Your teacher’s questions")
    # Typed, and never saved.
    pupil.locator(".work-own").get_by_role("textbox").fill("3/4")
    teacher.locator("input[type=file]").set_input_files(hand_in(pupil))
    expect_row(teacher, 1, {FACE: RIGHT, OWN: RIGHT})

    pupil.goto(f"{hub.url}{link}?page=tutorial&lang=sv")
    pupil.get_by_role("link", name="Öppna den i JupyterLab").click()
    expect(pupil.get_by_role("heading", name="Kort och räkning")).to_be_visible(timeout=60_000)
    assert "/user/pupil/lab/" in pupil.url
