"""What is kept of a player's answers: a few kinds of tally, each some rows of whole numbers.

Tallies combine in any order to the same result, and hardly grow with the number of answers.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from operator import add
from typing import NamedTuple

Row = tuple[int, ...]
Tallies = Mapping[str, Mapping[str, Row]]

MINUTES_A_DAY = 24 * 60
_NAME = "[a-z-]{1,20}"
_CELL = r"\d\d? \d\d?|\d\d?"
LARGEST = 2**53 - 1
# The rating follows this many latest decisions of each kind.
RATED_DECISIONS = 50


class TallyKind(NamedTuple):
    key: str
    # The fewest numbers in a row.
    width: int
    # Rows are added up, or else the greatest stands: the latest, where a time stamp comes first.
    summed: bool
    # How many rows are kept: the newest of those whose keys start with the same word.
    keep: int | None = None


# This is the stored format, described in docs/reference/storage.md. A change needs a new version.
TALLY_KINDS = {
    "answers": TallyKind(_NAME, 2, summed=True),
    "trainer": TallyKind("all", 5, summed=True),
    "errors": TallyKind(_NAME, 1, summed=True),
    "cells": TallyKind(_CELL, 2, summed=True),
    "losses": TallyKind(r"(dealt|selected) \d{1,8}", 2, summed=True),
    "estimates": TallyKind(r"\d", 5, summed=True),
    "days": TallyKind(rf"{_NAME} \d{{1,5}}", 2, summed=True, keep=20),
    "recent": TallyKind(rf"{_NAME} \d{{1,16}}", 2, summed=False, keep=10),
    "mistakes": TallyKind(r"call [\w .-]{1,80}", 2, summed=False, keep=200),
    "runs": TallyKind(rf"{_NAME}( \d{{1,5}})?", 2, summed=False, keep=2),
    "results": TallyKind(_NAME, 2, summed=False),
    "missed": TallyKind(rf"{_NAME} \d{{1,16}} \d\d? [\w -]{{1,120}}", 1, summed=False, keep=40),
    "mended": TallyKind(_CELL, 1, summed=False),
    "rated": TallyKind(rf"{_NAME} [0-9a-f]{{1,16}}", 3, summed=False, keep=RATED_DECISIONS),
    "counted": TallyKind(rf"{_NAME} \d{{1,16}}", 12, summed=False, keep=20),
    "clean": TallyKind(_NAME, 1, summed=True),
    "practised": TallyKind(r"\d{1,5}", 1, summed=False),
}


def combine(many: Iterable[Tallies]) -> Tallies:
    combined: defaultdict[str, dict[str, Row]] = defaultdict(dict)
    for tallies in many:
        for name, rows in tallies.items():
            _merge(combined[name], rows, TALLY_KINDS[name].summed)
    return {name: _newest(rows, TALLY_KINDS[name]) for name, rows in combined.items()}


def by_the_day(tallies: Tallies) -> Tallies:
    """The tallies with their losses added up for each day, and no longer for each minute."""
    days = (
        {"losses": {f"{source} {int(minute) // MINUTES_A_DAY * MINUTES_A_DAY}": row}}
        for key, row in tallies.get("losses", {}).items()
        for source, minute in [key.split()]
    )
    return combine([{**tallies, "losses": {}}, *days])


def fit_their_kinds(tallies: Tallies) -> bool:
    return all(
        name in TALLY_KINDS and _fit(rows, TALLY_KINDS[name]) for name, rows in tallies.items()
    )


def _fit(rows: Mapping[str, Row], kind: TallyKind) -> bool:
    is_key = re.compile(kind.key, re.ASCII).fullmatch
    numbers = [0, *chain.from_iterable(rows.values())]
    return (
        min(numbers) == 0
        and max(numbers) <= LARGEST
        and all(
            is_key(key) and len(row) >= kind.width and (row[0] or not kind.summed)
            for key, row in rows.items()
        )
    )


def _merge(rows: dict[str, Row], more: Mapping[str, Row], summed: bool) -> None:
    both = {key: (rows[key], more[key]) for key in rows.keys() & more.keys()}
    rows.update(more)
    for key, pair in both.items():
        if summed:
            rows[key] = tuple(map(add, *pair))
        elif key.startswith("practice "):
            # A day's practice is done once: the furthest go counts, and of two alike the first.
            rows[key] = min(pair, key=lambda row: (-len(row), row))
        else:
            rows[key] = max(pair)


def _newest(rows: dict[str, Row], kind: TallyKind) -> dict[str, Row]:
    if kind.keep is None or len(rows) <= kind.keep:
        return rows
    groups = defaultdict(list)
    for key, row in rows.items():
        word, _, number = key.partition(" ")
        groups[word].append((int(number) if kind.summed else row[0], key))
    return {key: rows[key] for group in groups.values() for _, key in sorted(group)[-kind.keep :]}
