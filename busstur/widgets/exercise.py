"""One exercise of an author's own, marked and drawn as those of the lessons are."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Rational
from typing import Any, SupportsFloat

import htpy as h
import traitlets

from busstur.base.errors import InputError, excerpt, speaking, translator_for
from busstur.base.notebook import NOTEBOOK
from busstur.base.quantity import Exact
from busstur.numbers.keys import Key, read_key
from busstur.school.coding.values import as_number
from busstur.school.exercises import marking
from busstur.ui.kit.page import Page
from busstur.ui.school.exercise_view import Reply, exercise_form, reply_to
from busstur.widgets.small import SmallWidget
from busstur.widgets.written import STYLES, Written

Number = str | SupportsFloat
# A float may be off by this share, from the arithmetic that made it.
_FLOAT_ERROR = Fraction(1, 10**9)


def _key_from(given: Number, lang: str) -> Key:
    """Text is read as a teacher's key is. A computed number may be answered rounded."""
    if isinstance(given, Exact):
        return Key(given.fraction)
    if isinstance(given, Rational):
        return Key(Fraction(int(given.numerator), int(given.denominator)))
    if isinstance(given, SupportsFloat) and (number := as_number(float(given))) is not None:
        value = Fraction(f"{number:.12g}")
        return Key(value, margin=abs(value) * _FLOAT_ERROR * (value.denominator > 1))
    return read_key(str(given), lang)


@dataclass(frozen=True)
class _WithKeys(marking.Exercise):
    keys: Mapping[str, Key] = field(default_factory=dict)

    def key_for(self, value: str) -> Key:
        return self.keys[value]


class Exercise(SmallWidget):
    r"""A question, and a box that marks a typed number against the `key`.

    A wrong answer gets the `hint`, or its own if it is one of the `pitfalls`. The `solution` comes
    with a right answer, or after two wrong ones. All texts take Markdown and formulas.

    >>> heart = Exercise(r"What is $P(\text{heart})$?", key="1/4", hint="Count the hearts.")
    >>> heart.answer("25 %")
    >>> heart.is_right, heart.accepts("1/13")
    (True, False)
    """

    is_right = traitlets.Bool(None, allow_none=True, read_only=True)
    typed = traitlets.Unicode(read_only=True)
    tries = traitlets.Int(read_only=True)
    _value_from = "is_right"
    _reply: Reply | None = None

    def __init__(
        self,
        question: str,
        key: Number,
        *,
        hint: str = "",
        solution: str = "",
        pitfalls: Mapping[Any, str] | None = None,
        lang: str | None = None,
        **traits: Any,
    ) -> None:
        language, pitfalls = translator_for(lang or NOTEBOOK.language).language, pitfalls or {}
        with speaking(language):
            keys = {str(each): _key_from(each, language) for each in (key, *pitfalls)}
            right = keys[str(key)]
            for wrong in pitfalls:
                if abs(keys[str(wrong)].value - right.value) <= right.margin:
                    raise InputError(
                        "The pitfall “{typed}” is a right answer.", typed=excerpt(wrong)
                    )
            self._exercise = _WithKeys(
                name="",
                question=Written(question),
                key=str(key),
                solution=Written(solution),
                hint=Written(hint),
                slips={str(wrong): Written(said) for wrong, said in pitfalls.items()},
                is_chance=0 < right.value < 1 and not right.unit,
                keys=keys,
            )
        super().__init__(lang=language, **traits)

    def answer(self, text: object) -> None:
        """Do what the box does. Text that is no number raises `InputError`, and changes nothing."""
        self.accepts(text)
        self._check({"answer": str(text)})

    def accepts(self, text: object) -> bool:
        """Whether an answer would be right. The widget stays as it is, so a test can ask."""
        with speaking(self.lang):
            return self._exercise.mark(self.t, str(text).strip()).right

    def draw(self, page: Page) -> h.Node:
        form = exercise_form(
            self.t,
            self._exercise,
            page.submit(self._check),
            answer=self.typed,
            reply=self._reply,
            tried_again=self.tries > 1,
        )
        return [STYLES, form]

    def _check(self, fields: dict[str, str]) -> None:
        text = fields.get("answer", "").strip()
        with self.changing(), self.hold_trait_notifications():
            self._reply = reply_to(self.app.visit, self._exercise, text)
            if isinstance(self._reply, marking.Marked):
                self.set_trait("typed", text)
                self.set_trait("tries", self.tries + 1)
                self.set_trait("is_right", self._reply.right)
