"""Every translation passes hunspell, apart from the names and terms in `words/`."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from busstur.base.i18n import CATALOGUES, read_catalogues
from tests.browser.harness import do_without

DICTIONARIES = {"nb": "nb_NO", "nn": "nn_NO", "sv": "sv_SE"}
# Fields, code, formulas and the addresses of links.
NO_PROSE = re.compile(r"```.*?```|\{[^{}]*\}|`[^`]*`|\$[^$]*\$|\]\([^)]*\)|\w*_\w*", re.DOTALL)
WORD = re.compile(r"[^\W\d]{3,}")


def words_in(text):
    return set(WORD.findall(NO_PROSE.sub(" ", text)))


def unknown_words(language, words):
    if not shutil.which("hunspell"):
        do_without("No hunspell found")
    checked = subprocess.run(
        ["hunspell", "-l", "-i", "utf-8", "-d", DICTIONARIES[language]],
        input="\n".join(words),
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        capture_output=True,
        encoding="utf-8",
    )
    if checked.returncode:
        do_without(checked.stderr)
    return {word.lower() for word in checked.stdout.split()}


@pytest.mark.parametrize("language", DICTIONARIES)
def test_the_unknown_words_are_those_on_our_list(language):
    words = set()
    for path in (CATALOGUES / language).rglob("*.po"):
        for english, said in read_catalogues([path]).items():
            # A word that is also in the English is a name, such as SciPy.
            words |= words_in(said) - words_in(english)
    ours = Path(__file__).with_name("words") / f"{language}.txt"
    assert unknown_words(language, words) == set(ours.read_text("utf-8").split())


@pytest.mark.parametrize(
    ("language", "right", "wrong"),
    [("nb", "ikke", "ikkje"), ("nn", "innanfor", "innenfor"), ("sv", "sannolik", "sanolik")],
)
def test_the_dictionary_tells_right_from_wrong(language, right, wrong):
    assert unknown_words(language, [right, wrong]) == {wrong}
