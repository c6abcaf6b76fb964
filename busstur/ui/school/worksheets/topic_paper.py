"""A worksheet by topic or a test on paper, with its answer key or marking guide."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import htpy as h
from markupsafe import Markup

from busstur.base.i18n import Translator
from busstur.school.exercises.composing import written_out
from busstur.school.exercises.pitfalls import PITFALLS
from busstur.school.exercises.topics import LEVEL_NAMES, TOPICS
from busstur.school.topic_worksheets import OWN_POINTS, Selection, WorksheetTask
from busstur.school.work import OwnQuestion
from busstur.ui.kit.cards import small_cards
from busstur.ui.kit.controls import terms
from busstur.ui.school.paper import beside_cards, edition, long_paper, paper

_Task = WorksheetTask | OwnQuestion
_ON_A_SIDE, _ON_A_TESTS_SIDE = 5, 4


@dataclass(frozen=True)
class TopicPaper:
    """One version of a worksheet or test. `class_label` is empty if it is made without a class."""

    t: Translator
    is_test: bool
    class_label: str
    version: int
    selection: Selection
    tasks: Sequence[_Task]

    def for_pupils(self) -> h.Node:
        """The pupils' pages, on an even number of sides so that two versions never share a leaf."""
        t, n, count = self.t, self.version, len(self.tasks)
        name = t("Test, version {n}", n=n) if self.is_test else t("Worksheet, version {n}", n=n)
        filled = ceil(count / (_ON_A_TESTS_SIDE if self.is_test else _ON_A_SIDE))
        numbered = [_to_solve(t, *each, self.is_test) for each in enumerate(self.tasks, 1)]
        sides: list[h.Node] = [
            h.div(".paper-tasks")[numbered[count * side // filled : count * (side + 1) // filled]]
            for side in range(filled)
        ]
        if filled % 2:
            sides.append(h.div(".paper-tasks")[h.h3[t("More room for working")]])
        return [
            paper(
                self._title,
                edition(t, name, self.class_label),
                self._name_line(first=side == 1) if side % 2 else None,
                self._instructions() if side == 1 else None,
                content,
                h.p(".paper-foot")[
                    h.span[self._made_from() if side == len(sides) else None],
                    h.b[t("Page {n} of {total}", n=side, total=len(sides))],
                ],
            )
            for side, content in enumerate(sides, 1)
        ]

    def for_teacher(self) -> h.Node:
        t, n = self.t, self.version
        name = t("Answer key, version {n}", n=n)
        if self.is_test:
            name = t("Marking guide, version {n}", n=n)
        return long_paper(
            self._title,
            edition(t, name, self.class_label),
            self._how_to_mark() if self.is_test else None,
            [_solved(t, *each, self.is_test) for each in enumerate(self.tasks, 1)],
        )

    @property
    def _title(self) -> str:
        only = len(self.selection) == 1
        return self.t(TOPICS[min(self.selection)].title) if only else self.t("Probability")

    @property
    def _total(self) -> int:
        return sum(map(_points, self.tasks))

    def _name_line(self, *, first: bool) -> h.Node:
        t = self.t
        score = [(t("Points"), f"/ {self._total}")] if self.is_test and first else []
        return terms(".school-blanks.paper-name", [(t("Name or number"), None), *score])

    def _instructions(self) -> h.Node:
        t = self.t
        normal_note = t("For the normal distribution, use a calculator or a table.")
        return h.p(".school-rules")[
            t("Show your working. Give a probability as a fraction, a decimal or a percentage."),
            f" {normal_note}" if any(self.selection.get("normal", ())) else None,
        ]

    def _made_from(self) -> str:
        """All that a teacher needs to find the key to a worksheet again."""
        t = self.t
        topics = (
            f"{t(TOPICS[topic].title)} {'+'.join(map(str, counts))}"
            for topic, counts in self.selection.items()
        )
        return t("Tasks at each level: {topics}", topics=" · ".join(topics))

    def _how_to_mark(self) -> h.Node:
        return h.p(".paper-advice")[
            self.t(
                "{n} points in all. Give full points for a right answer with working, in any form "
                "and sensibly rounded, and 1 point for the answer alone. Take off 1 point for a "
                "mistake in the arithmetic. The points for a wrong answer are a suggestion, and "
                "hold only where the working is shown.",
                n=self._total,
            )
        ]


def _points(task: _Task) -> int:
    return task.points if isinstance(task, WorksheetTask) else OWN_POINTS


def _worth(t: Translator, points: int) -> str:
    return t.plural("{n} point", "{n} points", points)


def _task(t: Translator, number: int, task: _Task, note: str, *below: h.Node) -> Markup:
    if isinstance(task, OwnQuestion):
        asked = beside_cards(task.text, None)
    else:
        cards = task.exercise.cards
        asked = beside_cards(task.exercise.question, small_cards(t, cards) if cards else None)
    noted = h.span(".paper-note")[note]
    return Markup(h.div(".paper-task")[h.b[f"{number}."], asked, noted, below])


@lru_cache(maxsize=3)
def _answer_line(t: Translator) -> Markup:
    return Markup(terms(".school-blanks", [(t("Answer"), None)]))


def _to_solve(t: Translator, number: int, task: _Task, is_test: bool) -> Markup:
    level = t(LEVEL_NAMES[task.level]) if isinstance(task, WorksheetTask) else ""
    return _task(t, number, task, _worth(t, _points(task)) if is_test else level, _answer_line(t))


def _solved(t: Translator, number: int, task: _Task, is_test: bool) -> Markup:
    note = _worth(t, _points(task)) if is_test else ""
    if isinstance(task, OwnQuestion):
        return _task(t, number, task, note, h.p[h.strong[task.answer or "–"]])
    exercise = task.exercise
    worked = h.p[h.strong[written_out(t, exercise, exercise.key)], " ", exercise.solution]
    return _task(t, number, task, note, worked, _pitfalls(t, task) if is_test else None)


def _pitfalls(t: Translator, task: WorksheetTask) -> h.Node:
    exercise, kinds = task.exercise, defaultdict(list)
    for pitfall, kind in exercise.kinds.items():
        kinds[kind].append(h.span[f"✕ {written_out(t, exercise, pitfall)}"])
    rows = [
        h.li[h.div[figures], h.div[t(PITFALLS[kind].words)], h.div[_worth(t, task.credit(kind))]]
        for kind, figures in kinds.items()
    ]
    return h.ul(".paper-slips", {"aria-label": t("Usual wrong answers")})[rows] if rows else None
