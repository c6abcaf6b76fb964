"""A pupil's page for a piece of set work: what is set, how far they are, and what is next."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import htpy as h

from busstur.base import hosting
from busstur.base.errors import FileError, InputError
from busstur.base.i18n import Translator
from busstur.base.pupil_codes import PupilCode
from busstur.school.database import Database
from busstur.school.exercises.topics import TOPICS
from busstur.school.set_tasks import SetTask, tasks_in
from busstur.school.syllabus import LESSON_BY_NUMBER, lesson_path
from busstur.school.work import SetDrill, SetLesson, SetTopic, Work
from busstur.ui.kit.controls import button, panel
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.people import TRIES_PREFIX
from busstur.ui.kit.visit import Visit
from busstur.ui.school.task_names import work_name
from busstur.ui.school.work.class_work import DatabaseAway, HowFar, how_far
from busstur.ui.school.work.handing_in import HandingIn
from busstur.ui.school.work.live import RETRY_MS, LiveLink
from busstur.ui.school.work.opened_work import OpenedWork, open_work
from busstur.ui.school.work.signing_in import (
    SignIn,
    open_sealed_work,
    pupil_number,
    sign_out_button,
)
from busstur.ui.school.work.work_answers import WorkAnswers


@dataclass(frozen=True)
class _Step:
    """One lesson, topic or drill. With no source, it is the teacher's own questions."""

    source: SetLesson | SetTopic | SetDrill | None
    tasks: list[SetTask]


def _steps(work: Work) -> list[_Step]:
    tasks = list(tasks_in(work))
    sources: list[SetLesson | SetTopic | SetDrill] = [*work.lessons, *work.topics, *work.drills]
    steps = [_Step(each, [task for task in tasks if task.source is each]) for each in sources]
    own = [task for task in tasks if task.source in work.questions]
    return [*steps, _Step(None, own)] if own else steps


def _names(t: Translator, step: _Step) -> tuple[str, str]:
    """What kind of step it is, and its title."""
    match step.source:
        case SetLesson(number):
            return t("Lesson {n}", n=number), t(LESSON_BY_NUMBER[number].title)
        case SetTopic(topic, level):
            return t("Exercises at level {n}", n=level), t(TOPICS[topic].title)
        case SetDrill(skill):
            return t("Drill, with one try a hand"), title(t, skill)
    return t("Your teacher marks these"), t("Your teacher’s questions")


class WorkPage(Page):
    """Finds the work that the address names, and has the pupil sign in."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.opened: OpenedWork | None = None
        self.failure: InputError | None = None
        self._work: _SignedInWork | None = None
        self.open()

    def open(self) -> None:
        try:
            self.opened = open_work(self.visit)
        except InputError as error:
            self.failure = error
            return
        self._sign_in = SignIn(self.visit, self.opened.class_work.code)

    def stored(self, items: Mapping[str, str | None]) -> None:
        # What is said of the answers must hold for those of another tab too.
        if logs := [key for key in items if key.startswith(TRIES_PREFIX)]:
            self.visit.kept(LiveLink).exchange(*(key.removeprefix(TRIES_PREFIX) for key in logs))

    def _is_deleted(self, opened: OpenedWork) -> bool:
        """Whether the teacher has deleted the work since this page was opened."""
        path = hosting.database_path()
        if path and opened.class_work.on_server and not self.visit.kept(LiveLink).failure:
            with suppress(FileError):
                now = Database(path).settings(opened.class_work.code)
                return not now or opened.work.name not in {work.name for work in now.all_work}
        return False

    def render(self) -> h.Node:
        t, opened = self.t, self.opened
        if opened is None:
            said = t("Open the link that your teacher has given you.")
            if self.failure and "work" in self.visit.query:
                said = self.failure.say(t)
            return self._missing(said)
        if self._is_deleted(opened):
            return self._missing(t("Your teacher has deleted this work, with the answers to it."))
        pupil = opened.pupil
        who = pupil_number(t, pupil) if pupil else t("Class {code}", code=opened.class_work.code)
        if pupil and (not self._work or self._work.pupil != pupil):
            self._work = _SignedInWork(opened, pupil, self._sign_in)
        return h.div(".stack.work")[
            h.div(".work-top")[
                h.h2({"data-focus": True}, tabindex="-1")[work_name(t, opened.work)],
                h.div(".row")[h.strong[who], sign_out_button(self) if pupil else None],
            ],
            self._work.render() if self._work and pupil else self._door(opened.work),
        ]

    def _door(self, work: Work) -> h.Node:
        t = self.t
        names = [_names(t, step)[1] for step in _steps(work)]
        listed = h.ul(".muted.work-parts")[[h.li[name] for name in names]]
        return h.div(".split")[self._sign_in.render(), panel(t("In this work"), listed)]

    def _missing(self, said: str) -> h.Node:
        t = self.t
        return h.div(".split")[
            panel(
                t("Work from your teacher"),
                h.p(role="alert")[said],
                h.div(".row")[link_button(t("Your class"), self.link("class"))],
                self.timer(RETRY_MS, self.open) if isinstance(self.failure, DatabaseAway) else None,
            )
        ]


class _SignedInWork(Page):
    """The work of a pupil who is signed in. One step's exercises are open at a time."""

    def __init__(self, opened: OpenedWork, pupil: PupilCode, sign_in: SignIn) -> None:
        super().__init__(opened.visit)
        # An answer that was under way at the last sign-out may have been sealed since.
        open_sealed_work(self.visit.store)
        self.opened, self.pupil, self.sign_in = opened, pupil, sign_in
        self.visit.kept(LiveLink).exchange()
        self.steps = _steps(opened.work)
        self.answers = {
            place: WorkAnswers(self.visit, pupil, step.tasks)
            for place, step in enumerate(self.steps)
            if not isinstance(step.source, SetLesson | SetDrill)
        }
        self.handing_in = HandingIn(self.visit, opened.class_work, pupil)
        self.shown = self._next(self._progress())
        self._was_chosen = False

    def show(self, place: int | None) -> None:
        self.shown, self._was_chosen = place, True

    def _progress(self) -> list[HowFar]:
        return [how_far(self.visit.store, step.tasks) for step in self.steps]

    @staticmethod
    def _next(progress: list[HowFar]) -> int | None:
        return next((place for place, far in enumerate(progress) if not far.is_done), None)

    def render(self) -> h.Node:
        t, live, progress = self.t, self.visit.kept(LiveLink), self._progress()
        following = self._next(progress)
        # Made anew for each pupil, with nothing half typed in it.
        return h.div(".split.work-sheet", {"data-id": f"pupil-{self.pupil.number}"})[
            h.div(".stack")[
                self._summary(progress, following),
                live.render(),
                h.ol(".stack.work-steps")[
                    [self._step(n, far, n == following) for n, far in enumerate(progress)]
                ],
            ],
            h.div(".stack.work-side")[
                self.handing_in.render(),
                h.p(".muted")[t("On a shared computer, sign out when you are done.")],
                None if live.has_arrived else self.sign_in.correction(),
                h.p[h.a(self.link("class"))[t("All your class’s work")]],
            ],
        ]

    def _summary(self, progress: list[HowFar], following: int | None) -> h.Node:
        t = self.t
        whole = HowFar(*map(sum, zip((0, 0, 0), *progress, strict=True)))
        if not whole.total:
            return None
        if following is not None:
            onward = t("Next: {step}", step=_names(t, self.steps[following])[1])
        elif self.visit.kept(LiveLink).has_arrived:
            onward = t("You have done it all, and your teacher has your answers.")
        else:
            onward = t("You have done it all. Make sure that you have handed it in.")
        return h.div(".work-summary")[
            h.p[h.strong[whole.say(t)]],
            h.progress({"aria-label": whole.say(t)}, value=str(whole.done), max=whole.total),
            h.p[onward],
        ]

    def _step(self, place: int, far: HowFar, is_next: bool) -> h.Element:
        t, step = self.t, self.steps[place]
        kind, name = _names(t, step)
        is_open, is_done = place == self.shown and place in self.answers, far.total and far.is_done
        was_opened = is_open and self._was_chosen
        return h.li(".stack", {"data-id": f"step-{place}"})[
            h.div(class_=["panel", "work-step", {"next": is_next}], data_show=was_opened)[
                h.span(class_=["work-sign", {"done": bool(is_done)}], aria_hidden="true")[
                    "✓" if is_done else place + 1
                ],
                h.div(".work-what")[
                    h.h3[name],
                    h.p(".muted")[kind, [" · ", h.span[far.say(t)]] if far.total else None],
                ],
                self._way_in(place, is_open, is_next),
            ],
            self.answers[place].render() if is_open else None,
        ]

    def _way_in(self, place: int, is_open: bool, is_next: bool) -> h.Node:
        t, look = self.t, ".button.primary" if is_next and not is_open else ".button.plain"
        match self.steps[place].source:
            case SetLesson() as lesson if self.visit.address:
                return h.a(look, href=self.opened.lesson_href(lesson))[t("Open the lesson")]
            case SetLesson(number):
                # JupyterLab gives the app no address, so there the notebook is opened by its name.
                return h.code[lesson_path(number, t.language)]
            case SetDrill(skill):
                link = self.link("work-drill", work=self.opened.in_link, drill=skill)
                return h.a(look, link)[t("Open the drill")]
        binding = self.setting(self.show, None if is_open else place)
        return button(
            t("Hide the tasks") if is_open else t("Show the tasks"),
            {**binding, "aria-expanded": str(is_open).lower()},
            "primary" if is_next and not is_open else "plain",
        )
