"""Turns the English sources of lessons and chapters into one language's notebook cells."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import Any

import nbformat

from busstur.base.i18n import CATALOGUES, Language, Translator, read_catalogues
from busstur.base.languages import fallbacks

# The spaces where a line must not break: in P(A | B), 2 · 3 and C(47, 4).
_INSIDE_A_TERM = re.compile(r" [|·] |C\([^)]*\)")
_CODE = re.compile(r"`+[^`]*`+")
# Starts a paragraph of code and figures, which is the same in every language.
SCIPY_LINE = "SciPy: "

# nbformat has no types.
_v4: Any = nbformat.v4
Source = Mapping[str, Any]
Cell = Any


def translations(language: Language, name: str) -> dict[str, str]:
    """What `locale/LANGUAGE/NAME.po` translates, with the fallback languages filling its gaps."""
    paths = [CATALOGUES / each / f"{name}.po" for each in reversed(fallbacks(language))]
    return read_catalogues(filter(Path.exists, paths))


@dataclass
class Prose(Formatter):
    """Writes one language's texts. `{x:%1}` is a percentage, and `{x:2}` has two decimals."""

    t: Translator
    figures: dict[str, Any]
    # The source's paragraphs in this language, by their English.
    paragraphs: Mapping[str, str]

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("%"):
            return self.t.percent(value, int(format_spec[1:] or 0))
        if format_spec or isinstance(value, int):
            return self.t.number(value, int(format_spec or 0))
        return str(value)

    def text(self, english: str) -> str:
        """A text in this language. A number that is typed into it must have been computed too."""
        paragraphs = english.strip().split("\n\n")
        template = "\n\n".join(
            each if each.startswith(SCIPY_LINE) else self.paragraphs.get(each, each)
            for each in paragraphs
        )
        typed = " ".join(literal for literal, *_ in self.parse(template))
        stated = set(map(str, self.figures["stated"]))
        if unchecked := set(re.findall(r"\d+(?:[.,]\d+)?", _CODE.sub("", typed))) - stated:
            raise ValueError(f"{sorted(unchecked)} should be fields, or in `stated`: {template}")
        filled = self.vformat(template, (), self.figures)
        return _INSIDE_A_TERM.sub(lambda term: term[0].replace(" ", "\N{NO-BREAK SPACE}"), filled)


def read_source(path: Path) -> Source:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def markdown_cell(name: str, text: str, tags: Sequence[str] = ()) -> Cell:
    return _v4.new_markdown_cell(text, id=name, metadata={"tags": list(tags)} if tags else {})


def code_cell(name: str, code: str, tags: Sequence[str] = (), *, hidden: bool = False) -> Cell:
    """JupyterLab folds a hidden cell's code away, and with it the answers."""
    folded = {"jupyter": {"source_hidden": True}} if hidden else {}
    metadata = ({"tags": list(tags)} if tags else {}) | folded
    return _v4.new_code_cell(code, id=name, metadata=metadata)


def notebook_text(cells: Sequence[Cell], **metadata: object) -> str:
    metadata |= {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    return f"{_v4.writes(_v4.new_notebook(cells=cells, metadata=metadata))}\n"
