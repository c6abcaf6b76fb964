"""Finds a spreadsheet's headings, and which of its columns hold what."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from busstur.base.errors import FileError
from busstur.base.i18n import mark
from busstur.base.languages import TYPED, by_spelling
from busstur.rules.strategies import STRATEGIES, Strategy
from busstur.school.scores import COLUMNS
from busstur.school.spreadsheet_cells import SpreadsheetLine

_Name = TypeVar("_Name")

_HEADING_WITHIN = 50
_NO_LINE = SpreadsheetLine(0, [])
# The trials in a heading or beside the right calls: "Guess (of 20)", "9 av 20", "9/20".
_OUT_OF = re.compile(r"(?:/|\b(?:out of|of|av)\b) *(\d+)\)?$", re.IGNORECASE)
_SO_MANY = re.compile(r"\((\d+) \w+\)$")
# What may stand around a heading's own word: "Antall rette", "Gruppenummer".
_PADDING = re.compile(r"^(antall?|tal(et)?p|numberof)|(svar|answers|calls|nummer|number|nr|no)$")


@lru_cache(maxsize=1024)
def word(cell: str) -> str:
    """The cell's ASCII letters in lower case, so spacing and a mangled ø or ö do not matter."""
    return re.sub("[^a-z]", "", cell.lower())


def _by_word(lists: Iterable[str], names: Sequence[_Name]) -> dict[str, _Name]:
    return {word(spelling): name for spelling, name in by_spelling(lists, names).items()}


_HEADINGS = _by_word((each.headings for each in TYPED), [*COLUMNS])
STRATEGY_WORDS = _by_word((each.strategies for each in TYPED), STRATEGIES)
# Columns of a strategy that hold neither its trials nor its right calls.
_OTHER_FIGURE = re.compile(
    r"%|\b(share|percent|andel|del\b|pro[sc]ent|wrong|feil|fel)", re.IGNORECASE
)


@lru_cache(maxsize=1024)
def _heading(cell: str) -> str | None:
    return _HEADINGS.get(_PADDING.sub("", word(cell)))


@dataclass(frozen=True)
class ScoreColumns:
    """Where one score stands. Its strategy and its trials are in a column, or as given."""

    strategy: int | Strategy
    trials: int | str
    right: int

    def cells(self, line: SpreadsheetLine) -> tuple[str, str, str]:
        strategy, trials, right = (
            line[each] if isinstance(each, int) else each
            for each in (self.strategy, self.trials, self.right)
        )
        stated = _OUT_OF.search(right)
        if stated and trials in ("", stated[1]):
            return strategy, stated[1], right[: stated.start()].strip()
        return strategy, trials, right


@dataclass(frozen=True)
class Layout:
    heading: SpreadsheetLine
    group: int
    width: int
    scores: list[ScoreColumns]

    def has_score(self, line: SpreadsheetLine) -> bool:
        return any(line[each.right][:1].isdecimal() for each in self.scores)

    def blocks(
        self, lines: list[SpreadsheetLine]
    ) -> Iterator[tuple["Layout", list[SpreadsheetLine]]]:
        """The lines under each row of headings. A later one may have its columns elsewhere."""
        layout = self
        block: list[SpreadsheetLine] = []
        for above, line, below in _with_neighbours(lines):
            if line.number <= self.heading.number:
                continue
            if layout.has_score(line) or not any(map(_column_name, line.cells)):
                block.append(line)
                continue
            by_row = isinstance(self.scores[0].strategy, int)
            later = _by_row(line) if by_row else _by_column(above, line, below)
            cells = [(line[each.right], layout.heading[each.right]) for each in layout.scores]
            if isinstance(later, Layout):
                yield layout, block
                layout, block = later, []
            elif not any(_column_name(cell) for cell, _ in cells):
                block.append(line)
            elif any(cell != first for cell, first in cells) and not _is_upper_heading(below):
                raise FileError(
                    "Row {number} has other headings than the first, but not all. Write them in "
                    "full.",
                    number=line.number,
                )
        yield layout, block


class NoHeadingsError(FileError):
    def __init__(self, missing: list[str]) -> None:
        text = mark(
            "The sheet needs the headings group, strategy, trials and right. Missing: {names}."
        )
        super().__init__(text, names=", ".join(missing))
        self.missing = missing


def find_layout(lines: Iterable[SpreadsheetLine]) -> Layout:
    """The first line that names all the columns, alone or under a line of strategies."""
    top = list(islice(lines, _HEADING_WITHIN))
    missing = list(COLUMNS)
    for line in top:
        found = _by_row(line)
        if isinstance(found, Layout):
            return found
        missing = min(missing, found, key=len)
    if "strategy" in missing:
        for neighbours in _with_neighbours(top):
            found = _by_column(*neighbours)
            if isinstance(found, Layout):
                return found
            missing = min(missing, found, key=len)
    raise NoHeadingsError(missing)


def _with_neighbours(
    lines: list[SpreadsheetLine],
) -> Iterator[tuple[SpreadsheetLine, SpreadsheetLine, SpreadsheetLine]]:
    return zip([_NO_LINE, *lines], lines, [*lines[1:], _NO_LINE], strict=False)


def _is_upper_heading(below: SpreadsheetLine) -> bool:
    """Whether the line over this one can only be the upper of two lines of headings."""
    return "right" in map(_heading, below.cells)


def _only(names: list[str | None], name: str) -> int:
    if names.count(name) > 1:
        raise FileError("The sheet has two columns for {name}.", name=name)
    return names.index(name)


def _by_row(line: SpreadsheetLine) -> Layout | list[str]:
    """A row for each group and strategy, or the headings that are missing for that."""
    names = [_heading(cell) for cell in line.cells]
    if missing := [name for name in COLUMNS if name not in names]:
        return missing
    group, *score = (_only(names, name) for name in COLUMNS)
    return Layout(line, group, len(names), [ScoreColumns(*score)])


def _by_column(
    above: SpreadsheetLine, line: SpreadsheetLine, below: SpreadsheetLine
) -> Layout | list[str]:
    """A row for each group with columns for each strategy, or the headings that are missing."""
    titles = _stacked(above, line)
    names = [_column_name(title) for title in titles]
    strategies = [each for each in dict.fromkeys(STRATEGY_WORDS.values()) if each in names]
    # A row of results names a strategy too, but has numbers.
    if not strategies or _is_upper_heading(below) or any(map(str.isdecimal, line.cells)):
        return list(COLUMNS)
    if "group" not in names:
        return ["group"] if len(line.cells) > 1 else list(COLUMNS)
    scores = []
    for strategy in strategies:
        right = _only(names, strategy)
        counted = next((each for each in (f"{strategy} trials", "trials") if each in names), None)
        stated = _OUT_OF.search(titles[right]) or _SO_MANY.search(titles[right])
        if counted:
            scores.append(ScoreColumns(strategy, _trials_column(names, counted, right), right))
        else:
            scores.append(ScoreColumns(strategy, stated[1] if stated else "", right))
    return Layout(line, _only(names, "group"), len(names), scores)


def _trials_column(names: list[str | None], name: str, right: int) -> int:
    """The column of a strategy's trials: the one beside it, if each has a plain "trials"."""
    if name == "trials" and names.count(name) > 1:
        first_right = min(n for n, each in enumerate(names) if each in STRATEGY_WORDS)
        beside = right - 1 if names.index(name) < first_right else right + 1
        if names[beside : beside + 1] == [name]:
            return beside
    return _only(names, name)


def _strategy_in(title: str) -> Strategy | None:
    parts = _words(title)
    pairs = map(str.__add__, parts, parts[1:])
    return next(filter(None, map(STRATEGY_WORDS.get, [*parts, *pairs])), None)


def _words(title: str) -> list[str]:
    return [word(part) for part in re.split(r"[\s_:(),./-]+", title[:100])]


def _column_name(title: str) -> str | None:
    strategy = _strategy_in(title)
    if strategy is None:
        return _heading(title)
    if _OTHER_FIGURE.search(title):
        return None
    kinds = set(map(_heading, _words(_SO_MANY.sub("", title))))
    return f"{strategy} trials" if "trials" in kinds and "right" not in kinds else strategy


def _stacked(above: SpreadsheetLine, line: SpreadsheetLine) -> list[str]:
    """Headings on two lines, where a strategy is merged over its trials and right calls."""
    titles, over = [], ""
    for column in range(max(len(above.cells), len(line.cells))):
        cell = line[column]
        if above[column]:
            over = above[column] if word(above[column]) in STRATEGY_WORDS else ""
        counts = _heading(cell) in ("trials", "right")
        titles.append(f"{over} {cell}" if counts else cell or above[column])
    return titles
