"""The way to a shared table: type its code, open one, or go back to one."""

from typing import TYPE_CHECKING

import htpy as h

from busstur.base import hosting
from busstur.tables.codes import in_threes
from busstur.tables.shared_table import SharedTable
from busstur.ui.game.house_rules import HouseRules
from busstur.ui.game.shared import NO_SERVER
from busstur.ui.kit.controls import button, panel
from busstur.ui.kit.fields import CAPITALS, form, send_button, text_field
from busstur.ui.kit.option_words import rules_summary
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.visit import Visit

if TYPE_CHECKING:
    from busstur.ui.game.shared.sittings import Sittings


def _sittings(visit: Visit) -> "Sittings":
    """This browser's shared tables. The import is late, as only a server has SQLite."""
    from busstur.ui.game.shared.sittings import Sittings

    return visit.kept(Sittings)


class Together(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.house_rules = HouseRules(visit)
        self.own_tables = OwnTables(visit)

    @property
    def sittings(self) -> "Sittings":
        return _sittings(self.visit)

    def join(self, fields: dict[str, str]) -> None:
        self.visit.go("game-table", table=self.sittings.enter_by_code(fields.get("code", "")))

    def open_table(self) -> None:
        self.visit.go("game-table", table=self.sittings.open_table(self.visit.rules))

    def render(self) -> h.Node:
        t = self.t
        if not hosting.database_path():
            one_screen = link_button(t("Play round one screen"), self.link("game-setup"))
            return panel(t("Everyone on their own phone"), h.p[t(NO_SERVER)], h.div[one_screen])
        return h.div(".split.game-setup")[
            h.div(".stack")[self.own_tables.render(), self._joining(), self._opening()],
            self.house_rules.render(),
        ]

    def _joining(self) -> h.Element:
        t = self.t
        box = text_field(t("Table code"), CAPITALS, name="code")
        return panel(
            t("Join a table"),
            h.p(".muted")[t("Scan the QR code on the host’s screen, or type the code beside it.")],
            form(".field-row", self.submit(self.join))[box, send_button(t("Join"))],
        )

    def _opening(self) -> h.Element:
        t = self.t
        return panel(
            t("Be the host"),
            h.p[t("Your friends join on their own phones, and bots can take the spare seats.")],
            h.p(".muted")[rules_summary(t, self.visit.rules)],
            h.div[button(t("Open a table"), self.tap(self.open_table), "primary")],
        )


class OwnTables(Page):
    """The way back for someone who has left a table's page."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.tables = _sittings(visit).tables() if hosting.database_path() else []

    def render(self) -> h.Node:
        if not self.tables:
            return None
        return panel(self.t("Your tables"), list(map(self._own_table, self.tables)))

    def _own_table(self, table: SharedTable) -> h.Element:
        t, record = self.t, table.record
        names = t.all_of(chair.name for chair in record.chairs)
        link = self.link("game-table", table=record.code)
        return h.div(".game-kept")[
            h.p[h.strong[in_threes(record.code)], h.span(".muted")[names]],
            link_button(t("Back to the table"), link),
        ]
