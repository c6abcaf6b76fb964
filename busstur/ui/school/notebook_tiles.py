"""A lesson or a chapter in a list of them."""

import htpy as h

from busstur.base.i18n import Translator
from busstur.school.syllabus import Lesson


def notebook_tile(t: Translator, lesson: Lesson, href: str | None, *below: h.Node) -> h.Element:
    title = t(lesson.title)
    return h.li(".panel")[
        h.h3[h.b(".lesson-number")[lesson.number], h.a(href=href)[title] if href else title],
        h.p(".muted")[t(lesson.summary)],
        below,
    ]
