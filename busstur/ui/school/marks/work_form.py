"""The form in which a teacher picks a new piece of work."""

from collections.abc import Callable, Iterable

import htpy as h

from busstur.base.errors import InputError, whole_number
from busstur.base.i18n import mark
from busstur.school.classes import SchoolClass
from busstur.school.exercises.topics import LEVEL_NAMES, LEVELS, TOPICS
from busstur.school.set_tasks import tasks_in
from busstur.school.syllabus import LESSONS
from busstur.school.totals import TOTALS_LESSON, class_scores
from busstur.school.work import COUNTS, MAX_TITLE, SetDrill, SetTopic
from busstur.training.skills import SET_SKILLS
from busstur.ui.kit import drill_names
from busstur.ui.kit.controls import button, dropdown, toggle
from busstur.ui.kit.fields import text_field
from busstur.ui.kit.page import Page
from busstur.ui.kit.tabs import tabs
from busstur.ui.kit.visit import Visit
from busstur.ui.school.marks.work_draft import Pick, WorkDraft, python_picks
from busstur.ui.school.plans.adaptations import adaptation_of
from busstur.ui.school.plans.own_questions import QuestionEditor
from busstur.ui.school.task_names import lesson_name, part_name, task_count

_KINDS = {
    "lesson": mark("Lessons"),
    "topic": mark("Topics"),
    "python": "Python",
    "drill": mark("Drills"),
    "own": mark("Own questions"),
}


class WorkForm(Page):
    """A part of a page. `finish` sets the work for the class with that code."""

    def __init__(self, visit: Visit, finish: Callable[[str], None]) -> None:
        super().__init__(visit)
        self.draft = visit.kept(WorkDraft)
        self._finish = finish
        self._editor = QuestionEditor(visit, "work", lambda: self.draft.questions, self.draft.ask)
        self.kind, self.level = "own" if self._editor.is_unfinished else "lesson", LEVELS[0]

    def start_with(self, pick: Pick) -> None:
        self.draft.start_with(pick)
        self.kind = pick.kind
        if pick.kind == "topic":
            self.level = pick.number

    def finish(self, code: str) -> None:
        if self._editor.is_unfinished:
            # If it is refused, the teacher must see what was.
            self.kind = "own"
            self._editor.finish()
        self._finish(code)

    def show(self, kind: str) -> None:
        self.kind = kind

    def set_level(self, level: int) -> None:
        self.level = level

    def set_count(self, pick: Pick, typed: str) -> None:
        self.draft.set_count(pick, whole_number(typed, COUNTS, self.t("Number of tasks")))

    def set_title(self, typed: str) -> None:
        title = " ".join(typed.split())
        if len(title) > MAX_TITLE:
            raise InputError("A title has room for {n} characters.", n=MAX_TITLE)
        self.draft.set_title(title)

    def render(self) -> h.Node:
        t = self.t
        kinds = {kind: t(name) for kind, name in _KINDS.items()}
        return [
            tabs(t("What to set"), kinds, self.kind, lambda kind: self.setting(self.show, kind)),
            h.div(".stack", {"data-id": self.kind})[self._offers()] if self.kind != "own" else None,
            # The editor is only hidden, so that a half-typed question is kept.
            h.div({"data-id": "own"}, hidden=self.kind != "own")[self._editor.render()],
        ]

    def _offers(self) -> h.Node:
        t = self.t
        if self.kind == "lesson":
            return self._toggles(
                (Pick("lesson", number=each.number), f"{each.number}. {t(each.title)}")
                for each in LESSONS
            )
        if self.kind == "python":
            picks = (pick for each in LESSONS for pick, _ in python_picks(each.number, t.language))
            return [
                h.p(".muted")[t("A lesson’s Python task, without the rest of the lesson.")],
                self._toggles((pick, self._name(pick)) for pick in picks),
            ]
        if self.kind == "drill":
            return [
                h.p(".muted")[t("Hands from the trainer. Each pupil gets their own.")],
                self._toggles(
                    (Pick("drill", each), drill_names.title(t, each)) for each in SET_SKILLS
                ),
            ]
        levels = {level: f"{level}. {t(LEVEL_NAMES[level])}" for level in LEVELS}
        return [
            self.picker(t("Level"), levels, self.level, self.set_level),
            h.p(".muted")[t("Each pupil gets their own cards and numbers.")],
            self._toggles(
                (Pick("topic", name, self.level), t(topic.title)) for name, topic in TOPICS.items()
            ),
        ]

    def _toggles(self, offers: Iterable[tuple[Pick, str]]) -> h.Node:
        picks = self.draft.picks
        return h.div(".setting-offers")[
            [
                toggle(name, pick in picks, self.setting(self.draft.pick, pick, pick not in picks))
                for pick, name in offers
            ]
        ]

    def _name(self, pick: Pick) -> str:
        t = self.t
        match pick.kind:
            case "lesson":
                return lesson_name(t, pick.number)
            case "python":
                functions = dict(python_picks(pick.number, t.language))[pick]
                return t("Lesson {n}: {title}", n=pick.number, title=functions)
            case "topic":
                return part_name(t, SetTopic(pick.name, pick.number, 1))
            case "drill":
                return part_name(t, SetDrill(SET_SKILLS[SET_SKILLS.index(pick.name)], 1))

    def summary(self, found: SchoolClass) -> h.Node:
        """What has been picked, its title, and the button that sets it."""
        t, draft = self.t, self.draft
        binding = self.change(self.set_title)
        title = text_field(t("Title, if you want one"), binding, name="title", value=draft.title)
        count = len(list(tasks_in(draft.work("", found))))
        is_begun = draft.picks or draft.questions
        return h.section(".panel", {"data-id": "picked"})[
            h.h2[t("In this work: {tasks}", tasks=task_count(t, count))],
            h.ul(".setting-list")[
                [self._picked(pick, found) for pick in draft.picks],
                [h.li[h.div[each.text]] for each in draft.questions],
            ]
            if is_begun
            else h.p(".muted")[t("Choose something for the pupils to do first.")],
            title if is_begun else None,
            button(t("Make the link"), self.tap(self.finish, found.code), "primary"),
        ]

    def _picked(self, pick: Pick, found: SchoolClass) -> h.Node:
        t, name, count = self.t, self._name(pick), self.draft.picks[pick]
        counter = dropdown(
            {str(n): str(n) for n in COUNTS},
            str(count),
            {**self.change(self.set_count, pick), "aria-label": f"{t('Number of tasks')}: {name}"},
        )
        remove = {**self.tap(self.draft.pick, pick, False), "aria-label": f"{t('Remove')}: {name}"}
        notes = self._lesson_notes(pick.number, found) if pick.kind == "lesson" else []
        return h.li({"data-id": name})[
            h.div[name, [h.p(".muted")[note] for note in notes]],
            counter if pick.kind in ("topic", "drill") else None,
            button("✕", remove, "quiet"),
        ]

    def _lesson_notes(self, number: int, found: SchoolClass) -> list[str]:
        t, adapted, notes = self.t, adaptation_of(self.visit.store, number), []
        if adapted.left_out or adapted.questions:
            counts = {"parts": len(adapted.left_out), "own": len(adapted.questions)}
            notes.append(
                t("As you adapted it. Parts left out: {parts}. Own questions: {own}.", **counts)
            )
        if number == TOTALS_LESSON and class_scores(found):
            notes.append(t("It takes along the class’s results as they are now."))
        elif number == TOTALS_LESSON:
            notes.append(t("The class has no results to take along yet. Run the experiment first."))
        return notes
