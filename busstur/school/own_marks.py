"""The marks that a teacher has given in place of the marker's. They lie apart from the tries."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from busstur.rules.records import Count

# Empty once it has been taken back, so that no older copy brings it in again.
OwnVerdict = Literal["right", "wrong", ""]


class OwnMark(NamedTuple):
    # Milliseconds since 1970. Of two, the later stands.
    at: Count
    verdict: OwnVerdict
    # The time of the latest try that the teacher saw.
    seen: Count


# The teacher's marks for one pupil, by task.
OwnMarks = Mapping[str, OwnMark]


def joined_marks(ours: OwnMarks, theirs: OwnMarks) -> OwnMarks:
    return {**ours, **{task: max(each, ours.get(task, each)) for task, each in theirs.items()}}
