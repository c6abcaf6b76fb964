"""The companion for a real deck: enter each card, and see the odds for the next question."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import htpy as h

from busstur.cards import FULL_DECK, Card, Cards, Suit, card_set, read_cards
from busstur.engine.companion import Companion
from busstur.errors import InputError
from busstur.pages.page import Page
from busstur.pages.visit import Visit
from busstur.present import companion as shown
from busstur.present import words
from busstur.present.card_entry import rank_and_suit, typing_form
from busstur.present.controls import button, choice, field, panel, toggle
from busstur.present.rule_names import restart_name, rule_sets
from busstur.rules import Rules, house_rules
from busstur.rules.description import BUS_LENGTHS
from busstur.rules.questions import ACE_RULES, TIE_RULES
from busstur.rules.table import MAX_PLAYERS
from busstur.studies.rides import RESTARTS

COUNT_KEY = "companion"


class RealDeck(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.typed = 0
        self._load()

    def stored(self, items: Mapping[str, str | None]) -> None:
        if COUNT_KEY in items:
            self._load()

    def _load(self) -> None:
        """A record that cannot be read is left alone until the visitor asks for a new count."""
        self.count, record = Companion(self.visit.rules), self.visit.store.get(COUNT_KEY)
        self.unreadable: InputError | None = None
        try:
            self.count = Companion.from_json(record) if record else self.count
        except InputError as error:
            self.unreadable = error
        # Whether cards leave the deck without a question, as in a pyramid.
        self.just_seen = any(verb == "see" for verb, _ in self.count.entries[-1:])
        self._settle()

    def _settle(self) -> None:
        self.picked: int | Suit | None = None
        self.understood = Cards(card for _, card in self.count.entries[-1:] if card)
        self.keyboard = False

    def keep(self, count: Companion, said: str = "") -> None:
        self.count, self.unreadable, self.visit.notice = count, None, None
        self.visit.store.set(COUNT_KEY, count.to_json())
        self._settle()
        turn = "" if self.just_seen else shown.spoken_turn(self.t, count)
        self.visit.announce(f"{said} {turn}".strip())

    def enter(self, cards: Cards) -> None:
        count = self.count
        for card in cards:
            count = count.see(card) if self.just_seen else count.deal(card)
        self.keep(count, shown.understood_text(self.t, count, cards))
        self.understood = cards

    def pick(self, part: int | Suit) -> None:
        first, self.picked = self.picked, None if part == self.picked else part
        match first, part:
            case (int(rank), str(suit)) | (str(suit), int(rank)):
                self.picked = None
                self.enter(Cards([Card(rank, suit)]))

    def type_cards(self, form: dict[str, str]) -> None:
        if cards := read_cards(form.get("cards", ""), self.t.language):
            self.enter(cards)
            self.typed, self.keyboard = self.typed + 1, True

    def set_just_seen(self, on: bool) -> None:
        self.just_seen = on

    def undo(self) -> None:
        self.keep(self.count.undo(), self.t("The last entry is taken back."))

    def reshuffle(self) -> None:
        self.just_seen = False
        self.keep(self.count.reshuffle(), self.t("All 52 cards are back in the deck."))

    def start_bus(self) -> None:
        self.just_seen = False
        self.keep(self.count.start_bus())

    def set_players(self, players: str) -> None:
        if players.isdecimal():
            self.keep(replace(self.count, players=int(players)))

    def set_rules(self, rules: Rules) -> None:
        self.keep(replace(self.count, rules=rules))

    def set_rule(self, option: str, value: object) -> None:
        self.set_rules(house_rules(self.count.rules, **{option: value}))

    def render(self) -> h.Node:
        t = self.t
        if self.unreadable:
            fresh = button(t("Start a new count"), self.tap(self.keep, self.count), "primary")
            return panel(t("With a real deck"), h.p[self.unreadable.say(t)], h.div[fresh])
        turn = shown.without_question(t) if self.just_seen else shown.next_question(t, self.count)
        return h.div(".split.companion")[
            h.div(".stack")[
                h.section(".felt")[turn, self._keys()],
                h.div(".panel")[
                    self._actions(),
                    typing_form(t, self.submit(self.type_cards), self.typed, focus=self.keyboard),
                ],
            ],
            h.div(".stack")[shown.the_count(t, self.count), self._settings()],
        ]

    def _keys(self) -> h.Node:
        t, count = self.t, self.count
        unseen = FULL_DECK & ~card_set(count.seen)
        undo = button(t("Undo"), self.tap(self.undo), key="U", disabled=not count.entries)
        return [
            rank_and_suit(
                t, count.rules.ace, unseen, self.picked, lambda part: self.setting(self.pick, part)
            ),
            h.div(".companion-last")[shown.understood(t, count, self.understood), undo],
        ]

    def _actions(self) -> h.Node:
        t, count = self.t, self.count
        riding = count.turn is not None and count.turn.phase == "bus"
        bus = t("A miss: back to card 1") if riding else t("The bus starts")
        flip = self.setting(self.set_just_seen, not self.just_seen)
        return h.div(".row")[
            button(t("We reshuffled"), self.tap(self.reshuffle)),
            button(bus, self.tap(self.start_bus)) if count.rules.bus.shape == "row" else None,
            toggle(t("Cards with no question, as in a pyramid"), self.just_seen, flip),
        ]

    def _settings(self) -> h.Node:
        t, count, rules = self.t, self.count, self.count.rules
        offered = rule_sets(t, self.visit.rules)
        in_use = next((key for key, (_, each) in offered.items() if each == rules), rules.preset)
        players = h.input(
            self.change(self.set_players), type="range", min=1, max=MAX_PLAYERS, value=count.players
        )
        ties = {rule: words.tie_rule_name(t, rule) for rule in TIE_RULES}
        aces = {rule: words.ace_rule(t, rule) for rule in ACE_RULES}
        return panel(
            t("At your table"),
            field(t("Players at the table: {n}", n=count.players), players),
            choice(
                t("Which rules"),
                {key: name for key, (name, _) in offered.items()},
                in_use,
                lambda key: self.setting(self.set_rules, offered[key][1]),
            ),
            self._rule(t("A card of the same rank"), "ties", ties, rules.questions.ties),
            self._rule(t("The ace"), "ace", aces, rules.ace),
            self._row_settings() if rules.bus.shape == "row" else None,
        )

    def _row_settings(self) -> h.Node:
        t, bus = self.t, self.count.rules.bus
        restarts = {rule: restart_name(t, rule) for rule in RESTARTS}
        return [
            self._rule(
                t("Cards in the row"), "length", {n: str(n) for n in BUS_LENGTHS}, bus.length
            ),
            self._rule(t("After a miss on the bus"), "restart", restarts, bus.restart),
            h.p(".muted")[t("The companion does not remember a kept row for you.")]
            if bus.restart == "keep"
            else None,
        ]

    def _rule(self, label: str, option: str, names: Mapping[Any, str], chosen: object) -> h.Node:
        return choice(label, names, chosen, lambda to: self.setting(self.set_rule, option, to))
