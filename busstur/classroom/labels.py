"""What the words in a sheet's row say about it. `sums` weighs this with the numbers."""

import re
from functools import lru_cache
from typing import Literal

from busstur.classroom.headings import STRATEGY_WORDS, word


def _words(text: str) -> frozenset[str]:
    return frozenset(map(word, text.split()))


_SUM = _words(
    "sum sums summa summer total totals totalt totalsum subtotal delsum delsumma alt ialt "
    "tilsammen sammen samlet sammenlagt sammanlagt tillsammans all alle alla both begge båda "
    "class klassen klasse klass everyone overall"
)
_AVERAGE = _words("average mean median snitt gjennomsnitt genomsnitt medel medelvärde")
_FILLING = _words("the whole grand of for i til av hele hela group groups gruppe grupper grupp")
_ABSENT = _words(
    "x na absent away sick ill borte fravær fraværende syk syke borta frånvaro frånvarande sjuk "
    "sjuka"
)
# "Group Blue", but not "Group 1–5".
_NAMED_GROUP = re.compile(r"(group|gruppe|grupp) (?!\d+ *[-–+&] *\d)", re.IGNORECASE)
# "3 (corrected)", "3 ny" and "Blue*", but not "3b" or "Blue (9A)".
_REMARK = re.compile(r" *\([^\d()]+\)$| *[*.!]+$|(?<=\d)[ :–-]+[^\d()]{2,}$")


@lru_cache(maxsize=1024)
def figure_named(cell: str) -> Literal["sum", "average", None]:
    """Only where the cell says nothing else: "Sum 9B" is a sum, and "Dim Sum" is a team."""
    parts = cell[:100].split()
    said = {word(part) for part in parts if not any(map(str.isdigit, part))} - _FILLING - {""}
    said -= STRATEGY_WORDS.keys()
    if not said or said - _SUM - _AVERAGE:
        return None
    if said & _AVERAGE:
        return "average"
    # "Class 9B" may be one of several groups.
    return None if said <= {"class", "klasse", "klass"} and len(parts) > 1 else "sum"


def names_a_group(label: str) -> bool:
    return _NAMED_GROUP.match(label) is not None


def without_remark(label: str) -> str:
    return _REMARK.sub("", label)


def is_absence(trials: str, right: str) -> bool:
    """Whether the two cells say that nothing was played. An empty `right` alone may be a slip."""
    if re.search(r"[\d#=]", right):
        return False
    if right and (word(right) in _ABSENT or not right.strip("-–—")):
        return True
    return not re.search(r"[\d#=]", trials) and right in ("", trials)
