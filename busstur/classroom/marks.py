"""How a class stands on one piece of work. It reads stored verdicts, and marks nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from busstur.classroom.classes import SchoolClass
from busstur.classroom.outlines import Poll
from busstur.classroom.pupil_codes import PUPILS
from busstur.classroom.set_tasks import DrillHand, SetTask, tasks_in
from busstur.classroom.tries import Standing, Tries, Try, predicted, standing, unpack_tries
from busstur.classroom.work import OwnQuestion, Work
from busstur.errors import FileError
from busstur.exercises.slips import SLIPS
from busstur.i18n import Language
from busstur.training.mistakes import MISTAKES


class TaskTally(NamedTuple):
    # With or without help.
    right: int
    begun: int


class CommonSlip(NamedTuple):
    """`name` is one in `SLIPS`, or on a drill a `Mistake`. `task` is where most made it."""

    name: str
    pupils: int
    task: SetTask


def tally(standings: Sequence[Standing]) -> TaskTally:
    right = standings.count("right") + standings.count("helped")
    return TaskTally(right, len(standings) - standings.count("not-begun"))


def is_marked(task: SetTask) -> bool:
    asked = task.asked
    return bool(asked.answer) if isinstance(asked, OwnQuestion) else not isinstance(asked, Poll)


@lru_cache(maxsize=2 * len(PUPILS))
def _opened(letters: str) -> Tries | None:
    """When one pupil hands in, the others' answers need not be read again."""
    try:
        return unpack_tries(letters)
    except FileError:
        return None


class Marks:
    def __init__(self, school_class: SchoolClass, work: Work, language: Language = "en") -> None:
        self.school_class, self.work = school_class, work
        self.tasks = list(tasks_in(work, language))
        self.pupils = sorted({*range(1, school_class.pupils + 1), *school_class.handed_in})
        opened = {pupil: _opened(text) for pupil, text in sorted(school_class.handed_in.items())}
        # The pupils whose stored answers cannot be read.
        self.damaged = [pupil for pupil, tries in opened.items() if tries is None]
        self._tries = {pupil: tries for pupil, tries in opened.items() if tries}

    def tries(self, pupil: int, task: SetTask) -> Sequence[Try]:
        return self._tries.get(pupil, {}).get(task.name, ())

    def answers_to(self, task: SetTask) -> Iterator[tuple[int, Sequence[Try]]]:
        """Of each pupil who has begun it."""
        return ((n, tries[task.name]) for n, tries in self._tries.items() if tries.get(task.name))

    @property
    def begun(self) -> int:
        return sum(any(task.name in tries for task in self.tasks) for tries in self._tries.values())

    @cached_property
    def columns(self) -> list[list[Standing]]:
        """For each task, how each pupil stands."""
        everyone = [self._tries.get(pupil, {}) for pupil in self.pupils]
        columns = []
        for task in self.tasks:
            column = [standing(tries.get(task.name, ())) for tries in everyone]
            # These give the pupil no hint, so a changed answer was not helped.
            if isinstance(task.asked, OwnQuestion):
                column = ["right" if each == "helped" else each for each in column]
            columns.append(column)
        return columns

    @cached_property
    def rows(self) -> Mapping[int, Sequence[Standing]]:
        return {pupil: [each[n] for each in self.columns] for n, pupil in enumerate(self.pupils)}

    def predictions(self, task: SetTask) -> Counter[str]:
        return Counter(predicted(tries).text for _, tries in self.answers_to(task))

    def slips(self) -> list[CommonSlip]:
        """The commonest first. A pupil counts once for each, even if they put it right."""
        made: dict[tuple[str, bool], set[tuple[int, int]]] = defaultdict(set)
        for place, task in enumerate(self.tasks):
            on_drill = isinstance(task.asked, DrillHand)
            known = MISTAKES if on_drill else SLIPS
            for pupil, tries in self.answers_to(task):
                for each in tries:
                    if each.verdict in known:
                        made[each.verdict, on_drill].add((place, pupil))
        found = []
        for (name, _), cases in made.items():
            [(usual, _)] = Counter(place for place, _ in sorted(cases)).most_common(1)
            found.append(CommonSlip(name, len({pupil for _, pupil in cases}), self.tasks[usual]))
        return sorted(found, key=lambda slip: -slip.pupils)

    def hardest(self) -> list[tuple[int, int]]:
        """The places of the tasks that were missed, and by how many at some time. Most first."""
        missed = (each.count("wrong") + each.count("helped") for each in self.columns)
        return sorted((each for each in enumerate(missed) if each[1]), key=lambda each: -each[1])
