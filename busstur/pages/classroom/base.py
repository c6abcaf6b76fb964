"""What the teacher's pages share."""

from abc import abstractmethod
from collections.abc import Callable

import htpy as h

from busstur.classroom.classes import SchoolClass
from busstur.classroom.syllabus import LESSONS
from busstur.errors import FileError, InputError
from busstur.i18n import mark
from busstur.pages.classroom.desk import Desk
from busstur.pages.page import Page
from busstur.pages.visit import Notice, Visit
from busstur.present import words
from busstur.present.controls import button, choice, field, panel
from busstur.rules import PRESETS, Rules, house_rules
from busstur.rules.questions import ACE_RULES

TABS = {
    "teacher": mark("Overview"),
    "plan": mark("Lesson plan"),
    "worksheets": mark("Worksheets"),
    "projector": mark("Projector"),
    "results": mark("Class results"),
}
_LOOK_EVERY_MS = 1500


class TeacherPage(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.desk = visit.kept(Desk)
        self.lesson = LESSONS[0].number
        # The name of what the teacher has been asked to confirm.
        self.asking = ""
        self._groups_heard: int | None = None
        # Taken out of the address at once: a projector shows the address, and a printer prints it.
        if key := visit.query.pop("key", ""):
            try:
                self.desk.admit(key)
            except InputError as error:
                visit.notice = Notice(error.say, "error")

    @abstractmethod
    def content(self) -> h.Node: ...

    def render(self) -> h.Node:
        here = self.visit.query.get("page")
        tabs = [
            h.a({**self.link(name), "aria-current": "page" if name == here else None})[
                self.t(title)
            ]
            for name, title in TABS.items()
        ]
        return h.div(".stack.school")[
            h.nav(".school-tabs.no-print", {"aria-label": self.t("For the teacher")})[tabs],
            self.content(),
        ]

    def current(self) -> SchoolClass | None:
        """The class in use. If it cannot be read, the rest of the page still opens."""
        try:
            return self.desk.current()
        except FileError as error:
            self.visit.notice = Notice(error.say, "error")
            return None

    @property
    def rules(self) -> Rules:
        """Paper, projector and pupils' screens must agree, so a class's rules come first."""
        found = self.current()
        return found.rules if found else self.visit.rules

    def number_in_query(self, name: str, allowed: range, usual: int) -> int:
        typed = self.visit.query.get(name, "")[:10]
        return int(typed) if typed.isdecimal() and int(typed) in allowed else usual

    def remember(self, name: str, value: object) -> None:
        """Keep a setting in the address, where it survives a reload."""
        self.visit.query[name] = str(value)

    def watcher(self, school_class: SchoolClass) -> h.Node:
        """Draws the page again now and then, for the results that other kernels take in."""
        self._groups_heard = len(school_class.groups)
        return self.timer(_LOOK_EVERY_MS, self.look) if self.desk.on_server else None

    def look(self) -> None:
        found = self.current()
        if found and len(found.groups) != self._groups_heard:
            self.visit.announce(self.groups_in(found))

    def groups_in(self, school_class: SchoolClass) -> str:
        count = len(school_class.groups)
        return self.t.plural("{n} group has handed in", "{n} groups have handed in", count)

    def ask(self, name: str) -> None:
        self.asking = name

    def confirmed(self, act: Callable[[], None]) -> None:
        self.asking = ""
        act()

    def risky(self, label: str, warning: str, act: Callable[[], None]) -> h.Node:
        """A button that asks once more before it destroys something."""
        if self.asking != act.__name__:
            return button(label, self.tap(self.ask, act.__name__), "danger")
        return h.div(".school-confirm", {"data-id": "confirm"})[
            h.p(role="alert")[warning],
            button(self.t("No, keep it"), self.tap(self.ask, ""), focus=True),
            button(self.t("Yes, delete"), self.tap(self.confirmed, act), "danger"),
        ]

    def set_preset(self, preset: str) -> None:
        self.visit.rules = house_rules(preset, ace=self.visit.rules.ace)

    def set_ace(self, ace: str) -> None:
        self.visit.rules = house_rules(self.visit.rules, ace=ace)

    def rules_in_use(self) -> h.Node:
        t, found = self.t, self.current()
        if found is None:
            return self.rule_choices()
        return h.p[
            h.span(".label")[t("Rules of class {code}", code=found.code)],
            f"{words.rule_set_name(t, found.rules.preset)} · {words.ace_rule(t, found.rules.ace)}",
        ]

    def rule_choices(self) -> h.Node:
        t, rules = self.t, self.visit.rules
        return [
            choice(
                t("Rules"),
                {preset: words.rule_set_name(t, preset) for preset in PRESETS},
                rules.preset,
                lambda preset: self.setting(self.set_preset, preset),
            ),
            choice(
                t("The ace"),
                {ace: words.ace_rule(t, ace) for ace in ACE_RULES},
                rules.ace,
                lambda ace: self.setting(self.set_ace, ace),
            ),
        ]

    def set_lesson(self, typed: str) -> None:
        self.lesson = next((each.number for each in LESSONS if str(each.number) == typed), 1)

    def start_class(self) -> None:
        self.desk.start(self.lesson)
        self.asking = ""
        self.visit.announce(self.t("Class {code}", code=self.desk.code))

    def class_starter(self) -> h.Node:
        t = self.t
        lessons = [
            h.option(value=each.number, selected=each.number == self.lesson)[
                f"{each.number}. {t(each.title)}"
            ]
            for each in LESSONS
        ]
        return panel(
            t("Start a class"),
            h.p[
                t(
                    "You get one link that fixes the language (now English), the rules and the "
                    "lesson. Pupils give no names and need no accounts."
                )
            ],
            self.rule_choices(),
            field(t("Lesson on screen"), h.select(self.change(self.set_lesson))[lessons]),
            button(t("Make the class link"), self.tap(self.start_class), "primary"),
        )
