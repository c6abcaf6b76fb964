"""Digests of the tasks and keys that teachers have printed or set.

`tests/samples/tasks-1.json` is what this printed with release 97e1798. It is never written again:
a new kind of task goes in a new topic or drill, with digests of its own.
"""

import json
from dataclasses import fields
from hashlib import sha256
from itertools import product
from pathlib import Path

from busstur.base.i18n import ENGLISH
from busstur.base.letter_codes import LETTERS, with_check_letter
from busstur.odds.calls import Odds
from busstur.school.codes import rules_of
from busstur.school.exercises.topics import LEVELS, TOPICS
from busstur.school.outlines import Poll, PythonTask, outline
from busstur.school.set_tasks import tasks_in
from busstur.school.topic_worksheets import (
    LOWER_TEST,
    UPPER_TEST,
    lesson_selection,
    read_selection,
    worksheet_tasks,
    write_selection,
)
from busstur.school.work import SetDrill, SetLesson, SetTopic, Work
from busstur.school.worksheets import worksheet
from busstur.training.skills import SET_SKILLS
from busstur.training.tasks import options, solutions
from tests.driver import Driver

SAMPLES = Path(__file__).parents[1] / "samples"
# One class for each set of rules that a class code can name.
CODES = [with_check_letter(f"RRNG{letter}") for letter in LETTERS[:16]]


def _exercise(each):
    return each.question, each.cards, each.key, each.is_chance, each.kinds


def _odds(odds):
    calls = [(name, call.winning, call.tying, call.possible) for name, call in odds.calls.items()]
    return str(odds.question), odds.hand, odds.seen, odds.stake, calls, odds.best


def _hand(task):
    names = "call", "hidden", "row", "pile", "hand", "turned", "remembered", "seen"
    shown = [getattr(task, name) for name in names if hasattr(task, name)]
    odds = [_odds(task.odds)] if isinstance(getattr(task, "odds", None), Odds) else []
    worths = task.pyramid.worths if hasattr(task, "pyramid") else ()
    return odds, shown, tuple(worths), options(task), solutions(task)


def topic(name, level):
    work = Work("BCDF", topics=(SetTopic(name, int(level), 20),))
    for task, pupil in product(tasks_in(work), (1, 7, 60)):
        yield task.name, _exercise(task.asked.exercise(ENGLISH, CODES[0], pupil))


def drill(skill):
    for number, code in enumerate(CODES):
        # The presets' own rules get more hands.
        work = Work("BCDF", drills=(SetDrill(skill, 3 if number % 8 else 12),))
        for task in tasks_in(work):
            yield task.name, _hand(task.asked.hand(code, 7))


def lesson(number):
    """Links name the parts that are left out, and tries are filed under the tasks' names."""
    yield [(part.name, [each.name for each in part.asks]) for part in outline(int(number), "en")]
    for name, _, asked in tasks_in(Work("BCDF", lessons=(SetLesson(int(number)),))):
        match asked:
            case Poll():
                yield name, list(asked.options), asked.right
            case PythonTask():
                yield name, asked.function, asked.check
            case _:
                yield name, asked.key, asked.is_chance


def sheet(name):
    ready = {"lower": LOWER_TEST, "upper": UPPER_TEST}
    selection = read_selection(write_selection(ready.get(name) or lesson_selection(int(name))))
    for version in 1, 2, 3, 4, 5:
        for task in worksheet_tasks(ENGLISH, selection, "paper test secret", version):
            yield task.points, _exercise(task.exercise)


def experiment():
    for code, version, secret in product(CODES, (1, 2, 3), ("", "secret")):
        made = worksheet(version, rules_of(code), secret)
        parts = [getattr(made, field.name) for field in fields(made)]
        yield [_odds(each) for each in parts if isinstance(each, Odds)], made.two_draws.kind


def page(kind):
    """From the address and the teacher's key to the paper."""
    stored = {
        f"classroom.key.{CODES[0]}": "secret",
        "classroom.class.secret": (SAMPLES / "class-2.json").read_text("utf-8"),
    }
    teacher = Driver(f"?page=worksheets&kind={kind}&lesson=3", storage=stored)
    asked = teacher.html.select(".school-papers .school-ask")
    assert asked
    for each in asked:
        yield each.p.text, [card["aria-label"] for card in each.select(".card")]


def digest(name):
    make, *arguments = name.split()
    tasks = list(globals()[make](*arguments))
    return sha256(json.dumps(tasks, default=str).encode()).hexdigest()[:16]


def names():
    yield from (f"topic {name} {level}" for name in TOPICS for level in LEVELS)
    yield from (f"drill {skill}" for skill in SET_SKILLS)
    yield from (f"lesson {n}" for n in range(1, 12))
    yield from (f"sheet {name}" for name in ("lower", "upper", *range(1, 12)))
    yield from ("experiment", "page experiment", "page topics", "page test")


if __name__ == "__main__":
    print(json.dumps({name: digest(name) for name in names()}, indent=1))
