"""A pupil's work as a text that any school's system can carry, and how a class takes it in."""

import hmac
import re
from dataclasses import replace
from typing import NamedTuple

from busstur.classroom.classes import SchoolClass
from busstur.classroom.pupil_codes import PUPILS, PupilCode, pupil_code
from busstur.classroom.set_tasks import DrillHand, tasks_in, verdict_on
from busstur.classroom.tries import WRONG, Tries, joined, pack_tries, unpack_tries
from busstur.errors import FileError

VERSION = 1
# In letters, as it is packed.
MAX_WORK = 100_000
_HAND_IN = re.compile(r"BUSSTUR-(\d{1,3})-([A-Z]{6})-(\d{1,3})-(?:([0-9A-F]+)-([A-Z2-7]+)-END)?")
# What mail and chat put in when they wrap or quote a text.
_WRAPPING = re.compile(r"[\s>\u00ad\u200b]")


class HandIn(NamedTuple):
    """As it was found. One that is cut short has no signature and no letters."""

    version: int
    class_code: str
    pupil: int
    signature: str
    letters: str


def _signature(code: PupilCode, letters: str) -> str:
    signed = f"{code.class_code} {code.number} {letters}"
    return hmac.digest(code.letters.encode(), signed.encode(), "sha256")[:8].hex().upper()


def hand_in_text(code: PupilCode, tries: Tries) -> str:
    """It is signed with the pupil's code, and does not hold it."""
    letters = pack_tries(tries)
    signature = _signature(code, letters)
    return f"BUSSTUR-{VERSION}-{code.class_code}-{code.number:02}-{signature}-{letters}-END"


def hand_ins_in(text: str) -> list[HandIn]:
    """All that a text holds, among whatever else."""
    found = _HAND_IN.findall(_WRAPPING.sub("", text).upper())
    return [HandIn(int(version), code, int(pupil), *rest) for version, code, pupil, *rest in found]


def count_endings(text: str) -> int:
    """More of these than of hand-ins means that one has lost its beginning."""
    return len(re.findall(r"(?<=[A-Z2-7]{20})-END", _WRAPPING.sub("", text)))


def with_hand_in(school_class: SchoolClass, key_hash: str, given: HandIn) -> SchoolClass:
    """The class with these answers marked and joined to the pupil's others."""
    tries = _signed_tries(school_class.code, key_hash, given)
    asked = {task.name: task.asked for work in school_class.all_work for task in tasks_in(work)}
    if tries and not tries.keys() & asked.keys():
        raise FileError("It is for work that this class does not have. It may have been deleted.")
    before = school_class.tries_of(given.pupil)
    marking = school_class.code, given.pupil, school_class.language
    new = {
        task: [
            each._replace(verdict=verdict_on(each, asked[task], *marking))
            for each in handed
            if all(each.at != known.at for known in before.get(task, ()))
        ]
        for task, handed in joined(tries, {}).items()
        if task in asked
    }
    # A hand has one try, on however many computers.
    after = {
        task: each[:1] if isinstance(asked.get(task), DrillHand) else each
        for task, each in joined(before, new).items()
    }
    if after == before and given.pupil in school_class.handed_in:
        return school_class
    if len(letters := pack_tries(after)) > MAX_WORK:
        raise FileError("It holds more than there is room for.")
    # What is stored must open again.
    unpack_tries(letters)
    return replace(school_class, handed_in={**school_class.handed_in, given.pupil: letters})


def with_failed_try(school_class: SchoolClass, pupil: int, task: str, at: int) -> SchoolClass:
    """For code that was handed in as right, and is not. Handing it in again changes nothing."""
    before = school_class.tries_of(pupil)
    failed = [each._replace(verdict=WRONG) for each in before.get(task, ()) if each.at == at]
    changed = {pupil: pack_tries(joined({task: failed}, before))} if failed else {}
    return replace(school_class, handed_in={**school_class.handed_in, **changed})


def _signed_tries(class_code: str, key_hash: str, given: HandIn) -> Tries:
    if given.version > VERSION:
        raise FileError("It was made by a newer Busstur. Update yours to open it.")
    if given.class_code != class_code:
        raise FileError("It is for another class: {code}.", code=given.class_code)
    tries = unpack_tries(given.letters)
    signature = _signature(pupil_code(key_hash, class_code, given.pupil), given.letters)
    if given.pupil not in PUPILS or not hmac.compare_digest(signature, given.signature):
        raise FileError("It was not made with the code on slip {n}.", n=given.pupil)
    return tries
