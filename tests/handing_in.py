"""Hand-ins as pupils' browsers would make them, to test and time the teacher's side."""

import random
from itertools import islice, product

from busstur.base.i18n import ENGLISH
from busstur.base.pupil_codes import pupil_code
from busstur.school.exercises.topics import TOPICS
from busstur.school.hand_ins import hand_in_text
from busstur.school.outlines import Poll, PythonTask
from busstur.school.set_tasks import DrillHand, Generated, tasks_in
from busstur.school.tries import RIGHT, WRONG, Try
from busstur.school.work import OwnQuestion, SetTopic, Work
from busstur.training.tasks import solutions

# Some time in 2027, in milliseconds.
_START = 1_800_000_000_000


def hand_in(secret, class_code, pupil, answers):
    """`answers` has each task's tries in order: a text, or a text and the verdict on it."""
    tries = {
        task: [
            Try(_START + n, *((each, "en") if isinstance(each, str) else (each[0], "en", each[1])))
            for n, each in enumerate(given)
        ]
        for task, given in answers.items()
    }
    return hand_in_text(pupil_code(secret, class_code, pupil), tries)


def right_and_wrong(task, class_code, pupil):
    """A right answer, and a wrong one that is a usual pitfall if the task has any."""
    match asked := task.asked:
        case Poll():
            return asked.right, next(each for each in asked.options if each != asked.right)
        case PythonTask():
            return (
                f"def {asked.function}(mine):\n    return 4 * (14 - mine) / 51\n",
                RIGHT,
            ), "pass"
        case OwnQuestion():
            return asked.answer, "987"
        case DrillHand():
            return solutions(asked.hand(class_code, pupil))[0], "987"
        case Generated():
            asked = asked.exercise(ENGLISH, class_code, pupil)
    return asked.key, next(iter(asked.slips), "0.987654")


def worked_through(secret, class_code, pupil, work, skipping=0.0):
    """The hand-in of a pupil who needs two or three tries at about half of the tasks."""
    rng, answers = random.Random(pupil), {}
    at = _START
    for task in tasks_in(work):
        right, wrong = right_and_wrong(task, class_code, pupil)
        usual = [right], [right], [right], [wrong, right], [wrong, wrong, right], [wrong]
        for each in rng.choice(usual) if rng.random() >= skipping else ():
            text, verdict = (each, "") if isinstance(each, str) else each
            at += rng.randrange(60_000)
            answers.setdefault(task.name, []).append(Try(at + 1, text, "en", verdict))
    return hand_in_text(pupil_code(secret, class_code, pupil), answers)


def a_term(pieces, tasks):
    """Pieces of work with this many generated exercises each, in twenties."""
    names = map("".join, product("BCDFGH", repeat=4))
    topics = tuple(SetTopic(topic, 1, 20) for topic in list(TOPICS)[: tasks // 20])
    return tuple(Work(name, topics=topics) for name in islice(names, pieces))


def made_up_tries(all_work, seed):
    """As many as a pupil makes, and as varied, but fitted to no exercise."""
    rng, at, tries = random.Random(seed), _START, {}
    for task in (task for work in all_work for task in tasks_in(work)):
        for _ in range(rng.choice([1, 1, 1, 1, 2, 3])):
            at += 1 + rng.randrange(60_000)
            text = f"{rng.randrange(52)}/{rng.randrange(48, 53)}"
            tries.setdefault(task.name, []).append(Try(at, text, "en", rng.choice([RIGHT, WRONG])))
    return tries
