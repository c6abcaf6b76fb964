"""Beside a shared table's game: who asks for a seat, who is away, and the host's tools."""

import htpy as h

from busstur.engine.players import name_key
from busstur.tables.polls import poll_of
from busstur.tables.record import Chair, Knock
from busstur.tables.shared_table import SharedTable
from busstur.ui.game.shared import UNDONE
from busstur.ui.game.shared.sittings import Sitting
from busstur.ui.game.shared.table_part import TablePart
from busstur.ui.kit.controls import button, labelled
from busstur.ui.kit.panels import folded_panel
from busstur.ui.kit.visit import Visit


class SeatPanels(TablePart):
    def __init__(self, visit: Visit, sitting: Sitting) -> None:
        super().__init__(visit, sitting)
        self._is_late = self.table.shared is not None and not self.table.is_host

    def requests(self) -> h.Node:
        """What waits for an answer from this phone. It stays in view above the felt."""
        t, table, chair = self.t, self.table, self.table.chair
        return h.div(".stack.shared-calls", {"data-id": "requests"})[
            self.host_request(),
            self._undone(),
            list(map(self._knock, table.record.knocks)) if table.is_host else None,
            h.div(".notice", {"data-id": "away"})[
                h.p(role="alert")[t("A bot is playing for you.")],
                button(t("Take my seat back"), self.does(SharedTable.set_away, chair.name, False)),
            ]
            if chair and chair.is_away
            else None,
        ]

    def render(self) -> h.Node:
        t, table = self.t, self.table
        return folded_panel(
            t("Seats and invitation"),
            "seating",
            h.ol(".shared-chairs")[list(map(self._chair, table.record.chairs))],
            self.invitation(),
            h.div(".row")[self._hosting() if table.is_host else self.taking_over()],
        )

    def watching(self) -> h.Node:
        """The panel for someone with no seat. It is folded, but opens once for a latecomer."""
        t, table = self.t, self.table
        if table.chair:
            return None
        unfolds, self._is_late = self._is_late, False
        asked = [
            h.p(role="status")[t("The host has been asked to give you a seat.")],
            h.div[button(t("Just watch"), self.does(SharedTable.withdraw))],
        ]
        content = asked if table.has_knocked else self.name_form(t("Ask for a seat"))
        return folded_panel(t("You are watching"), "watching", content, is_open=unfolds)

    def _undone(self) -> h.Node:
        t, table, shared = self.t, self.table, self.table.shared
        if table.is_host or not (shared and shared.is_undone):
            return None
        again = [" ", t("Everyone answers again.")] if poll_of(shared.game) else None
        # Each undo gets a new element, so that a screen reader says each.
        name = {"data-id": f"undone-{table.record.edition}"}
        return h.div(".notice", name)[h.p(role="alert")[t(UNDONE), again]]

    def _knock(self, knock: Knock) -> h.Element:
        """A request for a seat, with the seats that the host can give.

        A friend on a new phone is offered their own, and a newcomer those that bots play. Only if
        there are none is a player's on offer, and then the host must confirm.
        """
        t, chairs = self.t, self.table.record.chairs
        own = [chair for chair in chairs if name_key(chair.name) == name_key(knock.name)]
        free = own or [chair for chair in chairs if chair.bot or chair.is_away]
        offers = []
        for chair in free or chairs:
            warning = t("{name} loses the seat, and can only watch.", name=chair.name)
            offers.append(
                button(chair.name, self.does(SharedTable.admit, knock, chair.name))
                if free
                else self.risky(chair.name, warning, SharedTable.admit, knock, chair.name)
            )
        offers.append(button(t("Not now"), self.does(SharedTable.turn_away, knock), "quiet"))
        return h.section(".panel.shared-knock", {"data-id": f"knock-{knock.key_hash[:8]}"})[
            h.p(role="alert")[h.strong[t("{name} asks for a seat.", name=knock.name)]],
            labelled(
                t("Whose seat and cards does {name} get?", name=knock.name), h.div(".row")[offers]
            ),
        ]

    def _chair(self, chair: Chair) -> h.Node:
        t, table, name = self.t, self.table, chair.name
        if chair.bot:
            return None
        label = t("Give the seat back") if chair.is_away else t("Let a bot play")
        flip = self.does(SharedTable.set_away, name, not chair.is_away)
        return h.li({"data-id": f"chair-{name}"})[
            h.strong[name],
            h.span(".tag")[t("Host")] if chair.key_hash == table.record.host_hash else None,
            h.span(".tag")[t("Away")] if chair.is_away else None,
            button(label, {**flip, "aria-label": f"{label}: {name}"})
            if table.is_host or chair is table.chair
            else None,
        ]

    def _hosting(self) -> h.Node:
        t = self.t
        warning = t("End this game, with its reviews? Everyone keeps their seat for the next.")
        return [
            self.coach_switch(),
            self.risky(t("New game"), warning, SharedTable.end_game),
            self.closing(),
        ]
