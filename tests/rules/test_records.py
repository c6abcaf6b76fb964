import json
import subprocess
import sys
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

import pytest

from busstur.base.errors import FileError
from busstur.rules import Rules, house_rules
from busstur.rules.records import Count, RecordFormat


class Pair(NamedTuple):
    left: str
    right: str


@dataclass
class Seat:
    name: Annotated[str, str.istitle] = "Bo"
    memory: float = 0.5


@dataclass
class Evening:
    rules: Rules
    seats: list[Seat]
    rounds: Count
    pair: Pair = Pair("a", "b")  # noqa: RUF009
    words: tuple[str, ...] = ()
    notes: dict[str, bool] = field(default_factory=dict)
    pace: Literal["tap", "skip"] = "tap"
    before: "Evening | None" = None


FORMAT = RecordFormat(Evening, 2, "evening", max_bytes=250_000)
FIRST = Evening(house_rules("dutch"), [], 0)
EVENING = Evening(house_rules(deck=32), [Seat("Åse", 1)], 3, words=("x",), before=FIRST)


def changed(**fields):
    return json.dumps(json.loads(FORMAT.write(EVENING)) | fields)


def test_a_record_comes_back_as_it_was():
    assert FORMAT.write(EVENING).startswith('{"format":"evening","version":2,"rules":{"rules":')
    assert FORMAT.read(FORMAT.write(EVENING)) == EVENING
    assert FORMAT.read(changed(version=1, unknown=1).encode("utf-16")) == EVENING


@pytest.mark.parametrize(
    ("fields", "part"),
    [
        *(({"rounds": wrong}, "rounds") for wrong in ("3", 3.0, True, None, -1, 2**53)),
        *(({"words": wrong}, "words") for wrong in ("ab", [None], [1], {"a": 1})),
        *(({"pair": wrong}, "pair") for wrong in ("ab", ["a"], ["a", "b", "c"])),
        *(({"notes": wrong}, "notes") for wrong in ([], {"a": 1})),
        *(({"seats": wrong}, "seats") for wrong in ("", {}, [[]])),
        *(({"seats": [{"memory": x}]}, "seats.memory") for x in ("1", float("nan"), 10**400)),
        ({"seats": [{"name": "bo"}]}, "seats.name"),
        ({"pace": []}, "pace"),
        ({"rules": []}, "rules"),
        ({"before": {"rules": {}, "seats": []}}, "before.rounds"),
    ],
)
def test_nothing_is_converted_and_the_damaged_part_is_named(fields, part):
    with pytest.raises(FileError, match=f"“{part}” cannot be right"):
        FORMAT.read(changed(**fields))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (changed(version=3, rounds="new"), "newer busstur"),
        (changed(version=None), "not known"),
        (changed(format="other"), "cannot be read"),
        (changed()[:50], "cut short"),
        ("[" * 100_000, "cannot be read"),
        (" " * 250_001, "limit is 0.25 MB"),
        (changed(rules={"length": 99}), "“rules” cannot be right. length must be from"),
    ],
    ids=range(7),
)
def test_a_refusal_gives_its_cause(content, cause):
    with pytest.raises(FileError, match=cause):
        FORMAT.read(content)
    assert FORMAT.read_or_none(content) is None


def test_a_game_that_is_not_stored_does_not_wait_for_cattrs():
    code = "import sys, busstur.engine, busstur.rules.records; sys.exit('cattrs' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
