"""What the teacher's pages about set work share."""

from abc import abstractmethod

import htpy as h

from busstur.school.classes import SchoolClass
from busstur.school.marks import Marks
from busstur.school.work import Work
from busstur.ui.kit.controls import Binding
from busstur.ui.school.class_page import TeacherPage


class SetWorkPage(TeacherPage):
    under = "set-work"

    @abstractmethod
    def for_class(self, found: SchoolClass) -> h.Node: ...

    def content(self) -> h.Node:
        return self.for_class(self.found) if self.found else self.without_class()

    def about(self, work: Work, page: str, **parameters: str) -> Binding:
        """A link to a page about this piece of work."""
        return self.tab(page, work=work.name, **parameters)

    def way_back(self, work: Work | None = None) -> h.Element:
        """A link back to this work's grid, or without `work` to the list of all set work."""
        link = self.about(work, "grid") if work else self.tab("set-work")
        return h.a(".marks-back.no-print", link)[
            self.t("Back to the grid") if work else self.t("All set work")
        ]

    def begun_text(self, marks: Marks) -> str:
        return self.t("{n} of {total} have begun", n=marks.begun, total=len(marks.pupils))


class MarksPage(SetWorkPage):
    """A page about the piece of work that the address names."""

    @abstractmethod
    def for_work(self, marks: Marks) -> h.Node: ...

    def is_live(self) -> bool:
        return True

    @property
    def marks(self) -> Marks | None:
        found, name = self.found, self.visit.query.get("work", "").upper()
        if found is None:
            return None
        named = [work for work in found.all_work if name in (work.name, "")]
        return Marks(found, named[-1], self.t.language) if named else None

    def for_class(self, found: SchoolClass) -> h.Node:
        if marks := self.marks:
            self.remember("work", marks.work.name)
            return self.for_work(marks)
        gone = self.t("Class {code} has no such work. It may have been deleted.", code=found.label)
        return [h.p(".notice")[gone], self.way_back()]

    def heading(self, title: str, below: str, *actions: h.Node) -> h.Element:
        whose: h.Node = [h.strong[self.class_title(self.found)], " · "] if self.found else None
        return h.div(".school-views", {"data-id": "heading"})[
            h.div(".marks-title")[h.h2[title], whose, h.span(".muted")[below]],
            h.div(".row.no-print")[actions],
        ]
