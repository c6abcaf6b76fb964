"""An uploaded spreadsheet's rows as they were read, for the teacher to tick before they count."""

import htpy as h

from busstur.base.errors import FileError
from busstur.base.i18n import Translator
from busstur.school.scores import GroupScore
from busstur.school.spreadsheets import SpreadsheetRow, read_spreadsheet
from busstur.ui.kit import words
from busstur.ui.kit.controls import Binding, button, data_table
from busstur.ui.kit.fields import tick_box
from busstur.ui.kit.page import Page
from busstur.ui.school.results import score_text

# More than a full class has, with every strategy on a row of its own.
MOST_SHOWN = 2000


class UploadPreview:
    def __init__(self, class_code: str, content: bytes) -> None:
        self.class_code = class_code
        self.rows = read_spreadsheet(content)
        if len(self.rows) > MOST_SHOWN:
            raise FileError("A sheet can have at most {n} rows.", n=lambda t: t.number(MOST_SHOWN))
        self.ticked = {row.number for row in self.rows if row.status == "result"}

    @property
    def scores(self) -> list[GroupScore]:
        return [score for row in self.rows if row.number in self.ticked for score in row.scores]

    def tick(self, number: int, ticked: str) -> None:
        self.ticked = self.ticked | {number} if ticked else self.ticked - {number}

    def render(self, page: Page, accept: Binding, cancel: Binding) -> h.Element:
        t, title = page.t, page.t("Check the rows")
        rows = [[self._tick_box(page, row), _as_read(t, row)] for row in self.rows]
        add = t.plural("Add {n} row", "Add {n} rows", len(self.ticked))
        return h.section(".panel.school-preview.no-print", {"data-id": f"preview-{id(self)}"})[
            h.h2({"data-focus": True}, tabindex="-1")[title],
            h.p[t("Nothing counts yet. Only rows with a group’s own result should have a tick.")],
            data_table([[t("Row"), t("Group")], *rows], title),
            h.div(".row")[
                button(add, accept, "primary", disabled=not self.ticked),
                button(t("Cancel"), cancel),
            ],
        ]

    def _tick_box(self, page: Page, row: SpreadsheetRow) -> h.Node:
        if not row.scores:
            return str(row.number)
        binding = page.change(self.tick, row.number)
        return tick_box(str(row.number), row.number in self.ticked, binding)


def _as_read(t: Translator, row: SpreadsheetRow) -> h.Node:
    return [
        h.b[row.label],
        [
            h.div[f"{words.strategy_name(t, each.strategy)}: {score_text(t, each.score)}"]
            for each in row.scores
        ],
        h.div[h.mark[row.reason.say(t)]] if row.reason else None,
    ]
