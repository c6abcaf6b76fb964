"""The course as a bus line: its stops, and how far the player has come."""

from collections.abc import Callable
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from busstur.base.i18n import Translator, mark
from busstur.cards.art import bus_icon
from busstur.training.course import (
    FINAL,
    OPENING,
    STAGES,
    STEPS,
    is_done,
    next_stage,
    pass_mark,
    result_of,
)
from busstur.training.progress import Progress
from busstur.ui.course.names import score
from busstur.ui.kit.controls import Binding
from busstur.ui.kit.drill_names import title

# Each teaser asks what its step answers, since a step is played before it is explained.
_TEASERS = {
    OPENING: mark("How well do you call today?"),
    "pivot": mark("On which card does higher turn into lower?"),
    "gap": mark("How wide must the gap be for inside?"),
    "ties": mark("Whose side is a card of the same rank on?"),
    "counting": mark("When do the others’ cards change your call?"),
    "suits": mark("Is it really just a guess?"),
    "bus": mark("How do you get off sooner?"),
    "pyramids": mark("Lay or hold? Believe a claim or call it?"),
    "giving": mark("Who should get the penalties you have won?"),
    FINAL: mark("How much better have you become?"),
}


def route(t: Translator, progress: Progress) -> Markup:
    """The stops on one line, with the bus at the next."""
    done = frozenset(stage for stage in STAGES if is_done(progress, stage))
    return _route(t, done, next_stage(progress))


@lru_cache(maxsize=8)
def _route(t: Translator, done: frozenset[str], ahead: str | None) -> Markup:
    passed = len(done.intersection(STEPS))
    label = t("{n} of {total} steps passed", n=passed, total=len(STEPS))
    stops = [
        h.div(class_={"done": stage in done, "here": stage == ahead})[
            bus_icon() if stage == ahead else None, h.span(".sign")[_sign(stage, stage in done)]
        ]
        for stage in STAGES
    ]
    return Markup(h.div(".training-route", {"aria-label": label}, role="img")[stops])


def stage_list(t: Translator, progress: Progress, link: Callable[[str], Binding]) -> h.Element:
    to_pass = t("{n} of {total} pass the course.", n=pass_mark(), total=len(STAGES[FINAL]))

    def item(stage: str) -> h.Element:
        result, done = result_of(progress, stage), is_done(progress, stage)
        current = {"aria-current": "step"} if stage == next_stage(progress) else {}
        tag = result and (t("Step passed") if stage in STEPS else score(t, result))
        text = " ".join([t(_TEASERS[stage]), *[to_pass] * (stage == FINAL)])
        return h.li(class_={"done": done})[
            h.a({**link(stage), **current})[
                h.span(".sign", {"aria-hidden": "true"})[_sign(stage, done)],
                h.span(".what")[h.strong[title(t, stage)], h.small[text]],
                tag and h.span(".tag.good" if done else ".tag")[tag],
            ]
        ]

    return h.ol(".training-list")[[item(stage) for stage in STAGES]]


def _sign(stage: str, done: bool) -> str:
    if done:
        return "✓"
    return {OPENING: "?", FINAL: "★"}.get(stage) or str(list(STAGES).index(stage))
