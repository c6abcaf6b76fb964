"""An author's text, in Markdown with LaTeX formulas. It becomes HTML and MathML in the kernel."""

import inspect
import re
from pathlib import Path
from typing import Any, Self

import htpy as h
import mistune
from markupsafe import Markup, escape

from busstur.base.errors import InputError, excerpt

# It comes with each frame, so that the app does not carry it.
STYLES = h.style[Markup(Path(__file__).with_suffix(".css").read_text(encoding="utf-8"))]
# What Python makes of \approx, \binom, \frac, \rho and \times, in a string with no r before it.
_LOST_BACKSLASH = re.compile(r"[\a\b\f\v]|\r[a-z]|[^\n\t]\t[a-z]")


class Written(str):
    """Text that a page shows typeset. As a string it is plain words, for a label or to be spoken.

    HTML in it stays text.
    """

    _html: str
    # Whether it is more than one paragraph, and so cannot stand inside another.
    is_block: bool

    def __new__(cls, markdown: object, *, is_line: bool = False) -> Self:
        """A line has no blocks, so that “> 50%” is no quotation and “- 3” no list."""
        if _LOST_BACKSLASH.search(source := str(markdown or "")):
            raise InputError(
                'Python has eaten a backslash in “{typed}”. Put an r before the text: r"…".',
                typed=excerpt(source),
            )
        source = inspect.cleandoc(source)
        written = super().__new__(cls, Markup(_rendered(_spoken, source, is_line)).striptags())
        html = _rendered(_typeset, source, is_line).strip()
        paragraph = re.fullmatch(r"<p>((?:(?!</p>).)*)</p>|", html, re.DOTALL)
        written.is_block = not paragraph
        written._html = paragraph[1] or "" if paragraph else html
        return written

    def __html__(self) -> str:
        return str((h.div if self.is_block else h.span)(".written")[Markup(self._html)])


class _Spoken(mistune.HTMLRenderer):
    """Leaves a formula as LaTeX, since without its tags a fraction would read as one number."""

    def inline_math(self, text: str) -> str:
        return escape(text)

    def block_math(self, text: str) -> str:
        return f" {escape(text)} "


class _Typeset(mistune.HTMLRenderer):
    def inline_math(self, text: str) -> str:
        return _mathml(text, is_displayed=False)

    def block_math(self, text: str) -> str:
        return _mathml(text, is_displayed=True)

    def link(self, *parts: Any, **named: Any) -> str:
        # In the same tab it would end the pupil's lesson.
        return super().link(*parts, **named).replace("<a ", '<a target="_blank" ', 1)


def _rendered(markdown: mistune.Markdown, source: str, is_line: bool) -> str:
    if not is_line:
        return str(markdown(source))
    state = mistune.BlockState()
    state.append_token({"type": "paragraph", "text": source})
    return str(markdown.render_state(state))


def _mathml(latex: str, *, is_displayed: bool) -> str:
    from math_core import LatexError, LatexToMathML

    converter = LatexToMathML(fancy_error=False)
    # In LaTeX a bare percent sign would hide the rest of the formula.
    whole = re.sub(r"(?<!\\)%", r"\\%", latex)
    try:
        return converter.convert_with_local_state(whole, displaystyle=is_displayed)
    except LatexError as error:
        raise InputError(
            "The formula “{typed}” cannot be read: {cause}",
            typed=excerpt(latex),
            cause=str(error).partition(": ")[2],
        ) from None


_spoken, _typeset = (
    mistune.create_markdown(renderer=renderer(), plugins=["math", "table", "strikethrough"])
    for renderer in (_Spoken, _Typeset)
)
