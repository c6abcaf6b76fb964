"""A drill in set work: each pupil has hands of their own, and one try at each."""

from contextlib import suppress

import htpy as h

from busstur.base.errors import InputError
from busstur.base.pupil_codes import PupilCode
from busstur.rules import Rules
from busstur.school.codes import rules_of
from busstur.school.set_tasks import DrillHand, tasks_in, verdict_of
from busstur.school.tries import standing
from busstur.training.course_rules import course_rules
from busstur.training.tallies import Tallies
from busstur.training.tasks import Judged, Task
from busstur.ui.course.task_base import TaskPage
from busstur.ui.kit.asking import run_meter
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.registry import PAGES
from busstur.ui.kit.visit import Visit
from busstur.ui.school.work.live import LiveLink
from busstur.ui.school.work.opened_work import OpenedWork, open_work
from busstur.ui.school.work.signing_in import pupil_number
from busstur.ui.school.work.try_log import tries_at
from busstur.ui.school.work.work_answers import MAX_TYPED


def set_drill_page(visit: Visit) -> Page:
    """The drill's page, or the work's page if there is no such drill or nobody is signed in."""
    with suppress(InputError):
        opened = open_work(visit)
        hands = {
            name: asked
            for name, _, asked in tasks_in(opened.work)
            if isinstance(asked, DrillHand) and asked.skill == visit.query.get("drill")
        }
        if opened.pupil and hands:
            return SetDrillPage(opened, opened.pupil, hands)
    return PAGES["work"].load()(visit)


class SetDrillPage(TaskPage):
    def __init__(self, opened: OpenedWork, pupil: PupilCode, hands: dict[str, DrillHand]) -> None:
        super().__init__(opened.visit)
        self.pupil, self.hands, self.work = pupil, hands, opened.in_link
        self.skill = next(iter(hands.values())).skill
        # The name of the hand on the table.
        self.name = ""
        self.deal()

    @property
    def rules(self) -> Rules:
        return course_rules(rules_of(self.pupil.class_code))

    @property
    def unanswered(self) -> list[str]:
        return [name for name in self.hands if not tries_at(self.visit.store, name)]

    def next_task(self) -> Task | None:
        self.name = next(iter(self.unanswered), "")
        hand = self.hands.get(self.name)
        return hand.hand(self.pupil.class_code, self.pupil.number) if hand else None

    def noted(self, judged: Judged) -> Tallies:
        return {}

    def answer(self, text: str) -> None:
        # It may have been answered on another computer since it was dealt.
        self.visit.kept(LiveLink).exchange(self.name)
        if self.name not in self.unanswered:
            self.visit.tell(self.t("You have already answered that hand."))
            self.deal()
            return
        if len(text) > MAX_TYPED:
            raise InputError("An answer has room for {n} characters.", n=MAX_TYPED)
        super().answer(text)
        if judged := self.judged:
            self.visit.kept(LiveLink).log(self.name, text, verdict_of(judged))

    def links(self) -> h.Element:
        t, back = self.t, self.link("work", work=self.work)
        return h.p(".row.training-links")[
            pupil_number(t, self.pupil), h.a(back)[t("Back to your work")]
        ]

    def render(self) -> h.Node:
        t, total, left = self.t, len(self.hands), len(self.unanswered)
        waiting = self.visit.kept(LiveLink).render()
        if self.task is None:
            standings = [standing(tries_at(self.visit.store, name)) for name in self.hands]
            back = self.link("work", work=self.work)
            return h.section(".panel.training-hero", {"data-id": "ending", "data-show": True})[
                h.h2({"data-focus": True}, tabindex="-1")[title(t, self.skill)],
                h.p[t("{n} right of {total}", n=standings.count("right"), total=total)],
                link_button(t("Back to your work"), back, "primary"),
                waiting,
            ]
        status = t("Hand {n} of {total}", n=list(self.hands).index(self.name) + 1, total=total)
        notes = [t("Count each player’s cards before you hide them.")] * (self.skill == "memory")
        return self.playing(
            self.task,
            run_meter(title(t, self.skill), status, total - left, total),
            t("Next hand") if left else t("See how it went"),
            waiting,
            self.footnote(t("You have one try at each hand."), *notes),
        )
