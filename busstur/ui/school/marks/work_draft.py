"""What a teacher has picked for a new piece of work, until it is set."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from busstur.classroom.classes import SchoolClass
from busstur.classroom.outlines import PythonTask, outline
from busstur.classroom.setting import RESULTS_LESSON, class_totals
from busstur.classroom.work import OwnQuestion, SetDrill, SetLesson, SetTopic, Work
from busstur.i18n import Language
from busstur.training.skills import SKILLS
from busstur.ui.kit.visit import Visit
from busstur.ui.school.plans.adaptations import adaptation_of

USUAL_COUNT = 5


class Pick(NamedTuple):
    kind: Literal["lesson", "topic", "python", "drill"]
    # Of the topic, the skill, or the lesson's part that has the Python task.
    name: str = ""
    # The lesson, or the topic's level.
    number: int = 0


def python_picks(lesson: int, language: Language) -> Iterator[tuple[Pick, str]]:
    """Each with the functions that it asks for."""
    for part in outline(lesson, language):
        if functions := [each.function for each in part.asks if isinstance(each, PythonTask)]:
            yield Pick("python", part.name, lesson), ", ".join(dict.fromkeys(functions))


class WorkDraft:
    """It outlives its page, so that the teacher can look at a lesson or a grid meanwhile."""

    def __init__(self, visit: Visit) -> None:
        self._store = visit.store
        # With the number of exercises or hands, where that is for the teacher to say.
        self.picks: dict[Pick, int] = {}
        self.questions: tuple[OwnQuestion, ...] = ()
        self.title = ""

    def clear(self) -> None:
        self.picks, self.questions, self.title = {}, (), ""

    def pick(self, pick: Pick, wanted: bool = True) -> None:
        if wanted:
            self.picks.setdefault(pick, USUAL_COUNT)
        else:
            self.picks.pop(pick, None)

    def _of(self, kind: str) -> dict[Pick, int]:
        return {pick: count for pick, count in self.picks.items() if pick.kind == kind}

    def _lesson(self, number: int) -> SetLesson:
        parts = [part.name for part in outline(number, "en")]
        is_whole = Pick("lesson", number=number) in self.picks
        unwanted = adaptation_of(self._store, number).left_out if is_whole else parts
        left_out = (
            p for p in parts if p in unwanted and Pick("python", p, number) not in self.picks
        )
        return SetLesson(number, tuple(left_out))

    def work(self, name: str, school_class: SchoolClass) -> Work:
        whole = sorted(pick.number for pick in self._of("lesson"))
        lessons = sorted({*whole, *(pick.number for pick in self._of("python"))})
        adapted = [each for n in whole for each in adaptation_of(self._store, n).questions]
        hands = {pick.name: count for pick, count in self._of("drill").items()}
        return Work(
            name,
            self.title,
            tuple(map(self._lesson, lessons)),
            tuple(SetTopic(pick.name, pick.number, n) for pick, n in self._of("topic").items()),
            tuple(SetDrill(skill, hands[skill]) for skill in SKILLS if skill in hands),
            tuple(dict.fromkeys([*adapted, *self.questions])),
            class_totals(school_class) if RESULTS_LESSON in lessons else (),
        )
