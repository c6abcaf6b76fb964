"""What the class predicted, where it went wrong, and what to go over next. No pupil is named."""

import htpy as h

from busstur.base.i18n import Translator, mark
from busstur.school.exercises.pitfalls import PITFALLS, Pitfall
from busstur.school.exercises.topics import TOPICS
from busstur.school.marks import CommonPitfall, Marks
from busstur.school.outlines import Poll
from busstur.school.set_tasks import DrillHand, SetTask
from busstur.school.syllabus import lesson_link
from busstur.school.work import SetDrill, SetLesson, SetTopic
from busstur.training.mistakes import MISTAKES, Mistake
from busstur.ui.kit.controls import panel, toggle
from busstur.ui.kit.drill_names import mistake_name
from busstur.ui.school.marks.marks_page import MarksPage
from busstur.ui.school.task_names import common_question, lesson_name, task_names

_PITFALLS_SHOWN, _TASKS_SHOWN = 5, 3
_SIDES = mark("Lay the thirteen ranks in a row, and count the cards on each side of one."), 1
_GAPS = mark("Count inside and outside for each gap, and find where the best call turns."), 2
_TIES = mark("Sort the deck into three piles for one hand: wins, losses and ties."), 2
_TABLE = mark("Turn ten cards face up, and count together what is left in the deck."), 3
# What to go over after a mistake in a drill, and the lesson that has it.
_ADVICE: dict[Mistake, tuple[str, int]] = {
    "ace": _SIDES,
    "pivot": _SIDES,
    "other-side": _SIDES,
    "gap": _GAPS,
    "gap-as-even": _GAPS,
    "ties-as-wins": _TIES,
    "ties-left-out": _TIES,
    "simple-rule": _TABLE,
    "table-ignored": _TABLE,
    "seen-counted": _TABLE,
}


def pitfall_named(t: Translator, name: str, task: SetTask) -> Pitfall | None:
    """The usual mistake that a verdict names, if any, in the reader's language."""
    if not isinstance(task.asked, DrillHand):
        pitfall = PITFALLS.get(name)
        return pitfall and pitfall._replace(words=t(pitfall.words), advice=t(pitfall.advice))
    for mistake in MISTAKES:
        if mistake == name:
            advice, lesson = _ADVICE[mistake]
            return Pitfall(mistake_name(t, mistake), t(advice), lesson)
    return None


def pupils_text(t: Translator, count: int) -> str:
    return t.plural("{n} pupil", "{n} pupils", count)


class Findings:
    def __init__(self, page: MarksPage) -> None:
        self._page = page
        # The predictions whose answer the teacher has shown.
        self._revealed: set[str] = set()

    def reveal(self, task: str, shown: bool) -> None:
        self._revealed = self._revealed | {task} if shown else self._revealed - {task}

    def render(self, marks: Marks, *, with_links: bool) -> h.Node:
        t = self._page.t
        polls = [
            self._poll(marks, task, task.asked)
            for task in marks.tasks
            if isinstance(task.asked, Poll)
        ]
        return h.div(".split", {"data-id": "findings"})[
            panel(t("What to go over next"), self._advice(marks, with_links)),
            panel(t("The class’s predictions"), polls) if polls else None,
        ]

    def _poll(self, marks: Marks, task: SetTask, poll: Poll) -> h.Node:
        t, votes, shown = self._page.t, marks.predictions(task), task.name in self._revealed
        cast = sum(votes[option] for option in poll.options)
        bars = [
            h.li(style=f"--share:{votes[option] / (cast or 1):.0%}")[
                h.span[
                    words,
                    [" ", h.span(".tag.good")[t("The answer")]]
                    if shown and option == poll.right
                    else None,
                ],
                h.b[votes[option]],
            ]
            for option, words in poll.options.items()
        ]
        switch = self._page.tap(self.reveal, task.name, not shown)
        return h.div(
            ".marks-poll", {"data-id": task.name, "aria-label": poll.question}, role="group"
        )[
            h.p[h.strong[poll.question]],
            h.ul[bars],
            h.div(".no-print")[toggle(t("Show the answer"), shown, switch)] if poll.right else None,
        ]

    def _advice(self, marks: Marks, with_links: bool) -> h.Node:
        t, pitfalls, hardest = self._page.t, marks.pitfalls(), marks.hardest()
        if not (pitfalls or hardest):
            return h.p(".muted")[
                t("No wrong answers so far. The commonest mistakes will show here.")
            ]
        names = task_names(t, marks.tasks)
        missed = []
        for place, count in hardest[:_TASKS_SHOWN]:
            task, name = marks.tasks[place], names[place].whole
            link = self._page.about(marks.work, "task-answers", task=task.name)
            missed.append(
                self._finding(
                    h.a(link)[name] if with_links else name,
                    count,
                    common_question(task),
                    self._next_steps(task, None) if with_links else None,
                )
            )
        return [
            [
                h.h3[t("The commonest mistakes")],
                h.ol(".marks-findings")[
                    [self._pitfall(s, with_links) for s in pitfalls[:_PITFALLS_SHOWN]]
                ],
            ]
            if pitfalls
            else None,
            [h.h3[t("The tasks that most got wrong")], h.ol(".marks-findings")[missed]]
            if missed
            else None,
            h.p(".muted")[t("A pupil counts here even if they got it right afterwards.")],
        ]

    def _pitfall(self, common: CommonPitfall, with_links: bool) -> h.Node:
        pitfall = pitfall_named(self._page.t, common.name, common.task)
        return pitfall and self._finding(
            pitfall.words,
            common.pupils,
            pitfall.advice,
            self._next_steps(common.task, pitfall.lesson) if with_links else None,
        )

    def _finding(self, title: h.Node, pupils: int, text: str, links: h.Node) -> h.Element:
        return h.li[
            h.p[h.strong[title], " ", h.span(".tag")[pupils_text(self._page.t, pupils)]],
            h.p[text] if text else None,
            links,
        ]

    def _next_steps(self, task: SetTask, lesson: int | None) -> h.Node:
        page, t, practice = self._page, self._page.t, {}
        match task.source:
            case SetTopic(topic, level):
                lesson = lesson or TOPICS[topic].lesson
                practice = {"topic": topic, "level": str(level)}
            case SetDrill(skill):
                practice = {"drill": skill}
            case SetLesson(number):
                lesson = lesson or number
                topics = [name for name, each in TOPICS.items() if each.lesson == lesson]
                practice = {"topic": topics[0]} if topics else {}
        to_lesson = None
        # JupyterLab gives the app no address to start from.
        if lesson and page.visit.address:
            address = lesson_link(lesson, t.language) + page.visit.href("").rstrip("?")
            to_lesson = h.a(href=address)[lesson_name(t, lesson)]
        return h.p(".marks-links.no-print")[
            to_lesson,
            h.a(page.tab("set-work", **practice))[t("Set practice on this")] if practice else None,
        ]
