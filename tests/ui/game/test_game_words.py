"""One thing has one name, from the table to the rules and the lab."""

from pathlib import Path

import pytest

import busstur

LOCALE = Path(busstur.__file__).parent / "locale"
AREAS = "game", "lab", "rules", "engine", "solve", "simulate"


@pytest.mark.parametrize(
    ("language", "areas", "stray"),
    [("nb", AREAS, "påstand"), ("sv", AREAS, "bott"), ("sv", ["game", "rules"], "omgång")],
)
def test_claims_bots_and_rounds_keep_their_names(language, areas, stray):
    for area in areas:
        lines = (LOCALE / language / f"{area}.po").read_text(encoding="utf-8").lower().splitlines()
        assert not [line for line in lines if line.startswith("msgstr") and stray in line]
