"""What `lint-imports` cannot say about the package's layout."""

import re
from collections import Counter
from pathlib import Path

import busstur

UI = Path(busstur.__file__).parent / "ui"
SOURCES = {path: path.read_text("utf-8") for path in Path(busstur.__file__).parent.rglob("*.py")}


def test_no_feature_imports_anothers_pages():
    imported = [
        (path.relative_to(UI).parts[0], feature)
        for path, source in SOURCES.items()
        if UI in path.parent.parents
        for feature in re.findall(
            r"from busstur\.ui\.(\w+)[\w.]*(?:\.| import )\w+_pages?\b", source
        )
    ]
    assert imported
    assert [pair for pair in imported if pair[0] != pair[1]] == []


def test_no_two_classes_share_a_name():
    names = Counter(re.findall(r"^class ([A-Z]\w*)", "\n".join(SOURCES.values()), re.MULTILINE))
    # The widget shows the school's `Exercise`, and notebooks know both by that name.
    assert [name for name, count in names.items() if count > 1] == ["Exercise"]


def test_only_the_kit_makes_fields_and_forms():
    raw = re.compile(r"\bh\.(input|textarea|select|form)\b")
    assert {path.parent for path, source in SOURCES.items() if raw.search(source)} == {UI / "kit"}
