"""The counting trainer, with its levels."""

import htpy as h

from busstur.training import count_record as record
from busstur.training.count_record import CLEAN_TO_PASS, LEVELS, CountLevel
from busstur.ui.course.count_panel import counting_panel
from busstur.ui.course.count_table import CountTable
from busstur.ui.course.count_words import level_name, pace_text
from busstur.ui.kit.controls import panel
from busstur.ui.kit.page import Page
from busstur.ui.kit.visit import Visit


class CountPage(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        asked = (level for level in LEVELS if level == visit.query.get("level"))
        self.table = CountTable(visit, next(asked, None))

    def render(self) -> h.Node:
        t, table = self.t, self.table
        self.remember("level", table.level)
        if table.round:
            return table.render()
        progress = table.history.progress
        levels = panel(t("Levels"), h.ol(".training-list")[map(self._listed, LEVELS)])
        measure = counting_panel(t, progress) if record.rounds_played(progress) else None
        return h.div(".split")[table.render(), h.div(".stack")[levels, measure]]

    def _listed(self, level: CountLevel) -> h.Element:
        t, table = self.t, self.table
        progress = table.history.progress
        passed, clean = record.is_passed(progress, level), record.clean_rounds(progress, level)
        link = {
            **table.setting(table.open_level, level),
            "href": self.visit.href("count", level=level),
            **({"aria-current": "step"} if level == table.level else {}),
        }
        so_far = t("{n} of {total} clean", n=clean, total=CLEAN_TO_PASS) if clean else None
        tag = t("Level passed") if passed else so_far
        pace = pace_text(t, record.pace_at(progress, level)) if table.way == "timed" else None
        return h.li(class_={"done": passed})[
            h.a(link)[
                h.span(".sign", {"aria-hidden": "true"})[
                    "✓" if passed else LEVELS.index(level) + 1
                ],
                h.span(".what")[h.strong[level_name(t, level)], h.small[pace]],
                tag and h.span(".tag.good" if passed else ".tag")[tag],
            ]
        ]
