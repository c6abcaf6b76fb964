"""How a class stands on one piece of work. It reads stored verdicts, and marks nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from busstur.base.i18n import Language
from busstur.base.pupil_codes import PUPILS
from busstur.school.answers import UNSORTED, piece_of, unpack_piece
from busstur.school.classes import SchoolClass
from busstur.school.exercises.pitfalls import PITFALLS
from busstur.school.outlines import Poll
from busstur.school.own_marks import OwnMark
from busstur.school.set_tasks import DrillHand, SetTask, tasks_in
from busstur.school.tries import Standing, Tries, Try, predicted, standing
from busstur.school.work import OwnQuestion, Work
from busstur.training.mistakes import MISTAKES


class TaskTally(NamedTuple):
    # How many got it right, with or without help.
    right: int
    begun: int


class CommonPitfall(NamedTuple):
    """A pitfall, or on a drill a `Mistake`, with how many pupils met it and where most did."""

    name: str
    pupils: int
    task: SetTask


def tally(standings: Sequence[Standing]) -> TaskTally:
    right = standings.count("right") + standings.count("helped")
    return TaskTally(right, len(standings) - standings.count("not-begun"))


# When one pupil hands in, the others' answers need not be read again.
_opened = lru_cache(maxsize=16 * len(PUPILS))(unpack_piece)


class Marks:
    def __init__(self, school_class: SchoolClass, work: Work, language: Language = "en") -> None:
        self.school_class, self.work = school_class, work
        self.tasks = list(tasks_in(work, language))
        self.pupils = sorted({*range(1, school_class.pupils + 1), *school_class.handed_in})
        self._pieces = sorted({piece_of(task.name) for task in self.tasks})

    @cached_property
    def _copies(self) -> dict[int, list[Tries]]:
        pieces = UNSORTED, *self._pieces
        return {
            pupil: [_opened(answers[piece]) for piece in pieces if piece in answers]
            for pupil, answers in sorted(self.school_class.handed_in.items())
        }

    @cached_property
    def _tries(self) -> dict[int, Tries]:
        return {
            pupil: {task: tries for piece in pieces for task, tries in piece.items()}
            for pupil, pieces in self._copies.items()
        }

    @property
    def damaged(self) -> list[int]:
        """The pupils whose stored answers cannot be read."""
        return [pupil for pupil, pieces in self._copies.items() if not all(pieces)]

    def own_mark(self, pupil: int, task: SetTask) -> OwnMark | None:
        given = self.school_class.own_marks.get(pupil, {}).get(task.name)
        return given if given and given.verdict and self.tries(pupil, task) else None

    @property
    def has_own_marks(self) -> bool:
        marked = self.school_class.own_marks
        return any(self.own_mark(pupil, task) for pupil in marked for task in self.tasks)

    def is_answered_since(self, pupil: int, task: SetTask) -> bool:
        """Whether the latest try came after the teacher's own mark."""
        own = self.own_mark(pupil, task)
        return bool(own and self.tries(pupil, task)[-1].at > own.seen)

    def is_marked(self, task: SetTask) -> bool:
        if isinstance(task.asked, OwnQuestion):
            return bool(task.asked.answer) or any(self.own_mark(n, task) for n in self.pupils)
        return not isinstance(task.asked, Poll)

    def tries(self, pupil: int, task: SetTask) -> Sequence[Try]:
        return self._tries.get(pupil, {}).get(task.name, ())

    def answers_to(self, task: SetTask) -> Iterator[tuple[int, Sequence[Try]]]:
        """The number and the tries of each pupil who has begun the task."""
        return ((n, tries[task.name]) for n, tries in self._tries.items() if tries.get(task.name))

    @property
    def begun(self) -> int:
        """How many pupils have begun. Answers to lesson parts that the work omits do not count."""
        names, lessons = {task.name for task in self.tasks}, set(self._pieces) - {self.work.name}
        return sum(
            self.work.name in answers
            or any(names.intersection(_opened(answers[n])) for n in lessons & answers.keys())
            for answers in self.school_class.handed_in.values()
        )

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
            for pupil in self.school_class.own_marks:
                if own := self.own_mark(pupil, task):
                    column[self.pupils.index(pupil)] = (
                        "right" if own.verdict == "right" else "wrong"
                    )
            columns.append(column)
        return columns

    @cached_property
    def rows(self) -> Mapping[int, Sequence[Standing]]:
        return {pupil: [each[n] for each in self.columns] for n, pupil in enumerate(self.pupils)}

    def predictions(self, task: SetTask) -> Counter[str]:
        return Counter(predicted(tries).text for _, tries in self.answers_to(task))

    def pitfalls(self) -> list[CommonPitfall]:
        """The class's pitfalls, commonest first. A pupil counts once for each that they met."""
        made: dict[tuple[str, bool], set[tuple[int, int]]] = defaultdict(set)
        for place, task in enumerate(self.tasks):
            on_drill = isinstance(task.asked, DrillHand)
            known = MISTAKES if on_drill else PITFALLS
            for pupil, tries in self.answers_to(task):
                own = self.own_mark(pupil, task)
                for each in () if own and own.verdict == "right" else tries:
                    if each.verdict in known:
                        made[each.verdict, on_drill].add((place, pupil))
        found = []
        for (name, _), cases in made.items():
            [(usual, _)] = Counter(place for place, _ in sorted(cases)).most_common(1)
            found.append(CommonPitfall(name, len({pupil for _, pupil in cases}), self.tasks[usual]))
        return sorted(found, key=lambda pitfall: -pitfall.pupils)

    def hardest(self) -> list[tuple[int, int]]:
        """The places of the tasks that were missed, and by how many at some time. Most first."""
        missed = (each.count("wrong") + each.count("helped") for each in self.columns)
        return sorted((each for each in enumerate(missed) if each[1]), key=lambda each: -each[1])
