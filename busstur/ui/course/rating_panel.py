"""The player's rating, among the bots'."""

import htpy as h

from busstur.base.i18n import Translator
from busstur.training.progress import Progress
from busstur.training.rating import BEST, SkillRating, bot_ratings, lacking, rating
from busstur.ui.kit import words
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button


def rating_panel(page: Page, progress: Progress, *more: h.Node) -> h.Element:
    t, own = page.t, rating(progress)
    scale = t(
        "Guessing is 0 and best play is {best}. It goes by what your latest unaided decisions"
        " cost, and not by luck. The bots’ ratings are simulated.",
        best=BEST,
    )
    return h.section(".panel.training-rating", {"data-id": "rating"})[
        h.h2[t("Your rating")],
        _figure(t, own) if own else _too_few(page, progress),
        _scale(t, own),
        h.p(".muted")[scale],
        more,
    ]


def _figure(t: Translator, own: SkillRating) -> h.Element:
    sure = t(
        "Very likely between {low} and {high}, from {n} decisions.",
        low=t.number(round(own.low)),
        high=t.number(round(own.high)),
        n=own.decisions,
    )
    return h.p(".figure")[h.strong[t.number(round(own.value))], " ", sure]


def _too_few(page: Page, progress: Progress) -> h.Node:
    t = page.t
    few = t(
        "Too few decisions yet: a fair rating needs some of every kind. Still to go: {n}.",
        n=sum(lacking(progress).values()),
    )
    way = link_button(title(t, "today"), page.link("today"))
    return [h.p[few, " ", t("The daily practice deals some of them each day.")], h.div(".row")[way]]


def _scale(t: Translator, own: SkillRating | None) -> h.Element:
    rungs = [(value, words.strategy_name(t, bot), False) for bot, value in bot_ratings().items()]
    rungs += [(own.value, t("You"), True)] if own else []
    return h.ol[
        [
            h.li({"aria-current": "true" if is_own else None})[
                h.span[name],
                h.i(style=f"--share:{max(value / BEST, 0):.0%}"),
                h.span[t.number(round(value))],
            ]
            for value, name, is_own in sorted(rungs, reverse=True)
        ]
    ]
