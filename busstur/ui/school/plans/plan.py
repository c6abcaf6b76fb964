"""What the plans share: the timetable and the misconceptions."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import htpy as h

from busstur.base.i18n import Translator
from busstur.ui.kit.controls import Binding, terms, with_code

# Takes the name of one of the teacher's pages, and its parameters.
Link = Callable[..., Binding]


class Step(NamedTuple):
    minutes: int
    title: str
    text: str
    below: h.Node = None


def timetable(t: Translator, steps: Iterable[Step]) -> h.Node:
    lines, start = [], 0
    for step in steps:
        span = t("{start}–{end} min", start=start, end=start + step.minutes)
        text = h.dd[h.b[step.title], ". ", with_code(step.text), step.below]
        lines.append(h.div[h.dt[span], text])
        start += step.minutes
    return [h.h3[t("The lesson, step by step")], h.dl(".school-timetable")[lines]]


def misconceptions(t: Translator, replies: Iterable[tuple[str, str]]) -> h.Node:
    return [h.h3[t("Misconceptions to expect")], terms(".school-myths", replies)]
