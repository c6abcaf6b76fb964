"""The tasks of a worksheet by topic, or of a test, and what each is worth."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from busstur.base.i18n import Translator
from busstur.school.exercises.marking import Exercise
from busstur.school.exercises.topics import LEVELS, TOPICS, generate

# For each topic, how many tasks it has at each level.
Selection = Mapping[str, tuple[int, ...]]
PER_LEVEL, MAX_TASKS = range(10), 30
OWN_POINTS = 2

LOWER_TEST: Selection = {
    "chance": (1, 1, 0),
    "gap": (1, 1, 0),
    "two-draws": (1, 1, 0),
    "expected-value": (0, 1, 1),
    "several-steps": (0, 1, 1),
    "frequency": (1, 1, 0),
}
UPPER_TEST: Selection = {
    "expected-value": (0, 1, 0),
    "hypergeometric": (0, 1, 0),
    "bayes": (0, 1, 0),
    "combinatorics": (1, 1, 1),
    "binomial": (1, 1, 1),
    "normal": (1, 1, 1),
}
# Pitfalls of counting or of a last step, in a method that is otherwise sound.
SMALL_PITFALLS = frozenset(
    {
        "full-deck",
        "ties-as-wins",
        "ace",
        "off-by-one",
        "boundary",
        "variance",
        "tails",
        "continuity",
    }
)
# Versions 1 to 4 avoid each other's answers, as do 5 to 8, and so on.
_NEIGHBOURS = 4
_REDRAWS = 12


class WorksheetTask(NamedTuple):
    topic: str
    level: int
    exercise: Exercise

    @property
    def points(self) -> int:
        return self.level + 1

    def credit(self, pitfall: str) -> int:
        """The points that are fair for working with this kind of pitfall in it."""
        return self.points - 1 if pitfall in SMALL_PITFALLS else (self.points - 1) // 2


def lesson_selection(lesson: int) -> Selection:
    """Two sides of tasks on the lesson's topics."""
    topics = [name for name, topic in TOPICS.items() if topic.lesson == lesson]
    return dict.fromkeys(topics, (4, 4, 2) if len(topics) == 1 else (2, 2, 1))


def task_count(selection: Selection) -> int:
    return sum(map(sum, selection.values()))


def write_selection(selection: Selection) -> str:
    """A selection as text for an address, such as `chance.210,gap.003`."""
    parts = (f"{topic}.{''.join(map(str, counts))}" for topic, counts in selection.items())
    return ",".join(parts) or "none"


def read_selection(text: str) -> Selection | None:
    """Read a selection, in the topics' own order. None if it is unreadable or too large."""
    given = {}
    for part in text.split(",") if text != "none" else ():
        topic, _, counts = part.partition(".")
        if topic not in TOPICS or not re.fullmatch("[0-9]" * len(LEVELS), counts):
            return None
        given[topic] = tuple(map(int, counts))
    selection = {topic: given[topic] for topic in TOPICS if any(given.get(topic, ()))}
    return selection if task_count(selection) <= MAX_TASKS else None


def worksheet_tasks(
    t: Translator, selection: Selection, series: str, version: int
) -> list[WorksheetTask]:
    """A worksheet's tasks, the easiest first. A task stays the same whatever else is chosen."""
    group, member = divmod(version - 1, _NEIGHBOURS)
    return [
        WorksheetTask(topic, level, exercise)
        for place, level in enumerate(LEVELS)
        for topic, counts in selection.items()
        for exercise in _neighbours(t, topic, level, counts[place], series, group)[member]
    ]


@lru_cache(maxsize=512)
def _neighbours(
    t: Translator, topic: str, level: int, count: int, series: str, group: int
) -> list[list[Exercise]]:
    """The exercises of each of some neighbouring versions."""
    versions: list[list[Exercise]] = [[] for _ in range(_NEIGHBOURS)]
    # Otherwise a class's test would be the one that anyone can open, with other numbers.
    first = crc32(f"{series} {topic} {level}".encode()) % len(TOPICS[topic].levels[level - 1])
    for place in range(count):
        for member, own in enumerate(versions):
            others = [*own, *(earlier[place] for earlier in versions[:member])]
            own.append(
                _unlike(others, t, topic, level, f"{series} {group} {member}", first + place)
            )
    return versions


def _unlike(
    others: list[Exercise], t: Translator, topic: str, level: int, series: str, place: int
) -> Exercise:
    """An exercise whose answer differs from those of `others`, as far as its kind allows."""
    keys, drawn = [other.key for other in others], []
    for redraw in range(_REDRAWS):
        drawn.append(generate(t, topic, level, f"{series} {redraw}", place))
        if drawn[-1].key not in keys:
            return drawn[-1]
    asked = [(other.question, other.cards) for other in others]
    return min(
        drawn, key=lambda each: (asked.count((each.question, each.cards)), keys.count(each.key))
    )
