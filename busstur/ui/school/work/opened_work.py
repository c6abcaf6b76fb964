"""The piece of work that an address names, and the pupil who is signed in to its class."""

from dataclasses import dataclass

from busstur.base.pupil_codes import PupilCode
from busstur.rules import NORWEGIAN
from busstur.school.codes import read_class_code, rules_of
from busstur.school.syllabus import lesson_link
from busstur.school.work import SetLesson, Work
from busstur.ui.kit.people import signed_in
from busstur.ui.kit.visit import STICKY, Visit
from busstur.ui.school.work.class_work import ClassWork, take_class_settings


@dataclass(frozen=True)
class OpenedWork:
    visit: Visit
    class_work: ClassWork
    work: Work

    @property
    def pupil(self) -> PupilCode | None:
        return signed_in(self.visit.store, self.class_work.code)

    @property
    def in_link(self) -> str:
        return self.class_work.in_link(self.work)

    def lesson_href(self, lesson: SetLesson) -> str:
        """A link to a lesson. It names what every lesson leaves out, as they link to each other."""
        work = self.work
        leave, totals = parts_to_leave(*work.lessons), ",".join(map(str, work.totals))
        return lesson_href(self.visit, lesson.number, work=work.name, leave=leave, totals=totals)


def open_work(visit: Visit) -> OpenedWork:
    code = visit.query["class"] = read_class_code(visit.query.get("class", ""))
    class_work = ClassWork(visit.store, code)
    if class_work.on_server:
        take_class_settings(visit, class_work.on_server)
    elif visit.rules == NORWEGIAN:
        # The class's rules apply, as they do for a link that names none.
        visit.rules = rules_of(code)
    return OpenedWork(visit, class_work, class_work.open(visit.query.get("work", "")))


def parts_to_leave(*lessons: SetLesson) -> str:
    return ",".join(f"{each.number}.{part}" for each in lessons for part in each.left_out)


def lesson_href(visit: Visit, number: int, **parameters: str) -> str:
    query = {name: visit.query[name] for name in STICKY if name in visit.query}
    query |= {"lang": visit.t.language} | {name: text for name, text in parameters.items() if text}
    return lesson_link(number, visit.t.language) + visit.query_string(query)
