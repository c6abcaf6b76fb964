"""The companion for a real deck: enter each card, and see the odds for the next question."""

from collections.abc import Mapping
from typing import Any

import htpy as h

from busstur.cards import Card, Cards, Suit, read_cards
from busstur.engine import Choice, Companion, Move
from busstur.errors import InputError
from busstur.rules import RowBus, Rules, house_rules
from busstur.rules.bus import BUS_LENGTHS, RESTARTS
from busstur.rules.questions import ACE_RULES, TIE_RULES
from busstur.rules.table import table_sizes
from busstur.ui.companion import next_card as shown
from busstur.ui.game import prompts
from busstur.ui.game.seats import seats
from busstur.ui.kit import words
from busstur.ui.kit.card_entry import rank_and_suit, typing_form
from busstur.ui.kit.controls import Binding, button, choice, panel, slider, toggle
from busstur.ui.kit.option_words import rules_summary
from busstur.ui.kit.page import Page
from busstur.ui.kit.rule_names import restart_name, rule_sets
from busstur.ui.kit.visit import Visit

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
        # Whether cards leave the deck outside the game, as when one is shown by accident.
        self.just_seen = any(verb == "see" for verb, _ in self.count.entries[-1:])
        self.picked: int | Suit | None = None
        self._settle()

    def _settle(self) -> None:
        cards = [what for _, what in self.count.entries if isinstance(what, Card)]
        self.understood, self.keyboard = Cards(cards[-1:]), False
        # How many penalties a tap hands out, if not all.
        self.portion: int | None = None

    def keep(self, count: Companion, said: str = "") -> None:
        t = self.t
        self.count, self.unreadable, self.visit.notice = count, None, None
        self.visit.store.set(COUNT_KEY, count.to_json())
        self._settle()
        told = [shown.results(t, count), shown.cues(t, count), shown.spoken_turn(t, count)]
        self.visit.announce(" ".join(filter(None, [said, *([] if self.just_seen else told)])))

    def enter(self, cards: Cards) -> None:
        count = self.count
        for card in cards:
            count = count.see(card) if self.just_seen else count.deal(card)
        self.keep(count, shown.understood_text(self.t, cards))
        self.understood, self.picked = cards, None

    def pick(self, part: int | Suit) -> None:
        first, self.picked = self.picked, part
        match first, part:
            case (int(rank), str(suit)) | (str(suit), int(rank)):
                self.picked = None
                self.enter(Cards([Card(rank, suit)]))

    def type_cards(self, form: dict[str, str]) -> None:
        if cards := read_cards(form.get("cards", ""), self.t.language):
            self.enter(cards)
            self.typed, self.keyboard = self.typed + 1, True

    def play(self, move: Move) -> None:
        if move != self.count.position.call:
            self.keep(self.count.play(move))

    def give(self, to: int) -> None:
        offer, portion = self.count.position.choice, self.portion
        if offer and offer.kind == "give":
            amount = self._portion_of(offer)
            self.play(Move("give", to, amount))
            self.portion = portion if amount < offer.stake else None

    def set_portion(self, portion: int) -> None:
        self.portion = portion

    def miss(self) -> None:
        self.keep(self.count.miss())

    def set_just_seen(self, on: bool) -> None:
        self.just_seen = on

    def undo(self) -> None:
        """Half a card is the first thing to be taken back."""
        count, self.picked = self.count if self.picked else self.count.undo(), None
        self.keep(count, self.t("The last entry is taken back."))

    def reshuffle(self) -> None:
        self._begin(self.count.reshuffle(), self.t("All 52 cards are back in the deck."))

    def new_game(self) -> None:
        self._begin(self.count.new_game(), self.t("All 52 cards are back in the deck."))

    def start_bus(self) -> None:
        self._begin(self.count.start_bus())

    def _begin(self, count: Companion, said: str = "") -> None:
        self.just_seen, self.picked = False, None
        self.keep(count, said)

    def set_players(self, players: str) -> None:
        if players.isdecimal():
            self.keep(self.count.changed(self.count.rules, int(players)))

    def set_rules(self, rules: Rules) -> None:
        self.keep(self.count.changed(rules, self.count.players))

    def set_rule(self, option: str, value: object) -> None:
        self.set_rules(house_rules(self.count.rules, **{option: value}))

    def render(self) -> h.Node:
        t, count = self.t, self.count
        if self.unreadable:
            fresh = button(t("Start a new count"), self.tap(self.keep, count), "primary")
            return panel(t("With a real deck"), h.p[self.unreadable.say(t)], h.div[fresh])
        return h.div(".split.companion")[
            h.div(".stack")[
                h.section(".felt")[self._turn(), self._keys(), self._aftermath()],
                h.div(".panel")[
                    self._actions(),
                    typing_form(t, self.submit(self.type_cards), self.typed, focus=self.keyboard),
                ],
            ],
            h.div(".stack")[
                seats(shown.cast_of(t, count), count.position.view, count.totals),
                shown.the_count(t, count),
                self._settings(),
            ],
        ]

    def _turn(self) -> h.Node:
        t, count = self.t, self.count
        if self.just_seen:
            return shown.without_question(t)
        below: h.Node = None
        if ask := count.turn:
            below = shown.calls(t, ask, count.position.call, lambda m: self.setting(self.play, m))
        elif count.position.view.phase == "over":
            below = button(t("Next round"), self.tap(self.reshuffle), "primary", key="N")
        return shown.next_card(t, count, below)

    def _keys(self) -> h.Node:
        t, count, position = self.t, self.count, self.count.position
        left = position.view.unseen if self.just_seen else position.possible
        can_undo = bool(self.picked or count.entries or count.before)
        undo = button(t("Undo"), self.setting(self.undo), key="U", disabled=not can_undo)
        return [
            rank_and_suit(
                t,
                count.rules.ranking,
                left,
                self.picked,
                lambda part: self.setting(self.pick, part),
            ),
            h.div(".companion-last")[shown.understood(t, self.understood), undo],
        ]

    def _aftermath(self) -> h.Node:
        """Below the keys, where it moves nothing. All of it may be left for the next card."""
        t, count, position = self.t, self.count, self.count.position
        results, cues = shown.results(t, count), shown.cues(t, count)
        miss = button(t("It was a miss"), self.setting(self.miss), key="M")
        return [
            h.div(".companion-results", {"data-id": "results"})[
                h.p[results], miss if position.can_miss else None
            ]
            if results
            else None,
            h.p(".companion-cue", {"data-id": "cues"})[cues] if cues else None,
            self._choice(position.choice) if position.choice else None,
        ]

    def _choice(self, offer: Choice) -> h.Element:
        t, count, portion = self.t, self.count, self._portion_of(offer)
        splits = offer.kind == "give" and (offer.stake > 1 or self.portion)
        return h.div(".companion-choice", {"data-id": "choice"})[
            h.p[shown.choice_prompt(t, count, offer)],
            shown.choice_buttons(t, count, offer, portion, self._bind_move),
            prompts.portions(t, offer.stake, portion, lambda n: self.setting(self.set_portion, n))
            if splits
            else None,
        ]

    def _portion_of(self, offer: Choice) -> int:
        return min(self.portion or offer.stake, offer.stake)

    def _bind_move(self, move: Move) -> Binding:
        if move.verb != "give":
            return self.tap(self.play, move)
        return (self.setting if self.portion else self.tap)(self.give, move.target)

    def _actions(self) -> h.Node:
        t, count, on_bus = self.t, self.count, self.count.round_counts
        flip = self.setting(self.set_just_seen, not self.just_seen)
        again = t("Next round") if on_bus else t("We reshuffled")
        nothing_to_shuffle = not (count.entries and (count.seen or on_bus))
        return h.div(".row")[
            button(again, self.tap(self.reshuffle), disabled=nothing_to_shuffle),
            button(t("The bus starts"), self.tap(self.start_bus), disabled=on_bus)
            if count.rules.game == "full"
            else None,
            button(t("New game"), self.tap(self.new_game)),
            toggle(t("Cards seen outside the game"), self.just_seen, flip),
        ]

    def _settings(self) -> h.Node:
        t, count, rules = self.t, self.count, self.count.rules
        offered = rule_sets(t, self.visit.rules)
        in_use = next((key for key, (_, each) in offered.items() if each == rules), "")
        most = table_sizes(rules)[-1]
        players = t("Players at the table: {n}", n=count.players)
        ties = {rule: words.tie_rule_name(t, rule) for rule in TIE_RULES}
        aces = {rule: words.ace_rule(t, rule) for rule in ACE_RULES}
        return panel(
            t("At your table"),
            slider(players, range(1, most + 1), count.players, self.change(self.set_players)),
            choice(
                t("Which rules"),
                {key: name for key, (name, _) in offered.items()},
                in_use,
                lambda key: self.setting(self.set_rules, offered[key][1]),
            ),
            h.p(".muted")[rules_summary(t, rules)],
            self._rule(t("A card of the same rank"), "ties", ties, rules.questions.ties),
            self._rule(t("The ace"), "ace", aces, rules.ace),
            self._row_settings() if isinstance(rules.bus, RowBus) else None,
        )

    def _row_settings(self) -> h.Node:
        t, bus = self.t, self.count.rules.bus
        restarts = {rule: restart_name(t, rule) for rule in RESTARTS}
        return [
            self._rule(
                t("Cards in the row"), "length", {n: str(n) for n in BUS_LENGTHS}, bus.length
            ),
            self._rule(t("After a miss on the bus"), "restart", restarts, bus.restart),
        ]

    def _rule(self, label: str, option: str, names: Mapping[Any, str], chosen: object) -> h.Node:
        return choice(label, names, chosen, lambda to: self.setting(self.set_rule, option, to))
