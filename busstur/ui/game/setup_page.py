"""One screen for who plays and by which house rules."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

import htpy as h

from busstur.base.errors import RulesError
from busstur.base.hosting import on_site
from busstur.engine import Game, Player
from busstur.engine.players import MAX_NAME, name_key
from busstur.rules import PRESETS
from busstur.rules.table import check_table, table_sizes
from busstur.ui.game.cast import Cast, only_person
from busstur.ui.game.house_rules import HouseRules
from busstur.ui.game.seating import (
    bot_kinds,
    hands_choice,
    preference_choices,
    store_seats,
    stored_seats,
    with_bot_names,
)
from busstur.ui.game.stored_games import StoredGames
from busstur.ui.kit.controls import button, dropdown, panel
from busstur.ui.kit.fields import text_box
from busstur.ui.kit.option_words import game_title, room_sentence
from busstur.ui.kit.page import Page
from busstur.ui.kit.panels import link_button
from busstur.ui.kit.visit import Visit


class Setup(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.house_rules = HouseRules(visit)
        # In a browser the forecast waits for NumPy, and the rest of the page need not.
        self._forecasts = not on_site()
        self.players = stored_seats(visit.store)
        if not self.asks_names:
            self.players = [replace(player, name="") for player in self.players]

    @property
    def asks_names(self) -> bool:
        return "class" not in self.visit.query

    @property
    def seated(self) -> list[Player]:
        """Who plays. On the ladder the others keep their seats for the next game."""
        return self.players[:1] if self.visit.rules.game == "ladder" else self.players

    @property
    def is_full(self) -> bool:
        return len(self.seated) >= table_sizes(self.visit.rules)[-1]

    def seat(self, players: Iterable[Player]) -> None:
        self.players = list(players)
        store_seats(self.visit.store, self.players)

    def add(self, bot: str | None) -> None:
        if not self.is_full:
            self.seat([*self.players, Player(bot=bot, memory=self.players[0].memory)])

    def remove(self, seat: int) -> None:
        self.seat(self.players[:seat] + self.players[seat + 1 :])

    def move_to(self, seat: int) -> None:
        """Move the one person to another seat. The bots keep their order."""
        if (own := only_person(tuple(self.players))) is not None:
            others = self.players[:own] + self.players[own + 1 :]
            self.seat([*others[:seat], self.players[own], *others[seat:]])

    def rename(self, seat: int, name: str) -> None:
        self._alter(seat, lambda player: replace(player, name=name))

    def set_bot(self, seat: int, bot: str) -> None:
        self._alter(seat, lambda player: replace(player, bot=bot or None))

    def set_memory(self, memory: float) -> None:
        self.seat(replace(player, memory=memory) for player in self.players)

    def _alter(self, seat: int, change: Callable[[Player], Player]) -> None:
        self.seat(change(each) if at == seat else each for at, each in enumerate(self.players))

    def _check(self) -> None:
        check_table(self.visit.rules, len(self.seated))
        cast = Cast(self.t, tuple(with_bot_names(self.seated)), self.visit.rules)
        names = Counter(name_key(cast.name(seat)) for seat in range(len(self.seated)))
        for player in self.seated:
            if player.name and names[name_key(player.name)] > 1:
                raise RulesError("Two players are both called “{name}”.", name=player.name)

    def start(self) -> None:
        self._check()
        players, seed = with_bot_names(self.seated), self.visit.rng.getrandbits(64)
        self.visit.kept(StoredGames).start(Game(self.visit.rules, players, seed=seed))

    def render(self) -> h.Node:
        t, rules = self.t, self.visit.rules
        if self.visit.query.get("back") == "companion":
            # The companion has its own players, and no game is to be started.
            back = link_button(t("Back to the count"), self.link("companion"), "primary")
            return self.house_rules.alone(back)
        outlook = (
            t("What you can win") if rules.game == "ladder" else t("What these rules will cost")
        )
        return h.div(".stack.game-setup")[
            h.div(".split")[
                self._players(),
                self.house_rules.render(),
                panel(outlook, self._forecast()),
            ],
            self._start_bar(),
        ]

    def _forecast(self) -> h.Node:
        if not self._forecasts:
            return [h.p(".muted")[self.t("Working it out…")], self.timer(0, self._start_forecasts)]
        from busstur.ui.kit.forecast import rules_forecast

        return rules_forecast(self.t, self.visit.rules, len(self.seated))

    def _start_forecasts(self) -> None:
        self._forecasts = True

    def _start_bar(self) -> h.Element:
        t, rules, refusal = self.t, self.visit.rules, None
        try:
            self._check()
        except RulesError as error:
            refusal = error.say(t)
        players = t.plural("{n} player", "{n} players", len(self.seated))
        title = game_title(t, rules.preset, rules.game, is_changed=rules not in PRESETS.values())
        return h.div(".game-go", {"data-id": "go"})[
            h.p(class_={"refused": bool(refusal)}, role="status")[
                refusal or f"{title} · {players}"
            ],
            # Never disabled: the name that is being typed may have put things right.
            button(t("Start the game"), self.tap(self.start), "primary"),
        ]

    def _players(self) -> h.Element:
        t, full = self.t, self.is_full
        cast = Cast(t, tuple(with_bot_names(self.seated)), self.visit.rules)
        return panel(
            t("Who plays"),
            h.ol(".game-chairs")[[self._chair(cast, seat) for seat in range(len(self.seated))]],
            h.div(".row")[
                button(t("Add a person"), self.setting(self.add, None), disabled=full),
                button(t("Add a bot"), self.setting(self.add, "counting"), disabled=full),
            ],
            h.p(".muted")[room_sentence(t, self.visit.rules)] if full else None,
            self._own_seat(),
            hands_choice(self, self.visit.rules) if len(self.seated) > 1 else None,
            h.details({"data-id": "preferences"})[
                h.summary[t("Coach and bots")],
                h.div(".stack")[preference_choices(self), self._memory()],
            ],
        )

    def _own_seat(self) -> h.Node:
        t, own = self.t, only_person(tuple(self.seated))
        if own is None or len(self.seated) == 1:
            return None
        numbers = {seat: t.number(seat + 1) for seat in range(len(self.seated))}
        return self.picker(t("Your seat in the first round"), numbers, own, self.move_to)

    def _chair(self, cast: Cast, seat: int) -> h.Element:
        t, player, n = self.t, self.players[seat], seat + 1
        kinds = {"": t("Person")} | bot_kinds(t)
        typed = {**self.change(self.rename, seat), "value": player.name}
        label = t("Name of player {n}", n=n)
        name = text_box(label, typed, placeholder=cast.name(seat), maxlength=MAX_NAME)
        kind = {**self.change(self.set_bot, seat), "aria-label": t("Player {n}", n=n)}
        # A row that is removed must not leave what was typed in it to the next.
        return h.li({"data-id": f"chair-{seat}-of-{len(self.players)}"})[
            cast.badge(seat),
            name if self.asks_names else h.span[cast.name(seat)],
            dropdown(kinds, str(player.bot or ""), kind),
            button(
                "✕",
                {**self.tap(self.remove, seat), "aria-label": t("Remove player {n}", n=n)},
                "quiet",
                focus=True,
                disabled=len(self.seated) == 1,
            ),
        ]

    def _memory(self) -> h.Element:
        t = self.t
        levels = {share: t.percent(share) for share in (0.0, Player().memory, 1.0)}
        remembered = self.picker(
            t("Of the hidden hands, bots remember"),
            levels,
            self.players[0].memory,
            self.set_memory,
        )
        return h.div[remembered, h.p(".muted")[t("An expert remembers them all.")]]
