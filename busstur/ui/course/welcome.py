"""The way into the course, from wherever the player has got to."""

import htpy as h

from busstur.training import course
from busstur.training.progress import Progress
from busstur.ui.course.route import route
from busstur.ui.kit.drill_names import title
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button


def welcome(page: Page, progress: Progress, *, leads_to_practice: bool = True) -> h.Element:
    t, stage = page.t, course.next_stage(progress)
    if stage is None:
        heading, text = t("You passed the course"), t("Ten minutes now and then keep it fresh.")
        label, link = title(t, "today"), page.link("today")
        if not course.is_done(progress, course.GIVING):
            text = t("One step is left that the final test does not ask about.")
            label = t("Continue: {name}", name=title(t, course.GIVING))
            link = page.link("stage", stage=course.GIVING)
        elif not leads_to_practice:
            label = ""
    else:
        heading = t("From guessing to counting")
        text = t("About a quarter of an hour. You play each idea before it is explained.")
        begun = stage != course.OPENING or course.saved_run(progress, stage)
        label = t("Continue: {name}", name=title(t, stage)) if begun else t("Start the course")
        link = page.link("stage", stage=stage)
    way = h.div(".training-way")[link_button(label, link, "primary"), h.p(".muted")[text]]
    return h.section(".panel.training-hero", {"data-id": "welcome"})[
        h.h2[heading],
        route(t, progress),
        way if label else None,
    ]
