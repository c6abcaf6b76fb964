"""How much of a lesson, as the teacher has adapted it, fits in one period."""

from typing import NamedTuple

from busstur.base.i18n import Translator
from busstur.school.outlines import LessonPart, outline
from busstur.school.plans import EXIT_MINUTES, PERIOD_MINUTES, START_MINUTES, lesson_plan
from busstur.ui.school.plans.adaptations import Adaptation

MINUTES_A_QUESTION = 2
# With less time than this, a part is not begun.
_LEAST_MINUTES = 5


class Stretch(NamedTuple):
    """The minutes of a part that fall in the period, or after it."""

    part: LessonPart
    minutes: int


class Period(NamedTuple):
    """A part that is begun in class and finished later is in both lists."""

    in_class: list[Stretch]
    later: list[Stretch]

    @property
    def last(self) -> LessonPart:
        return self.in_class[-1].part

    def left(self, t: Translator) -> list[str]:
        """Each part that is left, with its minutes."""
        return [
            t("the rest of “{part}” ({n} min)", part=part.title, n=minutes)
            if part is self.last
            else t("“{part}” ({n} min)", part=part.title, n=minutes)
            for part, minutes in self.later
        ]


def kept_parts(t: Translator, lesson: int, adaptation: Adaptation) -> list[LessonPart]:
    parts = outline(lesson, t.language)
    return [part for part in parts if part.name not in adaptation.left_out] or [*parts]


def period_of(t: Translator, lesson: int, adaptation: Adaptation) -> Period:
    minutes, period = lesson_plan(lesson, t.language).minutes, Period([], [])
    room = PERIOD_MINUTES - START_MINUTES - EXIT_MINUTES
    room -= MINUTES_A_QUESTION * len(adaptation.questions)
    for part in kept_parts(t, lesson, adaptation):
        needed = minutes[part.name]
        given = 0 if period.later or room < min(needed, _LEAST_MINUTES) else min(needed, room)
        room -= given
        if given:
            period.in_class.append(Stretch(part, given))
        if given < needed:
            period.later.append(Stretch(part, needed - given))
    return period
