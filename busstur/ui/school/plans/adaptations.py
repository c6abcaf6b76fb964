"""How a teacher has adapted each lesson. It holds for all their classes."""

from dataclasses import dataclass

from busstur.rules.records import RecordFormat
from busstur.school.work import OwnQuestion
from busstur.ui.kit.people import ADAPTATION_PREFIX
from busstur.ui.kit.store import Store


@dataclass(frozen=True)
class Adaptation:
    # The names of the lesson's parts that are left out.
    left_out: tuple[str, ...] = ()
    questions: tuple[OwnQuestion, ...] = ()


_RECORD = RecordFormat(Adaptation, version=1)


def adaptation_of(store: Store, lesson: int) -> Adaptation:
    return _RECORD.read_or_none(store.get(f"{ADAPTATION_PREFIX}{lesson}")) or Adaptation()


def adapt(store: Store, lesson: int, adaptation: Adaptation) -> None:
    text = None if adaptation == Adaptation() else _RECORD.write(adaptation)
    store.set(f"{ADAPTATION_PREFIX}{lesson}", text)
