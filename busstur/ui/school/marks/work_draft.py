"""What a teacher has picked for a new piece of work, until it is set."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from busstur.base.i18n import Language
from busstur.numbers.keys import rewritten
from busstur.rules.records import RecordFormat
from busstur.school.classes import SchoolClass
from busstur.school.exercises.topics import LEVELS, TOPICS
from busstur.school.outlines import PythonTask, outline
from busstur.school.syllabus import LESSON_BY_NUMBER
from busstur.school.totals import TOTALS_LESSON, class_scores
from busstur.school.work import (
    COUNTS,
    MAX_TITLE,
    OwnQuestion,
    SetDrill,
    SetLesson,
    SetTopic,
    Work,
)
from busstur.training.skills import SET_SKILLS
from busstur.ui.kit.people import DRAFT_PREFIX
from busstur.ui.kit.visit import Visit
from busstur.ui.school.plans.adaptations import adaptation_of

USUAL_COUNT = 5


class Pick(NamedTuple):
    kind: Literal["lesson", "topic", "python", "drill"]
    # The name of the topic, the skill, or the lesson's part that has the Python task.
    name: str = ""
    # The lesson, or the topic's level.
    number: int = 0


def python_picks(lesson: int, language: Language) -> Iterator[tuple[Pick, str]]:
    """The lesson's parts that have Python tasks, each with the functions that it asks for."""
    for part in outline(lesson, language):
        if functions := [each.function for each in part.asks if isinstance(each, PythonTask)]:
            yield Pick("python", part.name, lesson), ", ".join(dict.fromkeys(functions))


def _is_offered(pick: Pick) -> bool:
    if pick.kind == "topic":
        return pick.name in TOPICS and pick.number in LEVELS
    if pick.kind == "drill":
        return pick.name in SET_SKILLS
    if pick.number not in LESSON_BY_NUMBER:
        return False
    return pick.kind == "lesson" or pick in dict(python_picks(pick.number, "en"))


@dataclass(frozen=True)
class _Drafted:
    picks: tuple[tuple[Annotated[Pick, _is_offered], Annotated[int, COUNTS]], ...] = ()
    questions: tuple[OwnQuestion, ...] = ()
    title: Annotated[str, lambda text: len(text) <= MAX_TITLE] = ""


_KEY, _RECORD = f"{DRAFT_PREFIX}work", RecordFormat(_Drafted, version=None)


class WorkDraft:
    """The picks so far, which survive a reload. Each tab has its own, and the latest is stored."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._store = visit, visit.store
        stored = _RECORD.read_or_none(visit.store.get(_KEY)) or _Drafted()
        # Each pick with its number of exercises or hands, where that is for the teacher to say.
        self.picks: dict[Pick, int] = dict(stored.picks)
        self.questions, self.title = stored.questions, stored.title

    def _keep(self) -> None:
        drafted = _Drafted(tuple(self.picks.items()), self.questions, self.title)
        self._store.set(_KEY, None if drafted == _Drafted() else _RECORD.write(drafted))

    def clear(self) -> None:
        self.picks, self.questions, self.title = {}, (), ""
        self._keep()

    def start_with(self, pick: Pick) -> None:
        self.picks.clear()
        self.pick(pick)

    def pick(self, pick: Pick, wanted: bool = True) -> None:
        if wanted:
            self.picks.setdefault(pick, USUAL_COUNT)
        else:
            self.picks.pop(pick, None)
        self._keep()

    def set_count(self, pick: Pick, count: int) -> None:
        self.picks[pick] = count
        self._keep()

    def ask(self, questions: tuple[OwnQuestion, ...]) -> None:
        self.questions = questions
        self._keep()

    def set_title(self, title: str) -> None:
        self.title = title
        self._keep()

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
        whole = [n for n in LESSON_BY_NUMBER if Pick("lesson", number=n) in self.picks]
        chosen = {*whole, *(pick.number for pick in self._of("python"))}
        lessons = [n for n in LESSON_BY_NUMBER if n in chosen]
        adapted = [each for n in whole for each in adaptation_of(self._store, n).questions]
        hands = {pick.name: count for pick, count in self._of("drill").items()}
        scores = class_scores(school_class) if TOTALS_LESSON in lessons else []
        # The class's language decides how its keys are read.
        languages = self._visit.t.language, school_class.language
        questions = (
            OwnQuestion(text, rewritten(key, *languages))
            for text, key in [*adapted, *self.questions]
        )
        return Work(
            name,
            self.title,
            tuple(map(self._lesson, lessons)),
            tuple(SetTopic(pick.name, pick.number, n) for pick, n in self._of("topic").items()),
            tuple(SetDrill(skill, hands[skill]) for skill in SET_SKILLS if skill in hands),
            tuple(dict.fromkeys(questions)),
            tuple(n for score in scores for n in (score.right, score.trials)),
        )
