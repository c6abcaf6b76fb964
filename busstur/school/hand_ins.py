"""A pupil's work as a text that any school's system can carry, and how a class takes it in."""

import hmac
import re
from collections.abc import Collection
from dataclasses import replace
from time import time
from typing import NamedTuple

from busstur.base.errors import FileError
from busstur.base.pupil_codes import PUPILS, PupilCode, pupil_code
from busstur.school.answers import (
    by_piece,
    joined_answers,
    pack_piece,
    piece_of,
    together,
    unpack_piece,
)
from busstur.school.classes import SchoolClass
from busstur.school.outlines import PythonTask
from busstur.school.own_marks import OwnMark, OwnVerdict
from busstur.school.packed import unpacked
from busstur.school.set_tasks import Asked, tasks_in, verdict_on
from busstur.school.tries import (
    MAX_UNPACKED,
    UNREADABLE,
    WRONG,
    Tries,
    Try,
    in_order,
    pack_tries,
    unpack_tries,
)
from busstur.school.work import Work

VERSION = 1
# The most letters in an answer that is not code. No box takes so many.
_LONGEST = 1000
_HAND_IN = re.compile(r"BUSSTUR-(\d{1,3})-([A-Z]{6})-(\d{1,3})-(?:([0-9A-F]+)-([A-Z2-7]+)-END)?")
# What mail and chat put in when they wrap or quote a text.
_WRAPPING = re.compile(r"[\s>\u00ad\u200b]")


class HandIn(NamedTuple):
    """A hand-in as it was found in a text. One that is cut short has no signature or letters."""

    version: int
    class_code: str
    pupil: int
    signature: str
    letters: str


def _signature(code: PupilCode, letters: str) -> str:
    signed = f"{code.class_code} {code.number} {letters}"
    return hmac.digest(code.letters.encode(), signed.encode(), "sha256")[:8].hex().upper()


def hand_in_text(code: PupilCode, tries: Tries) -> str:
    """A pupil's tries as a text, signed with the pupil's code but not containing it."""
    letters = pack_tries(tries)
    signature = _signature(code, letters)
    return f"BUSSTUR-{VERSION}-{code.class_code}-{code.number:02}-{signature}-{letters}-END"


def hand_ins_in(text: str) -> list[HandIn]:
    """Find every hand-in in a text, whatever stands around them."""
    found = _HAND_IN.findall(_WRAPPING.sub("", text).upper())
    return [HandIn(int(version), code, int(pupil), *rest) for version, code, pupil, *rest in found]


def count_endings(text: str) -> int:
    """Count the hand-ins' endings. More endings than hand-ins means that one lost its start."""
    return len(re.findall(r"(?<=[A-Z2-7]{20})-END", _WRAPPING.sub("", text)))


def asked_in(school_class: SchoolClass, pieces: Collection[str]) -> dict[str, Asked]:
    """The tasks of these pieces of work and lessons, as far as the class has them."""
    return {
        task.name: task.asked
        for work in school_class.all_work
        if work.name in pieces or any(str(lesson.number) in pieces for lesson in work.lessons)
        for task in tasks_in(work if work.name in pieces else Work(work.name, lessons=work.lessons))
    }


def with_hand_in(school_class: SchoolClass, key_hash: str, given: HandIn) -> SchoolClass:
    tries = _signed_tries(school_class.code, key_hash, given)
    if tries and not tries.keys() & asked_in(school_class, by_piece(tries)).keys():
        raise FileError("It is for work that this class does not have. It may have been deleted.")
    return with_tries(school_class, given.pupil, tries)


def with_tries(school_class: SchoolClass, pupil: int, tries: Tries) -> SchoolClass:
    """The class with these marked and joined to the pupil's others. Itself, if none is new."""
    pieces, answers = by_piece(tries), school_class.handed_in.get(pupil, {})
    asked, changed = asked_in(school_class, pieces), {}

    def marked(given: Try, task: Asked) -> Try:
        text = given.text if isinstance(task, PythonTask) else given.text[:_LONGEST]
        verdict = verdict_on(given, task, school_class.code, pupil, school_class.language)
        return given._replace(text=text, verdict=verdict)

    for piece, handed in pieces.items():
        before = unpack_piece(answers[piece]) if piece in answers else {}
        known = {(task, each.at) for task, old in before.items() for each in old}
        new = {
            task: [
                marked(each, asked[task]) for each in in_order(its) if (task, each.at) not in known
            ]
            for task, its in handed.items()
            if task in asked
        }
        if any(new.values()) and (after := together([before, new])) != before:
            changed[piece] = pack_piece(after)
    return school_class.with_answers(pupil, {**answers, **changed}) if changed else school_class


def with_failed_try(school_class: SchoolClass, pupil: int, task: str, at: int) -> SchoolClass:
    """The class with one try marked wrong: code that was handed in as right, and is not."""
    tries = school_class.tries_of(pupil).get(task, ())
    if not (failed := [each._replace(verdict=WRONG) for each in tries if each.at == at]):
        return school_class
    news = {piece_of(task): pack_piece({task: failed})}
    return school_class.with_answers(pupil, joined_answers(school_class.handed_in[pupil], news))


def with_own_mark(
    school_class: SchoolClass, pupil: int, task: str, verdict: OwnVerdict, seen: int
) -> SchoolClass:
    """The class with a teacher's own mark. `seen` is the time of the latest try that they saw."""
    own = school_class.own_marks.get(pupil, {})
    # Later than the last, even if that was given by a clock that is ahead.
    at = max(int(time() * 1000), own[task].at + 1 if task in own else 0)
    marks = {**school_class.own_marks, pupil: {**own, task: OwnMark(at, verdict, seen)}}
    return replace(school_class, own_marks=marks)


def _signed_tries(class_code: str, key_hash: str, given: HandIn) -> Tries:
    if given.version > VERSION:
        raise FileError("It was made by a newer Busstur. Update yours to open it.")
    if given.class_code != class_code:
        raise FileError("It is for another class: {code}.", code=given.class_code)
    signature = _signature(pupil_code(key_hash, class_code, given.pupil), given.letters)
    if given.pupil not in PUPILS or not hmac.compare_digest(signature, given.signature):
        if not unpacked(given.letters, MAX_UNPACKED):
            raise FileError(UNREADABLE)
        raise FileError("It was not made with the code on slip {n}.", n=given.pupil)
    return unpack_tries(given.letters)
