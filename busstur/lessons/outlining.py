"""Divides a lesson's source into the parts that a teacher can leave out, at its `##` headings."""

import re
from collections.abc import Iterator, Sequence

from busstur.lessons.writing import Source

PART_TAG = "part-"
_BEFORE_HEADING = re.compile(r"\n+(?=## )")
_HEADING = re.compile(r"## (.*)")


def heading_of(text: str) -> str | None:
    found = _HEADING.match(text.strip())
    return found[1] if found else None


def _split(cell: Source) -> Iterator[Source]:
    """A text is cut before each heading in it."""
    if "text" not in cell:
        yield cell
        return
    for place, text in enumerate(_BEFORE_HEADING.split(cell["text"].strip())):
        yield {**cell, "id": cell["id"] + f"-{place + 1}" * bool(place), "text": text}


def in_parts(cells: Sequence[Source]) -> Iterator[Source]:
    """The cells, each with the `parts` that it is left out with, named after their headings."""
    part: list[str] = []
    predicting: list[str] = []
    for cell in (piece for whole in cells for piece in _split(whole)):
        if heading := heading_of(cell.get("text", "")):
            part = ["-".join(re.findall("[a-z]+", heading.lower()))]
        if "predict" in cell and "tool" not in cell:
            predicting = part
        yield {**cell, "parts": part + predicting * (cell.get("widget") == "lesson.reveal()")}
