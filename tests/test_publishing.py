"""One command gives a published repository its links."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def publish(tmp_path):
    for folder in ".ci", "docs":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "README.md", tmp_path)

    def publish(repository):
        command = [sys.executable, tmp_path / ".ci" / "add-links.py", repository]
        subprocess.run(command, check=True, capture_output=True)
        return re.sub("<!--.*?-->", "", (tmp_path / "README.md").read_text("utf-8"))

    return publish


@pytest.mark.parametrize("typed", ["Skule/buss", "https://github.com/Skule/buss.git"])
def test_the_readme_gets_the_badge_and_the_site(publish, typed):
    readme = publish(typed)
    assert "(https://skule.github.io/buss/)" in readme
    assert "(https://mybinder.org/v2/gh/Skule/buss/HEAD?urlpath=voila%2Frender%2F" in readme


def test_a_fork_replaces_the_links_and_nothing_else(publish):
    original = publish("skule/buss")
    assert publish("skola/buss") == original.replace("skule", "skola")


def test_a_name_without_an_owner_is_refused(publish):
    with pytest.raises(subprocess.CalledProcessError):
        publish("buss")
