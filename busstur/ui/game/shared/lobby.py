"""A shared table before its game: the invitation, the seats and the rules."""

import htpy as h

from busstur.engine import Player
from busstur.engine.players import name_key
from busstur.rules.strategies import BOTS
from busstur.tables.record import Chair
from busstur.tables.shared_table import SharedTable
from busstur.ui.game.cast import Cast
from busstur.ui.game.house_rules import HouseRules
from busstur.ui.game.seating import BOT_NAMES, bot_kinds
from busstur.ui.game.shared.table_part import TablePart
from busstur.ui.kit.controls import button, dropdown
from busstur.ui.kit.option_words import rules_summary, table_sentence


class Lobby(TablePart):
    # The editor that is open while the host changes the rules.
    house_rules: HouseRules | None = None
    _names: list[str] | None = None

    def add_bot(self) -> None:
        self.sitting.change(_add_bot)

    def set_bot(self, name: str, kind: str) -> None:
        if kind in BOTS:
            self.sitting.change(SharedTable.set_bot, name, kind)

    def start(self) -> None:
        """Start the game. A host who has only typed a name is seated first."""
        if self.typed_name.strip() and not self.table.chair:
            self.sit_down({"name": self.typed_name})
        self.sitting.change(SharedTable.start)

    def edit_rules(self) -> None:
        self.visit.rules, self.house_rules = self.table.record.rules, HouseRules(self.visit)

    def use_rules(self) -> None:
        self.sitting.change(SharedTable.set_rules, self.visit.rules)
        self.house_rules = None

    def render(self) -> h.Node:
        t, table = self.t, self.table
        if self.house_rules and table.is_host:
            done = button(t("Use these rules"), self.tap(self.use_rules), "primary", focus=True)
            return self.house_rules.alone(done)
        self._announce_arrivals()
        inviting = h.section(".panel", {"data-id": "inviting"})[
            h.h2[t("Invite your friends")], self.invitation()
        ]
        # The host shows the code, which must stay put while the list grows.
        first, second = (inviting, self._players())[:: 1 if table.is_host else -1]
        return h.div(".stack.shared-lobby")[
            h.div(".stack.shared-calls", {"data-id": "requests"})[self.host_request()],
            h.div(".split")[
                h.div(".stack")[self._own_seat(), first], h.div(".stack")[second, self._rules()]
            ],
            self._start_bar() if table.is_host else None,
        ]

    def _own_seat(self) -> h.Node:
        t, table = self.t, self.table
        if table.chair and table.is_host:
            return None
        return h.section(".panel", {"data-id": "own-seat"})[
            h.p(role="status")[h.strong[t("You have a seat. The host starts the game.")]]
            if table.chair
            else [
                self.name_form(t("Take a seat")),
                h.p(".muted")[t("Without a seat, this screen shows the table and no hand.")],
            ]
        ]

    def _announce_arrivals(self) -> None:
        t, names = self.t, [chair.name for chair in self.table.record.chairs]
        if self._names is not None and names != self._names:
            self.visit.announce(t("At the table: {names}.", names=t.all_of(names)))
        self._names = names

    def _players(self) -> h.Element:
        t, table = self.t, self.table
        chairs = table.record.chairs
        cast = Cast(t, tuple(chair.player for chair in chairs), table.record.rules)
        is_full = len(chairs) >= table.room
        return h.section(".panel", {"data-id": "players"})[
            h.h2({"data-focus": True}, tabindex="-1")[t("Who plays")],
            h.div[button(t("Add a bot"), self.setting(self.add_bot), disabled=is_full)]
            if table.is_host
            else None,
            h.ol(".shared-chairs")[[self._chair(cast, *each) for each in enumerate(chairs)]]
            if chairs
            else h.p(".muted")[t("Nobody has taken a seat yet.")],
        ]

    def _chair(self, cast: Cast, seat: int, chair: Chair) -> h.Element:
        t, table = self.t, self.table
        kind: h.Node = h.span(".tag")[cast.kind(seat)] if chair.bot else None
        if chair.bot and table.is_host:
            choosing = {**self.change(self.set_bot, chair.name), "aria-label": chair.name}
            kind = dropdown(bot_kinds(t), chair.bot, choosing)
        label = {"aria-label": t("Remove {name}", name=chair.name)}
        return h.li({"data-id": f"chair-{chair.name}"})[
            cast.badge(seat),
            h.strong[chair.name],
            h.span(".tag")[t("You")] if chair is table.chair else None,
            h.span(".tag")[t("Host")] if chair.key_hash == table.record.host_hash else None,
            kind,
            button("✕", {**self.does(SharedTable.remove, chair.name), **label}, "quiet")
            if table.is_host or chair is table.chair
            else None,
        ]

    def _rules(self) -> h.Element:
        t, table = self.t, self.table
        return h.section(".panel", {"data-id": "rules"})[
            h.h2[rules_summary(t, table.record.rules)],
            h.p[table_sentence(t, table.record.rules)],
            h.div(".row")[
                [
                    button(t("Change the rules"), self.tap(self.edit_rules)),
                    self.coach_switch(),
                    self.closing(),
                ]
                if table.is_host
                else self.taking_over()
            ],
        ]

    def _start_bar(self) -> h.Element:
        t, table = self.t, self.table
        return h.div(".game-go", {"data-id": "go"})[
            h.p[
                t.plural("{n} player", "{n} players", len(table.record.chairs)),
                None if table.chair else [h.br, t("You have no seat yet.")],
            ],
            button(t("Start the game"), self.tap(self.start), "primary"),
        ]


def _add_bot(table: SharedTable) -> None:
    taken = {name_key(chair.name) for chair in table.record.chairs}
    if name := next((name for name in BOT_NAMES if name_key(name) not in taken), None):
        table.add_bot(Player(name, "counting"))
