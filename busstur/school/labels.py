"""What the words in a sheet's row say about it. `sums` weighs this with the numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal

from busstur.school.headings import STRATEGY_WORDS, word


def _words(text: str) -> frozenset[str]:
    return frozenset(map(word, text.split()))


_SUM = _words(
    "sum sums summa summer total totals totalt totalsum subtotal delsum delsumma alt ialt "
    "tilsammen sammen samlet sammenlagt sammanlagt tillsammans all alle alla both begge båda "
    "class klassen klasse klass everyone overall"
)
_AVERAGE = _words(
    "average avg mean median snitt medel medelvärde share andel percent percentage prosent procent "
    "relative relativ frequency frekvens"
)
_FILLING = _words(
    "the whole grand of for per pr i til av hele hela group groups gruppe grupper grupp"
)
# Where the groups have names, nothing but its words tells such a row from theirs.
_NO_NAME = _words(
    "expected forventet förväntat förväntad example eksempel exempel corrected rettet korrigert "
    "rättad rättat highest høyeste högsta lowest laveste lägsta fasit facit"
)
_ABSENT = _words(
    "x na absent away sick ill borte fravær fraværende syk syke borta frånvaro frånvarande sjuk "
    "sjuka"
)
_GROUP_WORD = re.compile(r"(group|gruppe|grupp) ", re.IGNORECASE)
_SHORT_GROUP_WORD = re.compile(r"^(gr|nr|no|g|#)[. ]*(?=\d)", re.IGNORECASE)
# A number, a result code or a letter, perhaps for the second time: "3 (2)".
_SERIAL = re.compile(r"(?:(\d+|\d{3} \d{3} \d{3})|\w)\.?(?: \(\d+\))?")


@lru_cache(maxsize=1024)
def figure_named(cell: str) -> Literal["sum", "average", None]:
    """Only where the cell says nothing else: "Sum 9B" is a sum, and "Dim Sum" is a team."""
    parts = cell[:100].split()
    said = {word(part) for part in parts if not any(map(str.isdigit, part))} - _FILLING - {""}
    said -= STRATEGY_WORDS.keys()
    said = {"snitt" if each.endswith("snitt") else each for each in said}
    if not said or said - _SUM - _AVERAGE:
        return None
    if said & _AVERAGE:
        return "average"
    # "Class 9B" may be one of several groups.
    return None if said <= {"class", "klasse", "klass"} and len(parts) > 1 else "sum"


def names_a_group(label: str) -> bool:
    """As "Group Blue" does, but not "Group 1 to 4"."""
    start = _GROUP_WORD.match(label)
    if start is None:
        return False
    return is_serial(label[start.end() :]) or len(re.findall(r"\d+", label)) < 2


def is_serial(label: str) -> bool:
    return _SERIAL.fullmatch(_SHORT_GROUP_WORD.sub("", label)) is not None


def _pattern(label: str) -> str | None:
    """What the labels of one series share: "Table 1" and "Table 2", or "1 Ada" and "2 Bo"."""
    if serial := _SERIAL.fullmatch(_SHORT_GROUP_WORD.sub("", label)):
        return "number" if serial[1] else "letter"
    if re.fullmatch(r"\d+\W\D+", label):
        return "number and name"
    pattern, numbers = re.subn(r"\d+[a-z]\b", "#a", label)
    pattern, more = re.subn(r"\d+|(?<= )\w$", "#", pattern)
    return pattern.replace(" ", "") if numbers + more else None


def outsiders(labels: Mapping[str, bool]) -> set[str]:
    """The labels that are not like a group's. Each comes with whether it was called a group.

    If half of them form a series, these are all the others.
    """
    patterns = {label: _pattern(label) for label, called in labels.items() if not called}
    counts = Counter(filter(None, patterns.values()))
    series, members = counts.most_common(1)[0] if counts else ("", 0)
    # "Group 1" and "2" are of one series, but no other label is a series by itself.
    if members == 1 and series not in ("number", "letter"):
        series, members = "", 0
    members += len(labels) - len(patterns)
    if members > 1 and 2 * members >= len(labels):
        return {label for label, pattern in patterns.items() if pattern != series}
    return {label for label in patterns if not _NO_NAME.isdisjoint(map(word, label.split()))}


def essence(label: str) -> tuple[str, ...]:
    """What is the same in "3", "Gr. 3" and "3*"."""
    return tuple(re.findall(r"\w+", _SHORT_GROUP_WORD.sub("", label).casefold())) or (label,)


def mentioned(label: str) -> Iterator[tuple[str, ...]]:
    """The essence of each label that this one may be a remark on, as "Blue again" is on "Blue".

    A number or an initial makes another group: "Blue 2", "Ada K".
    """
    parts = essence(label)
    yield parts
    for length in range(1, len(parts)):
        for start in range(len(parts) - length + 1):
            rest = parts[:start] + parts[start + length :]
            if any(len(each) > 1 and each.isalpha() for each in rest):
                yield parts[start : start + length]


def says_absent(label: str) -> bool:
    return not _ABSENT.isdisjoint(map(word, label.split()))


def is_absence(trials: str, right: str) -> bool:
    """Whether the two cells say that nothing was played. An empty `right` alone may be a slip."""
    if re.search(r"[\d#=]", right):
        return False
    if right and (word(right) in _ABSENT or not right.strip("-–—")):
        return True
    return not re.search(r"[\d#=]", trials) and right in ("", trials)
