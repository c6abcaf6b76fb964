"""The course's front page: its stages, and the drills."""

import htpy as h

from busstur.i18n import mark
from busstur.pages.history import History
from busstur.pages.page import Page
from busstur.pages.training.carry import Carry
from busstur.pages.visit import Visit
from busstur.present.controls import Binding, panel
from busstur.present.training.names import title
from busstur.present.training.outcomes import score
from busstur.training import course
from busstur.training.course import DAILY, FINAL, OPENING, STAGES, STEPS
from busstur.training.progress import Progress
from busstur.training.schedule import days_to_review
from busstur.training.skills import SKILLS

_DRILLS = {
    "weak": ("◎", mark("Close calls, reversals and whatever you tend to miss")),
    "retry": ("↻", mark("The very same hands, from full games too")),
    DAILY: ("☼", mark("The same for everyone, with a result to share")),
    "winners": ("#", mark("How many cards are on your side?")),
    "chance": ("%", mark("See how well your feeling matches the odds")),
    "memory": ("?", mark("The cards are shown, and then hidden")),
    "speed": ("»", mark("Against the clock, if you like")),
}


class Course(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.carry = Carry(visit)

    def render(self) -> h.Node:
        t, progress = self.t, self.visit.kept(History).progress
        return h.div(".split")[
            h.div(".stack")[
                self._welcome(progress),
                h.ol(".training-list")[[self._stage(progress, stage) for stage in STAGES]],
            ],
            h.div(".stack")[
                self.carry.reminder(),
                panel(
                    t("Drills"),
                    h.ul(".training-list")[[self._drill(progress, name) for name in _DRILLS]],
                ),
                h.div(".row")[
                    h.a(".button", self.link("progress"))[t("My progress")],
                    h.a(".button", self.link("cheat-card"))[t("Cheat card")],
                ],
            ],
        ]

    def _welcome(self, progress: Progress) -> h.Element:
        t, stage = self.t, course.next_stage(progress)
        if stage is None:
            heading, text = (
                t("You passed the course"),
                t("A short drill now and then keeps it fresh."),
            )
            label, link = title(t, "weak"), self.link("drill", drill="weak")
        else:
            heading = t("From guessing to counting")
            text = t("About a quarter of an hour. You play each idea before it is explained.")
            begun = stage != OPENING or course.saved_run(progress, stage)
            label = t("Continue: {name}", name=title(t, stage)) if begun else t("Start the course")
            link = self.link("stage", stage=stage)
        return h.section(".panel.training-hero")[
            h.h2[heading], h.p[text], h.a(".button.primary", link)[label]
        ]

    def _stage(self, progress: Progress, stage: str) -> h.Element:
        t, done, result = self.t, course.is_done(progress, stage), course.result_of(progress, stage)
        sign = {OPENING: "?", FINAL: "★"}.get(stage) or str(list(STAGES).index(stage))
        tag = result and (t("Step passed") if stage in STEPS else score(t, result))
        current = {"aria-current": "step"} if stage == course.next_stage(progress) else {}
        link = {**self.link("stage", stage=stage), **current}
        return _item(link, "✓" if done else sign, title(t, stage), None, tag, done=done)

    def _drill(self, progress: Progress, name: str) -> h.Element:
        t, (sign, text), tag = self.t, _DRILLS[name], None
        link = self.link("speed") if name == "speed" else self.link("drill", drill=name)
        if name == DAILY:
            link, run = self.link("stage", stage=DAILY), course.saved_run(progress, DAILY)
            tag = score(t, run.result) if run and run.is_over else None
        elif name == "retry" and progress.open_mistakes:
            tag = t.number(len(progress.open_mistakes))
        elif name == "weak" and any(days_to_review(progress, skill) == 0 for skill in SKILLS):
            tag = t("Review due")
        return _item(link, sign, title(t, name), t(text), tag)


def _item(
    link: Binding, sign: str, name: str, text: str | None, tag: str | None, *, done: bool = False
) -> h.Element:
    return h.li(class_={"done": done})[
        h.a(link)[
            h.span(".sign", {"aria-hidden": "true"})[sign],
            h.span(".what")[h.strong[name], text and h.small[text]],
            tag and h.span(".tag.good" if done else ".tag")[tag],
        ]
    ]
