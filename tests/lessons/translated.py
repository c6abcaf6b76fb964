"""Checks the catalogue of a lesson or a chapter against what its build looks up."""

import re
from collections import defaultdict
from string import Formatter

from busstur.base.i18n import CATALOGUES, LANGUAGES, read_catalogues
from busstur.lessons.writing import translations

# Any other language may lean on its fallback.
COMPLETE = "nb", "nn", "sv"


def watch_lookups(monkeypatch, builder):
    """Returns the English texts that the builder goes on to look up, by catalogue."""
    asked = defaultdict(set)

    def watched(language, name):
        class Watched(dict):
            def get(self, english, default):
                asked[name].add(english)
                return super().get(english, default)

        return Watched(translations(language, name))

    monkeypatch.setattr(builder, "translations", watched)
    return asked


def own_translations(language, name):
    return read_catalogues((CATALOGUES / language).glob(f"{name}.po"))


def figures_in(text):
    fields = sorted(part[1:3] for part in Formatter().parse(text) if part[1])
    return fields, sorted(re.findall(r"\d+", text))


def assert_translated(name, asked):
    for language in LANGUAGES:
        said = own_translations(language, name)
        assert said.keys() - asked == set(), f"left over in {language}/{name}.po"
        if language in COMPLETE:
            assert asked - said.keys() == set(), f"missing from {language}/{name}.po"
        assert [text for text in said if figures_in(text) != figures_in(said[text])] == []
