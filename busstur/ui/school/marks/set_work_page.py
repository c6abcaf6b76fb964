"""The teacher sets a piece of work, sees what is set, and gets its link."""

import htpy as h

from busstur.school.classes import SchoolClass
from busstur.school.exercises.topics import LEVELS, TOPICS
from busstur.school.marks import Marks
from busstur.school.outlines import outline
from busstur.school.setting import free_name, with_work, without_work
from busstur.school.syllabus import LESSON_BY_NUMBER
from busstur.school.work import SetLesson, Work
from busstur.training.skills import SET_SKILLS
from busstur.ui.kit.controls import copy_button, panel
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.pickers import in_address
from busstur.ui.kit.visit import Visit
from busstur.ui.school.invitation import MAX_SCANNABLE, invitation
from busstur.ui.school.marks.marks_page import MarksPage, SetWorkPage
from busstur.ui.school.marks.work_draft import Pick
from busstur.ui.school.marks.work_form import WorkForm
from busstur.ui.school.marks.work_links import fitting_links, several_links
from busstur.ui.school.task_names import part_name, task_count, work_name
from busstur.ui.school.teachers_classes import ClassLink


class SetWork(SetWorkPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.form = WorkForm(visit, self.set_work)
        self._start_as_asked()

    def _start_as_asked(self) -> None:
        query = self.visit.query
        if lesson := in_address(self, "lesson", LESSON_BY_NUMBER, 0):
            self.lesson = lesson
            self.form.start_with(Pick("lesson", number=lesson))
        elif query.get("topic") in TOPICS:
            level = self.number_in_query("level", LEVELS, LEVELS[0])
            self.form.start_with(Pick("topic", query["topic"], level))
        elif query.get("drill") in SET_SKILLS:
            self.form.start_with(Pick("drill", query["drill"]))
        # Drop these from the address, or Back would pick the same once more.
        for name in "lesson", "topic", "level", "drill":
            query.pop(name, None)

    def set_work(self, code: str) -> None:
        draft, made = self.form.draft, []

        def with_draft(old: SchoolClass) -> SchoolClass:
            made.append(work := draft.work(free_name(old), old))
            return with_work(old, work)

        self.teacher.change(code, with_draft)
        draft.clear()
        self.visit.notice = None
        self.visit.go("work-link", work=made[0].name)

    def is_live(self) -> bool:
        return True

    def for_class(self, found: SchoolClass) -> h.Node:
        t = self.t
        return h.div(".split", {"data-id": "set-work"})[
            panel(t("New work for class {code}", code=found.label), self.form.render()),
            h.div(".stack")[
                self.form.summary(found),
                panel(
                    t("The class’s work"),
                    h.ul(".setting-list")[
                        [self._listed(Marks(found, work)) for work in reversed(found.all_work)]
                    ],
                ),
                panel(
                    t("Slips"),
                    h.p[t("Pupils sign in with the number and code on a slip, and give no names.")],
                    h.div(".row")[link_button(t("Print the slips"), self.tab("slips"))],
                ),
            ],
        ]

    def _listed(self, marks: Marks) -> h.Node:
        t, work = self.t, marks.work
        name = work_name(t, work)
        return h.li({"data-id": work.name})[
            h.div[
                h.a(self.about(work, "grid"))[h.strong[name]],
                h.p(".muted")[f"{task_count(t, len(marks.tasks))} · {self.begun_text(marks)}"],
            ],
            h.a(".button.plain", self.about(work, "work-link"))[
                t("Link"), h.span(".unseen")[f": {name}"]
            ],
        ]


class WorkLink(MarksPage):
    def delete_work(self, code: str, name: str) -> None:
        self.teacher.change(code, lambda old: without_work(old, name))
        self.visit.go("set-work")
        self.visit.tell(self.t("The work has been deleted."))

    def for_work(self, marks: Marks) -> h.Node:
        t, found, work = self.t, marks.school_class, marks.work
        link = self.teacher.link(found, work)
        links = fitting_links(link.address, work)
        link = link._replace(address=links[0] if len(links) == 1 else "")
        warning = t("Delete this work, with the pupils’ answers to it?")
        is_too_long = link.shared and len(link.address) > MAX_SCANNABLE
        return [
            self.way_back(),
            self.heading(
                work_name(t, work),
                self.begun_text(marks),
                copy_button(t("Copy the pupils’ link"), link.address, t("Copied"))
                if link.address
                else None,
                link_button(t("Open the grid"), self.about(work, "grid"), "primary"),
            ),
            h.section(".panel.school-large.setting-link")[
                several_links(t, links) if len(links) > 1 else None,
                invitation(t, found.code, link.address, scannable=link.shared),
                h.p[t("This link is too long for a QR code. Copy it.")] if is_too_long else None,
                h.p(".muted")[self._route(link)],
            ],
            h.section(".panel", {"data-id": "contents"})[
                h.h2[t("In this work: {tasks}", tasks=task_count(t, len(marks.tasks)))],
                h.ul(".setting-list")[[h.li[h.div[line]] for line in self._contents(work)]],
                h.div(".row.no-print")[
                    link_button(t("Print the slips"), self.tab("slips")),
                    self.risky(
                        t("Delete the work"), warning, self.delete_work, found.code, work.name
                    )
                    if work in found.work
                    else None,
                ],
            ],
        ]

    def _contents(self, work: Work) -> list[h.Node]:
        t = self.t
        return [
            *([part_name(t, each), self._parts_kept(each)] for each in work.lessons),
            *(f"{part_name(t, each)} · {task_count(t, each[-1])}" for each in work.topics),
            *(f"{part_name(t, each)} · {task_count(t, each[-1])}" for each in work.drills),
            *(each.text for each in work.questions),
        ]

    def _parts_kept(self, lesson: SetLesson) -> h.Node:
        parts = outline(lesson.number, self.t.language)
        kept = [part.title for part in parts if part.name not in lesson.left_out]
        return h.p(".muted")[" · ".join(kept)] if lesson.left_out else None

    def _route(self, link: ClassLink) -> str:
        t = self.t
        if link.live:
            return t("Pupils must be on the same network as this computer. Results arrive live.")
        if link.shared:
            return t(
                "Pupils hand in a small file or a text, the way they hand in other work. You drop "
                "them all onto the grid."
            )
        return t(
            "Other computers cannot open this link. The overview says how to let the class in."
        )
