"""What the panels round a shared table have in common."""

from collections.abc import Callable
from typing import TypeVarTuple

import htpy as h

from busstur.base import hosting
from busstur.engine.players import MAX_NAME
from busstur.tables.codes import in_threes
from busstur.tables.shared_table import SharedTable
from busstur.ui.game.shared.sittings import Sitting
from busstur.ui.kit.confirmation import Confirmation
from busstur.ui.kit.controls import Binding, button, copy_button, toggle
from busstur.ui.kit.fields import form, send_button, text_field
from busstur.ui.kit.page import Page
from busstur.ui.kit.qr import breakable, qr_code
from busstur.ui.kit.visit import Visit

_Args = TypeVarTuple("_Args")


class TablePart(Page):
    def __init__(self, visit: Visit, sitting: Sitting) -> None:
        super().__init__(visit)
        self.sitting = sitting
        self.addresses = hosting.pupil_addresses(visit.address)
        self.address = next(iter(self.addresses), "")
        self.confirmation = Confirmation(self)
        self.typed_name = ""

    @property
    def table(self) -> SharedTable:
        return self.sitting.table

    def does(self, act: Callable[[SharedTable, *_Args], object], *args: *_Args) -> Binding:
        """A tap that changes the table."""
        return self.tap(self.apply, act, args)

    def apply(self, act: Callable[..., object], args: tuple[object, ...]) -> None:
        self.confirmation.cancel()
        self.sitting.change(act, *args)

    def use_address(self, address: str) -> None:
        self.address = address

    def note_name(self, typed: str) -> None:
        self.typed_name = typed

    def sit_down(self, fields: dict[str, str]) -> None:
        self.sitting.change(SharedTable.sit_down, fields.get("name", ""))
        self.typed_name = ""

    def close_table(self) -> None:
        self.sitting.change(SharedTable.close)
        self.visit.go("together")

    def risky(
        self, label: str, warning: str, act: Callable[[SharedTable, *_Args], object], *args: *_Args
    ) -> h.Element:
        """A button that changes the table, but asks first."""
        return self.confirmation.button(label, warning, self.apply, act, args)

    def closing(self) -> h.Element:
        t = self.t
        warning = t("Close the table for everyone? Its game and its reviews are deleted.")
        return self.confirmation.button(t("Close the table"), warning, self.close_table)

    def coach_switch(self) -> h.Element:
        is_allowed = self.table.record.allows_coach
        flip = self.does(SharedTable.allow_coach, not is_allowed)
        return toggle(self.t("Hints are allowed"), is_allowed, flip)

    def name_form(self, label: str) -> h.Element:
        typed = {**self.change(self.note_name), "value": self.typed_name}
        box = text_field(self.t("Your name or nickname"), typed, name="name", maxlength=MAX_NAME)
        return form(".field-row", self.submit(self.sit_down), {"data-id": "name"})[
            box, send_button(label)
        ]

    def invitation(self) -> h.Node:
        t, record = self.t, self.table.record
        # A link on this computer alone still serves another browser here.
        root = self.address or self.visit.address.partition("voila/render/")[0]
        link = f"{root}t/{record.invitation}"
        return [
            None
            if self.address
            else h.p(".notice")[
                t(
                    "Phones cannot reach this computer yet. Stop Busstur, and start it with "
                    "“busstur serve --host 0.0.0.0”. The table will still be here."
                )
            ],
            h.div(".shared-invitation")[
                h.div(".shared-qr", {"aria-label": t("QR code for the table")}, role="img")[
                    qr_code(link)
                ]
                if self.address
                else None,
                h.dl[
                    h.dt(".label")[t("Scan it, or open") if self.address else t("Address")],
                    h.dd(".shared-link")[breakable(f"{root}t")],
                    h.dt(".label")[t("Table code")],
                    h.dd(".shared-code")[in_threes(record.code)],
                ],
            ],
            h.div[copy_button(t("Copy the invitation"), link, t("Copied"))],
            self.picker(
                t("If a phone cannot connect, try another address"),
                {address: address for address in self.addresses},
                self.address,
                self.use_address,
            )
            if self.table.is_host and len(self.addresses) > 1
            else None,
        ]

    def host_request(self) -> h.Node:
        """A player's request to become host. Only the host and that player see it."""
        t, heir = self.t, self.table.record.heir
        if heir is None or not (self.table.is_host or heir.key_hash == self.table.key_hash):
            return None
        words = t(
            "{name} asks to take over as host, and will in a minute unless the host says no.",
            name=heir.name,
        )
        return h.div(".notice", {"data-id": "heir"})[
            h.p(role="alert")[words],
            [
                button(t("Hand over"), self.does(SharedTable.answer_heir, True)),
                button(t("Stay as host"), self.does(SharedTable.answer_heir, False)),
            ]
            if self.table.is_host
            else None,
        ]

    def taking_over(self) -> h.Node:
        t, table = self.t, self.table
        if table.is_host or table.chair is None or table.record.heir:
            return None
        return button(t("Take over as host"), self.does(SharedTable.ask_to_host), "quiet")
