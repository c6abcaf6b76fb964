"""Every sentence in the source is in the complete catalogues, and keeps its fields in all."""

import re
from collections import defaultdict
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import busstur
from busstur.base import errors, i18n
from busstur.base.i18n import CATALOGUES, LANGUAGES, Translator, pick_language
from busstur.hosts.build import template_texts
from busstur.runtime.sources import own_files
from tests.lessons.translated import COMPLETE

KEYWORDS = {"t": None, "mark": None, "plural": (1, 2)} | {
    name: None for name in dir(errors) if name.endswith("Error")
}


def forms(message):
    return message if isinstance(message, tuple | list) else (message,)


def fields(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


@pytest.fixture(scope="module")
def sentences():
    found = extract_from_dir(Path(busstur.__file__).parent, keywords=KEYWORDS)
    return {form: file for file, _, message, _, _ in found for form in forms(message) if form}


@pytest.fixture(scope="module", params=[code for code in LANGUAGES if code != "en"])
def catalogue(request):
    translations = defaultdict(set)
    for path in (CATALOGUES / request.param).glob("*.po"):
        with path.open("rb") as file:
            for message in read_po(file):
                for english, said in zip(forms(message.id), forms(message.string), strict=True):
                    if english and said:
                        translations[english].add(said)
    return translations


@pytest.mark.parametrize("catalogue", COMPLETE, indirect=True)
def test_no_translation_is_missing(sentences, catalogue):
    assert [(file, text) for text, file in sentences.items() if text not in catalogue] == []


def test_no_translation_is_left_over(sentences, catalogue):
    assert [text for text in catalogue if text not in sentences] == []


def test_the_templates_sentences_are_current():
    for path, content in template_texts().items():
        assert path.read_text("utf-8") == content, "run python -m busstur.hosts.build"


def test_the_browser_gets_the_apps_sentences_and_not_the_lessons(monkeypatch, tmp_path):
    wanted = {code: i18n.own_sentences(code) for code in COMPLETE}
    for name, content in own_files():
        if name.startswith("busstur/locale/"):
            (tmp_path / Path(name).name).write_bytes(content)
    monkeypatch.setattr(i18n, "CATALOGUES", tmp_path)
    assert {code: i18n.own_sentences(code) for code in COMPLETE} == wanted
    assert "## Predict" not in wanted["nb"]


def test_a_sentence_has_one_translation(catalogue):
    assert {text: said for text, said in catalogue.items() if len(said) > 1} == {}


def test_translations_keep_their_fields(catalogue):
    changed = [text for text, said in catalogue.items() if fields(text) != fields(min(said))]
    assert changed == []


def test_nothing_urges_anyone_to_drink(catalogue):
    urging = re.compile(r"\b(sips?|slurk\w*|klunk\w*|drikk|drick|shots?)\b", re.IGNORECASE)
    assert [text for text, said in catalogue.items() if urging.search(f"{text} {min(said)}")] == []


@pytest.mark.parametrize(
    ("language", "number", "percent"),
    [
        ("en", "1,234.50", "62.7%"),
        ("nb", "1\xa0234,50", "62,7\xa0%"),
        ("nn", "1\xa0234,50", "62,7\xa0%"),
        ("sv", "1\xa0234,50", "62,7\xa0%"),
    ],
)
def test_numbers_are_in_the_readers_format(language, number, percent):
    t = Translator(language)
    assert (t.number(1234.5, 2), t.percent(32 / 51, 1)) == (number, percent)


def test_halves_round_up_as_pupils_are_taught():
    t = Translator()
    assert (t.number(0.125, 2), t.number(2.5), t.percent(5 / 8)) == ("0.13", "3", "63%")
    assert t.number(-0.001, 2) == "0.00"


@pytest.mark.parametrize(
    ("wishes", "language"),
    [
        (["nn-NO"], "nn"),
        (["no"], "nb"),
        (["de", "sv-FI", "en"], "sv"),
        (["NB_no.UTF-8"], "nb"),
        (["fi", ""], None),
    ],
)
def test_language_is_the_first_that_we_speak(wishes, language):
    assert pick_language(wishes) == language


@pytest.mark.parametrize(
    ("share", "decimals", "shown"),
    [
        (259 / 260, 0, "99.6%"),
        (1 / 260, 0, "0.4%"),
        (0.995, 0, "99.5%"),
        (0.99996, 1, "99.996%"),
        (3e-9, 2, "0.0000003%"),
        (0.285, 0, "29%"),
        (0, 0, "0%"),
        (1, 1, "100.0%"),
        (1 - 2**-53, 0, "100%"),
    ],
)
def test_only_what_is_certain_shows_as_all_or_nothing(share, decimals, shown):
    assert Translator().percent(share, decimals) == shown
