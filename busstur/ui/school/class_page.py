"""What the teacher's pages share."""

from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVarTuple

import htpy as h

from busstur.base.errors import FileError, InputError
from busstur.base.i18n import mark
from busstur.rules import Rules, house_rules
from busstur.rules.questions import ACE_RULES
from busstur.school.classes import MAX_NAME, SchoolClass, read_name
from busstur.school.codes import CLASS_PRESETS, class_rules, read_class_code
from busstur.school.syllabus import LESSONS
from busstur.ui.kit import words
from busstur.ui.kit.confirmation import Confirmation
from busstur.ui.kit.controls import Binding, button, dropdown, field, panel, toggle
from busstur.ui.kit.fields import text_field
from busstur.ui.kit.page import Page
from busstur.ui.kit.people import signed_in
from busstur.ui.kit.visit import Notice, Visit
from busstur.ui.school.results import pooled_results
from busstur.ui.school.teachers_classes import TeachersClasses

_Args = TypeVarTuple("_Args")

TABS = {
    "teacher": mark("Overview"),
    "plan": mark("Lesson plan"),
    "worksheets": mark("Worksheets"),
    "set-work": mark("Set work"),
    "projector": mark("Projector"),
    "results": mark("Class results"),
}
_LOOK_EVERY_MS = 1500
# Names a tab's class in its address, so that a reload keeps it.
_CLASS = "for"
# The rules that are chosen for a class or for paper. They are not the teacher's own.
_PRESET, _ACE = "set", "aces"


class TeacherPage(Page):
    # The tab that a page lies under, if it has none of its own.
    under = ""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.teacher = visit.kept(TeachersClasses)
        # The lesson and the name of the class that is being started.
        self.lesson, self.new_name = LESSONS[0].number, ""
        self.confirmation = Confirmation(self)
        self.show_exact = False
        # This tab's class as it is drawn, and why it could not be read the last time.
        self.found: SchoolClass | None = None
        self._trouble: FileError | None = None
        with suppress(InputError):
            self.teacher.choose(read_class_code(visit.query.get(_CLASS, "")))
        # Taken out of the address at once: a projector shows the address, and a printer prints it.
        if key := visit.query.pop("key", ""):
            try:
                self.teacher.admit(key)
            except InputError as error:
                visit.notice = Notice(error.say, "error")

    @abstractmethod
    def content(self) -> h.Node: ...

    def render(self) -> h.Node:
        self._look_up()
        here = self.under or self.visit.query.get("page")
        if self.teacher.code:
            self.remember(_CLASS, self.teacher.code)
            self.visit.subject = (self.found and self.found.name) or self.teacher.code
        else:
            self.visit.query.pop(_CLASS, None)
        tabs = [
            h.a({**self.tab(name), "aria-current": "page" if name == here else None})[self.t(title)]
            for name, title in TABS.items()
        ]
        return h.div(".stack.school")[
            h.nav(".school-tabs.no-print", {"aria-label": self.t("For the teacher")})[tabs],
            self._trouble_note(),
            self.content() if self.teacher.code or not self.teacher.codes else self._which_class(),
            self._watcher(),
        ]

    def _which_class(self) -> h.Node:
        """The teacher is asked, since the class that was last used may be another tab's."""
        choices = [
            button(label, self.tap(self.teacher.choose, code))
            for code, label in self.teacher.labels().items()
        ]
        return panel(self.t("Which class?"), h.div(".row", {"data-id": "which"})[choices])

    def plans_withheld(self) -> h.Node:
        """What stands in place of a plan, for a pupil of someone else's class."""
        pupil = signed_in(self.visit.store)
        joined = pupil.class_code if pupil else self.visit.query.get("class", "").upper()
        if not joined or joined in self.teacher.codes:
            return None
        return h.p(".panel")[self.t("The plans hold the answers, so they are for the teacher.")]

    def class_title(self, found: SchoolClass) -> str:
        return self.t("Class {code}", code=found.label)

    def name_field(self, name: str, binding: Binding) -> h.Element:
        label = self.t("Name of the class, such as 9B")
        return text_field(label, binding, name="class-name", value=name, maxlength=MAX_NAME)

    def tab(self, page: str, **parameters: str) -> Binding:
        """A link to another of the teacher's pages, with this class even in a new browser tab."""
        return self.link(page, **parameters, **self.carried())

    def carried(self) -> dict[str, str]:
        """What goes along in the address from one of the teacher's pages to the next."""
        query = self.visit.query
        kept = {name: query[name] for name in (_PRESET, _ACE) if name in query}
        if self.teacher.code:
            kept[_CLASS] = self.teacher.code
        return kept

    def _look_up(self) -> None:
        """Read this tab's class. If that fails, the page goes on showing it as it last was."""
        code = self.teacher.code
        try:
            self.found, self._trouble = self.teacher.get(code), None
        except FileError as error:
            self._trouble = error
            if self.found and self.found.code != code:
                self.found = None

    def _trouble_note(self) -> h.Node:
        t, code = self.t, self.teacher.code
        if self._trouble:
            text = self._trouble.say(t)
        elif code and not self.teacher.key(code):
            text = t(
                "Class {code} opens only with its teacher’s key, or it may have been deleted.",
                code=code,
            )
        elif code and not self.found:
            text = t("Class {code} cannot be opened here. It may have been deleted.", code=code)
        else:
            return None
        return h.p(".notice.error.no-print", {"data-id": "trouble"}, role="alert")[text]

    def without_class(self) -> h.Node:
        """Offers to start a class, unless this tab's class is only unreadable for the moment."""
        t, code = self.t, self.teacher.code
        if self._trouble:
            return None
        lost = panel(
            t("Class {code}", code=code),
            h.p[
                t(
                    "You can start it again, empty. The pupils’ link and result codes then work as "
                    "before."
                )
            ],
            button(
                t("Start class {code} again", code=code),
                self.tap(self.teacher.revive, code, self.lesson),
            ),
        )
        return [lost if code in self.teacher.codes else None, self.class_starter()]

    @property
    def rules(self) -> Rules:
        """The class's rules come first, so that paper, projector and pupils' screens agree."""
        return self.found.rules if self.found else self.chosen_rules

    @property
    def chosen_rules(self) -> Rules:
        own, preset, ace = self.visit.rules, *map(self.visit.query.get, (_PRESET, _ACE))
        return house_rules(
            preset if preset and preset in CLASS_PRESETS else class_rules(own),
            ace=ace if ace in ACE_RULES else own.ace,
        )

    def choose_rules(self, rules: Rules) -> None:
        self.visit.query |= {_PRESET: rules.preset, _ACE: rules.ace}

    def is_live(self) -> bool:
        """Whether the page shows results as they come in."""
        return False

    def _watcher(self) -> h.Node:
        """Draws the page again now and then, for new results or until the class can be read."""
        wanted = self._trouble or (
            self.is_live() if self.found else self.teacher.key(self.teacher.code)
        )
        return self.timer(_LOOK_EVERY_MS, self.look) if wanted and self.teacher.on_server else None

    def look(self) -> None:
        before, was_troubled = self.found, self._trouble
        self._look_up()
        self.visit.is_unchanged = self.found == before and not (was_troubled or self._trouble)
        if self.found and before and len(self.found.groups) != len(before.groups):
            self.visit.announce(self.groups_in(self.found))

    def groups_in(self, school_class: SchoolClass) -> str:
        count = len(school_class.groups)
        return self.t.plural("{n} group has handed in", "{n} groups have handed in", count)

    def set_exact(self, shown: bool) -> None:
        self.show_exact = shown

    def class_chart(self, found: SchoolClass) -> h.Node:
        """The pooled chart. Its exact values are the lesson's answer, so a switch hides them."""
        t, shown = self.t, self.show_exact
        switch = toggle(t("Show the exact values"), shown, self.setting(self.set_exact, not shown))
        return h.section(".panel")[
            h.div(".school-views")[
                h.div[h.h2[self.class_title(found)], h.span[self.groups_in(found)]],
                h.div(".no-print")[switch],
            ],
            pooled_results(t, found.rows, found.rules if shown else None),
        ]

    def risky(
        self, label: str, warning: str, act: Callable[[*_Args], None], *args: *_Args
    ) -> h.Node:
        """A button that asks once more before it destroys what `args` name."""
        return self.confirmation.button(label, warning, act, *args, yes=self.t("Yes, delete"))

    def rules_in_use(self) -> h.Node:
        t, found = self.t, self.found
        if found is None:
            return self.rule_choices()
        return h.p[
            h.span(".label")[t("Rules of class {code}", code=found.label)],
            f"{words.rule_set_name(t, found.rules.preset)} · {words.ace_rule(t, found.rules.ace)}",
        ]

    def rule_choices(self) -> h.Node:
        t, rules = self.t, self.chosen_rules
        usual = t(
            "A class plays a Nordic game with all 52 cards, so your own rules are not used here."
        )
        presets = {preset: words.rule_set_name(t, preset) for preset in CLASS_PRESETS}
        aces = {ace: words.ace_rule(t, ace) for ace in ACE_RULES}
        return [
            self.picker(t("Rules"), presets, rules.preset, self.remember, _PRESET),
            self.picker(t("The ace"), aces, rules.ace, self.remember, _ACE),
            None if class_rules(self.visit.rules) == self.visit.rules else h.p(".muted")[usual],
        ]

    def set_lesson(self, typed: str) -> None:
        self.lesson = next((each.number for each in LESSONS if str(each.number) == typed), 1)

    def set_new_name(self, typed: str) -> None:
        self.new_name = read_name(typed)

    def start_class(self) -> None:
        teacher = self.teacher
        teacher.start(self.chosen_rules, self.lesson, self.new_name)
        self.new_name = ""
        self.confirmation.cancel()
        self.visit.announce(self.t("Class {code}", code=teacher.label(teacher.code)))

    def class_starter(self) -> h.Node:
        t = self.t
        lessons = {str(each.number): f"{each.number}. {t(each.title)}" for each in LESSONS}
        chooser = dropdown(lessons, str(self.lesson), self.change(self.set_lesson))
        choices = h.div(".stack")[
            self.name_field(self.new_name, self.change(self.set_new_name)),
            self.rule_choices(),
            field(t("Lesson on screen"), chooser),
        ]
        start = button(t("Make the class link"), self.tap(self.start_class), "primary")
        folded = h.details({"data-id": "choices"})[h.summary[t("Name, rules and lesson")], choices]
        return panel(
            t("Start a class"),
            h.p[t("You get one link, in English. Pupils give no names and need no accounts.")],
            # A first class needs nothing filled in.
            [choices, start] if self.teacher.codes else [start, folded],
        )
