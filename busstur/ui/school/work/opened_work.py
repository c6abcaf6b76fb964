"""The piece of work that an address names, and the pupil who is signed in to its class."""

from dataclasses import dataclass

from busstur.base.pupil_codes import PupilCode
from busstur.rules import NORWEGIAN
from busstur.school.codes import read_class_code, rules_of
from busstur.school.outlines import outline
from busstur.school.set_tasks import lesson_task_name, tasks_in
from busstur.school.syllabus import lesson_link
from busstur.school.work import SetLesson, Work
from busstur.ui.kit.people import signed_in
from busstur.ui.kit.visit import STICKY, Visit
from busstur.ui.school.work.class_work import ClassWork, how_far, take_class_settings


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
        href = lesson_href(self.visit, lesson.number, work=work.name, leave=leave, totals=totals)
        return href + self._place_in(lesson)

    def _place_in(self, lesson: SetLesson) -> str:
        """Where to go on: a part that is half done, or else the one after the last that is done."""
        place, is_after_done = "", False
        tasks = {task.name: task for task in tasks_in(self.work)}
        for part in outline(lesson.number, "en"):
            if part.name in lesson.left_out:
                continue
            names = (lesson_task_name(lesson.number, asked.name) for asked in part.asks)
            far = how_far(self.visit.store, (tasks[name] for name in names))
            if (far.done or far.to_retry) and not far.is_done:
                return f"#{part.name}"
            if is_after_done:
                place = f"#{part.name}"
            is_after_done = bool(far.total) and far.is_done
        return place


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
