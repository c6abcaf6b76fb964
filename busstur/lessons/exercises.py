"""Exercises that mark themselves, with a hint for each usual wrong answer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import htpy as h

from busstur.errors import InputError
from busstur.i18n import Translator
from busstur.lessons.part import Part
from busstur.numbers import Typed, read_chance, read_number
from busstur.pages.visit import Visit
from busstur.present import controls
from busstur.present.table import verdict_box

# An answer is rounded too roughly if its last digit is worth more than this share of the key.
_ROUGHEST = Fraction(1, 10)
_TRIES_BEFORE_SOLUTION = 2


class Marked(NamedTuple):
    right: bool
    comment: str


@dataclass(frozen=True)
class Exercise:
    """The key and the slips, which are the usual wrong answers, are fractions such as `"3/13"`."""

    name: str
    question: str
    key: str
    solution: str
    hint: str
    slips: Mapping[str, str] = field(default_factory=dict)
    is_chance: bool = True
    # How far from the key an answer may be that the pupil has simulated.
    leeway: float = 0

    def mark(self, t: Translator, text: str) -> Marked:
        typed, key = read_number(text, t.language), Fraction(self.key)
        # A slip such as adding chances can give more than 1, and deserves its own hint.
        if comment := {Fraction(slip): hint for slip, hint in self.slips.items()}.get(typed.value):
            return Marked(False, comment)
        if self.is_chance:
            typed = read_chance(text, t.language)
        comments = {key: self.solution} | {Fraction(s): hint for s, hint in self.slips.items()}
        nearest = min(comments, key=lambda value: abs(value - typed.value))
        if abs(typed.value - key) <= self.leeway or (nearest == key and _means(typed, key)):
            return Marked(True, self.solution)
        if _means(typed, nearest):
            return Marked(False, comments[nearest])
        if typed.rounds_from(key):
            return Marked(False, t("Give more decimals, or answer with a fraction."))
        return Marked(False, self.hint)


def _means(typed: Typed, exact: Fraction) -> bool:
    """Whether this is `exact`, perhaps rounded or cut off as from a calculator's display."""
    cut_off = 0 <= abs(exact) - abs(typed.value) < typed.step and typed.value * exact > 0
    fine = typed.step <= abs(exact) * _ROUGHEST and exact.denominator > 1
    finer = typed.step <= abs(exact) * _ROUGHEST**2
    return typed.value == exact or (fine and (typed.rounds_from(exact) or (cut_off and finer)))


class Exercises(Part):
    def __init__(self, visit: Visit, prefix: str, exercises: Sequence[Exercise]) -> None:
        super().__init__(visit)
        self.prefix, self.exercises = prefix, exercises
        self.tries = [0] * len(exercises)
        self.unreadable: dict[int, str] = {}

    def typed(self, exercise: Exercise) -> str:
        return self.visit.store.get(self.prefix + exercise.name) or ""

    def marked(self, exercise: Exercise) -> Marked | None:
        with suppress(InputError):
            return exercise.mark(self.t, self.typed(exercise))
        return None

    def check(self, place: int, fields: dict[str, str]) -> None:
        t, exercise, text = self.t, self.exercises[place], fields.get("answer", "")
        self.unreadable.pop(place, None)
        try:
            marked = exercise.mark(t, text)
        except InputError as error:
            # Said beside the field, since a notice at the top of the list may be out of sight.
            self.unreadable[place] = error.say(t) if text.strip() else t("Type an answer first.")
            self.visit.announce(self.unreadable[place])
            return
        self.tries[place] += 1
        self.visit.store.set(self.prefix + exercise.name, text.strip())
        self.visit.announce(f"{self._headline(marked)}. {marked.comment}")

    def clear(self) -> None:
        for exercise in self.exercises:
            self.visit.store.set(self.prefix + exercise.name, None)
        self.tries, self.unreadable = [0] * len(self.exercises), {}

    def render(self) -> h.Node:
        t, marks = self.t, [self.marked(exercise) for exercise in self.exercises]
        solved = sum(marked.right for marked in marks if marked)
        return h.div(".stack")[
            [self._exercise(place, marked) for place, marked in enumerate(marks)],
            h.div(".row.lesson-spread")[
                h.strong[t("Solved: {count} of {total}", count=solved, total=len(marks))],
                controls.button(t("Clear my answers"), self.tap(self.clear), "quiet"),
            ],
        ]

    def _headline(self, marked: Marked) -> str:
        return self.t("That is right") if marked.right else self.t("Not quite")

    def _exercise(self, place: int, marked: Marked | None) -> h.Element:
        t, exercise = self.t, self.exercises[place]
        label = t("Fraction, decimal or percentage") if exercise.is_chance else t("Your number")
        box = h.input(name="answer", value=self.typed(exercise), autocomplete="off")
        said: h.Node = marked and verdict_box(marked.right, self._headline(marked), marked.comment)
        if place in self.unreadable:
            said = h.p(".notice")[self.unreadable[place]]
        stuck = marked and not marked.right and self.tries[place] >= _TRIES_BEFORE_SOLUTION
        return h.form(
            ".panel.lesson-exercise",
            {**self.submit(self.check, place), "aria-label": exercise.question},
        )[
            h.p(".lesson-ask")[h.b(".lesson-number")[place + 1], exercise.question],
            h.div(".lesson-answer")[
                controls.field(label, box),
                h.button(".button.primary", type="submit")[t("Check the answer")],
            ],
            said,
            h.details[h.summary[t("Show the solution")], exercise.solution] if stuck else None,
        ]
