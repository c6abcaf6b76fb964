"""Worksheets, tests and their keys, for printing."""

import htpy as h

from busstur.base.errors import InputError, whole_number
from busstur.base.i18n import mark
from busstur.rules import Rules
from busstur.school.codes import rules_of
from busstur.school.exercises.topics import LEVEL_NAMES, LEVELS, TOPICS
from busstur.school.scores import read_count
from busstur.school.syllabus import LESSON_BY_NUMBER, LESSONS
from busstur.school.topic_worksheets import (
    LOWER_TEST,
    MAX_TASKS,
    PER_LEVEL,
    UPPER_TEST,
    Selection,
    WorksheetTask,
    lesson_selection,
    read_selection,
    task_count,
    worksheet_tasks,
    write_selection,
)
from busstur.school.work import OwnQuestion
from busstur.school.worksheets import worksheet
from busstur.ui.kit.controls import button, data_table, dropdown, field, print_button, toggle
from busstur.ui.kit.fields import number_field
from busstur.ui.kit.pickers import in_address
from busstur.ui.kit.visit import Visit
from busstur.ui.school import task_names
from busstur.ui.school.class_page import TeacherPage
from busstur.ui.school.plans.adaptations import adaptation_of
from busstur.ui.school.worksheets.topic_paper import TopicPaper
from busstur.ui.school.worksheets.worksheet import key_page, pupil_pages

# Each number's label, range and usual value.
_NUMBERS = {
    "versions": (mark("Number of versions"), range(1, 41), 2),
    "first": (mark("First version"), range(1, 100_000), 1),
}
# The address has a kind's topics and levels under the kind's name.
_KINDS = {"experiment": mark("The experiment"), "topics": mark("By topic"), "test": mark("Test")}
_FIRST_UPPER_LESSON = 9
_NO_CLASS = "none"


class Worksheets(TeacherPage):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        # Never in the address, so that no reload, bookmark or Back puts keys on the wall.
        self._keys_for: tuple[str, str] | None = None

    @property
    def kind(self) -> str:
        return in_address(self, "kind", _KINDS, "experiment")

    @property
    def class_code(self) -> str:
        """The class that the worksheets are for, if any."""
        return "" if self.visit.query.get("open") == self.kind else self.teacher.code

    @property
    def rules(self) -> Rules:
        if not self.class_code:
            return self.chosen_rules
        return self.found.rules if self.found else rules_of(self.class_code)

    @property
    def shows_keys(self) -> bool:
        return self._keys_for == (self.kind, self.class_code)

    @property
    def selection(self) -> Selection:
        chosen = read_selection(self.visit.query.get(self.kind, ""))
        if chosen is not None:
            return chosen
        usual = self.found.lesson if self.found else 1
        lesson = in_address(self, "lesson", LESSON_BY_NUMBER, usual)
        if self.kind == "topics":
            return lesson_selection(lesson)
        return LOWER_TEST if lesson < _FIRST_UPPER_LESSON else UPPER_TEST

    def number(self, name: str) -> int:
        return self.number_in_query(name, *_NUMBERS[name][1:])

    def set_number(self, name: str, typed: str) -> None:
        label, allowed, _ = _NUMBERS[name]
        count = read_count(typed, label)
        self.remember(name, whole_number(count, allowed, self.t(label)))

    def set_kind(self, kind: str) -> None:
        self.remember("kind", kind)
        self.show_keys(False)

    def show_keys(self, shown: bool) -> None:
        self._keys_for = (self.kind, self.class_code) if shown else None

    def make_for(self, code: str) -> None:
        """Choosing no class holds for this kind of worksheet only, so it never spreads
        to a test.
        """
        if code in self.teacher.codes:
            self.teacher.choose(code)
            self.visit.query.pop("open", None)
            return
        self.remember("open", self.kind)
        if self.found:
            self.choose_rules(self.found.rules)

    def select(self, text: str) -> None:
        selection = read_selection(text)
        if selection is None:
            raise InputError("There is room for {n} tasks. Take some out first.", n=MAX_TASKS)
        self.remember(self.kind, write_selection(selection))

    def set_count(self, topic: str, place: int, typed: str) -> None:
        counts = list(self.selection.get(topic, [0] * len(LEVELS)))
        counts[place] = read_count(typed, mark("Tasks"))
        self.select(write_selection({**self.selection, topic: tuple(counts)}))

    def content(self) -> h.Node:
        t = self.t
        names = {kind: t(name) for kind, name in _KINDS.items()}
        kinds = self.picker(t("Kind of sheet"), names, self.kind, self.set_kind)
        lacking = self._lacking_class()
        choices = h.div(".school-tools.paper-choices.no-print")[
            kinds, self._class_choice(), None if lacking else self._contents()
        ]
        if lacking:
            return [choices, lacking]
        return [
            choices,
            None if self.kind == "experiment" else self._topics_and_levels(),
            self._printing(),
            h.p(".muted.no-print")[self._who_can_open()],
            h.div(".school-papers")[self._papers()],
        ]

    def _lacking_class(self) -> h.Node:
        """Says why there are no worksheets, if they need a class's key and this browser
        has none.
        """
        t, code = self.t, self.class_code
        is_open = self.visit.query.get("open") == self.kind
        if self.teacher.key(code) or is_open or (not code and self.kind != "test"):
            return None
        why = t("A test is made for a class, so that only you can open its marking guide.")
        if code:
            why = t(
                "The sheets and keys of class {code} take the teacher’s key. Open your private "
                "link, or restore your backup.",
                code=code,
            )
        return [
            h.div(".row")[
                h.p[why], button(t("Go on without a class"), self.tap(self.make_for, _NO_CLASS))
            ],
            None if code else self.class_starter(),
        ]

    def _class_choice(self) -> h.Node:
        t, codes = self.t, self.teacher.codes
        if not codes:
            return None
        shown = sorted({*codes, self.teacher.code})
        options = {code: t("Class {code}", code=self.teacher.label(code)) for code in shown}
        options[_NO_CLASS] = t("No class")
        binding = self.change(self.make_for)
        return field(t("Made for"), dropdown(options, self.class_code or _NO_CLASS, binding))

    def _contents(self) -> h.Node:
        t = self.t
        if self.kind == "experiment":
            return self.rules_in_use() if self.class_code and self.found else self._open_rules()
        ready = {
            write_selection(LOWER_TEST): t("Lower secondary: lessons 1 to 6"),
            write_selection(UPPER_TEST): t("Upper secondary: up to lesson 11"),
        } | {
            write_selection(lesson_selection(each.number)): f"{each.number}. {t(each.title)}"
            for each in LESSONS
        }
        chosen = write_selection(self.selection)
        ready.setdefault(chosen, t("Your own choice"))
        return [field(t("Tasks"), dropdown(ready, chosen, self.change(self.select))), self._own()]

    def _open_rules(self) -> h.Node:
        return None if self.class_code else self.rule_choices()

    def _own_questions(self) -> list[OwnQuestion]:
        lessons = sorted({TOPICS[topic].lesson for topic in self.selection})
        return [each for n in lessons for each in adaptation_of(self.visit.store, n).questions]

    @property
    def _adds_own(self) -> bool:
        return self.visit.query.get("own") == "1"

    def _own(self) -> h.Node:
        if not (count := len(self._own_questions())):
            return None
        binding = self.setting(self.remember, "own", int(not self._adds_own))
        return toggle(self.t("Add my own questions ({n})", n=count), self._adds_own, binding)

    def _topics_and_levels(self) -> h.Node:
        t, selection = self.t, self.selection

        def count(topic: str, place: int, level: int) -> h.Node:
            label = {"aria-label": f"{t(TOPICS[topic].title)}: {t(LEVEL_NAMES[level])}"}
            return dropdown(
                {str(n): str(n or "–") for n in PER_LEVEL},
                str(selection[topic][place] if topic in selection else 0),
                {**self.change(self.set_count, topic, place), **label},
            )

        rows: list[list[h.Node]] = [
            [t(topic.title), *(count(name, *each) for each in enumerate(LEVELS))]
            for name, topic in TOPICS.items()
        ]
        headings = [t("Topic"), *(t(LEVEL_NAMES[level]) for level in LEVELS)]
        tasks = task_names.task_count(t, task_count(selection))
        return h.details(".paper-topics.no-print", {"data-id": "topics"})[
            h.summary[f"{t('Choose topics and levels')} ({tasks})"],
            data_table([headings, *rows], t("Choose topics and levels")),
            h.p(".muted")[t("You write your own questions under the lesson’s plan.")],
        ]

    def _printing(self) -> h.Node:
        t = self.t
        keys = t("Marking guides") if self.kind == "test" else t("Answer keys")
        readers = {False: t("For pupils"), True: keys}
        return h.div(".school-tools.no-print", {"data-id": "printing"})[
            self.picker(t("What to print"), readers, self.shows_keys, self.show_keys),
            map(self._number_field, _NUMBERS),
            print_button(t("Print")),
        ]

    def _number_field(self, name: str) -> h.Node:
        label, allowed, _ = _NUMBERS[name]
        binding, value = self.change(self.set_number, name), self.number(name)
        return number_field(self.t(label), binding, steps=allowed, name=name, value=value)

    def _who_can_open(self) -> str:
        if not self.class_code:
            return self.t(
                "These sheets are made without a class, so anyone can open their keys, pupils too."
            )
        return self.t(
            "These sheets belong to class {code}, and only you can open their keys. The same "
            "choices always give the same sheets.",
            code=self.class_code,
        )

    def _papers(self) -> h.Node:
        t, code, first = self.t, self.class_code, self.number("first")
        secret = self.teacher.secret(code) if code else ""
        whose = code and self.teacher.label(code)
        versions = range(first, first + self.number("versions"))
        if self.kind == "experiment":
            draw, rules = key_page if self.shows_keys else pupil_pages, self.rules
            return [draw(t, worksheet(n, rules, secret), rules, whose) for n in versions]
        if not (selection := self.selection):
            return h.p(".notice")[t("Choose at least one task.")]
        own = self._own_questions() if self._adds_own else []
        series, papers = f"paper {self.kind} {secret}", []
        for n in versions:
            tasks: list[WorksheetTask | OwnQuestion] = [
                *worksheet_tasks(t, selection, series, n),
                *own,
            ]
            papers.append(TopicPaper(t, self.kind == "test", whose, n, selection, tasks))
        return [each.for_teacher() if self.shows_keys else each.for_pupils() for each in papers]
