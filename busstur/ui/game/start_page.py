"""The way in: one tap starts a game, or carries on with one."""

from itertools import islice

import htpy as h

from busstur.base import hosting
from busstur.cards import Card
from busstur.engine import Game, game_from_json
from busstur.rules import NORWEGIAN, PRESETS, SWEDISH, Rules, house_rules
from busstur.ui.game.game_storage import Kept
from busstur.ui.game.prompts import PHASES
from busstur.ui.game.seating import quick_table, with_bot_names
from busstur.ui.game.shared import NO_SERVER
from busstur.ui.game.shared.together_page import OwnTables
from busstur.ui.game.stored_games import StoredGames
from busstur.ui.kit import words
from busstur.ui.kit.cards import card_back, card_face
from busstur.ui.kit.controls import button, file_button
from busstur.ui.kit.option_words import VALUES, game_title, rules_summary
from busstur.ui.kit.page import Page
from busstur.ui.kit.registry import PAGES
from busstur.ui.kit.visit import Visit

_FAN = Card(7, "clubs"), Card(12, "hearts"), Card(10, "spades")
_LISTED_AT_ONCE = 5


class Start(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        # How many of the earlier games have been paged past.
        self.skipped = 0
        self.own_tables = OwnTables(visit)

    @property
    def stored_games(self) -> StoredGames:
        return self.visit.kept(StoredGames)

    def start(self, rules: Rules) -> None:
        players = with_bot_names(quick_table(rules))
        self.stored_games.start(Game(rules, players, seed=self.visit.rng.getrandbits(64)))

    def open(self, content: bytes) -> None:
        self.stored_games.start(game_from_json(content))

    def turn_page(self, by: int) -> None:
        self.skipped = max(0, self.skipped + by * _LISTED_AT_ONCE)

    def render(self) -> h.Node:
        t, rules = self.t, self.visit.rules
        doors = [self._norwegian(), self._swedish()]
        # The latest, those that are listed, and one to tell that there are more.
        kept = list(islice(self.stored_games.listed(), 1 + self.skipped + _LISTED_AT_ONCE + 1))
        title = words.rule_set_name(t, rules.preset) if rules in PRESETS.values() else None
        about = t("Play against three bots") if title else rules_summary(t, rules)
        return h.div(".stack.game-start")[
            self.own_tables.render(),
            h.div(".panel")[self._kept(*kept[0], latest=True)] if kept else None,
            self._tile(title or t("Your house rules"), about, rules)
            if rules not in (NORWEGIAN, SWEDISH)
            else None,
            h.div(".game-doors")[doors[::-1] if rules.preset == "swedish" else doors],
            h.div(".game-ways")[self._other_ways()],
            h.div(".row")[file_button(t("Open a saved game"), self.upload(self.open))],
            self._earlier(kept[1:]) if kept[1:] or self.stored_games.removed else None,
        ]

    def _earlier(self, kept: list[tuple[str, Kept]]) -> h.Element:
        t, stored_games = self.t, self.stored_games
        while self.skipped and self.skipped >= len(kept):
            self.turn_page(-1)
        listed, has_older = kept[self.skipped :], len(kept) > self.skipped + _LISTED_AT_ONCE
        newer, older = (self.setting(self.turn_page, by) for by in (-1, 1))
        removed = t.plural(
            "{n} game was removed.", "{n} games were removed.", len(stored_games.removed)
        )
        return h.section(".panel.game-stored")[
            h.h2[t("Earlier games")],
            h.div(".game-kept", {"data-id": "removed"})[
                h.p(role="status")[removed],
                button(t("Undo"), self.tap(stored_games.put_back), focus=True),
            ]
            if stored_games.removed
            else None,
            [self._kept(*each) for each in listed[:_LISTED_AT_ONCE]],
            h.div(".row", {"data-id": "older"})[
                button(t("Newer games"), newer, disabled=not self.skipped, focus=not has_older),
                button(t("Older games"), older, disabled=not has_older, focus=not self.skipped),
            ]
            if has_older or self.skipped
            else None,
            h.div(".row", {"data-id": "remove-all"})[
                button(t("Remove all but the latest"), self.tap(stored_games.remove_earlier))
            ]
            if self.skipped
            else None,
            h.p(".muted")[t("This browser keeps each game until you remove it.")],
        ]

    def _norwegian(self) -> h.Element:
        t = self.t
        art = h.span(".game-fan")[[card_face(t, card) for card in _FAN], card_back(t)]
        about = t("Four questions each. Whoever takes the most penalties rides the bus.")
        return self._door(NORWEGIAN, art, about)

    def _swedish(self) -> h.Element:
        t = self.t
        art = h.span(".game-heap")[[h.span[[card_back(t)] * width] for width in (1, 2, 3)]]
        about = t("Four questions, then a pyramid. Whoever has the most cards left rides the bus.")
        return self._door(SWEDISH, art, about)

    def _door(self, rules: Rules, art: h.Node, about: str) -> h.Element:
        t = self.t
        return h.button(".felt.game-door", self.tap(self.start, rules), type="button")[
            h.span(".art", {"aria-hidden": "true"})[art],
            h.strong[words.rule_set_name(t, rules.preset)],
            h.span(".about")[about],
            h.span(".button.primary")[t("Play against three bots")],
        ]

    def _other_ways(self) -> h.Node:
        t = self.t
        short_games = [
            self._tile(t(VALUES["game"][kind].name), about, house_rules(game=kind))
            for kind, about in (
                ("ride", t("Just you and a row of cards.")),
                ("pub", t("First to get all four right wins.")),
            )
        ]
        together = t("One table for all your friends, joined by a QR code.")
        return [
            self._way("together", together if hosting.database_path() else t(NO_SERVER)),
            self._way("game-setup", t("Your seat, friends round one screen and your own rules.")),
            short_games,
            self._way("companion", t("Play with real cards, and let the app keep the count.")),
        ]

    def _way(self, page: str, about: str) -> h.Element:
        title = self.t(PAGES[page].title)
        return h.a(".panel.game-way", self.link(page))[h.strong[title], h.span[about]]

    def _tile(self, title: str, about: str, rules: Rules) -> h.Element:
        return h.button(".panel.game-way", self.tap(self.start, rules), type="button")[
            h.strong[title], h.span[about]
        ]

    def _kept(self, name: str, kept: Kept, *, latest: bool = False) -> h.Element:
        t = self.t
        who = kept.names or t.plural("{n} player", "{n} players", kept.players)
        about = [who, t("Round {n}", n=kept.round)]
        about += [t(text) for phase, text in PHASES.items() if phase == kept.phase]
        link = self.link("game-table", table=name)
        return h.div(".game-kept", {"data-id": name})[
            h.p[
                h.strong[game_title(t, kept.preset, kept.kind, is_changed=kept.changed)],
                h.span(".muted")[" · ".join(about)],
            ],
            h.a(link, class_=["button", {"primary": latest}])[t("Carry on")],
            None
            if latest
            else button(t("Remove"), self.tap(self.stored_games.remove, (name,)), "quiet"),
        ]
