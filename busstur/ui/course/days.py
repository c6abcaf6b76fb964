"""The way into today's practice, and the days practised. A gap is only a day without a mark."""

import htpy as h
from babel.dates import format_date

from busstur.base.i18n import Translator
from busstur.training.daily import PLAN, days_practised, todays_practice
from busstur.training.progress import Progress
from busstur.training.schedule import date_of
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button

_WEEK = 7


def today_panel(page: Page, progress: Progress) -> h.Element:
    t, practice = page.t, todays_practice(progress)
    label = t("Start today’s practice")
    text = t("About ten minutes: what you missed, what is due, and some counting.")
    if practice.is_over:
        label, text = t("See how it went"), t("Done for today. There is a new one tomorrow.")
    elif practice.marks:
        label = t("Continue today’s practice")
        text = t("{n} of {total} done", n=practice.place, total=len(PLAN))
    way = link_button(label, page.link("today"), "plain" if practice.is_over else "primary")
    return h.section(".panel.training-hero", {"data-id": "today"})[
        h.h2[title(t, "today")],
        h.div(".training-way")[way, h.p(".muted")[text]],
        calendar(t, progress, weeks=1),
    ]


def calendar(t: Translator, progress: Progress, weeks: int) -> h.Node:
    """The latest weeks up to today, back to the first one with any practice."""
    days, today = days_practised(progress), progress.today
    if not days:
        return None
    weeks = max(1, min(weeks, (today - min(days)) // _WEEK + 1))
    shown = range(today + 1 - _WEEK * weeks, today + 1)
    dates = [format_date(date_of(day), "long", t.language) for day in shown if day in days]
    total = t.plural("{n} day practised", "{n} days practised", len(days))
    return h.div(".training-days")[
        h.strong[total],
        h.span(".unseen")[t.all_of(dates)] if dates else None,
        h.div({"aria-hidden": "true"})[
            [h.small[format_date(date_of(day), "EEE", t.language)] for day in shown[:_WEEK]],
            [
                h.span(class_={"begun": day in days, "done": days.get(day), "here": day == today})[
                    "✓" if days.get(day) else date_of(day).day
                ]
                for day in shown
            ],
        ],
    ]
